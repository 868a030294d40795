"""The report's tables, as lines of Markdown."""
import math
import statistics
from collections import Counter
from typing import Iterator, Optional

from estimate import MET, MISSED, UNDECIDED, Estimate
from results import Measurement, Result, Run, Target
from workloads.model import CONTEST, FLOOR, FREAD, GMP, GRUNDY, NAIVE, TO_FILE, VECTOR

NOT_MEASURED = "not measured"
PROJECTED_CORES = (16, 64)
SERIES = {"sizes": ("File size", FREAD), "digits": ("Digits per number", VECTOR)}


def table(heading: list[str], rows: list[list[str]]) -> list[str]:
    lines = [f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows]]
    return [*lines, ""] if rows else []


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def spread(samples: list[float], scale: float = 1) -> str:
    low, middle, high = min(samples), statistics.median(samples), max(samples)
    return f"{figure(middle * scale)} ({figure(low * scale)} to {figure(high * scale)})"


def interval(ratio: Optional[Estimate]) -> str:
    if not ratio:
        return ""
    if ratio.low == ratio.high or math.isinf(ratio.high):
        return figure(ratio.value)
    return f"{figure(ratio.value)} ({figure(ratio.low)} to {figure(ratio.high)})"


def times(ratio: Optional[Estimate]) -> str:
    """The upper margin is the wider one."""
    if not ratio:
        return ""
    margin = ratio.high / ratio.value - 1
    return f"{figure(ratio.value)}x " + (f"±{margin:.0%}" if margin < 1 else "(rough)")


def speed(result: Result) -> str:
    return figure(result.nbytes / result.median() / 1e9)


def headline_row(run: Run, m: Measurement, ours: Result) -> list[str]:
    saving = m.timed(TO_FILE)
    naive, gmp = (times(run.timing(m, name).ratio(name, GRUNDY)) for name in (NAIVE, GMP))
    return [
        m.title,
        f"**{speed(ours)}**",
        f"**{speed(saving)}**" if saving else "",
        naive or (gmp and f"{gmp} (GMP)"),
        times(m.ratio(CONTEST, GRUNDY)),
        times(m.ratio(GRUNDY, FLOOR)),
    ]


def headline(run: Run) -> list[str]:
    heading = [
        "File of queries",
        "GB/s, answers discarded",
        "GB/s, answers to a file",
        "Speed-up over a naive solver",
        "Speed-up over a contest solver",
        "Time against only reading the file",
    ]
    rows = [headline_row(run, m, r) for m in run.section("main") if (r := m.timed(GRUNDY))]
    return table(heading, rows)


def projection_row(m: Measurement, result: Result, nthreads: int) -> list[str]:
    """By Amdahl's law. What --stats does not see, such as starting the process, is serial."""
    seconds = result.median()
    samples = zip(result.table_seconds, result.query_seconds, result.serial_seconds, result.seconds)
    share = statistics.median(1 - (a + b - serial) / whole for a, b, serial, whole in samples)
    times = [seconds * (share + (1 - share) * nthreads / n) for n in PROJECTED_CORES]
    answers = "to a file" if result.name == TO_FILE else "discarded"
    speeds = [f"{float(f'{result.nbytes / time / 1e9:.2g}'):g}" for time in times]
    return [m.title, answers, f"{share:.1%}", speed(result), *speeds]


def projections(run: Run) -> list[str]:
    rows = [
        projection_row(m, result, int(run.environment["threads"]))
        for m in run.section("main")
        for name in (GRUNDY, TO_FILE)
        if (result := m.timed(name)) and result.serial_seconds
    ]
    projected = [f"*Projected* GB/s, {n} cores" for n in PROJECTED_CORES]
    return table(["File of queries", "Answers", "Serial share", "Measured GB/s", *projected], rows)


def phases(run: Run) -> list[str]:
    rows = []
    for m in run.measurements:
        naive, ours = m.timed(NAIVE), m.timed(GRUNDY)
        if naive and ours:
            times = [
                naive.table_seconds,
                ours.table_seconds,
                naive.query_seconds,
                ours.query_seconds,
            ]
            rows.append([m.title, *(spread(seconds, 1e3) for seconds in times)])
    names = ["Naive table", "grundy table", "Naive queries", "grundy queries"]
    return table(["Workload", *(f"{name}, ms" for name in names)], rows)


