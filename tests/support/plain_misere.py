"""Usage: plain_misere.py CODE INPUT. Writes all small sums of an octal game, in the counted layout.

Prints "outcome|least winning move|number of winning moves" for each, by a plain misère search.
"""
import functools
import sys
from pathlib import Path

DIGITS = [int(digit) for digit in sys.argv[1].replace(".", "")]
MOST_STONES = 20


def moves(heaps):
    for index, heap in enumerate(heaps):
        for amount, digit in enumerate(DIGITS[: heap + 1]):
            rest = heap - amount
            for part in range(rest // 2 + 1):
                if digit & (4 if part else 2 if rest else 1):
                    left = (*heaps[:index], *heaps[index + 1 :], part, rest - part)
                    yield f"{index + 1} {amount} {part}", tuple(sorted(filter(None, left)))


@functools.cache
def wins(heaps):
    options = [option for _, option in moves(heaps)]
    return not options or not all(map(wins, options))


def sums(stones, largest):
    yield ()
    for heap in range(1, min(stones, largest) + 1):
        yield from ((heap, *rest) for rest in sums(stones - heap, heap))


positions = list(sums(MOST_STONES, MOST_STONES))
Path(sys.argv[2]).write_text("".join(" ".join(map(str, (len(p), *p))) + "\n" for p in positions))
for position in positions:
    winning = [move for move, option in moves(position) if not wins(option)]
    print(int(wins(position)), winning[0] if winning else "-", len(winning), sep="|")
