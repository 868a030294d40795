"""Counts grundy's instructions: this build's under callgrind, an aarch64 build's under qemu."""
import os
import platform
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import environment
from results import BenchError, Result
from workloads.counts import CALLGRIND, QEMU
from workloads.model import Contestant, Workload

EMULATOR = f"{QEMU} -L /usr/aarch64-linux-gnu"
# Each runs grundy with the arguments in {}, and writes the count to standard output.
COUNTERS = {
    CALLGRIND: f"{CALLGRIND} -q --tool=callgrind --callgrind-out-file=calls.txt"
    " counted/grundy {} >out.txt && sed -n 's/^summary: //p' calls.txt",
    QEMU: f"{EMULATOR} -singlestep -d exec,nochain -D /dev/fd/3"
    " arm/grundy {} 3>&1 >out.txt | grep -c ^Trace",
}


def prepare_callgrind(build: Path, scratch: Path) -> str:
    if platform.machine() != "x86_64":
        return "this processor is not x86"
    # Without debugging information, of which valgrind cannot read every compiler's.
    (scratch / "counted").mkdir()
    subprocess.run(["strip", "-o", scratch / "counted/grundy", build / "grundy"], check=True)
    return ""


def prepare_qemu(build: Path, scratch: Path, compiler: str) -> str:
    if not shutil.which(compiler):
        return f"{compiler} is missing"
    folder = build / "bench-arm"
    jobs = f"-j{len(os.sched_getaffinity(0))}"
    make = ["make", "-s", jobs, f"BUILD={folder}", f"{folder}/grundy"]
    if subprocess.run(make, env={"PATH": os.environ["PATH"], "CC": compiler}).returncode:
        return "the aarch64 build failed"
    (scratch / "arm").symlink_to(folder)
    return ""


def prepare(workloads: list[Workload], build: Path, scratch: Path, arm_compiler: str) -> None:
    """Builds what they need, or notes why a contestant is absent. Call it from the checkout."""
    contestants = [c for w in workloads for c in w.contestants if c.counter]
    for tool in {c.counter for c in contestants}:
        if not shutil.which(tool):
            obstacle = f"{tool} is missing"
        elif tool == QEMU:
            obstacle = prepare_qemu(build, scratch, arm_compiler)
        else:
            obstacle = prepare_callgrind(build, scratch)
        program = f"{EMULATOR} {shlex.quote(str(scratch))}/arm/grundy" if tool == QEMU else "grundy"
        kernels = () if obstacle else environment.kernels(program)
        for contestant in (c for c in contestants if c.counter == tool):
            kernel = contestant.command.split()[-1]
            if kernel not in kernels:
                contestant.absent = obstacle or f"no {kernel} kernel on this processor"


def count(contestant: Contestant) -> Result:
    """It leaves the answers to the longer file in out.txt."""
    command = COUNTERS[contestant.counter].format(contestant.command)
    result = Result(contestant.name, command)
    for file in ("short.txt", "in.txt"):
        counted = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            env=os.environ | {"FILE": file},
            capture_output=True,
            text=True,
        )
        if counted.returncode or not re.fullmatch(r"\d+\n", counted.stdout):
            raise BenchError(f"{command} failed: {counted.stderr}")
        result.instructions.append(int(counted.stdout))
        result.counted_nbytes.append(os.path.getsize(file))
    return result
