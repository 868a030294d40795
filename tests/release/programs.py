"""Runs a line of sh with one build of grundy."""
import os
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

REFUSED = 2
HANG_SECONDS = 120


@dataclass(frozen=True)
class Outcome:
    status: int
    output: bytes

    def __str__(self) -> str:
        """As corrections.txt spells it."""
        text = self.output.removesuffix(b"\n").replace(b"\n", b"|").decode("latin-1")
        return f"{self.status} {text.encode('unicode_escape').decode()}".rstrip()


def run(program: Path, command: str) -> Outcome:
    """Each run has a folder of its own, so that no file of another run can stand in for its own."""
    with tempfile.TemporaryDirectory(dir=".") as folder:
        os.symlink(os.environ["DATA"], f"{folder}/data")
        with subprocess.Popen(
            ["sh", "-c", command],
            cwd=folder,
            env=os.environ | {"PATH": f"{program.parent}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as shell:
            try:
                output, _ = shell.communicate(timeout=HANG_SECONDS)
            except subprocess.TimeoutExpired:
                os.killpg(shell.pid, signal.SIGKILL)
                raise
    return Outcome(shell.returncode, output)
