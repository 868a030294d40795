"""The wand's outcomes."""
from results import Target
from workloads.model import AVX512, CLEAN_UP, CONTEST, FLOOR, FREAD, GMP, GRUNDY, NAIVE, TO_FILE
from workloads.model import VECTOR, WRITING, Contestant, Setup, Workload, at_least, at_most

PROGRAMS = {NAIVE: "wand_naive", CONTEST: "wand_contest", GMP: "gmp"}
NUMBERS = {
    "small": ("counters 0..14", "--values 0..14"),
    "18": ("1 to 18 digits", "--digits 1..18"),
    "long": ("1 to 10,000 digits", "--digits 1..10000"),
}


def inputs(setup: Setup, kind: str) -> dict[str, str]:
    return {"in.txt": setup.gen(f"wand {NUMBERS[kind][1]}")}


def baseline(name: str) -> Contestant:
    return Contestant(name, f"{PROGRAMS[name]} <in.txt")


def outcomes(setup: Setup, kind: str, targets: list[Target]) -> Workload:
    contestants = setup.variants("wand") + [baseline(CONTEST)]
    contestants.insert(2, Contestant(VECTOR, setup.eval("vector:rules/wand.txt")))
    return Workload(
        f"wand-{kind}",
        f"Wand, {NUMBERS[kind][0]}",
        "main",
        inputs(setup, kind),
        contestants,
        [*targets, at_least(8, CONTEST, FREAD)],
        prepare=CLEAN_UP,
        weight=8,
    )


def short_numbers(setup: Setup, kind: str) -> Workload:
    targets = [
        at_most(1.5, FLOOR, AVX512),
        at_least(15, CONTEST),
        at_least(5, CONTEST, VECTOR),
        at_most(1.15, GRUNDY, TO_FILE),
        at_most(1.15, WRITING, TO_FILE),
    ]
    workload = outcomes(setup, kind, targets)
    workload.contestants[1:1] = [setup.kernel("avx2", "wand"), setup.kernel("avx512", "wand")]
    copy = "dd if=answers.txt of=out.txt bs=1M conv=fsync status=none"
    workload.contestants.append(Contestant(WRITING, copy, reads="answers.txt", writes="out.txt"))
    workload.inputs["answers.txt"] = "grundy eval wand in.txt"
    workload.longer_of = (GRUNDY, WRITING)
    return workload


def against_slow(setup: Setup, kind: str, name: str) -> Workload:
    contestants = [
        Contestant(GRUNDY, setup.eval("wand")),
        setup.kernel("scalar", "wand"),
        baseline(name),
    ]
    title = f"Wand, {NUMBERS[kind][0]}, a smaller file"
    return Workload(f"wand-{kind}-slow", title, "slow", inputs(setup, kind), contestants)


def workloads(setup: Setup) -> list[Workload]:
    return [
        short_numbers(setup, "small"),
        against_slow(setup.shrunk(32), "small", NAIVE),
        short_numbers(setup, "18"),
        against_slow(setup.shrunk(16), "18", GMP),
        outcomes(setup, "long", [at_most(1.15, FLOOR), at_most(2, FLOOR, VECTOR)]),
        against_slow(setup.shrunk(8), "long", GMP),
    ]
