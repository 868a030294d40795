"""Usage: random_lines.py COUNT. Writes N.rules, and the N.table that Python makes of them."""
import random
import sys
from pathlib import Path

chance = random.Random(1)
LAST = 70


def term(names, depth):
    if depth == 0:
        return chance.choice([*names, names[-1], str(chance.randrange(1, 9))])
    a, b, small = term(names, depth - 1), term(names, depth - 1), chance.randrange(1, 7)
    forms = [f"({a} {sign} {b})" for sign in "+--*&|^"]
    forms += [f"({a} {sign} {small})" for sign in ("/", "%", ">>", "<<")]
    return chance.choice([*forms, f"min({a}, {b})", f"max({a}, {b})", f"abs({a} - {b})"])


def condition(names):
    a, b = term(names, 1), term(names, 1)
    plain = f"{a} {chance.choice(['<', '<=', '==', '!=', '>', '>='])} {chance.choice([b, '0'])}"
    guarded = [f"{b} != 0 and {a} % {b} < 2", f"{b} == 0 or {a} / {b} > 1"]
    return chance.choice([plain, f"not {plain}", *guarded, f"{a} % 3 != 0"])


def line():
    names, clauses = ["x"], []
    for name in "ij"[: chance.randrange(1, 3)]:
        ends = ["x", "2", "5 * x"] if name == "i" else ["x - i", "2", "i % 4", "0"]
        over = f"{chance.randrange(2)}..{chance.choice(ends)}"
        clauses.append((name, chance.choice([over, over, f"divisors({chance.choice(names)})"])))
        names.append(name)
        clauses += [(None, condition(names)) for _ in range(chance.randrange(3))]
    shapes = [f"x - 1 - {names[-1]}", f"min(x - 1, {term(names, 2)})"]
    return [chance.choice(shapes) for _ in range(chance.randrange(1, 3))], clauses


def divisors(n):
    return [d for d in range(1, n + 1) if n % d == 0]


def spelled(results, clauses):
    words = [f"for {name} in {text}" if name else f"if {text}" for name, text in clauses]
    return f"{', '.join(results)} {' '.join(words)}"


def in_python(results, clauses):
    ranges = [(n, f"range({t.replace('..', ', 1 + ')})" if ".." in t else t) for n, t in clauses]
    return eval(f"lambda x: [{spelled([f'[{comma(results)}]'], ranges)}]".replace("/", "//"))


def comma(items):
    return ", ".join(items)


def table(lines):
    listers, values = [in_python(*one) for one in lines], []
    for x in range(LAST + 1):
        legal = [parts for lister in listers for parts in lister(x) if min(parts) >= 0]
        seen = {values[p[0]] ^ (values[p[1]] if p[1:] else 0) for p in legal}
        values.append(min(set(range(len(seen) + 1)) - seen))
    return "".join(f"{x} {value}\n" for x, value in enumerate(values))


for index in range(int(sys.argv[1])):
    lines = [line() for _ in range(chance.randrange(1, 3))]
    Path(f"{index}.rules").write_text("".join(f"move x -> {spelled(*one)}\n" for one in lines))
    Path(f"{index}.table").write_text(table(lines))
