"""What is measured. Commands run in a scratch folder, with the programs on PATH."""
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from results import Target

GRUNDY, FLOOR, NAIVE, CONTEST, GMP = "grundy", "read floor", "naive solver", "contest solver", "GMP"
FREAD, SCALAR, ONE_THREAD = "grundy, fread", "grundy, scalar", "grundy, 1 thread"
VECTOR, CRLF = "grundy, vector:", "grundy, CRLF"
PRINT_MODES = {mode: f"grundy, --print {mode}" for mode in ("grundy", "move")}
GIB = 1 << 30
AMOUNTS = "grundy gen judge:set-nim --set-size 100 --amounts 1..10000 | sed -n 2p | tr ' ' ,"
SET = '"$(cat amounts.txt)"'


@dataclass
class Contestant:
    name: str
    command: str  # empty if it cannot take the workload
    group: str = "answers"  # all of a group must write the same; empty if it answers nothing
    timed: bool = True
    reads: str = "in.txt"
    writes: str = ""  # a file, instead of standard output
    may_differ: bool = False  # a baseline on a user's file, which it may not understand
    may_refuse: bool = False  # an older grundy, which may lack the game or an option


@dataclass
class Workload:
    key: str
    title: str
    section: str
    inputs: dict[str, str]  # a command that writes each file to standard output
    contestants: list[Contestant]
    targets: list[Target] = field(default_factory=list)
    x: int = 0
    prepare: str = ""  # runs before each timing
    beside: str = ""  # runs all along


def at_least(bound: float, baseline: str, ours: str = GRUNDY, aim: bool = False) -> Target:
    return Target(baseline, ours, "at least", bound, aim)


def at_most(bound: float, baseline: str, ours: str = GRUNDY, aim: bool = False) -> Target:
    return Target(ours, baseline, "at most", bound, aim)


def spell_size(nbytes: int) -> str:
    unit = max(i for i in range(4) if nbytes % 1024**i == 0)
    return f"{nbytes >> 10 * unit}{'KMG'[unit - 1] if unit else ''}"


