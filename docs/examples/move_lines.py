"""Reads a move line as facts about numbers. A part of check_certificate.py.

What is not linear gets a new variable, and a fact that fixes it. Such a fact can be met whatever
the older variables are, so it may stand outside any `not` or `or`. A bad line is a ValueError.
"""
import itertools
import math
import operator
import re
from typing import Callable, NamedTuple, Union

from digit_automata import Automaton, Comparison, Logic, Variables

SYMBOL = re.compile(r"[0-9]+(?:[eE]\+?[0-9]+)?(?!\w)|\w+|\.\.|->|<<|>>|[<>=!]=|[^ ]", re.ASCII)
COMPARISONS: dict[str, Comparison] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
BITWISE: dict[str, Callable[[int, int], int]] = {
    "|": operator.or_,
    "^": operator.xor,
    "&": operator.and_,
}
LEVELS = ["or", "and", "", " ".join(COMPARISONS), "|", "^", "&", "<< >>", "+ -", "* / %"]
INFIXES = {sign: level for level, signs in enumerate(LEVELS) for sign in signs.split()}
PREFIXES = {"not": LEVELS.index(""), "-": len(LEVELS), "~": len(LEVELS)}


def is_prime(n: int) -> bool:
    """Miller and Rabin's test, with witnesses that suffice below 2^64."""
    witnesses = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if n < 2 or any(n % w == 0 for w in witnesses):
        return n in witnesses
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = n >> twos
    return all(
        pow(w, odd, n) == 1 or any(pow(w, odd << i, n) == n - 1 for i in range(twos))
        for w in witnesses
    )


def count_ones(n: int) -> int:
    if n < 0:
        raise ValueError("popcount is of a number below 0")
    return bin(n).count("1")


OF_CONSTANTS: dict[str, Callable[[int], int]] = {
    "isqrt": math.isqrt,
    "popcount": count_ones,
    "prime": is_prime,
}


class Term(NamedTuple):
    """A constant plus multiples of variables, which are natural numbers."""

    constant: int
    factors: dict[int, int]

    def plus(self, other: "Term", times: int = 1) -> "Term":
        factors = {
            v: self.factors.get(v, 0) + times * other.factors.get(v, 0)
            for v in {**self.factors, **other.factors}
        }
        return Term(self.constant + times * other.constant, {v: f for v, f in factors.items() if f})

    def times(self, factor: int) -> "Term":
        return number(0).plus(self, factor)

    def inverted(self, is_wanted: bool = True) -> "Term":
        return number(-1).plus(self, -1) if is_wanted else self

    def is_natural(self) -> bool:
        """As far as its form shows."""
        return min([self.constant, *self.factors.values()]) >= 0

    def fixed(self) -> int:
        if self.factors:
            raise ValueError("an operation that needs a constant has none")
        return self.constant


Value = Union[Term, Automaton]  # the second is 1 where it accepts, else 0


def number(constant: int) -> Term:
    return Term(constant, {})


def variable(name: int) -> Term:
    return Term(0, {name: 1})