def target_row(m: Measurement, target: Target) -> list[str]:
    ratio = m.ratio_for(target)
    return [
        f"Wand, {SERIES[m.section][0].lower()} {m.title}" if m.section in SERIES else m.title,
        f"{target.slower} / {target.faster}{', peak memory' if target.of_memory else ''}",
        interval(ratio) or m.result(target.slower).absent or m.result(target.faster).absent,
        "" if target.of_memory else str(len(m.ratios(target.slower, target.faster)) or ""),
        f"{target.relation} {target.bound:g}",
        ratio.verdict(target.relation, target.bound) if ratio else NOT_MEASURED,
    ]


def memory_rows(run: Run) -> Iterator[list[str]]:
    for bound in sorted({m.most_memory_bytes for m in run.measurements} - {0}):
        peaks = [
            (r.peak_memory_bytes, f"{m.key}: {r.name}")
            for m in run.measurements
            for r in m.results
            if m.most_memory_bytes == bound and r.name.startswith(GRUNDY) and r.peak_memory_bytes
        ]
        if peaks:
            peak, where = max(peaks)
            cells = [f"{figure(peak / 1e6)}, in {where}", "", f"at most {bound / 1e6:g}"]
            yield ["Query files", "peak memory, MB", *cells, MET if peak <= bound else MISSED]


def target_rows(run: Run) -> list[list[str]]:
    return [target_row(m, t) for m in run.measurements for t in m.targets] + [*memory_rows(run)]


def targets(rows: list[list[str]]) -> list[str]:
    marked = [[*row[:-1], f"**{MISSED}**" if row[-1] == MISSED else row[-1]] for row in rows]
    return table(["Workload", "Ratio", "Measured", "Rounds", "Target", "Verdict"], marked)


def tally(rows: list[list[str]]) -> str:
    counts = Counter(row[-1] for row in rows)
    return ", ".join(f"{counts[word]} {word}" for word in (MET, MISSED, UNDECIDED, NOT_MEASURED))


def result_row(m: Measurement, result: Result) -> list[str]:
    if result.absent:
        return [result.name, result.absent, "", "", "", ""]
    seconds, queries = result.median(), result.queries or m.results[0].queries
    answers = queries > 1 and result.name not in (FLOOR, "wc -l")
    return [
        result.name,
        spread(result.seconds, 1e3),
        "1" if result.name == GRUNDY else interval(m.ratio(result.name, GRUNDY)),
        speed(result) if result.nbytes else "",
        figure(queries / seconds / 1e6) if answers else "",
        figure(result.peak_memory_bytes / 1e6) if result.peak_memory_bytes else "",
    ]


def details(m: Measurement) -> list[str]:
    heading = ["Contestant", "Time, ms", "Time / grundy's", "GB/s", "Million queries/s", "Peak MB"]
    rows = [result_row(m, r) for r in m.results if r.seconds or r.absent]
    return [f"### {m.title}", "", *table(heading, rows)]


def per_byte(result: Result) -> str:
    return result.absent or figure(result.instructions_per_byte())


def counts(run: Run) -> list[str]:
    rows = [[m.title, r.name, per_byte(r)] for m in run.section("counts") for r in m.results]
    return table(["Workload", "Kernel", "Instructions per byte"], rows)


def series(run: Run, section: str) -> list[str]:
    heading, other = SERIES[section]
    rows = []
    for m in run.section(section):
        results = [r for name in (GRUNDY, other, FLOOR) if (r := m.timed(name))]
        speeds = [spread([r.nbytes / seconds / 1e9 for seconds in r.seconds]) for r in results]
        rows.append([m.title, *speeds, *(figure(r.peak_memory_bytes / 1e6) for r in results[:2])])
    speed_names = [f"{name}, GB/s" for name in (GRUNDY, other, FLOOR)]
    return table([heading, *speed_names, *(f"{name}, peak MB" for name in (GRUNDY, other))], rows)


def progress(m: Measurement) -> Iterator[str]:
    """A measurement for the terminal."""
    for r in m.results:
        if r.instructions:
            yield f"{r.name}: {per_byte(r)} instructions per byte"
        elif r.seconds:
            ratio = "" if r.name == GRUNDY else f", {interval(m.ratio(r.name, GRUNDY))} of grundy's"
            yield f"{r.name}: {figure(1e3 * r.median())} ms{ratio}"
    for target in m.targets:
        _, names, measured, nrounds, bound, verdict = target_row(m, target)
        yield f"{verdict}: {names}, {bound}: {measured}{nrounds and f', rounds: {nrounds}'}"
