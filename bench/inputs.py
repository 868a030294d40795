"""Makes each input once, lends it to the workloads that name it, and deletes it after the last."""
import hashlib
import os
import subprocess
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, Iterator

from results import BenchError, Input
from workloads.model import Workload


def sha256_of(stream: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while block := stream.read(1 << 20):
        digest.update(block)
    return digest.hexdigest()


def describe(name: str, command: str = "") -> Input:
    with open(name, "rb") as file:
        return Input(name, command, os.path.getsize(name), sha256_of(file))


def make(path: str, command: str) -> Input:
    with open(path, "wb") as output:
        made = subprocess.run(command, shell=True, stdout=output, stderr=subprocess.PIPE, text=True)
        os.fsync(output.fileno())  # so that no write-back runs beside the timings
    if made.returncode:
        raise BenchError(f"{command} failed: {made.stderr}")
    return describe(path, command)


def stored_names(workload: Workload) -> dict[str, str]:
    """Two inputs are one if their commands are, and so are the files that those read."""
    stored: dict[str, str] = {}
    for name, command in workload.inputs.items():
        recipe = [command, *(path for earlier, path in stored.items() if earlier in command)]
        if command:
            stored[name] = "input-" + hashlib.sha256(repr(recipe).encode()).hexdigest()
    return stored


class Store:
    """It works in the current folder."""

    def __init__(self, workloads: list[Workload]) -> None:
        self.nusers = Counter(path for w in workloads for path in stored_names(w).values())
        self.made: dict[str, Input] = {}

    def link(self, name: str, command: str, path: str) -> Input:
        if path not in self.made:
            self.made[path] = make(path, command)
        os.symlink(path, name)
        return replace(self.made[path], name=name)

    @contextmanager
    def lend(self, workload: Workload) -> Iterator[list[Input]]:
        """An empty command stands for a file that is there already."""
        paths = stored_names(workload)
        try:
            yield [
                self.link(name, command, paths[name]) if command else describe(name)
                for name, command in workload.inputs.items()
            ]
        finally:
            for name, path in paths.items():
                Path(name).unlink(missing_ok=True)
                self.nusers[path] -= 1
                if not self.nusers[path]:
                    Path(path).unlink(missing_ok=True)
