"""Counts grundy's instructions: this build's under callgrind, an aarch64 build's under qemu."""
import os
import platform
import re
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import environment
from results import BenchError, Result
from workloads.counts import CALLGRIND, QEMU
from workloads.model import Contestant, Workload

EMULATOR = f"{QEMU} -L /usr/aarch64-linux-gnu"
# qemu lists a block's instructions just before it first runs, and traces each run by its address.
SUM_OF_BLOCKS = (
    "/^0x/ { n++ } /^Trace/ { if (n) size[$3] = n; n = 0; sum += size[$3] }"
    ' END { printf "%.0f\\n", sum }'
)
# Each runs grundy with the ARGUMENTS, and writes the count to standard output.
COUNTERS = {
    CALLGRIND: f"{CALLGRIND} -q --tool=callgrind --callgrind-out-file=$FILE.calls"
    " counted/grundy ARGUMENTS >$OUT && sed -n 's/^summary: //p' $FILE.calls",
    QEMU: f"{EMULATOR} -d in_asm,exec,nochain -D /dev/fd/3"
    f" arm/grundy ARGUMENTS 3>&1 >$OUT | awk '{SUM_OF_BLOCKS}'",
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


def count_one(command: str, file: str, output: str) -> int:
    counted = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        env=os.environ | {"FILE": file, "OUT": output},
        capture_output=True,
        text=True,
    )
    if counted.returncode or not re.fullmatch(r"[1-9]\d*\n", counted.stdout):
        raise BenchError(f"{command} failed: {counted.stderr}")
    return int(counted.stdout)


def count(contestant: Contestant) -> Result:
    """Both files at once, since load changes no count. The longer's answers stay in out.txt."""
    command = COUNTERS[contestant.counter].replace("ARGUMENTS", contestant.command)
    files, outputs = ("short.txt", "in.txt"), ("short-out.txt", "out.txt")
    with ThreadPoolExecutor() as pool:
        counts = list(pool.map(partial(count_one, command), files, outputs))
    sizes = [os.path.getsize(file) for file in files]
    return Result(contestant.name, command, instructions=counts, counted_nbytes=sizes)
