"""The report's charts. Only the harness's own names and numbers reach gnuplot."""
import subprocess
from pathlib import Path
from typing import Callable, Optional

from results import Measurement, Result, Run
from workloads.model import CONTEST, FLOOR, FREAD, GMP, GRUNDY, NAIVE, VECTOR

COLOURS = {
    NAIVE: "#cc79a7",
    CONTEST: "#e69f00",
    GRUNDY: "#0060a0",
    FREAD: "#56b4e9",
    VECTOR: "#009e73",
    FLOOR: "#aaaaaa",
}
BARS = {NAIVE: "naive solver or GMP", CONTEST: CONTEST, GRUNDY: GRUNDY, FLOOR: "only reading"}
LABELS = {
    "wand-small": "wand\\n0..14",
    "wand-18": "wand\\n1 to 18 digits",
    "wand-long": "wand\\n1 to 10,000 digits",
    "set-t-counted": "Set-Nim\\nheaps to 10,000",
    "set-long": "Set-Nim\\n1 to 10,000 digits",
    "yours": "your file",
}
STYLE = """set terminal svg size 900,400 noenhanced font 'sans,13' background 'white'
set border 3
set tics nomirror
set grid ytics
set key top left reverse Left
"""


def gb_per_second(result: Result) -> float:
    return result.nbytes / result.median() / 1e9


def bar(run: Run, m: Measurement, name: str) -> Optional[Result]:
    return run.timing(m, name).timed(name) or (bar(run, m, GMP) if name == NAIVE else None)


def speed(run: Run) -> Optional[str]:
    shown = [m for m in run.measurements if m.key in LABELS and m.timed(GRUNDY)]
    if not shown:
        return None
    results = {name: [bar(run, m, name) for m in shown] for name in BARS}
    names = [name for name in BARS if any(results[name])]
    data, plots = "", []
    for i, name in enumerate(names):
        offset = (i - (len(names) - 1) / 2) * 0.21
        points = [(x + offset, result) for x, result in enumerate(results[name])]
        rows = "".join(f"{x} {gb_per_second(result)}\n" for x, result in points if result)
        data += f"$bars{i} << END\n{rows}END\n"
        plots.append(f"$bars{i} with boxes linecolor '{COLOURS[name]}' title '{BARS[name]}'")
        label = "(sprintf($2 < 1 ? '%.2f' : '%.1f', $2))"
        plots.append(f"$bars{i} using 1:2:{label} with labels offset 0,0.6 font ',10' notitle")
    tics = ", ".join(f'"{LABELS[m.key]}" {x}' for x, m in enumerate(shown))
    return (
        f"{data}set xtics scale 0 ({tics})\nset xrange [-0.6:{len(shown) - 0.4}]\n"
        "set yrange [0:*]\nset offsets 0, 0, graph 0.08, 0\n"
        "set ylabel 'GB of queries a second, answers discarded'\nset boxwidth 0.2\n"
        "set style fill solid\nset bmargin 3.5\n"
        f"set key above horizontal samplen 2 width -4\nplot {', '.join(plots)}\n"
    )


def lines(series: list[Measurement], names: list[str], figure: Callable[[Result], float]) -> str:
    plots = [
        f"'-' with linespoints pt 7 ps 0.5 lw 2 linecolor '{COLOURS[n]}' title '{n}'" for n in names
    ]
    data = ""
    for name in names:
        data += "".join(f"{m.x} {figure(result)}\n" for m in series if (result := m.timed(name)))
        data += "e\n"
    return f"plot {', '.join(plots)}\n{data}"


def sizes(run: Run) -> Optional[str]:
    series = [m for m in run.section("sizes") if m.timed(GRUNDY)]
    if len(series) < 2:
        return None
    return (
        "set multiplot layout 1,2\nset logscale xy\nset xlabel 'file size'\n"
        "set format x '%.0s %cB'\nset xtics 100\nset ylabel 'seconds, answers discarded'\n"
        + lines(series, [GRUNDY, FREAD, FLOOR], Result.median)
        + "unset logscale y\nset yrange [0:*]\nset ylabel 'peak memory, MB'\n"
        + lines(series, [GRUNDY, FREAD], lambda result: result.peak_memory_bytes / 1e6)
    )


def digits(run: Run) -> Optional[str]:
    series = [m for m in run.section("digits") if m.timed(GRUNDY)]
    if len(series) < 2:
        return None
    return (
        "set logscale x\nset format x '%.0f'\nset yrange [0:*]\nset rmargin 5\n"
        "set xlabel 'digits per number'\nset ylabel 'GB/s, answers discarded'\n"
        "set key above horizontal\n" + lines(series, [GRUNDY, VECTOR, FLOOR], gb_per_second)
    )


def draw(run: Run, folder: Path) -> set[str]:
    """Writes NAME.svg for each chart that the run has figures for, and returns the names."""
    drawn = set()
    for chart in (speed, sizes, digits):
        if script := chart(run):
            picture = subprocess.run(
                ["gnuplot", "--default-settings", "/dev/stdin"],
                input=STYLE + script,
                stdout=subprocess.PIPE,
                text=True,
                check=True,
            )
            (folder / f"{chart.__name__}.svg").write_text(picture.stdout)
            drawn.add(chart.__name__)
    return drawn
