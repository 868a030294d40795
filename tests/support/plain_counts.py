"""Compares `table --print count` with eval's answers to each tuple of the table's rows."""
import collections
import itertools
import random
import subprocess
import sys


def grundy(*arguments, text=None):
    run = subprocess.run(command + list(arguments), input=text, stdout=subprocess.PIPE, text=True)
    run.check_returncode()
    return run.stdout.splitlines()


seed, last, nheaps, program, *game = sys.argv[1:]
command = program.split()
chance = random.Random(int(seed))
first = chance.choice([0, chance.randint(0, int(last) // 8)])
window = [*game, "--from", str(first), "--to", last]
rows = [row.rsplit(" ", 1) for row in grundy("table", *window, "--print", "outcome")]
if nheaps == "1":
    outcomes = collections.Counter(outcome for _, outcome in rows)
elif len(rows) ** int(nheaps) < 10**5:
    tuples = itertools.product([numbers for numbers, _ in rows], repeat=int(nheaps))
    text = "".join(" ".join(each) + "\n" for each in tuples)
    outcomes = collections.Counter(grundy("eval", *game, "--layout", "lines", text=text))
else:
    values = collections.Counter(int(row.split()[-1]) for row in grundy("table", *window))
    sums = collections.Counter([0])
    for _ in range(int(nheaps)):
        sums, before = collections.Counter(), sums
        for a, b in itertools.product(before, values):
            sums[a ^ b] += before[a] * values[b]
    outcomes = collections.Counter({"0": sums[0], "1": sum(sums.values()) - sums[0]})
figures = {"positions": sum(outcomes.values()), "wins": outcomes["1"], "losses": outcomes["0"]}
if "--draws" in game:
    figures["draws"] = outcomes["D"]
assert figures["positions"] > 0
moduli = [1, 2 ** chance.randint(1, 63), chance.randint(2, 99), chance.randrange(2**63, 2**64)]
for modulus in [None] * (figures["positions"] < 2**128) + moduli:
    options = ["--heaps", nheaps] + (["--modulo", str(modulus)] if modulus else [])
    got = grundy("table", *window, "--print", "count", *options)
    expected = [f"{name}: {n % modulus if modulus else n}" for name, n in figures.items()]
    assert got == expected, (window, options, got, expected)
