"""What a workload is made of. Commands run in a scratch folder, with the programs on PATH."""
from dataclasses import dataclass, field, replace
from typing import Optional

from results import Target

GRUNDY, FLOOR, NAIVE, CONTEST, GMP = "grundy", "read floor", "naive solver", "contest solver", "GMP"
FREAD, SCALAR, ONE_THREAD = "grundy, fread", "grundy, scalar", "grundy, 1 thread"
VECTOR, GRAPH = "grundy, vector:", "grundy, graph:"
AVX2, AVX512, NEON = "grundy, avx2", "grundy, avx512", "grundy, neon"
VALUES, MOVES = "grundy, --print grundy", "grundy, --print move"
BASE = "BASE"
GIB = 1 << 30
FLAT_MEMORY_BYTES = 32 * 10**6
AMOUNTS = "grundy gen judge:set-nim --set-size 100 --amounts 1..10000 | sed -n 2p | tr ' ' ,"
SET_NIM = "sub:@amounts.txt"
SET = '"$(cat amounts.txt)"'


@dataclass
class Contestant:
    name: str
    command: str
    group: str = "answers"  # all of a group must write the same; empty if it answers nothing
    timed: bool = True
    reads: str = "in.txt"
    writes: str = ""  # a file, instead of standard output
    may_differ: bool = False  # a baseline on a user's file, which it may not understand
    may_refuse: bool = False  # an older grundy, which may lack the game or an option
    absent: str = ""  # why it cannot run here
    counter: str = ""  # the tool that counts its instructions, in place of a timing


@dataclass
class Workload:
    key: str
    title: str
    section: str
    inputs: dict[str, str]  # a command that writes each file, and may read the files before it
    contestants: list[Contestant]
    targets: list[Target] = field(default_factory=list)  # those that name BASE mean the release
    x: int = 0
    prepare: str = ""  # runs before each timing
    beside: str = ""  # runs all along
    patience: float = 6  # the seconds that the rounds of one ratio may take, at SIZE=1G
    most_memory_bytes: int = FLAT_MEMORY_BYTES  # 0 where memory grows with the input
    for_base: Optional["Workload"] = None  # a smaller one for BASE, where that is slow


def at_least(bound: float, baseline: str, ours: str = GRUNDY) -> Target:
    """Ours is at least this many times as fast."""
    return Target(baseline, ours, "at least", bound)


def at_most(bound: float, baseline: str, ours: str = GRUNDY) -> Target:
    """Ours takes at most this many times as long."""
    return Target(ours, baseline, "at most", bound)


def spell_size(nbytes: int) -> str:
    unit = max(i for i in range(4) if nbytes % 1024**i == 0)
    return f"{nbytes >> 10 * unit}{'KMG'[unit - 1] if unit else ''}"


@dataclass(frozen=True)
class Setup:
    """The run's size and machine, and the commands that depend on them."""

    size: int
    threads: int
    kernels: tuple[str, ...]

    def shrunk(self, divisor: int) -> "Setup":
        return replace(self, size=self.size // divisor)

    def scaled(self, count: int, least: int) -> int:
        return max(min(count, count * self.size // GIB), least)

    def gen(self, arguments: str) -> str:
        return f"grundy gen {arguments} --size {spell_size(self.size)}"

    def eval(self, game: str, options: str = "", file: str = "in.txt") -> str:
        threads = "" if "-j" in options.split() else f"-j {self.threads}"
        return " ".join(filter(None, ["grundy eval", game, file, threads, options, "--stats=json"]))

    def floor(self) -> Contestant:
        return Contestant(FLOOR, f"OMP_NUM_THREADS={self.threads} floor in.txt", group="")

    def kernel(self, name: str, game: str) -> Contestant:
        absent = "" if name in self.kernels else f"no {name} kernel on this processor"
        return Contestant(f"{GRUNDY}, {name}", self.eval(game, f"--kernel {name}"), absent=absent)

    def checked(self, game: str) -> list[Contestant]:
        """grundy and the floor. The scalar kernel only checks the answers."""
        scalar = replace(self.kernel("scalar", game), timed=False)
        return [Contestant(GRUNDY, self.eval(game)), self.floor(), scalar]

    def variants(self, game: str) -> list[Contestant]:
        """grundy by reader, kernel and thread count, and the floor."""
        return [
            Contestant(GRUNDY, self.eval(game)),
            self.floor(),
            Contestant(FREAD, self.eval(game, "--reader fread")),
            Contestant(ONE_THREAD, self.eval(game, "-j 1")),
            self.kernel("scalar", game),
        ]
