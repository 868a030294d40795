#!/usr/bin/env python3
"""Proves a certificate from `grundy period` or `grundy prove` again, without grundy.

Usage: check_certificate.py FILE. Exit status: 0 valid, 1 not valid, 2 not checked.
Version 3 needs automaton_proof.py, move_lines.py and digit_automata.py beside this file.
"""
import collections
import heapq
import itertools
import json
import math
import sys
from operator import xor
from typing import Any, Callable, Iterable, Iterator

MAX_POSITIONS = 2**32
SHIFT_SPEEDUP = 500  # heaps that a shift passes while one split is tried alone

Claim = dict[str, Any]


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


def check_vector(claim: Claim) -> str:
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


def listed(claim: Claim, name: str, least: int, most: float) -> list[int]:
    items = claim.get(name)
    require(isinstance(items, list) and len(items) > 0, f"{name} must be a list")
    numbers = integers(items, len(claim[name]), least, name)
    require(max(numbers) <= most, f"{name}: an entry is out of range")
    return numbers


def unfold(claim: Claim, count: Callable[[int, int], int], most: int) -> list[int]:
    """The sequence that the claim describes, as far as `count(preperiod, period)` says."""
    (start,) = integers([claim.get("preperiod")], 1, 0, "preperiod")
    (period,) = integers([claim.get("period")], 1, 1, "period")
    table = listed(claim, "table", 0, most)
    require(len(table) == start + period, "the table must be one preperiod and one period long")
    length = count(start, period)
    if length > MAX_POSITIONS:
        raise OverflowError("it needs over 2^32 heaps")
    return (table + table[start:] * (length // period))[:length]


def verdict(claim: Claim, rules: str, nheaps: int) -> str:
    return (
        f"valid: {claim['sequence']} has preperiod {claim['preperiod']} and period "
        f"{claim['period']} for {rules}; checked on {nheaps} heaps"
    )


def check_subtraction(claim: Claim) -> str:
    """A value depends only on as many before it as the largest amount, so those must repeat."""
    require(isinstance(claim.get("amounts"), list) and claim["amounts"], "there are no amounts")
    ranges = [integers(pair, 2, 1, "a range of amounts") for pair in claim["amounts"]]
    require(all(low <= high for low, high in ranges), "a range of amounts falls")
    largest = max(high for _, high in ranges)
    values = unfold(claim, lambda t, p: t + p + largest, largest)
    counts = [0] * (max(values) + 2)  # of each value among the options of the heap
    missing = list(range(len(counts)))  # a priority queue: those with count 0, and stale ones
    for heap, value in enumerate(values):
        for low, high in ranges:
            if heap >= low:
                counts[values[heap - low]] += 1
            if heap > high:
                lost = values[heap - high - 1]
                counts[lost] -= 1
                if counts[lost] == 0:
                    heapq.heappush(missing, lost)
        while counts[missing[0]]:
            heapq.heappop(missing)
        due = missing[0] if claim["sequence"] == "grundy" else min(missing[0], 1)
        require(value == due, f"the table breaks the rules at heap {heap}")
    return verdict(claim, f"the amounts {ranges}", len(values))


def read_code(claim: Claim) -> tuple[list[int], Callable[[int, int], int], str]:
    """The digits, how many heaps Guy and Smith's theorem needs, and the code as it is written."""
    digits = listed(claim, "code", 0, 7)
    require(digits[0] in (0, 4), "the digit before the point must be 0 or 4")
    name = f"octal:{digits[0]}." + "".join(map(str, digits[1:]))
    return digits, lambda t, p: 2 * max(t, 1) + 2 * p + len(digits) - 1, name


def remainders(digits: list[int], heap: int) -> Iterator[tuple[int, int]]:
    for amount, digit in enumerate(digits[: heap + 1]):
        rest = heap - amount
        if digit & (2 if rest else 1):
            yield rest, 0
        if digit & 4:
            yield from ((part, rest - part) for part in range(1, rest // 2 + 1))


def as_bits(heaps: list[int]) -> int:
    bits = bytearray(heaps[-1] // 8 + 1 if heaps else 0)
    for heap in heaps:
        bits[heap // 8] |= 1 << heap % 8
    return int.from_bytes(bits, "little")


class OctalTable:
    """Sets of heaps are the bits of an integer, so one shift tries a part on every heap at once."""

    def __init__(self, digits: list[int], values: list[int]) -> None:
        self.digits, self.values = digits, values
        self.splits = [amount for amount, digit in enumerate(digits) if digit & 4]
        self.heaps: dict[tuple[int, int], list[int]] = collections.defaultdict(list)
        for heap in range(1, len(values)):
            self.heaps[values[heap], heap % 2].append(heap)
        self.keys = list(self.heaps)
        self.bits = collections.defaultdict(int, {k: as_bits(self.heaps[k]) for k in self.keys})

    def can_split_to(self, heap: int, value: int) -> bool:
        parts = self.values.__getitem__
        return any(
            value
            in map(xor, map(parts, range(1, rest // 2 + 1)), map(parts, range(rest - 1, 0, -1)))
            for rest in (heap - amount for amount in self.splits)
        )

    def all_parts(self, value: int, parity: int) -> list[tuple[int, list[int]]]:
        """Amounts and parts that make every such split: of two kinds of heap, the scarcer."""
        found = []
        for amount, key in itertools.product(self.splits, self.keys):
            other = (key[0] ^ value, (parity - amount - key[1]) % 2)
            if (len(self.heaps[key]), key) <= (len(self.heaps[other]), other):
                found.append((amount, self.heaps[key]))
        return found

    def with_part(self, part: int, amount: int, value: int, parity: int) -> int:
        other = (self.values[part] ^ value, (parity - amount - part) % 2)
        return self.bits[other] << part + amount

    def check(self, value: int, parity: int, above: int) -> None:
        """Of one parity, heaps above this value must have it as an option, and equal ones not."""
        reached = 0
        for amount, digit in enumerate(self.digits):
            reached |= self.bits[value, (parity - amount) % 2] << amount if digit & 2 else 0
            reached |= 1 << amount if digit & 1 and value == 0 else 0
        own, parts = self.heaps[value, parity], self.all_parts(value, parity)
        if sum(len(few) for _, few in parts) * len(self.values) <= SHIFT_SPEEDUP * sum(own):
            for amount, few in parts:
                for part in few:
                    reached |= self.with_part(part, amount, value, parity)
        else:
            reached |= as_bits([heap for heap in own if self.can_split_to(heap, value)])
            for part in range(1, len(self.values) // 2 + 1):
                if part % 64 == 0 and not above & ~reached:
                    break
                for amount in self.splits:
                    reached |= self.with_part(part, amount, value, parity)
        wrong = above & ~reached | self.bits[value, parity] & reached
        require(
            not wrong, f"the table breaks the rules at heap {(wrong & -wrong).bit_length() - 1}"
        )


def check_octal(claim: Claim) -> str:
    require(claim["sequence"] == "grundy", "an octal certificate must have the values")
    digits, count, name = read_code(claim)
    values = unfold(claim, count, 65535)
    require(values[0] == 0, "the table breaks the rules at heap 0")
    table = OctalTable(digits, values)
    for parity in (0, 1):
        above = as_bits(list(range(2 - parity, len(values), 2)))
        for value in range(max(values) + 1):
            above &= ~table.bits[value, parity]
            table.check(value, parity, above)
    return verdict(claim, name, len(values))


def check_monoid(times: list[list[int]], generators: set[int]) -> None:
    """Light's test: the generators alone show whether the product is associative."""
    everything = range(len(times))
    require(times[0] == list(everything), "element 0 is not the identity")
    require(times == [list(column) for column in zip(*times)], "products depend on their order")
    reached = [0]
    for element in reached:
        reached += {times[element][g] for g in generators} - set(reached)
    require(len(reached) == len(times), "some element belongs to no position")
    for g, a in itertools.product(generators, everything):
        require(times[times[a][g]] == [times[a][b] for b in times[g]], "products do not associate")


def check_quotient(claim: Claim) -> str:
    """Lists each position's element with the set of its options' elements, heap by heap."""
    digits, count, name = read_code(claim)
    loses = listed(claim, "loses", 0, 1)
    order = len(loses)
    products = listed(claim, "products", 0, order - 1)
    require(len(products) == order * order, "there must be a product for each two elements")
    times = [products[i * order : (i + 1) * order] for i in range(order)]
    elements = unfold(claim, count, order - 1)
    require(elements[0] == 0 and not loses[0], "the empty position must be element 0, and win")
    check_monoid(times, set(elements))
    pairs: list[tuple[int, frozenset[int]]] = [(0, frozenset())]
    kept: dict[int, list[frozenset[int]]] = collections.defaultdict(list)
    for heap, own in enumerate(elements):
        moves = {times[elements[a]][elements[b]] for a, b in remainders(digits, heap)}
        fault = f"the quotient misjudges a sum with heap {heap}"
        for row in times:
            require(not (loses[row[own]] and any(loses[row[m]] for m in moves)), fault)
        for other, others in pairs:
            element = times[other][own]
            options = frozenset({times[own][o] for o in others} | {times[other][m] for m in moves})
            require(loses[element] == (bool(options) and not any(loses[o] for o in options)), fault)
            # No move joins two losses, so more options can only make a win surer.
            if not any(known == options or (known and known < options) for known in kept[element]):
                kept[element].append(options)
                pairs.append((element, options))
    return verdict(claim, f"{name}, in a monoid of order {order}", len(elements))


def check(claim: Any) -> str:
    require(isinstance(claim, dict), "this is no JSON object")
    require(claim.get("format") == "grundy-certificate", "this is no grundy certificate")
    require(claim.get("version") in (1, 2, 3), "this checker knows only versions 1 to 3")
    if claim["version"] == 3:
        from automaton_proof import check_automaton

        require(claim.get("kind") == "automaton", "unknown kind")
        require(claim.get("sequence") in ("grundy", "outcome", "misere"), "unknown sequence")
        return check_automaton(claim)
    kind = "vector" if claim["version"] == 1 else claim.get("kind")
    sequences = ("misere",) if kind == "quotient" else ("grundy", "outcome")
    require(claim.get("sequence") in sequences, "unknown sequence")
    checks = {"subtraction": check_subtraction, "octal": check_octal, "quotient": check_quotient}
    require(claim["version"] == 1 or str(kind) in checks, "unknown kind")
    return checks.get(str(kind), check_vector)(claim)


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
    except (OSError, ImportError, OverflowError, RecursionError, MemoryError) as reason:
        print(f"not checked: {reason}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
