"""`make bench`. Its variables arrive in the environment, as BENCH_SIZE and so on."""
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import base
import charts
import environment
import report
from measure import measure
from results import BenchError, Run
from workloads import Catalog, Workload, spell_size

LEAST_SIZE = 1 << 20
SMALL_SIZE = 64 << 20  # up to here, a run only tries the harness
LARGEST_INPUT = 10  # times SIZE


def variable(name: str) -> str:
    return os.environ.get(f"BENCH_{name}", "")


def number(name: str, default: int, least: int) -> int:
    match = re.fullmatch(r"([0-9]+)([KMG]?)", (variable(name) or str(default)).upper())
    value = int(match[1]) << 10 * " KMG".index(match[2] or " ") if match else 0
    if value < least:
        raise BenchError(f"{name} cannot be '{variable(name)}'; give {spell_size(least)} or more")
    return value


def users_workload(catalog: Catalog, scratch: Path) -> Workload:
    game, path = variable("GAME"), Path(variable("INPUT")).expanduser()
    if not game or not path.is_file() or path.stat().st_size == 0:
        raise BenchError("give both GAME and INPUT, which must be a regular file with queries")
    if rules := re.fullmatch(r"(sub:@|graph:|vector:)(.*)", game, re.DOTALL):
        game = rules[1] + os.path.abspath(rules[2])
    (scratch / "in.txt").symlink_to(path.resolve())
    return catalog.users(game, variable("OPTIONS"), path)


def choose_workloads(catalog: Catalog, scratch: Path) -> list[Workload]:
    if variable("GAME") or variable("INPUT"):
        return [users_workload(catalog, scratch)]
    everything = catalog.standard()
    chosen = [w for w in everything if w.key.startswith(tuple(variable("ONLY").split(",")))]
    if not chosen:
        raise BenchError(f"ONLY names no workload; they are {' '.join(w.key for w in everything)}")
    needed = catalog.size * (LARGEST_INPUT if any(w.section == "sizes" for w in chosen) else 3)
    if shutil.disk_usage(scratch).free < needed:
        raise BenchError(
            f"the scratch folder needs {spell_size(needed)} free; set DIR, or lower SIZE"
        )
    return chosen


def run_in(scratch: Path, build: Path) -> Run:
    catalog = Catalog(
        number("SIZE", 1 << 30, LEAST_SIZE), number("THREADS", len(os.sched_getaffinity(0)), 1)
    )
    nrounds = number("RUNS", 9 if catalog.size > SMALL_SIZE else 3, 1)
    workloads = choose_workloads(catalog, scratch)
    settings = {
        "threads": str(catalog.threads),
        "size": spell_size(catalog.size),
        "rounds": str(nrounds),
    }
    if variable("BASE"):
        settings[base.BASE] = base.install(variable("BASE"), build, scratch)
        for workload in workloads:
            base.enter(workload)
    run = Run(environment.describe(scratch) | settings, [])
    shutil.copytree("data/rules", scratch / "rules")
    os.chdir(scratch)
    for i, workload in enumerate(workloads):
        print(f"[{i + 1}/{len(workloads)}] {workload.key}", file=sys.stderr)
        run.measurements.append(measure(workload, nrounds))
    return run


def main(build: Path) -> None:
    os.environ["PATH"] = f"{build}:{build / 'bench'}:{os.environ['PATH']}"
    folder = Path(variable("OUT") or build / "report").expanduser().resolve()
    parent = Path(variable("DIR") or build).expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True)
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=parent) as scratch:
        run = run_in(Path(scratch), build)
        os.chdir(folder)
    run.save(Path("results.json"))
    Path("README.md").write_text(report.render(run, charts.draw(run)), errors="replace")
    print("\n".join(report.summary(run)), f"The report is {folder / 'README.md'}", sep="\n")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]).resolve())
    except (BenchError, OSError, ValueError) as error:
        sys.exit(f"bench: {error}")
