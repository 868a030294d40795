"""Instructions per byte, which depend on neither SIZE nor the machine's load."""
from dataclasses import replace

from workloads.model import AMOUNTS, AVX2, NEON, SCALAR, SET_NIM
from workloads.model import Contestant, Setup, Workload, at_least

CALLGRIND, QEMU = "valgrind", "qemu-aarch64"
# A title, the game, and what `gen` needs besides.
FILES = {
    "wand-small": ("Wand, counters 0..14", "wand", "--values 0..14"),
    "wand-18": ("Wand, 1 to 18 digits", "wand", "--digits 1..18"),
    "set-lines": ("Set-Nim, lines", f"{SET_NIM} --layout lines", "--heaps 1..100"),
    "set-t-counted": ("Set-Nim, t-counted", f"{SET_NIM} --layout t-counted", "--heaps 1..100"),
    "wand-long": ("Wand, 1 to 10,000 digits", "wand", "--digits 1..10000"),
    "set-long": ("Set-Nim, heaps of 1 to 10,000 digits", "sub:2,5", "--digits 1..10000"),
    "vector": ("The wand as vector:, 0..14", "vector:rules/wand.txt", "--values 0..14"),
    "values": ("The wand's values, 0..14", "wand", "--values 0..14"),
    "nim": ("Nim, 1 to 18 digits", "nim", "--digits 1..18"),
}
OPTIONS = {"values": " --print grundy"}
NEON_TARGETS = ("wand-small", "wand-18", "set-lines")
# Not "vector", whose proof at start-up takes minutes to trace.
NEON_FILES = (*NEON_TARGETS, "values", "nim")


def counted(setup: Setup, key: str, tool: str, machine: str, names: list[str]) -> Workload:
    """A contestant's command takes each of the two files from $FILE."""
    title, game, numbers = FILES[key]
    inputs = {
        "amounts.txt": AMOUNTS,
        "short.txt": setup.gen(f"{game} {numbers}"),
        "in.txt": replace(setup, size=2 * setup.size).gen(f"{game} {numbers}"),
    }
    command = f'eval {game}{OPTIONS.get(key, "")} "$FILE" -j 1 --kernel'
    contestants = [
        Contestant(name, f"{command} {name.split()[-1]}", counter=tool, timed=False)
        for name in names
    ]
    return Workload(
        f"count-{machine}-{key}",
        f"{title}, instructions on {machine}",
        "counts",
        inputs,
        contestants,
        weight=0,
    )


def workloads(setup: Setup) -> list[Workload]:
    native, emulated = replace(setup, size=2 << 20), replace(setup, size=32 << 10)
    on_x86 = [counted(native, key, CALLGRIND, "x86", [SCALAR, AVX2]) for key in FILES]
    on_arm = [counted(emulated, key, QEMU, "arm", [SCALAR, NEON]) for key in NEON_FILES]
    roomy = replace(setup, size=256 << 10)  # for several queries of long heaps
    on_arm.append(counted(roomy, "set-long", QEMU, "arm", [SCALAR, NEON]))
    for workload in on_arm[: len(NEON_TARGETS)]:
        workload.targets.append(at_least(3, SCALAR, NEON))
    return on_x86 + on_arm
