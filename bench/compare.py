"""`make bench-compare OLD=... NEW=...`: which figures moved by more than their noise."""
import statistics
import sys
from typing import Iterator

from tables import figure
from results import BenchError, Measurement, Run, load_named

LEAST_NOISE = 0.03
MEMORY_SLACK_MB = 8  # one window of a mapped file


def figures(m: Measurement) -> dict[str, list[float]]:
    found = {}
    for result in m.results:
        if result.seconds:
            found[f"{result.name}, ms"] = [1e3 * seconds for seconds in result.seconds]
            peak = result.peak_memory_bytes / 1e6
            found[f"{result.name}, peak MB"] = [
                peak - MEMORY_SLACK_MB / 2,
                peak,
                peak + MEMORY_SLACK_MB / 2,
            ]
        if result.instructions:
            found[f"{result.name}, instructions per byte"] = [result.instructions_per_byte()]
    for target in m.targets:
        if ratios := m.ratios(target.slower, target.faster):
            found[f"{target.slower} / {target.faster}"] = ratios
    return found


def noise(samples: list[float]) -> float:
    """Half the range."""
    return max((max(samples) - min(samples)) / 2, LEAST_NOISE * statistics.median(samples))


def changes(old: Measurement, new: Measurement) -> Iterator[str]:
    before, after = figures(old), figures(new)
    for name in filter(before.__contains__, after):
        a, b = statistics.median(before[name]), statistics.median(after[name])
        if abs(b - a) > noise(before[name]) + noise(after[name]):
            yield f"{new.key}: {name}: {figure(a)} -> {figure(b)} ({b / a - 1:+.0%})"


def compare(old: Run, new: Run) -> None:
    for name, fact in new.environment.items():
        if old.environment.get(name) != fact:
            print(f"{name}: {old.environment.get(name)} -> {fact}")
    olds = {m.key: m for m in old.measurements}
    nmoved = ncompared = 0
    for m in new.measurements:
        earlier = olds.pop(m.key, None)
        if not earlier or (earlier.title, earlier.inputs) != (m.title, m.inputs):
            print(
                f"{m.key}: not compared, since OLD {'has other inputs' if earlier else 'lacks it'}"
            )
            continue
        ncompared += len(figures(m).keys() & figures(earlier).keys())
        for line in changes(earlier, m):
            nmoved += 1
            print(line)
    if olds:
        print(f"not compared, since NEW lacks them: {' '.join(olds)}")
    print(f"{nmoved} of {ncompared} figures moved by more than their noise")


if __name__ == "__main__":
    try:
        compare(load_named("OLD"), load_named("NEW"))
    except BenchError as error:
        sys.exit(f"bench-compare: {error}")
