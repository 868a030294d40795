"""The class Game, and what its methods give."""
from __future__ import annotations

import ctypes
import dataclasses
import decimal
import io
import operator
import os
from collections.abc import Sequence
from ctypes import byref
from typing import Any, Callable, SupportsIndex, Union, cast

import numpy
from numpy.typing import ArrayLike, NDArray

from ._errors import Error, InputError
from ._handle import Handle, Option, encode, option_list, texts
from ._library import PROGRAM, CPeriod, CProof, Input, Output, Packaging, Rows, library
from ._output import Target, Writer, open_target, path_of, write_all
from ._solver import Caller, Command, Function

Move = tuple[int, ...]
Source = Union[str, "os.PathLike[str]", bytes]  # a path, or the bytes themselves
WIN, DRAW = 1, 2
METHODS = {1: "automaton", 2: "period", 3: "theorem"}


@dataclasses.dataclass(frozen=True)
class Solution:
    wins: bool  # the player to move
    value: int | None  # None in misère play, or if it is out of reach
    move: Move | None  # as `--print move` spells it
    draws: bool = False


@dataclasses.dataclass(frozen=True)
class Period:
    """A game of several counters has a figure for each."""

    proved: bool
    preperiod: int | tuple[int, ...] | None
    period: int | tuple[int, ...] | None
    searched_to: int | None


@dataclasses.dataclass(frozen=True)
class Count:
    positions: int
    wins: int
    losses: int
    draws: int = 0


