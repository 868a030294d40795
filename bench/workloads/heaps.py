"""Sums of heaps: Set-Nim in its layouts and judges' formats, and other games."""
from results import Target
from workloads.model import AMOUNTS, AVX2, AVX512, BASE, CONTEST, FLOOR, GMP, GRUNDY, NAIVE, SET
from workloads.model import SET_NIM, Contestant, Setup, Workload, at_least, at_most

LONG_TITLE = "Set-Nim with period 7, heaps of 1 to 10,000 digits"


def inputs(setup: Setup, layout: str = "lines", nheaps: str = "1..100") -> dict[str, str]:
    queries = setup.gen(f"{SET_NIM} --layout {layout} --heaps {nheaps}")
    return {"amounts.txt": AMOUNTS, "in.txt": queries}


def set_nim(setup: Setup, layout: str) -> Workload:
    game = f"{SET_NIM} --layout {layout}"
    contestants = setup.variants(game)
    contestants[1:1] = [setup.kernel("avx2", game), setup.kernel("avx512", game)]
    contestants.append(Contestant(CONTEST, f"set_contest {layout} {SET} <in.txt"))
    return Workload(
        f"set-{layout}",
        f"Set-Nim, 100 amounts, 1 to 100 heaps up to 10,000, {layout}",
        "main",
        inputs(setup, layout),
        contestants,
        [at_least(1.5, BASE, AVX2), at_least(2, BASE, AVX512), at_least(4, CONTEST)],
        patience=18,
    )


def against_naive(setup: Setup) -> Workload:
    contestants = [
        Contestant(GRUNDY, setup.eval(f"{SET_NIM} --layout t-counted")),
        Contestant(NAIVE, f"set_naive t-counted {SET} <in.txt"),
    ]
    title = "Set-Nim, heaps up to 10,000, t-counted, a smaller file"
    files = inputs(setup, "t-counted")
    return Workload("set-t-counted-slow", title, "slow", files, contestants, patience=15)


def long_heaps(setup: Setup) -> Workload:
    files = {"in.txt": setup.gen("sub:2,5 --digits 1..10000")}
    contestants = setup.variants("sub:2,5")
    return Workload("set-long", LONG_TITLE, "main", files, contestants, [at_most(1.5, FLOOR)])


def against_gmp(setup: Setup) -> Workload:
    return Workload(
        "set-long-slow",
        f"{LONG_TITLE}, a smaller file",
        "slow",
        long_heaps(setup).inputs,
        [Contestant(GRUNDY, setup.eval("sub:2,5")), Contestant(GMP, "gmp 2,5 7 <in.txt")],
        [at_least(50, GMP)],
        patience=10,
    )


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
        [at_least(15, BASE)],
        patience=12,
    )


def other(setup: Setup, game: str, ndigits: int) -> Workload:
    title = f"{game.title()}, 1 to 10 heaps of 1 to {ndigits} digits"
    files = {"in.txt": setup.gen(f"{game} --digits 1..{ndigits}")}
    return Workload(game, title, "games", files, setup.checked(game))


def workloads(setup: Setup) -> list[Workload]:
    return [
        set_nim(setup, "t-counted"),
        against_naive(setup.shrunk(8)),
        set_nim(setup, "lines"),
        long_heaps(setup),
        against_gmp(setup.shrunk(4)),
        judge(
            setup, "judge-huge", setup.scaled(10**8, 1000), "set_contest", at_least(4, CONTEST)
        ),
        judge(setup, "judge-small", 100, "set_naive", at_least(1, NAIVE)),
        many_sets(setup),
        other(setup.shrunk(2), "nim", 18),
        other(setup.shrunk(2), "kayles", 100),
    ]
