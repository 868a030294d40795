"""Usage: random_facts.py EXAMPLES COUNT. Compares the checker's reading of lines with Python's."""
import importlib
import random
import sys

sys.path.insert(0, sys.argv[1])
Logic = importlib.import_module("digit_automata").Logic
Line = importlib.import_module("move_lines").Line
chance = random.Random(1)


def term(depth, signs):
    if depth == 0:
        return chance.choice(["x", "x", "-x", "(x - 9)", str(chance.choice([2, 7, 1000]))])
    a, b, small = term(depth - 1, signs), term(0, signs), chance.randrange(1, 4)
    forms = [f"({a} {sign} {b})" for sign in (*signs, "<", "==")]
    forms += [f"({a} {sign} {small})" for sign in ("/", "%", "/ -", "% -", "*", "<<")]
    return chance.choice([*forms, f"min({a}, {b})", f"max({a}, {b})", f"abs({a})", f"(not {a})"])


for count in range(1, int(sys.argv[2]) + 1):
    logic = Logic(*chance.choice([(2, False), (2, False), (3, False), (2, True)]))
    signs = "+-&|^" if logic.is_binary else "+-"
    text = f"{term(2 if logic.is_binary else 1, signs)} + {chance.choice([0, 12])}"
    x, y = logic.new_variable(), logic.new_variable()
    line = Line(logic, f"move x -> {text}", (x,))
    result = line.name(line.components[0][0])
    inputs = [*range(12), 999, 1003]
    given = logic.one_of((x,), [[n] for n in inputs])
    same = logic.compare({result: 1, y: -1}, 0, int.__eq__)
    found = logic.exists([*line.facts, given, same], (x, y))
    pairs = [(n, int(eval(text.replace("/", "//"), {"x": n}))) for n in inputs]
    wanted = logic.one_of((x, y), [pair for pair in pairs if pair[1] >= 0])
    if logic.is_possible([logic.combine(found, wanted, bool.__ne__)]):
        sys.exit(f"they differ on {text} in base {logic.radix}")
print(count, "agree")
