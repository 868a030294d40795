"""Usage: long_arrays.py GRUNDY KERNEL. Checks validate on arrays with numbers near the bounds."""
import random
import re
import subprocess
import sys
from pathlib import Path

rng = random.Random(1)
BOUNDS = [-7, 0, 1, 9, 10, 14, 999, 1000, 524288, 10**9, 10**18, 2**63 - 1, 10**70]


def check(low, high, gap):
    field = f"h[n] in {low}..{high}" + (" lines" if gap == "\n" else "")
    Path("p.game").write_text(f"read n in 0..200\nread {field}\n")
    inner = [n for k in range(75) for n in (10**k - 1, 10**k, 3 * 10**k) if low < n < high]
    odd = [low - 1, low, high, high + 1, 10 * high, low // 10, f"0{high}", "", "00", "1x", "1:"]
    wanted = []
    for i in range(40):
        pool = rng.sample(inner or [low], min(len(inner) or 1, rng.choice([1, 3, 99])))
        cells = [str(rng.choice(pool)) for _ in range(rng.randint(4, 150))]
        cells[rng.randrange(len(cells))] = str(rng.choice(odd + pool[:3]))
        count = len(cells) + rng.choice([0] * 8 + [-1, 1, -3])
        Path(f"{i}.txt").write_text(f"{count}\n{gap.join(cells)}\n")
        if count == len(cells) and all(
            re.fullmatch("0|-?[1-9][0-9]*", cell) and low <= int(cell) <= high for cell in cells
        ):
            wanted.append((f"{i}.txt", set(map(int, cells))))

    def validate(*names):
        command = [sys.argv[1], "validate", "problem:p.game", "--kernel", sys.argv[2], *names]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.stdout + done.stderr

    report = validate(*(f"{i}.txt" for i in range(40)))
    assert re.findall("(?m)^(.*): ok$", report) == [name for name, _ in wanted], (field, report)
    for name, numbers in wanted[:3]:
        report = validate(name)
        reached = ["the least h" not in report, "the greatest h" not in report]
        assert reached == [low in numbers, high in numbers], (field, name, report)
    return len(wanted)


ranges = [sorted(rng.sample(BOUNDS, 2)) for _ in range(30)]
assert 200 < sum(check(low, high, rng.choice("  \n")) for low, high in ranges) < 1000
