"""How soon a hopeless position is refused, a long problem file starts, and a package is made."""
from workloads.model import GIB, Contestant, Setup, Workload, at_most
from workloads.problems import written

REFUSAL, PACKING, CLOCK = "grundy, refusing", "grundy, packing", "five seconds"
WHOLE, QUARTER = "grundy, 1 MiB", "grundy, 256 KiB"
NO_MOVE = ["move x -> x - 1 for i in 1..x for j in 1..x if i * j < 0"]
WIDE = [
    "move (a, b) -> (i, b) for i in 0..a - 1",
    "move (a, b) -> (a, i), (a, b - i) for i in 1..b - 1 if a * b >= 0",
    "move (a, b) -> (a - i, b - i) for i in 1..min(a, b)",
]
NEW_GAMES = ["for i in 1..1e8", "game rules", "move x -> x - 1", "put 3", 'answer "W" "L"', "end"]
HOPELESS: dict[str, tuple[str, list[str], str]] = {
    "loops": ("nested loops with no legal move", NO_MOVE, "solve rules:p.txt 1000000"),
    "misere": ("the same, misère", NO_MOVE, "solve rules:p.txt 1000000 --misere"),
    "wide": ("a wide table", WIDE, "solve rules:p.txt 5000 5000"),
    "chain": (
        "a chain of 10^13",
        ["move x -> x - 1 if popcount(x) > 0"],
        "solve rules:p.txt 10000000000000",
    ),
    "sum": ("a misère sum", [], "solve lasker 40 40 40 40 40 --misere"),
    "games": ("a new game in every round", NEW_GAMES, "eval problem:p.txt /dev/null"),
}


def refusal(setup: Setup, key: str, title: str, lines: list[str], arguments: str) -> Workload:
    command = f"grundy {arguments} 2>&1 >/dev/null | grep -q 'too m'"
    contestants = [Contestant(REFUSAL, command, ""), Contestant(CLOCK, "", "", fixed_seconds=5)]
    return Workload(
        f"refuse-{key}",
        f"Refusing {title}",
        "problems",
        {"p.txt": written(*lines)},
        contestants,
        [at_most(1, CLOCK, REFUSAL)],
        weight=0,
        most_memory_bytes=0,
        on_request=setup.size < GIB,
    )


def start() -> Workload:
    lines = "(echo 'game nim'; echo 'let a = 1'; yes 'put a' | head -n {})"
    inputs = {"whole.txt": lines.format(174_000), "quarter.txt": lines.format(43_500)}
    contestants = [
        Contestant(WHOLE, "grundy eval problem:whole.txt /dev/null", ""),
        Contestant(QUARTER, "grundy eval problem:quarter.txt /dev/null", ""),
    ]
    title = "Starting a long problem file"
    targets = [at_most(5, QUARTER, WHOLE)]
    return Workload("start", title, "problems", inputs, contestants, targets, most_memory_bytes=0)


def package(setup: Setup) -> Workload:
    lines = ["game nim misere", "read n in 200000..200000", "read h[n] in 1..1e9", "put h"]
    command = "rm -rf pack && grundy package problem:p.txt -o pack | grep -q 'secret: 30 tests'"
    return Workload(
        "package",
        "A package of 30 tests with 200,000 numbers each",
        "problems",
        {"p.txt": written(*lines, 'answer "first" "second"')},
        [Contestant(PACKING, command, ""), Contestant(CLOCK, "", "", fixed_seconds=5)],
        [at_most(1, CLOCK, PACKING)],
        weight=0,
        most_memory_bytes=0,
        on_request=setup.size < GIB,
    )


def workloads(setup: Setup) -> list[Workload]:
    return [
        start(),
        package(setup),
        *(refusal(setup, key, *rest) for key, rest in HOPELESS.items()),
    ]
