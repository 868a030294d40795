"""`make bench BASE=COMMIT`: another commit's program as a contestant."""
import subprocess
from dataclasses import replace
from pathlib import Path

from results import BenchError
from workloads.model import BASE, GRAPH, GRUNDY, MOVES, VALUES, Workload, at_least, at_most

RIVALLED = (GRUNDY, GRAPH, VALUES, MOVES)
MOST_SLOWDOWN = 1.05


def install(commit: str, build: Path, scratch: Path) -> str:
    """Builds it, links it as scratch/base, and returns its hash. Call it from the checkout."""
    built = subprocess.run([".ci/build-commit", commit, build], stdout=subprocess.PIPE, text=True)
    if built.returncode:
        raise BenchError(f"cannot build BASE '{commit}'")
    folder = Path(built.stdout.removesuffix("\n"))
    (scratch / "base").symlink_to(folder / "build")
    return folder.name.partition("-")[0]


def add_rivals(workload: Workload) -> None:
    """Each rival runs next to ours, so that both meet the same load on the machine."""
    for ours in [c for c in workload.contestants if c.name in RIVALLED or c.gain]:
        ours.group = ours.group or ours.name
        rival = replace(
            ours,
            name=BASE + ours.name.removeprefix(GRUNDY),
            command=f"PATH=base:$PATH; {ours.command}",
            may_refuse=True,
        )
        workload.contestants.insert(workload.contestants.index(ours) + 1, rival)
        if ours.gain:
            workload.targets.append(at_least(ours.gain, rival.name, ours.name))
        else:
            workload.targets.append(at_most(MOST_SLOWDOWN, rival.name, ours.name))
