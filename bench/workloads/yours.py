"""A user's own file."""
import re
import shlex
from dataclasses import replace
from pathlib import Path

from workloads import wand
from workloads.model import CLEAN_UP, Contestant, Setup, Workload


def workload(setup: Setup, game: str, options: str, path: Path) -> Workload:
    arguments = shlex.join([game, *shlex.split(options)])
    contestants = [*setup.variants(arguments), setup.kernel("scalar", arguments)]
    contestants.append(Contestant("wc -l", "wc -l in.txt", group=""))
    with path.open("rb") as file:
        is_contest_file = re.match(rb"\d+\r?\n\d+ \d+ \d+ \d+\s", file.read(1 << 20))
    if game == "wand" and not options and is_contest_file:
        contestants += [replace(wand.baseline(name), may_differ=True) for name in wand.PROGRAMS]
    return Workload(
        "yours",
        "Your file",
        "main",
        {"in.txt": ""},
        contestants,
        prepare=CLEAN_UP,
        weight=10,
        most_memory_bytes=0,
    )