@dataclasses.dataclass(frozen=True)
class Proof:
    """The lines of `grundy prove`, with None for those that it leaves out."""

    proved: str | None  # "grundy" or "outcome"
    by: str | None = None  # "automaton", "period" or "theorem"
    digits: int | str | None = None  # a base, or "fibonacci"
    states: int | None = None
    preperiod: int | tuple[int, ...] | None = None
    period: int | tuple[int, ...] | None = None
    reason: str | None = None
    text: str = dataclasses.field(default="", repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.proved is not None


@dataclasses.dataclass(frozen=True)
class Report:
    ok: bool
    text: str

    def __bool__(self) -> bool:
        return self.ok


def period_of(found: CPeriod) -> Period:
    if not found.proved:
        return Period(False, None, None, found.searched_to)
    preperiod, period = (
        figures[0] if found.ncounters == 1 else tuple(figures[: found.ncounters])
        for figures in (found.preperiod, found.period)
    )
    return Period(True, preperiod, period, None)


def proof_of(found: CProof, text: str) -> Proof:
    if not found.by:
        return Proof(None, reason=found.reason.decode(errors="replace"), text=text)
    proved, by = ("grundy", "outcome")[found.sequence], METHODS[found.by]
    if by == "automaton":
        return Proof(proved, by, found.base or "fibonacci", found.nstates, text=text)
    cycle = period_of(found.period)
    return Proof(proved, by, preperiod=cycle.preperiod, period=cycle.period, text=text)


def digits_of(number: SupportsIndex) -> bytes:
    """`str` refuses an integer of thousands of digits."""
    return format(decimal.Decimal(operator.index(number)), "f").encode()


def input_of(source: Source) -> Input:
    return Input(None, source, len(source)) if isinstance(source, bytes) else Input(encode(source))


def as_array(positions: ArrayLike) -> NDArray[Any]:
    if isinstance(positions, numpy.ma.MaskedArray) and numpy.any(positions.mask):
        raise InputError("masked numbers cannot be left out; fill them with 0, an empty heap")
    try:
        rows = numpy.asarray(positions)
    except ValueError as error:
        raise InputError("all rows must have one length") from error
    if rows.dtype.kind not in "fO" or isinstance(positions, numpy.ndarray) and rows.dtype != object:
        return rows
    # Of integers on both sides of 2**63, numpy makes floats; of pandas's nullable ones, objects.
    is_table = hasattr(positions, "astype")
    exact = numpy.array(cast(Any, positions).astype(object) if is_table else positions, object)
    fits = all(type(number) is int and 0 <= number < 2**64 for number in exact.flat)
    return exact.astype(numpy.uint64) if fits else rows


class Game:
    """A GAME text and options, as on the command line: `Game("sub:2,5", max_heap=10**6)`."""

    def __init__(self, text: str, **options: Option) -> None:
        self.text, self._options = text, options
        self._opened = Handle(text, options)

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self._options.items())
        return f"Game({self.text!r}{options})"

    def __getstate__(self) -> tuple[str, dict[str, Option]]:
        return self.text, self._options

    def __setstate__(self, state: tuple[str, dict[str, Option]]) -> None:
        self.text, self._options = state
        self._opened = Handle(*state)

    @property
    def _handle(self) -> Handle:
        """If `fork` came in the middle of a call, the child's copy is locked for good."""
        if self._opened.process != os.getpid():
            self._opened.process = os.getpid()
            if self._opened.calls:
                self._opened.abandon()
                self._opened = Handle(self.text, self._options)
        return self._opened

    @property
    def counters(self) -> int:
        """How many numbers make one component."""
        return int(library.grundy_counters(self._handle.pointer))

    def _solve(
        self, numbers: tuple[SupportsIndex, ...], lists_all: bool
    ) -> tuple[Solution, list[Move]]:
        found, value = ctypes.c_void_p(), ctypes.c_uint64()
        moves: list[Move] = []
        try:
            self._handle.call(
                "find_solution",
                texts([digits_of(number) for number in numbers]),
                len(numbers),
                option_list({"all": lists_all}),
                byref(found),
            )
            while move := library.grundy_solution_move(found, len(moves)):
                moves.append(tuple(int(decimal.Decimal(text)) for text in move.decode().split()))
            outcome = library.grundy_solution_outcome(found)
            has_value = library.grundy_solution_value(found, byref(value))
        finally:
            library.grundy_solution_free(found)
        best = moves[0] if moves else None
        return (
            Solution(outcome == WIN, value.value if has_value else None, best, outcome == DRAW),
            moves,
        )

    def solve(self, *numbers: SupportsIndex) -> Solution:
        """One position: its heaps, tokens or counters, of any size."""
        return self._solve(numbers, False)[0]

    def moves(self, *numbers: SupportsIndex) -> list[Move]:
        """Every winning move of a position, least first."""
        return self._solve(numbers, True)[1]

    def table(self, last: SupportsIndex) -> NDArray[Any]:
        """The values of heaps 0 to `last`, with an axis for each counter.

        Misère play has no values, and gives who wins. Endless play has the value -1.
        """
        last = operator.index(last)
        if last < 0:
            raise InputError("a table ends at a heap of 0 or more")
        has_values = self._options.get("misere") not in (True, "yes")
        table: NDArray[Any] = numpy.empty(
            (last + 1,) * self.counters, numpy.int64 if has_values else numpy.bool_
        )
        arrays = (None, table.ctypes) if has_values else (table.ctypes, None)
        self._handle.call("table", last, *arrays)
        return table

    def count(
        self,
        last: SupportsIndex | None = None,
        *,
        first: SupportsIndex | None = None,
        heaps: SupportsIndex = 1,
        modulo: SupportsIndex | None = None,
        slice: str | None = None,
    ) -> Count:
        """How many sums of `heaps` components win and lose, with counters `first` to `last`."""
        numbers = {"to": last, "from": first, "heaps": heaps, "modulo": modulo}
        options = {name: digits_of(n).decode() for name, n in numbers.items() if n is not None}
        found = (ctypes.c_uint64 * 2 * 4)()
        self._handle.call("count", option_list({**options, "slice": slice}), found)
        return Count(*(low + (high << 64) for low, high in found))

    def solve_many(self, positions: ArrayLike) -> NDArray[numpy.bool_]:
        """Whether the player to move wins, for each row. A flat array has lone heaps."""
        rows = as_array(positions)
        if rows.ndim not in (1, 2) or (rows.size and rows.dtype.kind not in "iu"):
            raise InputError(
                f"give rows of integers below 2**64, not {rows.ndim} axes of {rows.dtype}"
            )
        kind = rows.dtype.newbyteorder("=") if rows.size else numpy.dtype(numpy.uint64)
        rows = numpy.require(rows, kind, ["C", "A"])
        outcomes = numpy.empty(len(rows), numpy.uint8)
        ncolumns = rows.shape[1] if rows.ndim == 2 else 1
        layout = Rows(rows.ctypes.data, len(rows), ncolumns, rows.itemsize, rows.dtype.kind == "i")
        layout.array = rows  # an interrupted call may outlive this frame
        self._handle.call("solve_many", layout, None, outcomes.ctypes, None)
        wins: NDArray[numpy.bool_] = outcomes == WIN
        return wins

    def period(self, *, outcomes: bool = False) -> Period:
        """The least preperiod and period of the values, or of win and loss alone."""
        found = CPeriod()
        self._handle.call("find_period", int(outcomes), byref(found))
        return period_of(found)

    def prove(self, certificate: Target | None = None, **options: Option) -> Proof:
        """What is proved of all positions. If anything is, its certificate goes to that target."""
        found, memory = CProof(), io.BytesIO()
        writer = Writer(memory)
        listed = option_list({**options, "output": path_of(certificate)})
        arguments = (Output() if certificate is None else writer.output, byref(found))
        text = self._write(None, lambda out: self._handle.call("prove", listed, out, *arguments))
        if found.by and certificate is not None:
            with open_target(certificate) as file:
                write_all(file, memory.getvalue())
        return proof_of(found, text)

    def _write(self, target: Target | None, call: Callable[[Output], None]) -> str:
        """Gives the text, unless there is a target for it."""
        memory = io.BytesIO()
        with open_target(memory if target is None else target) as file:
            writer = Writer(file)
            try:
                call(writer.output)
            except Error:
                if writer.failure:
                    raise writer.failure from None
                raise
        return memory.getvalue().decode(errors="surrogateescape")

    def eval_file(self, source: Source, output: Target | None = None, **options: Option) -> str:
        """What `grundy eval` writes for a file, or for bytes. With `output`, it goes there."""
        arguments = (
            byref(input_of(source)),
            1,
            option_list({**options, "output": path_of(output)}),
        )
        return self._write(output, lambda out: self._handle.call("eval", *arguments, out, None))

    def generate(self, output: Target | None = None, **options: Option) -> str:
        """What `grundy gen` writes."""
        listed = option_list({**options, "output": path_of(output)})
        return self._write(output, lambda out: self._handle.call("generate", listed, out))

    def check(self, source: Source, answers: Source, **options: Option) -> Report:
        finding = ctypes.c_int()
        arguments = (input_of(source), input_of(answers), option_list(options))
        text = self._write(
            None, lambda out: self._handle.call("check", *arguments, out, byref(finding), None)
        )
        return Report(finding.value == 0, text)

    def validate(self, *sources: Source, **options: Option) -> Report:
        if not sources:
            raise InputError("there is no file to validate")
        finding = ctypes.c_int()
        arguments = (
            (Input * len(sources))(*map(input_of, sources)),
            len(sources),
            option_list(options),
        )
        text = self._write(
            None, lambda out: self._handle.call("validate", *arguments, out, byref(finding))
        )
        return Report(finding.value == 0, text)

    def package(
        self,
        folder: str | os.PathLike[str],
        solution: Command | Function | None = None,
        *,
        samples: Sequence[Source] = (),
        program: str | os.PathLike[str] = PROGRAM,
        timeout: float = 2,
        **options: Option,
    ) -> str:
        """Makes what `grundy package` does, and gives its report.

        The solution is a command, as a list, or a function from an input's bytes to its answers.
        """
        if isinstance(samples, (str, bytes, os.PathLike)):
            raise InputError("samples takes a list")
        caller = Caller(solution, timeout)
        inputs = (Input * len(samples))(*map(input_of, samples))
        packaging = Packaging(encode(folder), encode(program), inputs, len(samples), caller.solver)
        arguments = (byref(packaging), option_list(options))
        try:
            return self._write(None, lambda out: self._handle.call("package", *arguments, out))
        except Error:
            if caller.failure:
                raise caller.failure from None
            raise
