"""Who wins an impartial game, with what Grundy value, and by which move.

>>> import grundy
>>> grundy.Game("sub:2,5").solve(7, 2)
Solution(wins=True, value=1, move=(1, 5), draws=False)
"""
from ._errors import Cancelled, Error, InputError, Note, OutOfReach, SystemFailure
from ._game import Count, Game, Period, Proof, Report, Solution
from ._library import library

__version__: str = library.grundy_version().decode()
__all__ = [
    "Cancelled",
    "Count",
    "Error",
    "Game",
    "InputError",
    "Note",
    "OutOfReach",
    "Period",
    "Proof",
    "Report",
    "Solution",
    "SystemFailure",
]
