"""What this release must gain on the last, kernel by kernel."""
from dataclasses import replace

from workloads import heaps, wand
from workloads.model import SET_NIM, Setup, Workload


def gain(
    setup: Setup, key: str, title: str, game: str, inputs: dict[str, str], bound: float
) -> Workload:
    contestants = [replace(setup.kernel(name, game), gain=bound) for name in ("avx2", "avx512")]
    return Workload(f"gain-{key}", title, "kernels", inputs, contestants, weight=4)


def set_nim(setup: Setup, layout: str) -> Workload:
    title, game = f"Set-Nim, heaps up to 10,000, {layout}", f"{SET_NIM} --layout {layout}"
    return gain(setup, f"set-{layout}", title, game, heaps.inputs(setup, layout), 1.2)


def workloads(setup: Setup) -> list[Workload]:
    small = wand.inputs(setup, "small")
    long, nim = heaps.long_heaps(setup), heaps.nim(setup)
    return [
        gain(setup, "values", "The wand's values, 0..14", "wand --print grundy", small, 1.6),
        gain(setup, "vector", "The wand as vector:, 0..14", "vector:rules/wand.txt", small, 1.6),
        set_nim(setup, "t-counted"),
        set_nim(setup, "lines"),
        gain(setup, "set-long", long.title, "sub:2,5", long.inputs, 1.25),
        gain(setup, "nim", nim.title, "nim", nim.inputs, 1.2),
    ]
