"""The record of a run. Its JSON holds the raw samples, and all else derives from them."""
import json
import os
import statistics
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Optional

from estimate import Estimate, from_rounds

FORMAT = "grundy-benchmark"
VERSION = 2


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
    absent: str = ""  # why it was not measured
    nbytes: int = 0
    peak_memory_bytes: int = 0
    answers_sha256: str = ""
    queries: int = 0
    seconds: list[float] = field(default_factory=list)
    table_seconds: list[float] = field(default_factory=list)
    query_seconds: list[float] = field(default_factory=list)
    serial_seconds: list[float] = field(default_factory=list)
    instructions: list[int] = field(default_factory=list)  # on a short file, and on a longer one
    counted_nbytes: list[int] = field(default_factory=list)

    def median(self) -> float:
        return statistics.median(self.seconds)

    def instructions_per_byte(self) -> float:
        """The difference between the two files leaves out the start-up and the tables."""
        (few, many), (short, long) = self.instructions, self.counted_nbytes
        return (many - few) / (long - short)


@dataclass
class Target:
    """The cost of `slower` over that of `faster` should be at least, or at most, `bound`."""

    slower: str
    faster: str
    relation: str
    bound: float
    of_memory: bool = False  # the cost is the peak memory


@dataclass
class Measurement:
    key: str
    title: str
    section: str
    x: int  # its place on the axis of a chart, or 0
    inputs: list[Input]
    results: list[Result]
    targets: list[Target]
    most_memory_bytes: int = 0  # a target for each of grundy's peaks, or 0

    def result(self, name: str) -> Result:
        return next(r for r in self.results if r.name == name)

    def timed(self, name: str) -> Optional[Result]:
        return next((r for r in self.results if r.name == name and r.seconds), None)

    def ratios(self, slower: str, faster: str) -> list[float]:
        """One for each round that both ran in."""
        a, b = self.timed(slower), self.timed(faster)
        return [x / y for x, y in zip(a.seconds, b.seconds)] if a and b else []

    def ratio(self, slower: str, faster: str) -> Optional[Estimate]:
        """Of times, or of instruction counts, which are exact."""
        costs = {r.name: r.instructions_per_byte() for r in self.results if r.instructions}
        if slower in costs and faster in costs:
            return Estimate(*[costs[slower] / costs[faster]] * 3)
        ratios = self.ratios(slower, faster)
        return from_rounds(ratios) if ratios else None

    def ratio_for(self, target: Target) -> Optional[Estimate]:
        if not target.of_memory:
            return self.ratio(target.slower, target.faster)
        a, b = (self.result(name).peak_memory_bytes for name in (target.slower, target.faster))
        return Estimate(*[a / b] * 3) if a and b else None


@dataclass
class Run:
    environment: dict[str, str]
    measurements: list[Measurement]

    def section(self, name: str) -> list[Measurement]:
        return [m for m in self.measurements if m.section == name]

    def timing(self, m: Measurement, name: str) -> Measurement:
        """The measurement that timed a contestant: a slow one has a smaller file."""
        slow = next((other for other in self.measurements if other.key == f"{m.key}-slow"), m)
        return m if m.timed(name) else slow

    def save(self, path: Path) -> None:
        record: dict[str, Any] = {"format": FORMAT, "version": VERSION, **asdict(self)}
        measurements = ",\n".join(json.dumps(m) for m in record.pop("measurements"))
        path.write_text(f'{json.dumps(record)[:-1]}, "measurements": [\n{measurements}\n]}}\n')


def upgrade(m: dict[str, Any]) -> None:
    """A measurement of version 1, without its aims, and with the memory target it implied."""
    m["targets"] = [target for target in m["targets"] if not target.pop("is_aim")]
    for result in m["results"]:
        result["absent"] = "out of range" if result.pop("out_of_range") else ""
    if m["key"] not in ("dag", "yours") and m["section"] != "tables":
        m["most_memory_bytes"] = 64 * 10**6


def load(path: Path) -> Run:
    try:
        record = json.loads(path.read_bytes())
        if record["format"] != FORMAT or record["version"] not in (1, VERSION):
            raise ValueError(f"it is not {FORMAT} version 1 or {VERSION}")
        for m in record["measurements"]:
            if record["version"] == 1:
                upgrade(m)
            m["inputs"] = [Input(**item) for item in m["inputs"]]
            m["results"] = [Result(**item) for item in m["results"]]
            m["targets"] = [Target(**item) for item in m["targets"]]
        return Run(record["environment"], [Measurement(**m) for m in record["measurements"]])
    except (OSError, ValueError, KeyError, TypeError) as reason:
        raise BenchError(f"cannot read benchmark results from {path}: {reason}") from reason


def load_named(variable: str) -> Run:
    """From the folder or file that a variable of `make` names."""
    if not os.environ.get(f"BENCH_{variable}"):
        raise BenchError(f"give {variable}, a report's folder or its results.json")
    path = Path(os.environ[f"BENCH_{variable}"]).expanduser()
    return load(path / "results.json" if path.is_dir() else path)
