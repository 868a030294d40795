"""Holds the program to a plain search of each game's rules. Usage: plain_games.py GAME."""
import itertools
import os
import random
import subprocess
import sys
from functools import cache
from pathlib import Path

PROGRAM = [*os.environ.get("EMULATOR", "").split(), os.environ["GRUNDY"]]
random.seed(5)
sys.setrecursionlimit(10000)


def replaced(position, i, *numbers):
    return position[:i] + numbers + position[i + 1 :]


def stairs(p):
    for i, stones in enumerate(p):
        for amount in range(1, stones + 1):
            after = replaced(p, i, stones - amount)
            yield (i + 1, amount), replaced(after, i - 1, p[i - 1] + amount) if i else after


def coins(p):
    for i, square in enumerate(p):
        for amount in range(1, square - max([0, *(c for c in p if c < square)])):
            yield (i + 1, amount), replaced(p, i, square - amount)


def moore(most):
    def moves(p):
        for taken in itertools.product(*(range(heap + 1) for heap in p)):
            if 1 <= sum(map(bool, taken)) <= most:
                yield tuple(-t for t in taken), tuple(h - t for h, t in zip(p, taken))

    return moves


def wythoff(p):
    for x, y in itertools.product(range(p[0] + 1), range(p[1] + 1)):
        if x + y > 0 and (x == 0 or y == 0 or x == y):
            yield (-x, -y), (p[0] - x, p[1] - y)


def fibonacci(p):
    for amount in range(1, min(p) + 1):
        yield (amount,), (p[0] - amount, 2 * amount)


def euclid(p):
    a, b = p
    for amount in range(min(p), max(p) + 1, min(p)) if min(p) else []:
        yield ((-amount, 0), (a - amount, b)) if a >= b else ((0, -amount), (a, b - amount))


def heaps(takes, splits, has_parts=True):
    """takes(amount, rest) and splits(amount) say which moves are legal."""

    def moves(p):
        for i, heap in enumerate(p):
            for amount in range(heap + 1):
                rest = heap - amount
                if amount and takes(amount, rest):
                    yield (i + 1, amount, 0)[: 2 + has_parts], replaced(p, i, rest)
                for part in range(1, rest // 2 + 1) if splits(amount) else []:
                    yield (i + 1, amount, part), replaced(p, i, part, rest - part)

    return moves


def vectors(*rules):
    def moves(p):
        for rule in rules:
            after = tuple(counter + change for counter, change in zip(p, rule))
            if min(after) >= 0:
                yield rule, after

    return moves


EDGES = sorted({tuple(sorted(random.sample(range(12), 2))) for _ in range(30)} | {(0, 11)})
VERTICES = sorted({vertex for edge in EDGES for vertex in edge})


def tokens(p):
    for i, vertex in enumerate(p):
        yield from (((i + 1, to), replaced(p, i, to)) for start, to in EDGES if start == vertex)


def some(count, most):
    return lambda: tuple(random.randint(0, most) for _ in range(random.randint(*count)))


def in_range(low, high):
    return heaps(lambda amount, _: low <= amount <= high, lambda _: False, False)


WAND = [(-1, 0, 0, 0), (0, -2, 0, 0), (0, 0, -3, 0), (0, 0, 0, -4)]
WAND += [(2, -1, 0, 0), (1, 1, -1, 0), (1, 0, 1, -1), (0, 2, 0, -1)]
# The moves, a way to draw a position, and whether the order of its numbers is of no account.
GAMES = {
    "staircase": (stairs, some((1, 5), 3), False),
    "silver-dollar": (
        coins,
        lambda: tuple(random.sample(range(1, 13), random.randint(1, 5))),
        True,
    ),
    "moore:1": (moore(1), some((1, 3), 7), True),
    "moore:2": (moore(2), some((1, 4), 7), True),
    "moore:3": (moore(3), some((3, 6), 3), True),
    "wythoff": (wythoff, some((2, 2), 25), True),
    "fibonacci-nim": (fibonacci, some((2, 2), 60), False),
    "euclid": (euclid, some((2, 2), 90), True),
    "lasker": (heaps(lambda *_: True, lambda amount: amount == 0), some((1, 2), 13), True),
    "sub:1..4": (in_range(1, 4), some((1, 3), 20), True),
    "sub:3..7": (in_range(3, 7), some((1, 3), 30), True),
    "sub:5": (in_range(5, 5), some((1, 3), 30), True),
    "kayles": (heaps(lambda a, _: a <= 2, lambda a: 1 <= a <= 2), some((1, 2), 12), True),
    "dawsons-kayles": (heaps(lambda a, _: a == 2, lambda a: a == 2), some((1, 3), 14), True),
    "officers": (heaps(lambda a, rest: a == 1 and rest, lambda a: a == 1), some((1, 2), 12), True),
    "wand": (vectors(*WAND), some((4, 4), 5), False),
    "vector:two.txt": (vectors((-2, 1), (0, -3), (-1, -1)), some((2, 2), 40), False),
    "graph:edges.txt": (
        tokens,
        lambda: tuple(random.choices(VERTICES, k=random.randint(1, 4))),
        True,
    ),
}


def grundy(*arguments, status=0):
    done = subprocess.run([*PROGRAM, *arguments], capture_output=True, text=True)
    assert done.returncode == status, (arguments, done.stdout, done.stderr)
    return done.stdout.splitlines()


def spell(numbers):
    return " ".join(map(str, numbers))


def write(name, lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines))
    return name


