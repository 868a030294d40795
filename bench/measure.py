"""Checks a workload's answers, and times its contestants in rounds until the ratios settle."""
import json
import os
import shlex
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

import instructions
from estimate import is_settled
from inputs import describe, sha256_of
from results import BenchError, Input, Measurement, Result
from workloads.model import GRUNDY, Contestant, Workload

OUT_OF_RANGE = 3  # a baseline's exit status
REFUSED = 2  # grundy's
LEAST_ROUNDS = 4
NTRIALS = 3  # of each of a contestant's ways
# What one contestant may take of a workload's time for further rounds, so that a slow one leaves
# some to the rest. A side ratio is one that neither a target nor the first table shows.
SHARE, SIDE_SHARE = 1 / 4, 1 / 20


class Pace:
    """Shares out the time for further rounds. What one workload leaves goes to those after it."""

    def __init__(self, nrounds: int, seconds: float, workloads: list[Workload]) -> None:
        self.nrounds = nrounds  # or 0, for as many as each ratio needs
        self.seconds = seconds
        self.weight = sum(workload.weight for workload in workloads)

    def allowance(self, workload: Workload) -> float:
        return self.seconds * workload.weight / (self.weight or 1)

    def charge(self, workload: Workload, seconds: float) -> None:
        self.seconds -= seconds
        self.weight -= workload.weight


def why_absent(contestant: Contestant, status: int) -> str:
    if contestant.may_refuse and status == REFUSED:
        return "BASE refuses it"
    return "out of range" if status == OUT_OF_RANGE or (contestant.may_differ and status) else ""


def run_once(contestant: Contestant) -> Result:
    """The run that is checked, and weighed. It also warms the cache."""
    result = Result(contestant.name, contestant.command)
    arguments = ["time", "-q", "-f", "%M", "-o", "memory.txt", "sh", "-c", contestant.command]
    with open("errors.txt", "wb") as errors:
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=errors) as process:
            assert process.stdout
            result.answers_sha256 = sha256_of(process.stdout)
    result.absent = why_absent(contestant, process.returncode)
    if process.returncode and not result.absent:
        raise BenchError(
            f"{contestant.command} failed: {Path('errors.txt').read_text(errors='replace')}"
        )
    result.peak_memory_bytes = 1024 * int(Path("memory.txt").read_text())
    result.nbytes = os.path.getsize(contestant.reads) if os.path.exists(contestant.reads) else 0
    return result


def try_out(contestant: Contestant) -> Result:
    if contestant.absent or contestant.fixed_seconds:
        return Result(contestant.name, contestant.command, contestant.absent)
    Path("out.txt").unlink(missing_ok=True)  # or a contestant could pass by writing nothing
    result = instructions.count(contestant) if contestant.counter else run_once(contestant)
    if (contestant.writes or contestant.counter) and not result.absent:
        result.answers_sha256 = describe(contestant.writes or "out.txt").sha256
    return result


def check_answers(workload: Workload, results: list[Result]) -> None:
    first_of: dict[str, Result] = {}
    for contestant, result in zip(workload.contestants, results):
        if not contestant.group or result.absent:
            continue
        first = first_of.setdefault(contestant.group, result)
        if result.answers_sha256 != first.answers_sha256:
            result.absent = "other answers"
            if not contestant.may_differ:
                raise BenchError(f"{workload.title}: '{result.name}' and '{first.name}' disagree")


def time_round(results: list[Result], prepare: str) -> None:
    """Every command pays for one shell, which only makes the faster ones look worse."""
    scripts = [f"exec 2>stats-{i}.txt; {result.command}" for i, result in enumerate(results)]
    arguments = [
        "hyperfine",
        "--shell=none",
        "--runs=1",
        "--style=none",
        "--export-json=round.json",
    ]
    arguments += [f"--prepare={prepare}"] if prepare else []
    timed = subprocess.run(
        arguments + [shlex.join(["sh", "-c", s]) for s in scripts], capture_output=True, text=True
    )
    if timed.returncode:
        raise BenchError(f"hyperfine failed: {timed.stderr}")
    for i, timing in enumerate(json.loads(Path("round.json").read_bytes())["results"]):
        results[i].seconds.append(round(timing["times"][0], 6))
        for line in Path(f"stats-{i}.txt").read_bytes().splitlines()[-1:]:
            if line.startswith(b"{"):
                stats = json.loads(line)
                results[i].table_seconds.append(stats["table_seconds"])
                results[i].query_seconds.append(stats["query_seconds"])
                results[i].queries = stats.get("queries", 0)
                if "serial_seconds" in stats:
                    results[i].serial_seconds.append(stats["serial_seconds"])


