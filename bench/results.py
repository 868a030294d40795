"""The record of a run. Its JSON holds the raw samples, and all else derives from them."""
import json
import statistics
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Optional

FORMAT = "grundy-benchmark"
VERSION = 1


class BenchError(Exception):
    pass


@dataclass
class Input:
    name: str
    command: str
    nbytes: int
    sha256: str


@dataclass
class Result:
    name: str
    command: str
    out_of_range: bool = False
    nbytes: int = 0
    peak_memory_bytes: int = 0
    answers_sha256: str = ""
    queries: int = 0
    seconds: list[float] = field(default_factory=list)
    table_seconds: list[float] = field(default_factory=list)
    query_seconds: list[float] = field(default_factory=list)

    def median(self) -> float:
        return statistics.median(self.seconds)


@dataclass
class Target:
    """The time of `slower` over that of `faster` should be at least, or at most, `bound`."""

    slower: str
    faster: str
    relation: str
    bound: float
    is_aim: bool = False


@dataclass
class Measurement:
    key: str
    title: str
    section: str
    x: int  # its place on the axis of a chart, or 0
    inputs: list[Input]
    results: list[Result]
    targets: list[Target]

    def timed(self, name: str) -> Optional[Result]:
        return next((r for r in self.results if r.name == name and r.seconds), None)

    def ratios(self, slower: str, faster: str) -> list[float]:
        """One for each round that both ran in."""
        a, b = self.timed(slower), self.timed(faster)
        return [x / y for x, y in zip(a.seconds, b.seconds)] if a and b else []

    def ratio(self, slower: str, faster: str) -> Optional[float]:
        """Of the medians, over the rounds that both ran in."""
        a, b = self.timed(slower), self.timed(faster)
        if not a or not b:
            return None
        count = min(len(a.seconds), len(b.seconds))
        return statistics.median(a.seconds[:count]) / statistics.median(b.seconds[:count])


@dataclass
class Run:
    environment: dict[str, str]
    measurements: list[Measurement]

    def section(self, name: str) -> list[Measurement]:
        return [m for m in self.measurements if m.section == name]

    def save(self, path: Path) -> None:
        record: dict[str, Any] = {"format": FORMAT, "version": VERSION, **asdict(self)}
        measurements = ",\n".join(json.dumps(m) for m in record.pop("measurements"))
        path.write_text(f'{json.dumps(record)[:-1]}, "measurements": [\n{measurements}\n]}}\n')


def load(path: Path) -> Run:
    try:
        record = json.loads(path.read_bytes())
        if (record["format"], record["version"]) != (FORMAT, VERSION):
            raise ValueError(f"it is not {FORMAT} version {VERSION}")
        for m in record["measurements"]:
            m["inputs"] = [Input(**item) for item in m["inputs"]]
            m["results"] = [Result(**item) for item in m["results"]]
            m["targets"] = [Target(**item) for item in m["targets"]]
        return Run(record["environment"], [Measurement(**m) for m in record["measurements"]])
    except (OSError, ValueError, KeyError, TypeError) as reason:
        raise BenchError(f"cannot read benchmark results from {path}: {reason}") from reason
