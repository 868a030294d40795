"""A setter's solution, as the library calls it."""
from __future__ import annotations

import contextlib
import ctypes
import os
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from typing import Any, Callable, Union

from ._errors import InputError
from ._library import Output, SolveFunction, Solver

Command = Sequence[Union[str, "os.PathLike[str]"]]
Function = Callable[[bytes], Union[str, bytes]]
BAD_INPUT, CANCELLED = 2, 5


def run(command: Command, text: bytes, timeout: float) -> bytes:
    """As `grundy stress` does: with no shell, on a file, and in a process group that is ended."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as answers:
        given.write(text)
        given.seek(0)
        with subprocess.Popen(
            command, stdin=given, stdout=answers, start_new_session=True
        ) as child:
            try:
                status = child.wait(timeout)
            except subprocess.TimeoutExpired:
                raise InputError(
                    f"it timed out: it was still running after {timeout:g} s"
                ) from None
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)
        if status:
            raise InputError(f"it exited with status {status}")
        answers.seek(0)
        return answers.read()


class Caller:
    """An exception cannot pass through C. One that is no verdict on an input waits here."""

    def __init__(self, solution: Command | Function | None, timeout: float) -> None:
        if isinstance(solution, (str, bytes, os.PathLike)):
            raise InputError('a solution is a function, or a list like ["./solution"]')
        self.failure: BaseException | None = None
        self.solver = Solver()
        if solution is None:
            return
        given = solution

        def solve(_: int, start: int, nbytes: int, output: Output, error: Any) -> int:
            try:
                text = ctypes.string_at(start, nbytes)
                answers = given(text) if callable(given) else run(given, text, timeout)
                answers = answers.encode() if isinstance(answers, str) else answers
                output.write(output.context, answers, len(answers))
            except InputError as fault:
                error.contents.message = str(fault).encode(errors="replace")[:1000]
                return BAD_INPUT
            except BaseException as failure:
                self.failure = failure
                return CANCELLED
            return 0

        self.solver = Solver(SolveFunction(solve))
