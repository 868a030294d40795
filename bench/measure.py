"""Makes a workload's inputs, checks the contestants' answers, and times them in turn."""
import hashlib
import json
import os
import shlex
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Iterator

from results import BenchError, Input, Measurement, Result
from workloads import Contestant, Workload

OUT_OF_RANGE = 3  # a baseline's exit status
REFUSED = 2  # grundy's
PATIENCE_SECONDS = 10  # a contestant sits out once its rounds would take longer
LEAST_ROUNDS = 2


def sha256_of(stream: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while block := stream.read(1 << 20):
        digest.update(block)
    return digest.hexdigest()


def make_input(name: str, command: str) -> Input:
    """An empty command stands for a file that is there already."""
    if command:
        with open(name, "wb") as output:
            made = subprocess.run(
                command, shell=True, stdout=output, stderr=subprocess.PIPE, text=True
            )
            os.fsync(output.fileno())  # so that no write-back runs beside the timings
        if made.returncode:
            raise BenchError(f"{command} failed: {made.stderr}")
    with open(name, "rb") as file:
        return Input(name, command, os.path.getsize(name), sha256_of(file))


def try_once(contestant: Contestant) -> tuple[Result, float]:
    """The run that is checked, and weighed. It also warms the cache."""
    result = Result(contestant.name, contestant.command, out_of_range=not contestant.command)
    if result.out_of_range:
        return result, 0
    start = time.monotonic()
    arguments = ["time", "-q", "-f", "%M", "-o", "memory.txt", "sh", "-c", contestant.command]
    with open("errors.txt", "wb") as errors:
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=errors) as process:
            assert process.stdout
            result.answers_sha256 = sha256_of(process.stdout)
    seconds = time.monotonic() - start
    result.out_of_range = (
        process.returncode == OUT_OF_RANGE
        or (contestant.may_refuse and process.returncode == REFUSED)
        or (contestant.may_differ and process.returncode != 0)
    )
    if process.returncode and not result.out_of_range:
        raise BenchError(
            f"{contestant.command} failed: {Path('errors.txt').read_text(errors='replace')}"
        )
    if contestant.writes and not result.out_of_range:
        result.answers_sha256 = make_input(contestant.writes, "").sha256
        os.remove(contestant.writes)  # or the next contestant could pass by writing nothing
    result.peak_memory_bytes = 1024 * int(Path("memory.txt").read_text())
    result.nbytes = os.path.getsize(contestant.reads) if os.path.exists(contestant.reads) else 0
    return result, seconds


def check_answers(workload: Workload, results: list[Result]) -> None:
    first_of: dict[str, Result] = {}
    for contestant, result in zip(workload.contestants, results):
        if not contestant.group or result.out_of_range:
            continue
        first = first_of.setdefault(contestant.group, result)
        if result.answers_sha256 != first.answers_sha256:
            result.out_of_range = True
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


@contextmanager
def running(command: str) -> Iterator[None]:
    with subprocess.Popen(["sh", "-c", command]) as process:
        try:
            yield
        finally:
            process.kill()


def measure(workload: Workload, nrounds: int) -> Measurement:
    inputs = [make_input(name, command) for name, command in workload.inputs.items()]
    trials = [try_once(contestant) for contestant in workload.contestants]
    results = [result for result, _ in trials]
    check_answers(workload, results)
    with running(workload.beside):
        for i in range(nrounds):
            entrants = [
                result
                for contestant, (result, seconds) in zip(workload.contestants, trials)
                if contestant.timed
                and not result.out_of_range
                and (i < LEAST_ROUNDS or i * seconds < PATIENCE_SECONDS)
            ]
            if entrants:
                time_round(entrants[:: -1 if i % 2 else 1], workload.prepare)
    for name in [*workload.inputs, "out.txt"]:
        Path(name).unlink(missing_ok=True)
    return Measurement(
        workload.key,
        workload.title,
        workload.section,
        workload.x,
        inputs,
        results,
        workload.targets,
    )
