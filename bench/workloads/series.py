"""The wand's speed along one axis, for a chart."""
from dataclasses import replace

from workloads.model import FREAD, GRUNDY, VECTOR, Contestant, Setup, Workload, spell_size


def point(setup: Setup, digits: str, other: Contestant) -> tuple[dict[str, str], list[Contestant]]:
    contestants = [Contestant(GRUNDY, setup.eval("wand")), other, setup.floor()]
    return {"in.txt": setup.gen(f"wand --digits {digits}")}, contestants


def by_size(setup: Setup) -> Workload:
    name = spell_size(setup.size)
    parts = point(setup, "1..18", Contestant(FREAD, setup.eval("wand", "--reader fread")))
    return Workload(f"size-{name}", name, "sizes", *parts, x=setup.size, weight=0.5)


def by_digits(setup: Setup, n: int) -> Workload:
    setup = replace(setup, size=max(setup.size, 5 * n))
    parts = point(setup, str(n), Contestant(VECTOR, setup.eval("vector:rules/wand.txt")))
    return Workload(f"digits-{n}", f"{n:,}", "digits", *parts, x=n, weight=0.5)


def workloads(setup: Setup) -> list[Workload]:
    sizes = [by_size(setup.shrunk(divisor)) for divisor in (1024, 128, 16, 1)]
    huge = replace(by_size(replace(setup, size=10 * setup.size)), on_request=True)
    lengths = (1, 2, 3, 5, 8, 12, 19, 20, 30, 50, 100, 300, 10**3, 10**4, 10**5, 10**6)
    return [*sizes, huge, *(by_digits(setup.shrunk(4), n) for n in lengths)]
