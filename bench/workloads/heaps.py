"""Sums of heaps: Set-Nim in its layouts and judges' formats, and other games."""
from results import Target
from workloads.model import AMOUNTS, CLEAN_UP, CONTEST, FLOOR, GMP, GRUNDY, NAIVE, SET
from workloads.model import SET_NIM, Contestant, Setup, Workload, at_least, at_most

LONG_TITLE = "Set-Nim with period 7, heaps of 1 to 10,000 digits"


def inputs(setup: Setup, layout: str = "lines", nheaps: str = "1..100") -> dict[str, str]:
    queries = setup.gen(f"{SET_NIM} --layout {layout} --heaps {nheaps}")
    return {"amounts.txt": AMOUNTS, "in.txt": queries}


def set_nim(setup: Setup, layout: str) -> Workload:
    game = f"{SET_NIM} --layout {layout}"
    contestants = setup.variants(game)
    contestants.append(Contestant(CONTEST, f"set_contest {layout} {SET} <in.txt"))
    return Workload(
        f"set-{layout}",
        f"Set-Nim, 100 amounts, 1 to 100 heaps up to 10,000, {layout}",
        "main",
        inputs(setup, layout),
        contestants,
        [at_least(4, CONTEST)],
        prepare=CLEAN_UP,
        weight=8,
    )


def against_slow(setup: Setup, main: Workload, game: str, rival: Contestant) -> Workload:
    contestants = [Contestant(GRUNDY, setup.eval(game)), setup.kernel("scalar", game), rival]
    title = f"{main.title}, a smaller file"
    return Workload(f"{main.key}-slow", title, "slow", main.inputs, contestants)


def against_naive(setup: Setup) -> Workload:
    rival = Contestant(NAIVE, f"set_naive t-counted {SET} <in.txt")
    return against_slow(setup, set_nim(setup, "t-counted"), f"{SET_NIM} --layout t-counted", rival)


def long_heaps(setup: Setup) -> Workload:
    files = {"in.txt": setup.gen("sub:2,5 --digits 1..10000")}
    contestants = [*setup.variants("sub:2,5"), setup.checker("sub:2,5")]
    targets = [at_most(1.5, FLOOR)]
    return Workload(
        "set-long", LONG_TITLE, "main", files, contestants, targets, prepare=CLEAN_UP, weight=3
    )


def against_gmp(setup: Setup) -> Workload:
    rival = Contestant(GMP, "gmp 2,5 7 <in.txt")
    workload = against_slow(setup, long_heaps(setup), "sub:2,5", rival)
    workload.targets.append(at_least(50, GMP))
    return workload


def judge(setup: Setup, key: str, nheaps: int, program: str, target: Target) -> Workload:
    command = f"grundy gen judge:set-nim --set-size 100 --amounts 1..10000 --heaps {nheaps}"
    contestants = setup.checked("judge:set-nim")
    contestants.append(Contestant(target.slower, f"{program} judge <in.txt"))
    title = f"judge:set-nim, one position of {nheaps:,} heaps"
    return Workload(key, title, "games", {"in.txt": command}, contestants, [target])


def many_sets(setup: Setup) -> Workload:
    cases = f"judge:s-nim --cases {setup.scaled(1000, 10)} --heaps 1..100"
    return Workload(
        "s-nim",
        "judge:s-nim, many cases",
        "games",
        {"in.txt": setup.shrunk(8).gen(cases)},
        setup.checked("judge:s-nim"),
        weight=2,
    )


def other(setup: Setup, game: str, ndigits: int) -> Workload:
    title = f"{game.title()}, 1 to 10 heaps of 1 to {ndigits} digits"
    files = {"in.txt": setup.gen(f"{game} --digits 1..{ndigits}")}
    return Workload(game, title, "games", files, setup.checked(game))


def nim(setup: Setup) -> Workload:
    return other(setup.shrunk(2), "nim", 18)


def workloads(setup: Setup) -> list[Workload]:
    return [
        set_nim(setup, "t-counted"),
        against_naive(setup.shrunk(16)),
        set_nim(setup, "lines"),
        long_heaps(setup),
        against_gmp(setup.shrunk(4)),
        judge(
            setup, "judge-huge", setup.scaled(10**8, 1000), "set_contest", at_least(4, CONTEST)
        ),
        judge(setup, "judge-small", 100, "set_naive", at_least(1, NAIVE)),
        many_sets(setup),
        nim(setup),
        other(setup.shrunk(2), "kayles", 100),
    ]
