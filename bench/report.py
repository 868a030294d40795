"""A run as Markdown."""
import statistics
import textwrap

from results import Measurement, Result, Run, Target
from workloads import FLOOR, FREAD, GRUNDY, NAIVE, VECTOR

MEMORY_TARGET = 64e6
SECTIONS = {
    "main": "Query files",
    "games": "Other games and formats",
    "worst": "Where grundy does worst",
    "tables": "Tables and proofs",
    "conditions": "Other conditions",
    "gen": "Making files",
}
SERIES = {"sizes": ("File size", FREAD), "digits": ("Digits per number", VECTOR)}
METHOD = """Each time is the median of whole-process runs in alternating order, with the input in
the page cache and the output discarded unless a row says otherwise. The least and the greatest
follow in brackets. A contestant stops after about 10 s, but runs in at least two rounds. All that
answer a workload gave the same bytes. Compare figures within one run only. The raw samples are in
[results.json](results.json)."""


def table(heading: list[str], rows: list[list[str]]) -> list[str]:
    return [f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows]] + [""]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def spread(samples: list[float], scale: float = 1) -> str:
    low, middle, high = min(samples), statistics.median(samples), max(samples)
    return f"{figure(middle * scale)} ({figure(low * scale)} to {figure(high * scale)})"


def headline(run: Run) -> list[str]:
    rows = []
    for m in run.section("main"):
        naive, ours = m.timed(NAIVE), m.timed(GRUNDY)
        if naive and ours:
            times = [
                naive.table_seconds,
                ours.table_seconds,
                naive.query_seconds,
                ours.query_seconds,
            ]
            rows.append(
                [
                    m.title,
                    f"**{figure(m.ratio(NAIVE, GRUNDY) or 0)}x**",
                    *(spread(t, 1e3) for t in times),
                ]
            )
    heading = [
        "Workload",
        "Speed-up",
        "Naive table, ms",
        "grundy table, ms",
        "Naive queries, ms",
        "grundy queries, ms",
    ]
    return ["## Against the naive solver", "", *table(heading, rows)] if rows else []


def target_row(m: Measurement, target: Target) -> list[str]:
    ratio, rounds = m.ratio(target.slower, target.faster), m.ratios(target.slower, target.faster)
    measured, verdict = "out of range", "not measured"
    if ratio is not None:
        met = ratio >= target.bound if target.relation == "at least" else ratio <= target.bound
        measured = f"{figure(ratio)} ({figure(min(rounds))} to {figure(max(rounds))})"
        verdict = "met" if met else "**missed**"
    return [
        f"Wand, {SERIES[m.section][0].lower()} {m.title}" if m.section in SERIES else m.title,
        f"{target.slower} / {target.faster}",
        measured,
        f"{'aim: ' if target.is_aim else ''}{target.relation} {target.bound:g}",
        verdict,
    ]


def targets(run: Run) -> list[str]:
    rows = [target_row(m, target) for m in run.measurements for target in m.targets]
    streaming = [
        m for m in run.measurements if m.key not in ("dag", "yours") and m.section != "tables"
    ]
    peaks = [r.peak_memory_bytes for m in streaming for r in m.results if r.name.startswith(GRUNDY)]
    if peaks:
        verdict = "met" if max(peaks) <= MEMORY_TARGET else "**missed**"
        rows.append(
            [
                "All query files but the graph",
                "grundy's peak memory, MB",
                figure(max(peaks) / 1e6),
                "at most 64",
                verdict,
            ]
        )
    heading = ["Workload", "Ratio of times", "Measured", "Target", ""]
    return (
        ["## Targets", "", "They are set for SIZE=1G and THREADS=2.", "", *table(heading, rows)]
        if rows
        else []
    )


def result_row(m: Measurement, result: Result) -> list[str]:
    if result.out_of_range:
        return [result.name, "out of range", "", "", "", ""]
    ours = m.timed(GRUNDY)
    assert ours
    seconds, queries = result.median(), result.queries or ours.queries
    answers = queries > 1 and result.name not in (FLOOR, "wc -l")
    return [
        result.name,
        spread(result.seconds, 1e3),
        figure(seconds / ours.median()),
        figure(result.nbytes / seconds / 1e9) if result.nbytes else "",
        figure(queries / seconds / 1e6) if answers else "",
        figure(result.peak_memory_bytes / 1e6),
    ]


def details(m: Measurement) -> list[str]:
    heading = ["Contestant", "Time, ms", "Time / grundy's", "GB/s", "Million queries/s", "Peak MB"]
    rows = [result_row(m, r) for r in m.results if r.seconds or r.out_of_range]
    return [f"### {m.title}", "", *table(heading, rows)]


def series(run: Run, section: str, heading: str, other: str) -> list[str]:
    rows = []
    for m in run.section(section):
        results = [r for name in (GRUNDY, other, FLOOR) if (r := m.timed(name))]
        speeds = [spread([r.nbytes / seconds / 1e9 for seconds in r.seconds]) for r in results]
        rows.append([m.title, *speeds, *(figure(r.peak_memory_bytes / 1e6) for r in results[:2])])
    columns = [f"{name}, GB/s" for name in (GRUNDY, other, FLOOR)] + [
        f"{name}, peak MB" for name in (GRUNDY, other)
    ]
    return table([heading, *columns], rows)


def recipe(m: Measurement) -> str:
    lines = [f"# {m.key}"]
    for made in m.inputs:
        lines += [f"{made.command} >{made.name}"] if made.command else []
        lines.append(f"#   {made.name}: {made.nbytes} bytes, SHA-256 {made.sha256}")
    lines += [f"#   {r.name}: {r.command}" for r in m.results if r.command and m.key == "yours"]
    return textwrap.indent("\n".join(lines), "    ")


def summary(run: Run) -> list[str]:
    first = run.measurements[0]
    shows_details = first.key == "yours" or not targets(run)
    return headline(run) + (details(first) if shows_details else []) + targets(run)


def render(run: Run, charts: set[str]) -> str:
    lines = ["# Benchmark report", "", *headline(run)]
    lines += ["![Speed of each contestant](speed.svg)", ""] if "speed" in charts else []
    lines += [METHOD, "", *targets(run)]
    for section, title in SECTIONS.items():
        lines += [f"## {title}", ""] if run.section(section) else []
        lines += [line for m in run.section(section) for line in details(m)]
    for section, (title, other) in SERIES.items():
        if run.section(section):
            lines += [f"## Wand, by {title.lower()}", ""]
            lines += [f"![{title}]({section}.svg)", ""] if section in charts else []
            lines += series(run, section, title, other)
    facts = "\n".join(f"{name}: {fact}" for name, fact in run.environment.items())
    lines += ["## Environment", "", textwrap.indent(facts, "    "), ""]
    lines += ["## Inputs", "", "The contestants' commands are in results.json.", ""]
    return "\n".join(lines + [recipe(m) for m in run.measurements if m.inputs]) + "\n"
