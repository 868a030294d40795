"""`make bench`. Its variables arrive in the environment, as BENCH_SIZE and so on."""
import math
import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

import base
import environment
import instructions
import report
import tables
import workloads
from inputs import Store
from measure import Pace, failed, measure
from results import BenchError, Measurement, Run
from workloads import research, yours
from workloads.model import BASE, GIB, Setup, Workload, spell_size

LEAST_SIZE = 1 << 20
SCRATCH_SIZES = 8  # the most that the inputs hold at once, in units of SIZE
PATIENCE = 180  # the seconds for further rounds in a whole run at SIZE=1G


def variable(name: str) -> str:
    return os.environ.get(f"BENCH_{name}", "")


def number(name: str, default: int, least: int) -> int:
    match = re.fullmatch(r"([0-9]+)([KMG]?)", (variable(name) or str(default)).upper())
    value = int(match[1]) << 10 * " KMG".index(match[2] or " ") if match else -1
    if value < least:
        raise BenchError(f"{name} cannot be '{variable(name)}'; give {spell_size(least)} or more")
    return value


def users_workload(setup: Setup, scratch: Path) -> Workload:
    game, path = variable("GAME"), Path(variable("INPUT")).expanduser()
    if not game or not path.is_file() or path.stat().st_size == 0:
        raise BenchError("give both GAME and INPUT, which must be a regular file with queries")
    if rules := re.fullmatch(r"(sub:@|graph:|vector:)(.*)", game, re.DOTALL):
        game = rules[1] + os.path.abspath(rules[2])
    (scratch / "in.txt").symlink_to(path.resolve())
    return yours.workload(setup, game, variable("OPTIONS"), path)


def named(everything: list[Workload], only: str) -> list[Workload]:
    def names(start: str, workload: Workload) -> bool:
        return workload.key == start or (workload.key.startswith(start) and not workload.on_request)

    for start in only.split(","):
        if not any(names(start, workload) for workload in everything):
            keys = " ".join(workload.key for workload in everything)
            raise BenchError(f"ONLY has '{start}', which starts no key; they are {keys}")
    return [w for w in everything if any(names(start, w) for start in only.split(","))]


def choose_workloads(setup: Setup, scratch: Path) -> list[Workload]:
    if variable("GAME") or variable("INPUT"):
        return [users_workload(setup, scratch)]
    chosen = named(workloads.standard(setup), variable("ONLY"))
    needed = max([setup.size * SCRATCH_SIZES, *(w.x for w in chosen if w.section == "sizes")])
    if shutil.disk_usage(scratch).free < needed:
        raise BenchError(
            f"the scratch folder needs {spell_size(needed)} free; set DIR, or lower SIZE"
        )
    return chosen


def choose_pace(setup: Setup, chosen: list[Workload]) -> Pace:
    """By default, a few workloads get the time that they would get among all."""
    part = sum(w.weight for w in chosen) / sum(w.weight for w in workloads.standard(setup))
    seconds = math.ceil(PATIENCE * min(part, 1) * setup.size / GIB)
    nrounds = number("RUNS", 0, 1) if variable("RUNS") else 0
    return Pace(nrounds, number("PATIENCE", seconds, 0), chosen)


def measure_all(chosen: list[Workload], pace: Pace) -> tuple[list[Measurement], list[str]]:
    """Also returns the keys that failed, since one failure should not cost a long run."""
    store, measurements, failures = Store(chosen), [], []
    start = time.monotonic()
    for i, workload in enumerate(chosen):
        clock = time.strftime("%T", time.gmtime(time.monotonic() - start))
        print(f"[{i + 1}/{len(chosen)}] {clock} {workload.key}", flush=True)
        try:
            with store.lend(workload) as inputs:
                measurements.append(measure(workload, inputs, pace))
        except BenchError as error:
            print(f"bench: {error}", file=sys.stderr)
            measurements.append(failed(workload))
            failures.append(workload.key)
        for line in tables.progress(measurements[-1]):
            print(f"    {line}", flush=True)
    return measurements, failures


def assemble_package(build: Path, folder: Path) -> None:
    shutil.copytree("src/python", folder)
    shutil.copy(build / "libgrundy.so", folder / "grundy")
    shutil.copy("bench/baselines/solve_many.py", folder)


def run_in(scratch: Path, build: Path) -> Run:
    nthreads = number("THREADS", len(os.sched_getaffinity(0)), 1)
    setup = Setup(number("SIZE", GIB, LEAST_SIZE), nthreads, environment.kernels())
    chosen = choose_workloads(setup, scratch)
    facts = environment.describe(scratch) | {
        "threads": str(setup.threads),
        "size": spell_size(setup.size),
    }
    if variable("ONLY"):
        facts["only"] = variable("ONLY")
    if variable("BASE"):
        facts[BASE] = base.install(variable("BASE"), build, scratch)
        for workload in chosen:
            base.add_rivals(workload)
    pace = choose_pace(setup, chosen)
    facts["rounds"] = str(pace.nrounds or f"as needed, with PATIENCE={pace.seconds}")
    instructions.prepare(chosen, build, scratch, variable("ARM_CC") or "aarch64-linux-gnu-gcc")
    for folder in ("rules", "problems"):
        shutil.copytree(f"data/{folder}", scratch / folder)
    if any(workload.key == research.ARRAYS for workload in chosen):
        assemble_package(build, scratch / "python")
    os.chdir(scratch)
    measurements, failures = measure_all(chosen, pace)
    return Run(facts | ({"failed": " ".join(failures)} if failures else {}), measurements)


def main(build: Path) -> None:
    os.environ["PATH"] = f"{build}:{build / 'bench'}:{os.environ['PATH']}"
    folder = report.make_folder(build)
    parent = Path(variable("DIR") or build).expanduser().resolve()
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=parent) as scratch:
        run = run_in(Path(scratch), build)
        os.chdir(folder)
    report.write(run, folder)
    if "failed" in run.environment:
        raise BenchError(f"these workloads failed: {run.environment['failed']}")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]).resolve())
    except (BenchError, OSError, ValueError) as error:
        sys.exit(f"bench: {error}")
