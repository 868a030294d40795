"""Problem files and rules files."""
from dataclasses import replace

from workloads.model import AMOUNTS, CONTEST, GRUNDY, SET, SET_NIM
from workloads.model import Contestant, Setup, Workload, at_least, at_most, duel

LAYOUT, SCANF, PLAIN_LOOP = "grundy, --layout", "scanf solver", "plain loop"


def written(*lines: str) -> str:
    return "printf '%s\\n' " + " ".join(f"'{line}'" for line in lines)


def counted(setup: Setup) -> dict[str, str]:
    body = ["read n in 1..100", "read h[n] in 0..10000", "put h", 'answer "1" "0"']
    return {
        "amounts.txt": AMOUNTS,
        "p.game": written(f"game {SET_NIM}", "read t in 1..1e9", "repeat t", *body, "end"),
        "in.txt": setup.gen("nim --layout t-counted --heaps 1..100"),
    }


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
    contestants = [
        Contestant(GRUNDY, "grundy validate problem:p.game in.txt", ""),
        Contestant(CONTEST, f"set_contest t-counted {SET} <in.txt", ""),
    ]
    title = "validate, against a solution that reads the same file"
    targets = [at_least(1.5, CONTEST)]
    return Workload("validate", title, "problems", counted(setup), contestants, targets)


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
        game_per_case(setup),
        validation(setup),
        rule_table("take-or-split", setup.scaled(30_000, 300), " --solver table"),
        rule_table("thirds", setup.scaled(20_000, 300)),
        rule_table("sheet", setup.scaled(600, 30)),
    ]
