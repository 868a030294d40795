"""A run as a page. `make bench-report OLD=...` writes the page of a stored run."""
import os
import sys
import textwrap
from pathlib import Path

import charts
import tables
from estimate import MISSED
from results import BenchError, Measurement, Run, load_named
from workloads.model import BASE

SECTIONS = {
    "main": "Query files",
    "slow": "Slow baselines, on smaller files",
    "kernels": "Each kernel",
    "forms": "Untidy files",
    "games": "Other games and formats",
    "problems": "Problem files and rules files",
    "worst": "Where grundy does worst",  # in version 1
    "tables": "Tables and proofs",
    "conditions": "Other conditions",
    "gen": "Making files",
    "base": "BASE's slow paths, on smaller files",  # in reports of 1.1.0
}
LEGEND = """Answers *to a file* go through `-o`, which also syncs them to the disk. In the three
comparisons, and on the rest of this page unless a row says otherwise, **answers are discarded**.
A *naive solver* uses `scanf` and a textbook table; GMP stands in for long numbers.
A *contest solver* is fast one-thread C that checks nothing. The *read floor* only reads the file.
The margins are 99% confidence intervals."""
PROJECTION = """**The last two columns are not measurements.** The serial share is `serial_seconds`
of `--stats`, with the start and end of the process, over the whole time. The projection is Amdahl's
law: that part stays, and the rest divides evenly among the cores. It leaves out the bandwidth of
memory and the cost of more threads, so a real machine may stop well short of it."""
METHOD = """Times are of the whole process, with the input in the page cache and the output
discarded unless a row says otherwise. A time is a median, with the least and greatest in brackets.
A ratio is the geometric mean over paired rounds, with Student's 99% interval on the logarithms.
A target is met or missed if the whole interval lies on one side of it, and otherwise undecided.
All that answer a workload gave the same bytes. The raw samples are in
[results.json](results.json)."""


def recipe(m: Measurement) -> str:
    lines = [f"# {m.key}"]
    for made in m.inputs:
        lines += [f"{made.command} >{made.name}"] if made.command else []
        lines.append(f"#   {made.name}: {made.nbytes} bytes, SHA-256 {made.sha256}")
    lines += [f"#   {r.name}: {r.command}" for r in m.results if r.command and m.key == "yours"]
    return textwrap.indent("\n".join(lines), "    ")


def part(title: str, lines: list[str]) -> list[str]:
    return [f"## {title}", "", *lines] if lines else []


def first_screen(run: Run) -> list[str]:
    facts = run.environment
    setting = f"{facts['threads']} threads and the {facts['kernel']} kernel on {facts['processor']}"
    lines = [f"How fast {facts['version']} answers files of game positions, with {setting}."]
    lines += [f"The run had SIZE={facts['size']}, the size of the main files.", ""]
    lines += [f"**These workloads failed: {facts['failed']}.**", ""] if "failed" in facts else []
    lines += [f"**A partial run: ONLY={facts['only']}.**", ""] if "only" in facts else []
    if headline := tables.headline(run):
        lines += [*headline, LEGEND, ""]
    return lines


def misses(run: Run) -> list[str]:
    rows = tables.target_rows(run)
    tally = f"Of the targets, which are set for SIZE=1G and THREADS=2: {tables.tally(rows)}."
    missed = tables.targets([row for row in rows if row[-1] == MISSED])
    return part("Missed targets", [tally, "", *missed] if rows else [])


def other_targets(run: Run) -> list[str]:
    rows = [row for row in tables.target_rows(run) if row[-1] != MISSED]
    slowdowns = [row for row in rows if f"/ {BASE}" in row[1]]
    own = [row for row in rows if row not in slowdowns]
    return part("Other targets", tables.targets(own)) + part(
        f"No slower than {BASE}", tables.targets(slowdowns)
    )


def render(run: Run, drawn: set[str]) -> str:
    lines = ["# Benchmark report", "", *first_screen(run), *misses(run)]
    lines += ["![Speed of each contestant](speed.svg)", ""] if "speed" in drawn else []
    if projections := tables.projections(run):
        lines += part("More cores: a projection", [PROJECTION, "", *projections])
    lines += other_targets(run)
    lines += part("Method", [METHOD, ""])
    lines += part("Against the naive solver, by phase", tables.phases(run))
    lines += part("Instructions", tables.counts(run))
    for section, title in SECTIONS.items():
        lines += part(title, [line for m in run.section(section) for line in tables.details(m)])
    for section, (title, _) in tables.SERIES.items():
        chart = [f"![{title}]({section}.svg)", ""] if section in drawn else []
        lines += part(f"Wand, by {title.lower()}", chart + tables.series(run, section))
    facts = "\n".join(f"{name}: {fact}" for name, fact in run.environment.items())
    lines += part("Environment", [textwrap.indent(facts, "    "), ""])
    lines += part("Inputs", ["The contestants' commands are in results.json.", ""])
    return "\n".join(lines + [recipe(m) for m in run.measurements if m.inputs]) + "\n"


def make_folder(build: Path) -> Path:
    folder = Path(os.environ.get("BENCH_OUT") or build / "report").expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write(run: Run, folder: Path) -> None:
    run.save(folder / "results.json")
    (folder / "README.md").write_text(render(run, charts.draw(run, folder)), errors="replace")
    print(f"Targets: {tables.tally(tables.target_rows(run))}")
    print(f"The report is {folder / 'README.md'}")


if __name__ == "__main__":
    try:
        write(load_named("OLD"), make_folder(Path(sys.argv[1])))
    except (BenchError, OSError) as error:
        sys.exit(f"bench-report: {error}")
