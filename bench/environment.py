"""What someone needs to know of a run to repeat it."""
import datetime
import os
import platform
import re
import subprocess
from pathlib import Path


def output_of(command: str) -> str:
    """Its last line, or "unknown"."""
    lines = subprocess.run(command, shell=True, capture_output=True, text=True).stdout.splitlines()
    return re.sub(r"\s+", " ", lines[-1]).strip() if lines else "unknown"


def kernels(program: str = "grundy") -> tuple[str, ...]:
    """Those that it can run on this processor."""
    return tuple(output_of(f"{program} --version | sed -n 's/^kernels: //p'").split())


def describe(scratch: Path) -> dict[str, str]:
    """Call it from the checkout."""
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    openmp = [f"{k}={v}" for k, v in sorted(os.environ.items()) if re.match("G?OMP_", k)]
    disk = subprocess.run(["df", "--output=fstype", scratch], capture_output=True, text=True)
    processor = output_of("LC_ALL=C lscpu | sed -n 's/^Model name://p'")
    return {
        "date": datetime.date.today().isoformat(),
        "commit": output_of("[ -e .git ] && git describe --always --dirty"),
        "version": output_of("grundy --version | head -n 1"),
        "compiler": output_of("$BENCH_CC --version | head -n 1"),
        "flags": os.environ["BENCH_FLAGS"],
        "processor": f"{processor}, {len(os.sched_getaffinity(0))} cores",
        "memory": f"{memory / 2**30:.1f} GiB",
        "operating system": output_of('. /etc/os-release && echo "$PRETTY_NAME"')
        + f", Linux {platform.release().split('-')[0]}",
        "file system": disk.stdout.split()[-1],
        "OpenMP settings": " ".join(openmp) or "none",
        "kernel": output_of("grundy --version | sed -n 's/^default kernel: //p'"),
        "kernels": " ".join(kernels()),
        "timer": output_of("hyperfine --version"),
    }
