"""Usage: random_expressions.py PROBLEM OUTPUT. Writes a problem, and what it must print."""
import random
import sys
from pathlib import Path

chance = random.Random(1)


def arithmetic(depth):
    if depth == 0:
        return chance.choice(["", "", "-", "~"]) + str(chance.randrange(40))
    sign = chance.choice(["+", "-", "*", "/", "%", "&", "|", "^", ">>", "<<"])
    right = f"({chance.randrange(5)})" if sign in ("<<", ">>") else arithmetic(depth - 1)
    text = f"{arithmetic(chance.randrange(depth))} {sign} {right}"
    return f"({text})" if sign in ("<<", ">>") or chance.random() < 0.3 else text


def condition():
    sign = chance.choice(["<", "<=", "==", "!=", ">", ">="])
    return f"{chance.choice(['', 'not '])}{arithmetic(1)} {sign} {arithmetic(1)}"


def logic():
    return "".join(f"{condition()} {chance.choice(['and', 'or'])} " for _ in range(2)) + condition()


lines, values = [], []
while len(lines) < 600:
    text = arithmetic(3) if len(lines) % 3 else logic()
    try:
        values.append(f"{int(eval(text.replace('/', '//')))}\n")
    except ZeroDivisionError:
        continue
    lines.append(f'print "{{{text}}}"\n')
Path(sys.argv[1]).write_text("".join(lines))
Path(sys.argv[2]).write_text("".join(values))
