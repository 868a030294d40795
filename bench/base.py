"""`make bench BASE=COMMIT`: another commit's program as a contestant."""
import subprocess
from dataclasses import replace
from pathlib import Path

from results import BenchError
from workloads.model import BASE, GRAPH, GRUNDY, MOVES, VALUES, Workload, at_most

RELEASE = "e007b52"  # what the workloads' own targets mean by BASE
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
    for ours in [c for c in workload.contestants if c.name in RIVALLED]:
        ours.group = ours.group or ours.name
        rival = replace(
            ours,
            name=BASE + ours.name.removeprefix(GRUNDY),
            command=f"PATH=base:$PATH; {ours.command}",
            may_refuse=True,
        )
        workload.contestants.insert(workload.contestants.index(ours) + 1, rival)
        workload.targets.append(at_most(MOST_SLOWDOWN, rival.name, ours.name))


def enter(workload: Workload, commit: str) -> list[Workload]:
    """The workload as it runs against the commit, if any. A smaller one may follow it."""
    is_release = commit.startswith(RELEASE)
    if not is_release:
        workload.targets = [t for t in workload.targets if BASE not in (t.slower, t.faster)]
    elif small := workload.for_release:
        small = replace(
            small,
            key=f"{small.key}-base",
            title=f"{small.title}, a smaller file",
            section="base",
            contestants=[c for c in small.contestants if c.name in RIVALLED],
            targets=[],
            weight=1,
        )
        add_rivals(small)
        return [workload, small]
    if commit and (workload.meets_release or not is_release):
        add_rivals(workload)
    return [workload]
