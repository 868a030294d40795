"""Move lines that are recognised, or that get a formula."""
import os
import shlex
from dataclasses import replace
from pathlib import Path

from workloads.model import AMOUNTS, GRUNDY, SET_NIM
from workloads.model import Contestant, Setup, Workload, at_most

LINES, CLOCK = "grundy, move lines", "0.2 seconds"
KAYLES = "move x -> a, x - k - a for k in 1..2 for a in 0..x"
WYTHOFF = "; ".join(
    f"move (a, b) -> {result} for i in 1..{last}"
    for result, last in [("(a - i, b)", "a"), ("(a, b - i)", "b"), ("(a - i, b - i)", "a")]
)
AMOUNTS_AS_LINES = "tr , '\\n' <amounts.txt | sed 's/^/move x -> x - /'"
WAND_AS_LINES = (
    "grep -v '^#' rules/wand.txt | awk 'NF { printf "
    '"move (a, b, c, d) -> (a + %d, b + %d, c + %d, d + %d)\\n", $1, $2, $3, $4 }\''
)


def beside(
    setup: Setup, key: str, title: str, games: tuple[str, str], inputs: dict[str, str], bound: float
) -> Workload:
    """A built-in game and the lines that restate it. A bound of 0 is no target."""
    built_in, lines = (setup.eval(game, "--layout lines") for game in games)
    contestants = [Contestant(GRUNDY, built_in), Contestant(LINES, lines)]
    targets = [at_most(bound, GRUNDY, LINES)] if bound else []
    return Workload(
        f"lines-{key}", f"{title} as move lines", "problems", inputs, contestants, targets
    )


def restated(setup: Setup) -> list[Workload]:
    def queries(arguments: str, size: Setup = setup) -> dict[str, str]:
        return {"in.txt": size.gen(f"{arguments} --layout lines")}

    heaps, small = "nim --heaps 1..100", setup.shrunk(4)
    sets = {"amounts.txt": AMOUNTS, "r.txt": AMOUNTS_AS_LINES} | queries(heaps)
    wand = ("vector:rules/wand.txt", "rules:r.txt")
    lasker = ("lasker", "rules:rules/take-or-split.rules")
    wythoff = ("wythoff", shlex.quote(WYTHOFF))
    return [
        beside(setup, "set", "Set-Nim", (SET_NIM, "rules:r.txt"), sets, 1.2),
        beside(setup, "kayles", "Kayles", ("kayles", shlex.quote(KAYLES)), queries(heaps), 1.2),
        beside(
            setup,
            "wand",
            "The wand",
            wand,
            {"r.txt": WAND_AS_LINES} | queries("wand --digits 1..18"),
            1.2,
        ),
        beside(setup, "lasker", "Lasker's Nim", lasker, queries(f"{heaps} --digits 18", small), 10),
        beside(
            setup, "wythoff", "Wythoff's game", wythoff, queries("wythoff --digits 18", small), 0
        ),
    ]


def proofs(folder: Path) -> Workload:
    rows = [line.split("\t") for line in (folder / "index.tsv").read_text().splitlines()[1:]]
    contestants = [Contestant(CLOCK, "sleep 0.2", "")]
    for name, proves, *_ in rows:
        # By the variable, so that the stored command serves on any machine.
        stem = f'"$GRUNDY_SHARED"/formulas/{shlex.quote(name)}'
        rules, queries = f"{stem}.rules", f"{stem}.in"
        if proves != "-":
            command = f"grundy eval rules:{rules} --layout lines --print {proves} {queries}"
            contestants.append(Contestant(name, command, ""))
    targets = [at_most(25, CLOCK, contestant.name) for contestant in contestants[1:]]
    title = "Finding and proving a formula, from start to answer"
    return Workload("proofs", title, "problems", {}, contestants, targets, most_memory_bytes=0)


def failing_hunt() -> Workload:
    """The search itself refuses at once, so this is the hunt alone."""
    solve = "grundy solve 'move x -> x - i for i in 1..x / 3' 1000000000000000000"
    contestants = [
        Contestant(LINES, f"{solve} 2>&1 | grep -q 'no automaton'", ""),
        Contestant(CLOCK, "sleep 0.2", ""),
    ]
    workload = Workload(
        "hunt", "A hunt that fails", "problems", {}, contestants, [at_most(10, CLOCK, LINES)]
    )
    return replace(workload, most_memory_bytes=0)


def workloads(setup: Setup) -> list[Workload]:
    shared = os.environ.get("GRUNDY_SHARED")
    games = [proofs(Path(shared, "formulas"))] if shared else []
    return [*restated(setup), failing_hunt(), *games]