def compare(game, misere):
    moves, draw, is_unordered = GAMES[game]
    key = (lambda p: tuple(sorted(p))) if is_unordered else tuple
    play = [game, *(["--misere"] if misere else [])]

    @cache
    def value(position):
        seen = {value(key(after)) for _, after in moves(position)}
        return next(v for v in itertools.count() if v not in seen) if seen else int(misere)

    positions = [draw() for _ in range(300)]
    winning = [[m for m, after in moves(p) if value(key(after)) == 0] for p in positions]
    truths = {
        "outcome": [str(int(value(key(p)) > 0)) for p in positions],
        "move": [spell(w[0]) if w else "-" for w in winning],
        "move-count": [str(len(w)) for w in winning],
    }
    if not misere:
        truths["grundy"] = [str(value(key(p))) for p in positions]
    ways = [[write("in.txt", map(spell, positions)), "--layout", "lines"]]
    ways.append([*ways[0], "--solver", "table", "--max-heap", "100" if game != "wand" else "5"])
    if len(set(map(len, positions))) > 1:
        counted = write("counted.txt", (f"{len(p)}\n{spell(p)}" for p in positions))
        ways.append([counted, "--layout", "counted"])
    for (mode, truth), way in itertools.product(truths.items(), ways):
        got = grundy("eval", *play, *way, "--print", mode)
        wrong = [row for row in zip(positions, got, truth, strict=True) if row[1] != row[2]]
        assert not wrong, (play, mode, way, wrong[:3])

    # A file this long is answered on several threads, and split within positions.
    long = write("long.txt", map(spell, positions * 400))
    for mode in ("outcome", "move"):
        got = grundy("eval", *play, long, "--layout", "lines", "--print", mode, "-j", "2")
        assert got == truths[mode] * 400, (play, mode)

    check = ["check", *play, "in.txt", "answers.txt", "--layout", "lines", "--print", "move"]
    write("answers.txt", (spell(w[-1]) if w else "-" for w in winning))
    grundy(*check)
    bad = [[m for m, _ in moves(p) if m not in w] for p, w in zip(positions, winning)]
    write("answers.txt", (spell(b[0]) if b else t for b, t in zip(bad, truths["move"])))
    assert grundy(*check, status=1)[-1] == f"wrong: {sum(map(bool, bad))} of 300 answers"

    position, most = max(zip(positions, winning), key=lambda pair: len(pair[1]))
    listed = grundy("solve", *play, "--all", *map(str, position))
    assert [line.split("  ")[1] for line in listed if line[:2] == "  "] == list(map(spell, most))


write("edges.txt", map(spell, EDGES + EDGES[:3]))
write("two.txt", ["-2 1", "0 -3", "-1 -1"])
for name in sys.argv[1:]:
    compare(name, misere=False)
    compare(name, misere=True)