def choose_way(contestant: Contestant, prepare: str) -> None:
    trials = [Result("", command) for command in (contestant.command, *contestant.other_ways)]
    for _ in range(NTRIALS):
        time_round(trials, prepare)
    contestant.command = min(trials, key=lambda trial: min(trial.seconds)).command


@contextmanager
def running(command: str) -> Iterator[None]:
    with subprocess.Popen(["sh", "-c", command]) as process:
        try:
            yield
        finally:
            process.kill()


def needs_rounds(m: Measurement, pair: frozenset[str], most_seconds: float) -> bool:
    """A pair of one name stands for a time that nothing is compared with."""
    targets = [t for t in m.targets if {t.slower, t.faster} == pair and not t.of_memory]
    slower, faster = (targets[0].slower, targets[0].faster) if targets else (min(pair), max(pair))
    ratios = m.ratios(slower, faster)
    bounds = [
        (t.relation, t.bound)
        if t.slower == slower
        else ("at most" if t.relation == "at least" else "at least", 1 / t.bound)
        for t in targets
    ]
    results = [m.result(name) for name in pair]
    after_next = max(sum(r.seconds[LEAST_ROUNDS:]) + r.median() for r in results)
    return after_next <= most_seconds and not is_settled(ratios, bounds)


def share_by_pair(m: Measurement, names: list[str]) -> dict[frozenset[str], float]:
    """The ratios to settle: each target's, and each contestant's against grundy."""
    pairs = {
        frozenset((name, GRUNDY)): SIDE_SHARE if name.startswith(GRUNDY) else SHARE
        for name in names
    }
    pairs |= {frozenset((t.slower, t.faster)): SHARE for t in m.targets}
    return {pair: share for pair, share in pairs.items() if pair <= set(names)}


def take_round(workload: Workload, entrants: list[Result]) -> None:
    limits = {c.name: c.fixed_seconds for c in workload.contestants if c.fixed_seconds}
    if runners := [r for r in entrants if r.name not in limits]:
        time_round(runners[:: -1 if len(runners[0].seconds) % 2 else 1], workload.prepare)
    for result in entrants:
        if result.name in limits:
            result.seconds.append(limits[result.name])


def keep_longer(workload: Workload, m: Measurement) -> None:
    """Chosen once, since the longer time of each round would grow with the noise."""
    shorter = sorted(workload.longer_of, key=lambda name: m.result(name).median())[:-1]
    m.targets = [t for t in m.targets if t.faster not in shorter]


def take_rounds(workload: Workload, m: Measurement, pace: Pace) -> None:
    """No contestant comes back once it has left, so the nth samples of any two share a round."""
    entrants = [r for c, r in zip(workload.contestants, m.results) if c.timed and not r.absent]
    for _ in range(pace.nrounds or LEAST_ROUNDS):
        take_round(workload, entrants)
    keep_longer(workload, m)
    pairs = share_by_pair(m, [result.name for result in entrants])
    allowance, start = pace.allowance(workload), time.monotonic()
    while entrants and not pace.nrounds and time.monotonic() - start < allowance:
        pairs = {p: share for p, share in pairs.items() if needs_rounds(m, p, share * allowance)}
        entrants = [r for r in entrants if any(r.name in pair for pair in pairs)]
        take_round(workload, entrants)
    pace.charge(workload, time.monotonic() - start)


def record(workload: Workload, inputs: list[Input], results: list[Result]) -> Measurement:
    return Measurement(
        workload.key,
        workload.title,
        workload.section,
        workload.x,
        inputs,
        results,
        workload.targets,
        workload.most_memory_bytes,
    )


def failed(workload: Workload) -> Measurement:
    results = [Result(c.name, c.command, "the workload failed") for c in workload.contestants]
    return record(workload, [], results)


def measure(workload: Workload, inputs: list[Input], pace: Pace) -> Measurement:
    for contestant in workload.contestants:
        if contestant.other_ways:
            choose_way(contestant, workload.prepare)
    m = record(workload, inputs, [try_out(contestant) for contestant in workload.contestants])
    check_answers(workload, m.results)
    with running(workload.beside):
        take_rounds(workload, m, pace)
    Path("out.txt").unlink(missing_ok=True)
    return m
