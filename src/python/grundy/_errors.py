"""What the library's statuses and notes become."""
from __future__ import annotations


class Error(Exception):
    """`line` and `column` count from 1, and are None if the error has no place in a file."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class InputError(Error, ValueError):
    """A GAME, an option, a position or a file is malformed."""


class OutOfReach(Error):
    """Neither a proof nor a table within the budget has the answer."""


class SystemFailure(Error, OSError):
    """Memory ran out, or a read or write failed."""


class Cancelled(Error):
    """Ctrl-C stopped the game while this thread was using it too."""


class Note(UserWarning):
    """Something that the command would say on standard error, such as a skipped header."""


BY_STATUS = {
    1: InputError,
    2: InputError,
    3: OutOfReach,
    4: SystemFailure,
    5: Cancelled,
    6: InputError,
}
