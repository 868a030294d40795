"""What a workload is made of. Commands run in a scratch folder, with the programs on PATH."""
from dataclasses import dataclass, field, replace

from results import Target

GRUNDY, FLOOR, NAIVE, CONTEST, GMP = "grundy", "read floor", "naive solver", "contest solver", "GMP"
FREAD, SCALAR, ONE_THREAD = "grundy, fread", "grundy, scalar", "grundy, 1 thread"
VECTOR, GRAPH = "grundy, vector:", "grundy, graph:"
AVX2, AVX512, NEON = "grundy, avx2", "grundy, avx512", "grundy, neon"
VALUES, MOVES = "grundy, --print grundy", "grundy, --print move"
TO_FILE, WRITING = "grundy, to a file", "writing and syncing"
BASE = "BASE"
CLEAN_UP = "rm -f out.txt"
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
    other_ways: tuple[str, ...] = ()  # commands that replace its own if they prove faster
    gain: float = 0  # how many times as fast as BASE it must be, if that is a target
    fixed_seconds: float = 0  # a time limit, which stands in for a timing


@dataclass
class Workload:
    key: str
    title: str
    section: str
    inputs: dict[str, str]  # a command that writes each file, and may read the files before it
    contestants: list[Contestant]
    targets: list[Target] = field(default_factory=list)
    longer_of: tuple[str, ...] = ()  # of the targets against these, only the slowest one's counts
    x: int = 0
    prepare: str = ""  # runs before each timing
    beside: str = ""  # runs all along
    weight: float = 1  # its share of the time for further rounds
    most_memory_bytes: int = FLAT_MEMORY_BYTES  # 0 where memory grows with the input
    on_request: bool = False  # too slow for every run, so ONLY must give its whole key


def at_least(bound: float, baseline: str, ours: str = GRUNDY) -> Target:
    """Ours is at least this many times as fast."""
    return Target(baseline, ours, "at least", bound)


def at_most(bound: float, baseline: str, ours: str = GRUNDY) -> Target:
    """Ours takes at most this many times as long."""
    return Target(ours, baseline, "at most", bound)


def duel(
    key: str,
    title: str,
    inputs: dict[str, str],
    ours: str,
    theirs: str,
    target: Target,
    section: str = "games",
    agree: bool = True,
) -> Workload:
    """grundy against the one rival that the target names. `agree` if they answer one question."""
    (name,) = {target.slower, target.faster} - {GRUNDY}
    rival = Contestant(name, theirs, "answers" if agree else "")
    return Workload(key, title, section, inputs, [Contestant(GRUNDY, ours), rival], [target])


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
        floor = f"OMP_NUM_THREADS={self.threads} OMP_PROC_BIND=true floor"
        return Contestant(FLOOR, f"{floor} copy in.txt", "", other_ways=(f"{floor} map in.txt",))

    def kernel(self, name: str, game: str) -> Contestant:
        absent = "" if name in self.kernels else f"not timed: no {name} kernel on this processor"
        return Contestant(f"{GRUNDY}, {name}", self.eval(game, f"--kernel {name}"), absent=absent)

    def checker(self, game: str) -> Contestant:
        """For a game with no baseline, whose kernels check each other."""
        return replace(self.kernel("scalar", game), timed=False)

    def checked(self, game: str) -> list[Contestant]:
        return [Contestant(GRUNDY, self.eval(game)), self.floor(), self.checker(game)]

    def variants(self, game: str) -> list[Contestant]:
        """grundy by output, reader and thread count, and the floor."""
        return [
            Contestant(GRUNDY, self.eval(game)),
            self.floor(),
            Contestant(TO_FILE, self.eval(game, "-o out.txt"), writes="out.txt"),
            Contestant(FREAD, self.eval(game, "--reader fread")),
            Contestant(ONE_THREAD, self.eval(game, "-j 1")),
        ]