class Catalog:
    def __init__(self, size: int, threads: int) -> None:
        self.size = size
        self.threads = threads

    def scaled(self, count: int, least: int) -> int:
        return max(min(count, count * self.size // GIB), least)

    def gen(self, arguments: str, size: int = 0) -> str:
        return f"grundy gen {arguments} --size {spell_size(size or self.size)}"

    def eval(self, game: str, options: str = "", file: str = "in.txt") -> str:
        threads = "" if "-j" in options.split() else f"-j {self.threads}"
        return " ".join(filter(None, ["grundy eval", game, file, threads, options, "--stats=json"]))

    def ours(self, game: str) -> list[Contestant]:
        """grundy by reader, kernel and thread count, and the programs that only read."""
        return [
            Contestant(GRUNDY, self.eval(game)),
            Contestant(FREAD, self.eval(game, "--reader fread")),
            Contestant(SCALAR, self.eval(game, "--kernel scalar")),
            Contestant(ONE_THREAD, self.eval(game, "-j 1")),
            Contestant("wc -l", "wc -l in.txt", group=""),
            self.floor(),
        ]

    def floor(self) -> Contestant:
        return Contestant(FLOOR, f"OMP_NUM_THREADS={self.threads} floor in.txt", group="")

    def wand_baselines(self, may_differ: bool = False) -> list[Contestant]:
        programs = {NAIVE: "wand_naive", CONTEST: "wand_contest", GMP: "gmp"}
        return [Contestant(n, f"{p} <in.txt", may_differ=may_differ) for n, p in programs.items()]

    def wand(self, key: str, title: str, numbers: str, targets: list[Target]) -> Workload:
        inputs = {
            "in.txt": self.gen(f"wand {numbers}"),
            "crlf.txt": self.gen(f"wand {numbers} --crlf"),
        }
        contestants = self.ours("wand") + self.wand_baselines()
        contestants += [
            Contestant(VECTOR, self.eval("vector:rules/wand.txt")),
            Contestant(CRLF, self.eval("wand", file="crlf.txt"), "crlf", reads="crlf.txt"),
            Contestant(f"{CONTEST}, CRLF", "wand_contest <crlf.txt", "crlf", timed=False),
        ]
        targets += [at_most(1.2, GRUNDY, CRLF), at_least(8, CONTEST, FREAD)]
        return Workload(key, f"Wand, {title}", "main", inputs, contestants, targets)

    def wands(self) -> list[Workload]:
        short = [
            at_least(15, CONTEST),
            at_least(25, CONTEST, aim=True),
            at_least(5, CONTEST, VECTOR),
        ]
        long = [at_most(1.25, FLOOR), at_most(1.1, FLOOR, aim=True), at_most(2, FLOOR, VECTOR)]
        return [
            self.wand("wand-small", "counters 0..14", "--values 0..14", short[:]),
            self.wand("wand-18", "1 to 18 digits", "--digits 1..18", short[:]),
            self.wand("wand-long", "1 to 10,000 digits", "--digits 1..10000", long),
        ]

    def set_nim(self, layout: str) -> Workload:
        game = f"sub:@amounts.txt --layout {layout}"
        inputs = {"amounts.txt": AMOUNTS, "in.txt": self.gen(f"{game} --heaps 1..100")}
        contestants = self.ours(game) + [
            Contestant(NAIVE, f"set_naive {layout} {SET} <in.txt" if layout != "lines" else ""),
            Contestant(CONTEST, f"set_contest {layout} {SET} <in.txt"),
        ]
        targets = [at_least(4, CONTEST), at_least(6, CONTEST, aim=True)]
        title = f"Set-Nim, 100 amounts, 1 to 100 heaps up to 10,000, {layout}"
        return Workload(f"set-{layout}", title, "main", inputs, contestants, targets)

    def judge(self, key: str, nheaps: int, target: Target) -> Workload:
        command = f"grundy gen judge:set-nim --set-size 100 --amounts 1..10000 --heaps {nheaps}"
        contestants = self.ours("judge:set-nim") + [
            Contestant(NAIVE, "set_naive judge <in.txt"),
            Contestant(CONTEST, "set_contest judge <in.txt"),
        ]
        title = f"judge:set-nim, one position of {nheaps:,} heaps"
        return Workload(key, title, "games", {"in.txt": command}, contestants, [target])

    def long_heaps(self) -> Workload:
        contestants = self.ours("sub:2,5") + [Contestant(GMP, "gmp 2,5 7 <in.txt")]
        contestants += [Contestant(NAIVE, ""), Contestant(CONTEST, "")]
        inputs = {"in.txt": self.gen("sub:2,5 --digits 1..10000")}
        title = "Set-Nim with period 7, heaps of 1 to 10,000 digits"
        return Workload(
            "set-long", title, "main", inputs, contestants, [at_least(50, GMP), at_most(2, FLOOR)]
        )

    def table(
        self, key: str, title: str, game: str, heap: int, baseline: Contestant, bound: int
    ) -> Workload:
        command = f"grundy table {game} --from {heap} --to {heap} --max-heap {heap} -j"
        baseline.command += f" {heap}"
        contestants = [
            Contestant(GRUNDY, f"{command} {self.threads}"),
            Contestant(ONE_THREAD, f"{command} 1"),
            baseline,
        ]
        inputs = {"amounts.txt": AMOUNTS} if "amounts.txt" in game else {}
        return Workload(
            key,
            f"{title}, table to heap {heap:,}",
            "tables",
            inputs,
            contestants,
            [at_least(bound, baseline.name)],
        )

    def tables(self) -> list[Workload]:
        plain = Contestant("plain loop", f"set_table {SET}")
        workloads = [
            self.table(
                "set-table",
                "Set-Nim, 100 amounts",
                "sub:@amounts.txt",
                self.scaled(10**7, 10**4),
                plain,
                10,
            )
        ]
        for game, title in (("officers", "Officers"), ("grundys-game", "Grundy's game")):
            scalar = Contestant("scalar rare-value solver", f"octal_rare {game}")
            workloads.append(
                self.table(game, title, game, self.scaled(10**6, 10**4), scalar, 5)
            )
        return workloads

    def proofs(self) -> list[Workload]:
        contestants = [
            Contestant(GRUNDY, "grundy period vector:rules/wand.txt", group=""),
            Contestant(
                "grundy's plain table", "grundy solve wand 14 14 14 14 --solver table", group=""
            ),
            Contestant("the naive solver's table", "wand_naive <<END\n0\nEND", group=""),
        ]
        targets = [at_least(1, contestant.name) for contestant in contestants[1:]]
        budget = "" if self.size >= GIB else " --max-heap 300"
        failing = Contestant(
            GRUNDY, f"grundy period vector:rules/diagonal.txt{budget}; [ $? = 1 ]", group=""
        )
        return [
            Workload(
                "proof", "The wand's proof from its rule file", "tables", {}, contestants, targets
            ),
            Workload("no-proof", "A vector game's search that fails", "tables", {}, [failing]),
        ]

    def plain(self, key: str, title: str, section: str, command: str, game: str) -> Workload:
        """For a game without a baseline, whose kernels check each other."""
        return Workload(key, title, section, {"in.txt": command}, self.ours(game))

    def others(self) -> list[Workload]:
        small, edges = self.size // 8, self.scaled(10**7, 1000)
        quoted = (
            self.gen("wand --layout lines", small // 2) + " | sed 's/[0-9][0-9]*/\"&\"/g; s/ /,/g'"
        )
        cases = f"judge:s-nim --cases {self.scaled(1000, 10)} --heaps 1..100"
        graph = f"grundy gen judge:dag --vertices {edges // 10} --edges {edges}"
        return [
            self.plain(
                "nim",
                "Nim, 1 to 10 heaps of 1 to 18 digits",
                "games",
                self.gen("nim --digits 1..18"),
                "nim",
            ),
            self.plain(
                "kayles",
                "Kayles, 1 to 10 heaps of 1 to 100 digits",
                "games",
                self.gen("kayles --digits 1..100"),
                "kayles",
            ),
            self.plain(
                "quoted", "Wand, a CSV file with every number in quotes", "worst", quoted, "wand"
            ),
            self.plain(
                "s-nim", "judge:s-nim, many cases", "worst", self.gen(cases, small), "judge:s-nim"
            ),
            self.plain("dag", f"judge:dag, {edges:,} edges", "worst", graph, "judge:dag"),
        ]

    def modes(self, key: str, title: str, numbers: str, game: str) -> Workload:
        contestants = [
            Contestant(GRUNDY, self.eval(game)),
            Contestant("grundy, from a pipe", "cat in.txt | " + self.eval(game, file="-")),
            Contestant("grundy, to a file", self.eval(game, "-o out.txt"), writes="out.txt"),
            self.floor(),
        ]
        for mode, name in PRINT_MODES.items():
            contestants.append(Contestant(name, self.eval(game, f"--print {mode}"), mode))
            check = self.eval(game, f"--print {mode} --solver table --kernel scalar")
            contestants.append(Contestant(f"{name}, plain table", check, mode, timed=False))
        inputs = {"amounts.txt": AMOUNTS, "in.txt": self.gen(f"{game} {numbers}")}
        return Workload(key, title, "conditions", inputs, contestants, prepare="rm -f out.txt")

    def checked_wand(
        self, key: str, title: str, section: str, digits: str, size: int, x: int = 0
    ) -> Workload:
        contestants = [
            Contestant(GRUNDY, self.eval("wand")),
            self.floor(),
            Contestant(CONTEST, "wand_contest <in.txt", timed=False),
        ]
        return Workload(
            key,
            title,
            section,
            {"in.txt": self.gen(f"wand --digits {digits}", size)},
            contestants,
            x=x,
        )

    def conditions(self) -> list[Workload]:
        cold = self.checked_wand(
            "cold", "Wand, 1 to 18 digits, cold cache", "conditions", "1..18", self.size
        )
        cold.contestants.insert(1, Contestant(FREAD, self.eval("wand", "--reader fread")))
        cold.prepare = "dd if=in.txt iflag=nocache count=0 status=none"
        busy = self.checked_wand(
            "busy", "Wand, 1 to 18 digits, beside a busy process", "conditions", "1..18", self.size
        )
        busy.contestants.insert(1, Contestant(ONE_THREAD, self.eval("wand", "-j 1")))
        busy.beside, busy.targets = "while :; do :; done", [at_most(1.3, ONE_THREAD)]
        return [
            self.modes(
                "wand-modes",
                "Wand, counters 0..14, other ways in and out",
                "--values 0..14",
                "wand",
            ),
            self.modes(
                "set-modes", "Set-Nim, other ways in and out", "--heaps 1..100", "sub:@amounts.txt"
            ),
            cold,
            busy,
        ]

    def writing(self, key: str, title: str, numbers: str) -> Workload:
        command = self.gen(f"wand {numbers}")
        contestants = [
            Contestant(GRUNDY, f"{command} -j {self.threads} -o out.txt", writes="out.txt"),
            Contestant("cp", "cp --reflink=never in.txt out.txt", writes="out.txt"),
        ]
        return Workload(
            key,
            f"gen wand, {title}",
            "gen",
            {"in.txt": command},
            contestants,
            [at_most(2, "cp", aim=True)],
            prepare="rm -f out.txt",
        )

    def sizes(self) -> list[Workload]:
        workloads = []
        for size in [self.size * n // 1024 for n in (1, 10, 100, 1024, 10240)]:
            name = spell_size(size)
            workload = self.checked_wand(f"size-{name}", name, "sizes", "1..18", size, x=size)
            workload.contestants.insert(1, Contestant(FREAD, self.eval("wand", "--reader fread")))
            workloads.append(workload)
        return workloads

    def digits(self) -> list[Workload]:
        workloads = []
        for n in (1, 2, 3, 5, 8, 12, 19, 20, 30, 50, 100, 300, 10**3, 10**4, 10**5, 10**6):
            workload = self.checked_wand(
                f"digits-{n}", f"{n:,}", "digits", str(n), max(self.size // 2, 5 * n), x=n
            )
            workload.contestants.insert(1, Contestant(VECTOR, self.eval("vector:rules/wand.txt")))
            workloads.append(workload)
        return workloads

    def standard(self) -> list[Workload]:
        return [
            *self.wands(),
            self.set_nim("t-counted"),
            self.set_nim("lines"),
            self.long_heaps(),
            self.judge("judge-huge", self.scaled(10**8, 1000), at_least(4, CONTEST)),
            self.judge("judge-small", 100, at_least(1, NAIVE)),
            *self.others(),
            *self.tables(),
            *self.proofs(),
            *self.conditions(),
            self.writing("gen-small", "counters 0..14", "--values 0..14"),
            self.writing("gen-18", "1 to 18 digits", "--digits 1..18"),
            self.writing("gen-long", "1 to 10,000 digits", "--digits 1..10000"),
            *self.sizes(),
            *self.digits(),
        ]

    def users(self, game: str, options: str, path: Path) -> Workload:
        contestants = self.ours(shlex.join([game, *shlex.split(options)]))
        with path.open("rb") as file:
            is_contest_file = re.match(rb"\d+\r?\n\d+ \d+ \d+ \d+\s", file.read(1 << 20))
        if game == "wand" and not options and is_contest_file:
            contestants += self.wand_baselines(may_differ=True)
        return Workload("yours", "Your file", "main", {"in.txt": ""}, contestants)
