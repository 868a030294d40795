"""Usage: random_arrays.py PROBLEM OUTPUT. Writes a problem with arrays, and what it must print.

Each function gives an expression twice: in the language, and in Python.
"""
import random
import sys
from functools import reduce
from operator import xor
from pathlib import Path

chance = random.Random(1)


def part(items, first, last):
    return [item(items, i) for i in range(first, last + 1)]


def item(items, index):
    if index < 1:
        raise IndexError
    return items[index - 1]


def fill(forms, *operands):
    ours, pythons = forms if isinstance(forms, tuple) else (forms, forms)
    return ours.format(*(o[0] for o in operands)), pythons.format(*(o[1] for o in operands))


def number(depth, names):
    if depth <= 0:
        return fill(chance.choice([*names, *names, str(chance.randrange(-2, 9))]))
    a, b = array(depth - 1, names), array(depth - 1, names)
    m, n = number(depth - 1, names), number(0, names)
    return chance.choice(
        [
            fill(f"{chance.choice(['len', 'sum', 'xor', 'min', 'max'])}({{}})", a),
            fill(f"({{}} {chance.choice(['==', '!='])} {{}})", a, b),
            fill(f"({{}} {chance.choice(['+', '-', '*', '<', '!=', '&'])} {{}})", m, n),
            fill(f"({{}} {chance.choice(['+', '-', '^', '>'])} {{}})", n, number(0, names)),
            fill(("({})[{} % 3 + 1]", "item({}, {} % 3 + 1)"), a, m),
        ]
    )


def comprehension(depth, names):
    clauses = fill("")
    for _ in range(chance.randint(1, 2)):
        name = f"i{len(names)}"
        span = (
            f"{{}} for {name} in {{}}..{{}} % 40",
            f"{{}} for {name} in range({{}}, {{}} % 40 + 1)",
        )
        clauses = (
            fill(span, clauses, number(0, names), number(depth - 1, names))
            if chance.random() < 0.5
            else fill(f"{{}} for {name} in {{}}", clauses, array(depth - 1, names))
        )
        names = [*names, name]
        if chance.random() < 0.4:
            clauses = fill("{} if {}", clauses, number(chance.randrange(depth + 1), names))
    return fill("[{}{}]", number(chance.randrange(depth + 1), names), clauses)


def array(depth, names):
    if depth <= 0:
        items = [number(0, names) for _ in range(chance.randrange(4))]
        return chance.choice(
            [fill("a"), fill("b"), fill(f"[{', '.join('{}' for _ in items)}]", *items)]
        )
    kind = chance.randrange(6)
    if kind > 3:
        return comprehension(depth, names)
    inner = array(depth - 1, names)
    if kind == 0:
        return fill("{} + {}", inner, array(depth - 1, names))
    if kind == 1:
        return fill(("({})[{}..{}]", "part({}, {}, {})"), inner, number(0, names), number(0, names))
    return fill(f"{chance.choice(['sort', 'set', 'reverse'])}({{}})", inner)


known = {
    "a": [chance.randrange(-5, 20) for _ in range(8)],
    "b": [chance.randrange(100) for _ in range(300)],
    "part": part,
    "item": item,
    "sort": sorted,
    "set": lambda items: sorted(set(items)),
    "reverse": lambda items: items[::-1],
    "xor": lambda items: reduce(xor, items, 0),
}
lines = [f"let {name} = {known[name]}\n" for name in "ab"]
values = []
while len(values) < 400:
    ours, pythons = array(chance.randint(1, 2), [])
    if pythons.count("b") > 1 and "for" in pythons:
        continue
    try:
        value = [int(x) for x in eval(pythons, known)]
    except (IndexError, ValueError):
        continue
    lines.append(f'let c = {ours}\nprint "{{c}}"\n')
    if 3 < len(value) < 20:
        lines.append(f"let a = {ours}\n")
        known["a"] = value
    values.append(" ".join(map(str, value)) + "\n")
Path(sys.argv[1]).write_text("".join(lines))
Path(sys.argv[2]).write_text("".join(values))
