"""Times the wand's workloads against the baselines, in alternating order, and prints ratios."""

import statistics
import subprocess
import sys
import tempfile
import time

ROUNDS = 7


def medians(commands: dict[str, str]) -> dict[str, float]:
    samples: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            start = time.perf_counter()
            subprocess.run(command, shell=True, check=True, stdout=subprocess.DEVNULL)
            samples[name].append(time.perf_counter() - start)
    return {name: statistics.median(times) for name, times in samples.items()}


def measure(build: str, folder: str, numbers: str) -> None:
    for name, option in (("lf", ""), ("crlf", "--crlf")):
        generate = f"{build}/grundy gen wand --size 1G {numbers} {option} -o {folder}/{name}"
        subprocess.run(f"{generate} && sync", shell=True, check=True)
    evaluate = f"{build}/grundy eval wand {folder}"
    alone = medians(
        {
            "floor": f"OMP_NUM_THREADS=2 {build}/bench/floor {folder}/lf",
            "contest": f"{build}/bench/wand_contest < {folder}/lf",
            "mmap": f"{evaluate}/lf -j 2",
            "crlf": f"{evaluate}/crlf -j 2",
            "fread": f"{evaluate}/lf -j 2 --reader fread",
        }
    )
    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as busy:
        beside = medians({"two": f"{evaluate}/lf -j 2", "one": f"{evaluate}/lf -j 1"})
        busy.kill()
    print(
        f"{numbers}: {alone['mmap'] / alone['floor']:.2f} x the floor's time;",
        f"{alone['contest'] / alone['mmap']:.1f} x the contest solver",
        f"({alone['contest'] / alone['fread']:.1f} x with fread);",
        f"CRLF {alone['crlf'] / alone['mmap']:.2f} x LF;",
        f"beside a busy process {beside['two'] / beside['one']:.2f} x -j 1",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for workload in ("--digits 1..10000", "--digits 1..18", "--values 0..14"):
            measure(sys.argv[1], scratch, workload)
