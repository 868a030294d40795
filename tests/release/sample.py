"""What cases are made of."""
import shlex
from dataclasses import dataclass
from pathlib import Path

from programs import run

WAND_FILE, TWO_PILES = "vector:data/rules/wand.txt", "vector:data/rules/two-piles.txt"
CHESSBOARD, GRAPH = "vector:data/rules/chessboard.txt", "graph:data/graph.txt"
JUDGES = ["judge:set-nim", "judge:s-nim", "judge:dag", "judge:chess-game"]
PRINTS = ["outcome", "grundy", "move", "count"]

# Each game, with gen's options for numbers that it answers at once.
LONG = "--digits 1..40"
GAMES = {
    "wand": LONG,
    WAND_FILE: "--values 0..30",
    "vector:data/rules/short-wand.txt": LONG,
    TWO_PILES: LONG,
    CHESSBOARD: "--values 0..40",
    "vector:data/rules/diagonal.txt": "--values 0..40",
    "nim": "--values 0..18446744073709551615",
    "sub:2,5": LONG,
    "sub:1,6,14": "--values 0..100",
    "sub:3..9,70": "--digits 1..19",
    "sub:squares": "--values 0..3000",
    "sub:primes": "--values 0..3000",
    "sub:fibonacci": "--values 0..3000",
    GRAPH: "",
    "kayles": LONG,
    "dawsons-chess": LONG,
    "dawsons-kayles": "--values 0..200",
    "octal:0.007": "--values 0..500",
    "octal:4.3": "--values 0..500",
    "officers": "--values 0..2000",
    "grundys-game": "--values 0..2000",
}


@dataclass
class Case:
    topic: str  # what a correction's `covers` names
    command: str  # for sh; its standard output and status are compared
    must_work: bool = False  # guards against a mistake that both programs refuse alike
    only_if_released: bool = False  # if the release refuses it, today's program is free


class Release:
    """Inputs come from the release, so that a change to gen shows only in gen's own cases."""

    def __init__(self, program: Path) -> None:
        self.program = program
        self.nfiles = 0

    def output(self, command: str) -> bytes:
        outcome = run(self.program, command)
        if outcome.status:
            raise ValueError(f"the release fails: {command}")
        return outcome.output

    def file(self, command: str) -> str:
        """Keeps the output, and returns its path from a case's folder."""
        self.nfiles += 1
        Path(f"input-{self.nfiles}").write_bytes(self.output(command))
        return f"../input-{self.nfiles}"


def has_counters(game: str) -> bool:
    return game == "wand" or game.startswith("vector:")


def layouts_of(game: str) -> list[str]:
    return ["lines", "t-lines", *(["t-flow"] if has_counters(game) else ["counted", "t-counted"])]


def family_of(game: str) -> str:
    return game if game in JUDGES else game.partition(":")[0]


def printf(text: str) -> str:
    """A command that writes the text, with one byte for each character."""
    spellings = {"\n": r"\n", "\r": r"\r", "\t": r"\t", "%": "%%", "\\": r"\\"}
    spelled = "".join(spellings.get(c, c if " " <= c <= "~" else f"\\{ord(c):03o}") for c in text)
    return f"printf -- {shlex.quote(spelled)}"
