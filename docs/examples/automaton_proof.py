"""Proves a certificate of version 3 again. A part of check_certificate.py.

If a measure falls with each move, play ends, and just one function obeys the rule that defines
values, or outcomes. So the automaton is right if it equals what that rule makes of it.
A claim that is not valid is a ValueError.
"""
import itertools
import operator
from typing import Any, Iterator

from digit_automata import Automaton, Logic
from move_lines import Arithmetic, Line, Term, number, variable

MAX_COUNTERS = 8
MAX_XOR_BITS = 7  # outside base 2


def require(condition: object, reason: str) -> None:
    if not condition:
        raise ValueError(reason)


def is_row(row: Any, length: int, bound: int) -> bool:
    fits = isinstance(row, list) and len(row) == length
    return fits and all(type(n) is int and 0 <= n < bound for n in row)


def logic_of(digits: Any) -> Logic:
    require(digits == "fibonacci" or type(digits) is int and 2 <= digits <= 10, "unknown digits")
    return Logic(2, True) if digits == "fibonacci" else Logic(digits, False)


class Proof:
    def __init__(self, claim: dict[str, Any]) -> None:
        self.logic = logic = logic_of(claim.get("digits"))
        self.compare = Arithmetic(logic).compare
        self.is_misere = claim["sequence"] == "misere"
        self.has_values = claim["sequence"] == "grundy"
        self.has_places = claim.get("value") == "place"
        forms = ("number", "place") if self.has_values else (None,)
        require(claim.get("value") in forms, "unknown form of the value")
        self.read_lines(claim.get("lines"))
        self.value, self.option = logic.new_variable(), logic.new_variable()
        self.read_automaton(claim.get("steps"), claim.get("accepts"))

    def read_lines(self, texts: Any) -> None:
        require(isinstance(texts, list) and texts, "there are no lines")
        require(all(isinstance(text, str) for text in texts), "a line must be a text")
        counters = tuple(self.logic.new_variable() for _ in range(MAX_COUNTERS))
        self.lines = [Line(self.logic, text, counters) for text in texts]
        require(len({line.width for line in self.lines}) == 1, "the lines differ in their counters")
        self.counters = counters[: self.lines[0].width]
        self.has_splits = any(len(line.components) > 1 for line in self.lines)
        can_add = self.has_values and not self.has_places
        require(can_add or not self.has_splits, "a split needs values that are numbers")

    def read_automaton(self, steps: Any, accepts: Any) -> None:
        variables = self.counters + (self.value,) * self.has_values
        nletters = self.logic.radix ** len(variables)
        require(isinstance(steps, list) and steps, "there are no states")
        require(all(is_row(r, nletters, len(steps)) for r in steps), "steps: a row is malformed")
        require(is_row(accepts, len(steps), 2), "accepts must be 0 or 1 for each state")
        require(steps[0][0] == 0, "leading zeros must keep the automaton in state 0")
        self.claim = Automaton(variables, steps, [entry == 1 for entry in accepts])
        stray = self.logic.combine(self.claim, self.logic.well_spelled(self.claim), operator.ne)
        require(not any(stray.accepts), "the automaton accepts digits that are no number")

    def failures(self, measure: Any, after: list[Term]) -> Iterator[list[Automaton]]:
        """Each way in which this component might not be less than the one that it replaces."""
        before = [variable(counter) for counter in self.counters]
        if measure == "largest":
            yield from ([self.compare(new, ">=", old) for old in before] for new in after)
            return
        ties: list[Automaton] = []
        for weights in measure:
            change = number(0)
            for weight, new, old in zip(weights, after, before):
                change = change.plus(new.plus(old, -1), weight)
            yield [*ties, self.compare(change, ">", number(0))]
            ties.append(self.compare(change, "==", number(0)))
        yield ties

    def check_measure(self, measure: Any) -> None:
        if measure != "largest":
            require(isinstance(measure, list) and measure, "there is no measure")
            is_sound = all(is_row(weights, len(self.counters), 2**32) for weights in measure)
            require(is_sound, "measure: a row is malformed")
        for index, line in enumerate(self.lines, 1):
            for component in line.components:
                for failure in self.failures(measure, component):
                    is_possible = self.logic.is_possible(line.facts + failure)
                    require(not is_possible, f"a move of line {index} does not lower the measure")

    def xor_table(self) -> Automaton:
        """Outside base 2, for as many bits as the claim's values have."""
        if self.logic.is_binary:
            return self.logic.bit_by_bit((0, 1, 2), operator.xor)
        for bound in (1 << nbits for nbits in range(MAX_XOR_BITS + 1)):
            is_large = self.compare(variable(self.value), ">=", number(bound))
            if not self.logic.is_possible([self.claim, is_large]):
                pairs = itertools.product(range(bound), repeat=2)
                return self.logic.one_of((0, 1, 2), ((a, b, a ^ b) for a, b in pairs))
        raise OverflowError("its values are too large to add outside base 2")

    def has_move(self, added: list[list[Automaton]]) -> Automaton:
        """With, for each line, these further facts about it."""
        some = self.logic.constant(False)
        for line, facts in zip(self.lines, added):
            moves = self.logic.exists(line.facts + facts, (*self.counters, self.option))
            some = self.logic.either(some, moves)
        return some

    def leaves_loss(self, line: Line) -> list[Automaton]:
        if not line.components:
            return [self.logic.constant(not self.is_misere)]
        names = Arithmetic(self.logic)
        loses = self.claim.of(*map(names.name, line.components[0]))
        return [loses, *names.facts]

    def leaves_option(self, line: Line, xor: Automaton) -> list[Automaton]:
        if not line.components:
            return [self.compare(variable(self.option), "==", number(int(self.has_places)))]
        names, total = Arithmetic(self.logic), self.option
        for index, component in enumerate(line.components, 1):
            value = total
            if index < len(line.components):
                value, rest = self.logic.new_variable(), self.logic.new_variable()
                names.facts.append(xor.of(value, rest, total))
                total = rest
            names.facts.append(self.claim.of(*map(names.name, component), value))
        return names.facts

    def losses_by_rule(self) -> Automaton:
        losses = self.logic.negate(self.has_move([self.leaves_loss(line) for line in self.lines]))
        if self.is_misere:
            return self.logic.both(losses, self.has_move([[] for _ in self.lines]))
        return losses

    def values_by_rule(self) -> Automaton:
        """No option has the value, and some option has each lower one."""
        logic = self.logic
        xor = self.xor_table() if self.has_splits else logic.constant(False)
        missing = logic.negate(self.has_move([self.leaves_option(ln, xor) for ln in self.lines]))
        if self.has_places:
            missing = logic.both(missing, logic.is_place(self.option))
        is_lower = self.compare(variable(self.option), "<", variable(self.value))
        has_gap = logic.exists([missing, is_lower], self.claim.variables)
        own = missing.of(*(self.value if v == self.option else v for v in missing.variables))
        return logic.both(own, logic.negate(has_gap))

    def check_function(self) -> None:
        """The rule implies this, but a damaged automaton can be too costly to test by the rule."""
        logic, other = self.logic, self.claim.of(*self.counters, self.option)
        lacks = logic.negate(logic.exists([self.claim], self.counters))
        require(not logic.is_possible([lacks]), "some component has no value")
        differ = self.compare(variable(self.value), "!=", variable(self.option))
        require(not logic.is_possible([self.claim, other, differ]), "a component has two values")

    def check_rule(self) -> None:
        if self.has_values:
            self.check_function()
        by_rule = self.values_by_rule() if self.has_values else self.losses_by_rule()
        differs = self.logic.combine(by_rule, self.claim, operator.ne)
        require(not self.logic.is_possible([differs]), "the automaton breaks the rules")


def check_automaton(claim: dict[str, Any]) -> str:
    proof = Proof(claim)
    proof.check_measure(claim.get("measure"))
    proof.check_rule()
    digits = "Fibonacci digits" if proof.logic.is_fibonacci else f"base {claim['digits']}"
    return (
        f"valid: {claim['sequence']} has an automaton of {len(claim['steps'])} states in {digits} "
        f"for {'; '.join(claim['lines'])}"
    )
