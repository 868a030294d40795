"""Plain solutions to the problems with words, rows and arrays: plain_arrays.py NAME < INPUT."""

import sys
from collections import Counter, deque
from functools import cache, reduce
from itertools import combinations
from operator import xor
from typing import Callable

WORDS = deque(sys.stdin.read().split())


def number() -> int:
    return int(WORDS.popleft())


def card_pairs() -> str:
    cards = [(number(), number()) for _ in range(number())]
    pairs = [
        1 << i | 1 << j
        for (i, a), (j, b) in combinations(enumerate(cards), 2)
        if a[0] == b[0] or a[1] == b[1]
    ]

    @cache
    def wins(left: int) -> bool:
        return any(left & pair == pair and not wins(left ^ pair) for pair in pairs)

    return "Takahashi" if wins((1 << len(cards)) - 1) else "Aoki"


def coin_circle() -> str:
    number()
    return "YES" if WORDS.popleft().count("U") % 2 else "NO"


def grid_king() -> str:
    height, width = number(), number()
    grid = [WORDS.popleft() for _ in range(height)]
    below = [-1] * (width + 1)
    value = 0
    for row in reversed(grid):
        here = [-1] * (width + 1)
        for column in reversed(range(width)):
            value = min({0, 1, 2, 3} - {here[column + 1], below[column], below[column + 1]})
            here[column] = value if row[column] == "." else -1
        below = here
    return f"First {value}" if value else "Second"


def letters() -> str:
    return "Santa" if reduce(xor, Counter(WORDS.popleft()).values()) else "Banta"


def new_differences() -> str:
    numbers = {number() for _ in range(number())}
    count = len(numbers)
    while more := {y - x for x, y in combinations(sorted(numbers), 2)} - numbers:
        numbers |= more
    return "Alice" if (len(numbers) - count) % 2 else "Bob"


def no_equal_neighbours() -> str:
    word = WORDS.popleft()
    return "First" if (len(word) + (word[0] == word[-1])) % 2 else "Second"


def ruler() -> str:
    heads = [i for i, coin in enumerate(WORDS.popleft(), 1) if coin == "H"]
    return str(reduce(xor, (i & -i for i in heads), 0))


def tree_walk() -> str:
    neighbours: list[list[int]] = [[] for _ in range(number() + 1)]
    for _ in range(len(neighbours) - 2):
        u, v = number(), number()
        neighbours[u].append(v)
        neighbours[v].append(u)
    walk = [(number(), 0)]
    for vertex, parent in walk:
        walk.extend((child, vertex) for child in neighbours[vertex] if child != parent)
    wins = [False] * len(neighbours)
    for vertex, parent in reversed(walk):
        wins[parent] |= not wins[vertex]
    return "Ron" if wins[walk[0][0]] else "Hermione"


def main() -> None:
    solve: Callable[[], str] = globals()[sys.argv[1].replace("-", "_")]
    if solve in (coin_circle, letters):
        number()
    while WORDS:
        print(solve())


main()
