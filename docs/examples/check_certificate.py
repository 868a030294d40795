#!/usr/bin/env python3
"""Proves a certificate from `grundy period --certificate` again, without grundy.

Usage: check_certificate.py FILE. Exit status: 0 valid, 1 not valid, 2 not checked.
"""
import itertools
import json
import math
import sys
from typing import Any, Iterable

MAX_POSITIONS = 2**32


class Invalid(Exception):
    pass


def require(condition: bool, reason: str) -> None:
    if not condition:
        raise Invalid(reason)


def integers(items: Any, count: int, least: float, name: str) -> list[int]:
    require(isinstance(items, list) and len(items) == count, f"{name} must be {count} integers")
    require(all(type(n) is int and n >= least for n in items), f"{name}: an entry is out of range")
    return list(items)


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require(len(dict(pairs)) == len(pairs), "a key stands twice")
    return dict(pairs)


def check(claim: Any) -> str:
    require(isinstance(claim, dict), "this is no JSON object")
    require(claim.get("format") == "grundy-certificate", "this is no grundy certificate")
    require(claim.get("version") == 1, "this checker knows only version 1")
    require(claim.get("sequence") in ("grundy", "outcome"), "unknown sequence")
    require(isinstance(claim.get("moves"), list) and claim["moves"], "there are no moves")
    require(isinstance(claim.get("weights"), list) and claim["weights"], "there are no weights")
    width = len(claim["weights"])
    weights = integers(claim["weights"], width, 1, "weights")
    moves = [integers(move, width, -math.inf, "a move") for move in claim["moves"]]
    starts = integers(claim.get("preperiod"), width, 0, "preperiod")
    periods = integers(claim.get("period"), width, 1, "period")
    lengths = [t + p for t, p in zip(starts, periods)]
    table = integers(claim.get("table"), math.prod(lengths), 0, "table")

    for move in moves:
        require(sum(w * m for w, m in zip(weights, move)) < 0, f"{move} does not lower the sum")

    def formula(position: Iterable[int]) -> int:
        index = 0
        for n, t, p in zip(position, starts, periods):
            index = index * (t + p) + (n if n < t else t + (n - t) % p)
        return table[index]

    sides = [length + max(0, *(-move[i] for move in moves)) for i, length in enumerate(lengths)]
    if math.prod(sides) > MAX_POSITIONS:
        raise OverflowError("its box has over 2^32 positions")
    for position in itertools.product(*map(range, sides)):
        options = ([n + m for n, m in zip(position, move)] for move in moves)
        seen = {formula(option) for option in options if min(option) >= 0}
        mex = next(n for n in itertools.count() if n not in seen)
        due = mex if claim["sequence"] == "grundy" else min(mex, 1)
        require(formula(position) == due, f"the table breaks the rules at {position}")
    return (
        f"valid: {claim['sequence']} has preperiod {starts} and period {periods} "
        f"for the moves {moves}; checked on {math.prod(sides)} positions"
    )


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    try:
        with open(sys.argv[1], "rb") as file:
            print(check(json.load(file, object_pairs_hook=unique_keys)))
    except (Invalid, ValueError) as reason:
        print(f"not valid: {reason}")
        return 1
    except (OSError, OverflowError, RecursionError) as reason:
        print(f"not checked: {reason}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
