"""Problem files and rules files."""
from dataclasses import replace

from workloads import heaps
from workloads.model import CONTEST, GRUNDY, ONE_THREAD, SET, SET_NIM
from workloads.model import Contestant, Setup, Workload, at_least, at_most, duel

LAYOUT, SCANF, PLAIN_LOOP = "grundy, --layout", "scanf solver", "plain loop"


def written(*lines: str) -> str:
    return "printf '%s\\n' " + " ".join(f"'{line}'" for line in lines)


def problem(most: int) -> str:
    body = ["read n in 1..100", f"read h[n] in 0..{most}", "put h", 'answer "1" "0"']
    return written(f"game {SET_NIM}", "read t in 1..1e9", "repeat t", *body, "end")


def counted(setup: Setup) -> dict[str, str]:
    return heaps.inputs(setup, "t-counted") | {"p.game": problem(10000)}


def known_layouts(setup: Setup) -> list[Workload]:
    return [
        duel(
            "problem-set",
            "A problem file in a known layout: Set-Nim",
            counted(setup),
            setup.eval("problem:p.game"),
            setup.eval(SET_NIM, "--layout t-counted"),
            at_most(1.2, LAYOUT),
            "problems",
        ),
        duel(
            "problem-wand",
            "A problem file in a known layout: the wand",
            {"in.txt": setup.gen("wand --digits 1..18")},
            setup.eval("problem:problems/wand.game"),
            setup.eval("wand", "--layout t-flow"),
            at_most(1.2, LAYOUT),
            "problems",
        ),
    ]


def game_per_case(setup: Setup) -> Workload:
    return duel(
        "problem-cases",
        "A problem file with a game for each line",
        {"in.txt": setup.gen("wythoff --layout lines --values 1..1000000000")},
        setup.eval("problem:problems/bachet.game"),
        "bachet_scanf <in.txt",
        at_least(5, SCANF),
        "problems",
    )


def validation(setup: Setup) -> Workload:
    """The tight problem finds faults all over the file, and must name the first."""
    inputs = counted(setup) | {"tight.game": problem(9999)}
    valid = "grundy validate problem:p.game in.txt -j {}"
    faulty = "grundy validate problem:tight.game in.txt -j {} 2>&1 | grep 9999"
    contestants = [
        Contestant(GRUNDY, valid.format(setup.threads), ""),
        Contestant(ONE_THREAD, valid.format(1), ""),
        Contestant("first fault", faulty.format(setup.threads), timed=False),
        Contestant("first fault, 1 thread", faulty.format(1), timed=False),
        Contestant(CONTEST, f"set_contest t-counted {SET} <in.txt", ""),
    ]
    title = "validate, on a file of Set-Nim"
    targets = [at_least(1.5, CONTEST), at_least(1.6, ONE_THREAD)]
    return Workload("validate", title, "problems", inputs, contestants, targets, weight=4)


def rule_table(name: str, last: int, options: str = "") -> Workload:
    workload = duel(
        f"rules-{name}",
        f"rules:{name}.rules, table to {last:,}",
        {},
        f"grundy table rules:rules/{name}.rules --to {last}{options}",
        f"rule_tables {name} {last}",
        at_most(3, PLAIN_LOOP),
        "problems",
    )
    return replace(workload, most_memory_bytes=0)


def workloads(setup: Setup) -> list[Workload]:
    return [
        *known_layouts(setup),
        game_per_case(setup.shrunk(16)),
        validation(setup),
        rule_table("take-or-split", setup.scaled(30_000, 300), " --solver table"),
        rule_table("thirds", setup.scaled(20_000, 300)),
        rule_table("sheet", setup.scaled(600, 30)),
    ]
