"""Usage: changed_automata.py EXAMPLES FILE. It must be valid, and no seeded change of it."""
import importlib
import json
import random
import sys
from pathlib import Path

sys.path.insert(0, sys.argv[1])
checker = importlib.import_module("check_certificate")
claim = json.loads(Path(sys.argv[2]).read_text())
chance = random.Random(1)
checker.check(claim)


def changed(items, index, item):
    return [*items[:index], item, *items[index + 1 :]]


def changes():
    """The automaton is the least, so each other step or mark makes it accept something else."""
    steps, accepts, lines = claim["steps"], claim["accepts"], claim["lines"]
    for _ in range(6):
        state, letter = chance.randrange(len(steps)), chance.randrange(len(steps[0]))
        other = (steps[state][letter] + chance.randrange(1, len(steps))) % len(steps)
        yield {"steps": changed(steps, state, changed(steps[state], letter, other))}
        yield {"accepts": changed(accepts, state, 1 - accepts[state])}
    yield {"steps": steps[:-1], "accepts": accepts[:-1]}
    yield {"sequence": "outcome" if claim["sequence"] == "misere" else "misere"}
    counters = lines[0].removeprefix("move ").split(" -> ")[0]
    first = counters.strip("(").split(",")[0]
    yield {"lines": [f"{line} if {first} < 4e18" for line in lines]}
    yield {"lines": [*lines, f"move {counters} -> {counters} if {first} == 4e18"]}
    yield {"lines": [*lines, f"move {counters} -> open('made', 'w')"]}
    width = counters.count(",") + 1
    yield from ({"measure": m} for m in ([], None, [[0] * width], [[-1] * width], [[1] * 9]))


for change in changes():
    try:
        checker.check(claim | change)
    except (checker.Invalid, ValueError):
        continue
    sys.exit(f"still valid with {change}")
