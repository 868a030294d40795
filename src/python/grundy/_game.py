"""The class Game, and what its methods give."""
from __future__ import annotations

import contextlib
import ctypes
import dataclasses
import decimal
import io
import operator
import os
import shutil
from ctypes import byref
from typing import Any, BinaryIO, Callable, Iterator, SupportsIndex, Union

import numpy
from numpy.typing import ArrayLike, NDArray

from ._errors import Error, InputError, SystemFailure
from ._handle import Handle, Option, Writer, encode, option_list, texts
from ._library import CPeriod, Input, Output, Rows, library

Move = tuple[int, ...]
Source = Union[str, "os.PathLike[str]", bytes]  # a path, or the bytes themselves
Target = Union[str, "os.PathLike[str]", BinaryIO]
WIN, DRAW = 1, 2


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
class Report:
    ok: bool
    text: str

    def __bool__(self) -> bool:
        return self.ok


def digits_of(number: SupportsIndex) -> bytes:
    """`str` refuses an integer of thousands of digits."""
    return format(decimal.Decimal(operator.index(number)), "f").encode()


def input_of(source: Source) -> Input:
    return Input(None, source, len(source)) if isinstance(source, bytes) else Input(encode(source))


def as_array(positions: ArrayLike) -> NDArray[Any]:
    """Of a list with numbers on both sides of 2**63, numpy would make floats."""
    if numpy.any(getattr(positions, "mask", False)):
        raise InputError("masked numbers cannot be left out; fill them with 0, an empty heap")
    try:
        rows = numpy.asarray(positions)
        if rows.dtype.kind == "f" and isinstance(positions, (list, tuple)):
            exact = numpy.array(positions, object)
            if all(isinstance(number, int) and number >= 0 for number in exact.flat):
                return exact.astype(numpy.uint64)
    except ValueError as error:
        raise InputError("all rows must have one length") from error
    return rows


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
                moves.append(tuple(map(int, move.split())))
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
        if not found.proved:
            return Period(False, None, None, found.searched_to)
        preperiod, period = (
            figures[0] if found.ncounters == 1 else tuple(figures[: found.ncounters])
            for figures in (found.preperiod, found.period)
        )
        return Period(True, preperiod, period, None)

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
        arguments = (byref(input_of(source)), 1, option_list(options))
        return self._write(output, lambda out: self._handle.call("eval", *arguments, out, None))

    def generate(self, output: Target | None = None, **options: Option) -> str:
        """What `grundy gen` writes."""
        return self._write(
            output, lambda out: self._handle.call("generate", option_list(options), out)
        )

    def check(self, source: Source, answers: Source, **options: Option) -> Report:
        finding = ctypes.c_int()
        arguments = (input_of(source), input_of(answers), option_list(options))
        text = self._write(
            None, lambda out: self._handle.call("check", *arguments, out, byref(finding), None)
        )
        return Report(finding.value == 0, text)

    def validate(self, *sources: Source, **options: Option) -> Report:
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


@contextlib.contextmanager
def open_target(target: Target) -> Iterator[BinaryIO]:
    """A named file appears whole or not at all."""
    if not isinstance(target, (str, os.PathLike)):
        yield target
        return
    if os.path.exists(target) and not os.path.isfile(target):
        with open(target, "wb") as device:
            yield device
        return
    path = os.path.realpath(target)
    temporary = os.path.join(os.path.dirname(path), f".grundy-{os.urandom(6).hex()}")
    try:
        with open(temporary, "xb") as file:
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(path, temporary)
            yield file
        os.replace(temporary, path)
    except OSError as error:
        if isinstance(error, Error):
            raise
        raise SystemFailure(f"cannot write {target}: {error.strerror}") from error
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(temporary)