class Arithmetic:
    """Operations on terms, which gather the facts that they need."""

    def __init__(self, logic: Logic) -> None:
        self.logic = logic
        self.facts: list[Automaton] = []

    def compare(self, a: Term, sign: str, b: Term) -> Automaton:
        difference = a.plus(b, -1)
        return self.logic.compare(difference.factors, difference.constant, COMPARISONS[sign])

    def unknown(self, is_natural: bool = True) -> Term:
        term = variable(self.logic.new_variable())
        if is_natural:
            return term
        debt = self.unknown()
        self.facts.append(
            self.logic.either(*(self.compare(t, "==", number(0)) for t in (term, debt)))
        )
        return term.plus(debt, -1)

    def name(self, term: Term) -> int:
        """A variable that equals it. There is none where the term is below 0."""
        if term.constant != 0 or list(term.factors.values()) != [1]:
            term, known = self.unknown(), term
            self.facts.append(self.compare(term, "==", known))
        return next(iter(term.factors))

    def choose(self, test: Automaton, then: Term, otherwise: Term, is_natural: bool) -> Term:
        if not test.variables:
            return then if test.accepts[0] else otherwise
        logic, chosen = self.logic, self.unknown(is_natural)
        self.facts.append(logic.either(logic.negate(test), self.compare(chosen, "==", then)))
        self.facts.append(logic.either(test, self.compare(chosen, "==", otherwise)))
        return chosen

    def as_term(self, value: Value) -> Term:
        return value if isinstance(value, Term) else self.choose(value, number(1), number(0), True)

    def as_test(self, value: Value) -> Automaton:
        return self.compare(value, "!=", number(0)) if isinstance(value, Term) else value

    def divide(self, a: Term, divisor: int) -> tuple[Term, Term]:
        """Rounds down, and gives the remainder too."""
        if divisor == 0:
            raise ValueError("a line divides by 0")
        if not a.factors:
            return number(a.constant // divisor), number(a.constant % divisor)
        if divisor < 0:
            quotient, rest = self.divide(a.times(-1), -divisor)
            return quotient, rest.times(-1)
        quotient, rest = self.unknown(a.is_natural()), self.unknown()
        self.facts.append(self.compare(rest.plus(quotient, divisor), "==", a))
        self.facts.append(self.compare(rest, "<", number(divisor)))
        return quotient, rest

    def bitwise(self, a: Term, operation: Callable[[int, int], int], b: Term) -> Term:
        """A number below 0 is a natural one with all its bits inverted."""
        if not a.factors and not b.factors:
            return number(operation(a.constant, b.constant))
        if not self.logic.is_binary:
            raise ValueError("bit operations need base 2")
        signs = list(itertools.product(*([0] if t.is_natural() else [0, 1] for t in (a, b))))
        logic, result = self.logic, self.unknown(not any(operation(*pair) for pair in signs))
        cases = logic.constant(False)
        for p, q in signs:
            case, r = Arithmetic(logic), operation(p, q)
            names = tuple(case.name(t.inverted(s == 1)) for t, s in zip((a, b, result), (p, q, r)))
            bits = logic.bit_by_bit(names, lambda x, y: operation(x ^ p, y ^ q) ^ r)
            kept = [*a.factors, *b.factors, *result.factors]
            cases = logic.either(cases, logic.exists([*case.facts, bits], kept))
        self.facts.append(cases)
        return result

    def operate(self, left: Value, sign: str, right: Value) -> Value:
        if sign in ("and", "or"):
            join = self.logic.both if sign == "and" else self.logic.either
            return join(self.as_test(left), self.as_test(right))
        a, b = self.as_term(left), self.as_term(right)
        if sign in COMPARISONS:
            return self.compare(a, sign, b)
        if sign in BITWISE:
            return self.bitwise(a, BITWISE[sign], b)
        if sign in ("+", "-"):
            return a.plus(b, 1 if sign == "+" else -1)
        if sign == "min":
            return self.choose(self.compare(a, "<", b), a, b, a.is_natural() and b.is_natural())
        if sign == "max":
            return self.choose(self.compare(a, ">", b), a, b, a.is_natural() or b.is_natural())
        if sign == "gcd":
            return number(math.gcd(a.fixed(), b.fixed()))
        if sign == "*" and not a.factors:
            a, b = b, a
        if sign in ("<<", ">>") and b.fixed() > 4096:
            raise OverflowError("a line shifts by too much")
        factor = 1 << b.fixed() if sign in ("<<", ">>") else b.fixed()
        return a.times(factor) if sign in ("*", "<<") else self.divide(a, factor)[sign == "%"]

    def apply(self, name: str, value: Value) -> Value:
        if name == "not":
            return self.logic.negate(self.as_test(value))
        a = self.as_term(value)
        if name == "abs":
            return self.choose(self.compare(a, "<", number(0)), a.times(-1), a, True)
        if name in OF_CONSTANTS:
            return number(int(OF_CONSTANTS[name](a.fixed())))
        return a.times(-1) if name == "-" else a.inverted()


class Line(Arithmetic):
    """Its legal moves are the numbers for which all `facts` hold. They leave `components`."""

    def __init__(self, logic: Logic, text: str, counters: Variables) -> None:
        """It takes as many of `counters` as it names."""
        super().__init__(logic)
        self.symbols: list[str] = SYMBOL.findall(text)
        self.expect("move")
        is_list = self.accept("(")
        names = [self.take_name()]
        while is_list and self.accept(","):
            names.append(self.take_name())
        self.expect(*([")"] if is_list else []), "->")
        self.terms = {name: variable(counter) for name, counter in zip(names, counters)}
        self.width = len(names)
        if len(self.terms) != self.width:
            raise ValueError("a line names a counter twice, or too many")
        results = list(itertools.takewhile(lambda s: s not in ("for", "if"), self.symbols))
        del self.symbols[: len(results)]
        while self.symbols:
            self.read_clause()
        self.symbols = results
        self.components = [] if self.accept("none") else [self.read_component()]
        while self.components and self.accept(","):
            self.components.append(self.read_component())
        self.expect("")

    def take(self) -> str:
        return self.symbols.pop(0) if self.symbols else ""

    def accept(self, symbol: str) -> bool:
        return self.symbols[:1] == [symbol] and bool(self.take())

    def expect(self, *symbols: str) -> None:
        for symbol in symbols:
            if (found := self.take()) != symbol:
                raise ValueError(f"a line has {found!r} in place of {symbol or 'its end'}")

    def take_name(self) -> str:
        if not (name := self.take()).isidentifier():
            raise ValueError(f"a line has {name!r} in place of a name")
        return name

    def read_clause(self) -> None:
        if self.accept("if"):
            self.facts.append(self.as_test(self.read()))
            return
        self.expect("for")
        name = self.take_name()
        self.expect("in")
        item = self.read_term().plus(self.unknown())
        self.expect("..")
        self.facts.append(self.compare(item, "<=", self.read_term()))
        self.terms[name] = item

    def read_component(self) -> list[Term]:
        counters = []
        for index in range(self.width):
            if self.width > 1:
                self.expect("," if index else "(")
            counters.append(self.read_term())
        if self.width > 1:
            self.expect(")")
        self.facts += [self.compare(t, ">=", number(0)) for t in counters if not t.is_natural()]
        return counters

    def read_term(self) -> Term:
        return self.as_term(self.read())

    def read(self, level: int = 0) -> Value:
        value, last = self.read_operand(level), ""
        while self.symbols and INFIXES.get(self.symbols[0], -1) >= level:
            sign = self.take()
            if sign in COMPARISONS and last in COMPARISONS:
                raise ValueError("a line chains comparisons")
            value, last = self.operate(value, sign, self.read(INFIXES[sign] + 1)), sign
        return value

    def read_operand(self, level: int) -> Value:
        symbol = self.take()
        if PREFIXES.get(symbol, -1) >= level:
            return self.apply(symbol, self.read(PREFIXES[symbol]))
        if literal := re.fullmatch(r"([0-9]+)(?:[eE]\+?0*([0-9]{1,2}))?", symbol):
            return number(int(literal[1]) * 10 ** int(literal[2] or 0))
        if symbol in self.terms and self.symbols[:1] != ["("]:
            return self.terms[symbol]
        if symbol not in ("(", "min", "max", "gcd", "abs", *OF_CONSTANTS):
            raise ValueError(f"a line has {symbol!r} in place of a number")
        if symbol != "(":
            self.expect("(")
        value = self.read()
        while symbol in ("min", "max", "gcd") and self.accept(","):
            value = self.operate(value, symbol, self.read())
        self.expect(")")
        return self.apply(symbol, value) if symbol in ("abs", *OF_CONSTANTS) else value
