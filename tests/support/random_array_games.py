"""Seeded games on arrays and with generators, and what a plain search says of them.

For each game N it writes N.moves, positions in N.in, and the answers in N.PLAY.WHAT.
"""
import random
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any, Callable

Component = Any  # a tuple for an array, or else a number
Option = tuple[Component, ...]
Line = tuple[str, Callable[[Component], list[Option]]]

chance = random.Random(23)


def places(s: Component) -> range:
    return range(len(s))


def array_lines(k: int) -> tuple[list[Line], list[Line]]:
    """Those that never split, and those that do."""
    whole: list[Line] = [
        (
            "s[1..i - 1] + s[i + 1..len(s)] for i in 2..len(s) - 1 if s[i - 1] != s[i + 1]",
            lambda s: [(s[:i] + s[i + 1 :],) for i in places(s)[1:-1] if s[i - 1] != s[i + 1]],
        ),
        (
            f"s[1..i - 1] + [s[i] - {k}] + s[i + 1..len(s)] for i in 1..len(s) if s[i] < 4",
            lambda s: [(s[:i] + (s[i] - k,) + s[i + 1 :],) for i in places(s) if k <= s[i] < 4],
        ),
        (
            f"reverse(s[{k + 1}..len(s)]) if len(s) >= {k}",
            lambda s: [(s[k:][::-1],)] if len(s) >= k else [],
        ),
        (
            "[x for x in s if x != y] for y in s",
            lambda s: [(tuple(x for x in s if x != y),) for y in s],
        ),
        (f"none if len(s) == {k}", lambda s: [()] if len(s) == k else []),
    ]
    splitting: list[Line] = [
        (
            f"s[1..i - 1], s[i + 1..len(s)] for i in 1..len(s) if s[i] % 2 == {k % 2}",
            lambda s: [(s[:i], s[i + 1 :]) for i in places(s) if s[i] % 2 == k % 2],
        ),
        (
            "([x] for x in s if x > y) for y in s if len(s) > 1",
            lambda s: [tuple((x,) for x in s if x > y) for y in s if len(s) > 1],
        ),
    ]
    return whole, splitting


def counter_lines(k: int) -> tuple[list[Line], list[Line]]:
    plain: list[Line] = [
        (f"x - {k}", lambda x: [(x - k,)] if x >= k else []),
        ("x / 2, x / 3 if x > 1", lambda x: [(x // 2, x // 3)] if x > 1 else []),
    ]
    generating: list[Line] = [
        (
            "(j for j in i..x - 1) for i in 1..x",
            lambda x: [tuple(range(i, x)) for i in range(1, x + 1)],
        ),
        (
            f"x / 3, (x - j * {k} for j in 1..i) for i in 0..2 if x > 0",
            lambda x: [
                (x // 3, *(x - j * k for j in range(1, i + 1))) for i in range(3) if 0 < x >= i * k
            ],
        ),
    ]
    return plain, generating


def flat(components: Option) -> list[int]:
    return [n for c in components for n in ([len(c), *c] if isinstance(c, tuple) else [c])]


def spelled(*numbers: int) -> str:
    return " ".join(map(str, numbers))


def write_game(name: str, left: str, lines: list[Line], positions: list[Option]) -> None:
    @lru_cache(None)
    def options(component: Component) -> list[Option]:
        distinct: dict[Option, Option] = {}
        for option in (option for _, lister in lines for option in lister(component)):
            distinct.setdefault(tuple(sorted(option)), option)
        return list(distinct.values())

    def plays(position: Option) -> list[tuple[int, Option, Option]]:
        return [
            (i + 1, option, tuple(sorted(position[:i] + option + position[i + 1 :])))
            for i, component in enumerate(position)
            for option in options(component)
        ]

    @lru_cache(None)
    def value(position: Option) -> int:
        if len(position) != 1:
            return value(position[:1]) ^ value(position[1:]) if position else 0
        seen = {value(option) for option in options(position[0])}
        return min(set(range(len(seen) + 1)) - seen)

    @lru_cache(None)
    def wins_misere(position: Option) -> int:
        afters = [after for _, _, after in plays(position)]
        return int(not afters or not all(map(wins_misere, afters)))

    files = {"moves": [f"move {left} -> {text}" for text, _ in lines]}
    files["in"] = [spelled(len(position), *flat(position)) for position in positions]
    files["normal.grundy"] = [str(value(position)) for position in positions]
    for play, judge in ("normal", value), ("misere", wins_misere):
        for position in positions:
            wins = [(i, o) for i, o, after in plays(position) if not judge(after)]
            losses = [(i, o) for i, o, after in plays(position) if judge(after)]
            other = spelled(wins[-1][0], *flat(wins[-1][1][::-1])) if wins else "-"
            answers = {
                "outcome": str(min(judge(position), 1)),
                "move": spelled(wins[0][0], *flat(wins[0][1])) if wins else "-",
                "move-count": str(len(wins)),
                "other": other,
                "wrong": spelled(losses[-1][0], *flat(losses[-1][1])) if losses else "1 2 7",
                "text": "L" if not judge(position) else f"W {other}" if wins else "W",
            }
            for what, answer in answers.items():
                files.setdefault(f"{play}.{what}", []).append(answer)
    for suffix, rows in files.items():
        Path(f"{name}.{suffix}").write_text("".join(f"{row}\n" for row in rows))


def random_position(has_arrays: bool) -> Option:
    count = chance.choice([1, 1, 1, 2, 3])
    if not has_arrays:
        return tuple(chance.randrange(7 - count) for _ in range(count))
    entries = chance.choice([[0, 1, 2], [1, 2, 3], [0, 5, 127], [1, 2**40 + 1, 2**63 - 1]])
    lengths = [chance.randrange([7, 4, 3][count - 1]) for _ in range(count)]
    return tuple(tuple(chance.choices(entries, k=length)) for length in lengths)


for index in range(int(sys.argv[1])):
    on_arrays = index % 4 != 3
    first, second = (array_lines if on_arrays else counter_lines)(chance.randrange(1, 3))
    chosen = chance.sample(first, 2) + chance.sample(second, index % 2)
    chance.shuffle(chosen)
    drawn = [random_position(on_arrays) for _ in range(40)]
    write_game(str(index), "s[]" if on_arrays else "x", chosen, drawn)
