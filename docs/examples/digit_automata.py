"""Sets of tuples of natural numbers, as automata. A part of check_certificate.py.

An automaton reads a digit of each variable at a time, the highest first. Those digits together are
a letter, in which its first variable counts least. State 0 starts, and leading zeros keep it there.
What it makes of Fibonacci digits with two 1s in a row means nothing: `exists` passes over them.
"""
import itertools
import operator
from typing import Callable, Hashable, Iterable, NamedTuple, Optional, Sequence, TypeVar

MAX_STEPS = 3 * 10**7
SMALL_CONSTANT = 16

Key = TypeVar("Key", bound=Hashable)
Variables = tuple[int, ...]
Comparison = Callable[[int, int], bool]


class Automaton(NamedTuple):
    variables: Variables
    steps: list[list[int]]
    accepts: list[bool]

    def of(self, *variables: int) -> "Automaton":
        """Two of the new variables may be the same."""
        return self._replace(variables=variables)


def minimise(automaton: Automaton) -> Automaton:
    """Moore's method: states stay in one class until some letter tells them apart."""
    classes = [int(accepts) for accepts in automaton.accepts]
    while True:
        names: dict[tuple[int, ...], int] = {}
        finer = [
            names.setdefault((own, *map(classes.__getitem__, row)), len(names))
            for own, row in zip(classes, automaton.steps)
        ]
        if len(names) == len(set(classes)):
            break
        classes = finer
    members = {name: state for state, name in enumerate(finer)}.values()
    steps = [[finer[state] for state in automaton.steps[member]] for member in members]
    return Automaton(automaton.variables, steps, [automaton.accepts[m] for m in members])


def explore(
    variables: Variables,
    start: Key,
    row_of: Callable[[Key], Iterable[Key]],
    accepts: Callable[[Key], bool],
) -> Automaton:
    keys, states, steps = [start], {start: 0}, []
    for key in keys:
        row = list(row_of(key))
        for new in set(row).difference(states):
            states[new] = len(keys)
            keys.append(new)
        steps.append(list(map(states.__getitem__, row)))
        if len(keys) * len(row) > MAX_STEPS:
            raise OverflowError("its proof needs too large an automaton")
    return minimise(Automaton(variables, steps, list(map(accepts, keys))))


