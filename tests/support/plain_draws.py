"""Holds --draws to a retrograde analysis of up to three tokens, on seeded graphs."""
import itertools
import os
import random
import subprocess
from pathlib import Path

PROGRAM = [*os.environ.get("EMULATOR", "").split(), os.environ["GRUNDY"]]


def answers(positions, mode):
    text = "".join(" ".join(map(str, p)) + "\n" for p in positions)
    command = [*PROGRAM, "eval", "graph:edges.txt", "--draws", "--layout", "lines", "--print", mode]
    lines = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    return dict(zip(positions, lines.splitlines(), strict=True))


def retrograde(options):
    outcomes = dict.fromkeys(options, "D")
    while True:
        before = dict(outcomes)
        for position, afters in options.items():
            seen = {before[after] for after in afters}
            outcomes[position] = "1" if "0" in seen else "D" if "D" in seen else "0"
        if outcomes == before:
            return outcomes


def compare(seed):
    draw = random.Random(seed)
    labels = draw.sample(range(10**12 if seed % 5 == 0 else 9), draw.randint(2, 8))
    edges = [sorted(draw.sample(labels, 2)) for _ in range(draw.randint(1, 14))]
    edges += [draw.choices(labels, k=2) for _ in range(draw.randint(1, 4))]
    Path("edges.txt").write_text("".join(f"{a} {b}\n" for a, b in edges))
    vertices = {vertex for edge in edges for vertex in edge}
    options = {
        p: {p[:i] + (b,) + p[i + 1 :] for i in range(n) for a, b in edges if a == p[i]}
        for n in (1, 2, 3)
        for p in itertools.product(vertices, repeat=n)
    }
    outcomes = retrograde(options)
    assert answers(list(options), "outcome") == outcomes, seed
    counts = answers(list(options), "move-count")
    for p in options:
        moves = {(i, b) for i in range(len(p)) for a, b in edges if a == p[i]}
        assert int(counts[p]) == sum(outcomes[p[:i] + (b,) + p[i + 1 :]] == "0" for i, b in moves)

    # With the winner held to the printed moves, every win must still be one.
    for p, move in answers([p for p in options if outcomes[p] == "1"], "move").items():
        token, to = map(int, move.split())
        after = p[: token - 1] + (to,) + p[token:]
        assert after in options[p]
        options[p] = {after}
    assert retrograde(options) == outcomes, seed
    return set(outcomes.values())


assert set().union(*map(compare, range(60))) == {"0", "1", "D"}