class Logic:
    """Statements about numbers in one kind of digits."""

    def __init__(self, radix: int, is_fibonacci: bool) -> None:
        self.radix, self.is_fibonacci = radix, is_fibonacci
        self.is_binary = radix == 2 and not is_fibonacci
        self.new_variable = itertools.count().__next__

    def sums(self, factors: Sequence[int]) -> list[int]:
        """For each letter, the sum of its digits times these factors."""
        if self.radix ** len(factors) > MAX_STEPS:
            raise OverflowError("its proof needs too many numbers at once")
        sums = [0]
        for factor in factors:
            sums = [total + digit * factor for digit in range(self.radix) for total in sums]
        return sums

    def letters(self, variables: Variables, part: Variables) -> list[int]:
        """For each letter of these variables, the letter of some of them."""
        return self.sums(
            [sum(self.radix**i for i, v in enumerate(part) if v == own) for own in variables]
        )

    def combine(self, a: Automaton, b: Automaton, truth: Callable[[bool, bool], bool]) -> Automaton:
        variables = tuple(sorted({*a.variables, *b.variables}))
        left, right = self.letters(variables, a.variables), self.letters(variables, b.variables)
        return explore(
            variables,
            (0, 0),
            lambda pair: zip(
                map(a.steps[pair[0]].__getitem__, left), map(b.steps[pair[1]].__getitem__, right)
            ),
            lambda pair: truth(a.accepts[pair[0]], b.accepts[pair[1]]),
        )

    def both(self, a: Automaton, b: Automaton) -> Automaton:
        return self.combine(a, b, operator.and_)

    def either(self, a: Automaton, b: Automaton) -> Automaton:
        return self.combine(a, b, operator.or_)

    def negate(self, a: Automaton) -> Automaton:
        return self.well_spelled(a._replace(accepts=[not accepts for accepts in a.accepts]))

    def constant(self, truth: bool) -> Automaton:
        return Automaton((), [[0]], [truth])

    def well_spelled(self, a: Automaton) -> Automaton:
        for variable in a.variables if self.is_fibonacci else ():
            a = self.both(a, Automaton((variable,), [[0, 1], [0, 2], [2, 2]], [True, True, False]))
        return a

    def hide(self, a: Automaton, kept: Variables) -> Automaton:
        """Follows all choices of the others' digits at once, as the bits of a set of states."""
        a = self.well_spelled(a)
        letters = self.letters(a.variables, kept)
        rows = [[0] * self.radix ** len(kept) for _ in a.steps]
        bits = [int(a.accepts[s] or set(row) != {s}) << s for s, row in enumerate(a.steps)]
        for row, steps in zip(rows, a.steps):
            for letter, state in zip(letters, steps):
                row[letter] |= bits[state]

        def row_of(states: int) -> list[int]:
            row = [0] * len(rows[0])
            while states:
                state = states.bit_length() - 1
                row = list(map(operator.or_, row, rows[state]))
                states ^= 1 << state
            return row

        start = bits[0]  # and where a hidden number gets to, if it is longer than the rest
        while (more := start | row_of(start)[0]) != start:
            start = more
        accepting = sum(accepts << state for state, accepts in enumerate(a.accepts))
        return explore(kept, start, row_of, lambda states: bool(states & accepting))

    def exists(self, facts: Iterable[Automaton], kept: Iterable[int] = ()) -> Automaton:
        """All the facts hold, for some numbers in place of the variables that are not kept."""
        rest, kept = list(facts), set(kept)

        def neighbours(variable: int) -> int:
            return len({v for fact in rest if variable in fact.variables for v in fact.variables})

        while hidden := {v for fact in rest for v in fact.variables} - kept:
            variable = min(sorted(hidden), key=neighbours)
            joined = self.all_of(fact for fact in rest if variable in fact.variables)
            rest = [fact for fact in rest if variable not in fact.variables]
            needed = kept.union(*(fact.variables for fact in rest))
            rest.append(self.hide(joined, tuple(v for v in joined.variables if v in needed)))
        return self.all_of(rest)

    def all_of(self, facts: Iterable[Automaton]) -> Automaton:
        joined = self.constant(True)
        for fact in sorted(facts, key=lambda fact: len(fact.variables)):
            joined = self.both(joined, fact)
        return joined

    def is_possible(self, facts: Iterable[Automaton]) -> bool:
        return self.exists(facts).accepts[0]

    def spell(self, number: int) -> list[int]:
        """From the lowest digit."""
        weights, digits = [1, self.radix], []
        while weights[-1] <= number:
            weights.append(sum(weights[-2:]) if self.is_fibonacci else weights[-1] * self.radix)
        for weight in reversed(weights):
            digit, number = divmod(number, weight)
            digits.append(digit)
        return digits[::-1]

    def one_of(self, variables: Variables, tuples: Iterable[Sequence[int]]) -> Automaton:
        words = set()
        for numbers in tuples:
            places = itertools.zip_longest(*map(self.spell, numbers), fillvalue=0)
            word = [sum(d * self.radix**i for i, d in enumerate(place)) for place in places]
            words.add(tuple(itertools.dropwhile(operator.not_, reversed(word))))
        starts = {word[:end]: word[:end] for word in words for end in range(len(word) + 1)}
        starts[(0,)] = ()
        letters = range(self.radix ** len(variables))

        def row_of(word: Optional[Variables]) -> list[Optional[Variables]]:
            return [None if word is None else starts.get((*word, letter)) for letter in letters]

        return explore(variables, starts.get(()), row_of, lambda word: word in words)

    def compare(self, factors: dict[int, int], constant: int, relation: Comparison) -> Automaton:
        """The sum of the variables' multiples and the constant stands in this relation to 0."""
        if abs(constant) > SMALL_CONSTANT:
            held = self.new_variable()
            general = self.compare({**factors, held: 1 if constant > 0 else -1}, 0, relation)
            return self.exists([general, self.one_of((held,), [[abs(constant)]])], factors)
        sums = self.sums(list(factors.values()))
        rise, fall, margin = max(sums), -min(sums), abs(constant) + 1
        above, below = (2 * fall + margin, fall), (-2 * rise - margin, -rise)

        def step(total: int, lower: int, added: int) -> tuple[int, int]:
            """`lower` is the total if each Fibonacci digit were worth the place below it."""
            if self.is_fibonacci:
                total, lower = total + lower + added, total + added
            else:
                total = lower = total * self.radix + added
            if total >= above[0] and lower >= above[1]:
                return above  # from here no digits can lower the total
            return below if total <= below[0] and lower <= below[1] else (total, lower)

        return self.well_spelled(
            explore(
                tuple(factors),
                (0, 0),
                lambda key: [step(*key, added) for added in sums],
                lambda key: relation(key[0] + constant, 0),
            )
        )

    def bit_by_bit(self, variables: Variables, bit_of: Callable[[int, int], int]) -> Automaton:
        """Each bit of the third variable comes from those of the first two."""
        row = [int(bit_of(letter & 1, letter >> 1 & 1) != letter >> 2) for letter in range(8)]
        return Automaton(variables, [row, [1] * 8], [True, False])

    def is_place(self, variable: int) -> Automaton:
        """Its digits are a single 1, and zeros."""
        rest = [2] * (self.radix - 2)
        steps = [[0, 1, *rest], [1, 2, *rest], [2, 2, *rest]]
        return Automaton((variable,), steps, [False, True, False])
