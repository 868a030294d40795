"""One open game of the library, and the plumbing of a call to it."""
from __future__ import annotations

import ctypes
import errno
import os
import threading
import warnings
import weakref
from typing import Any, BinaryIO, Callable, Mapping, Sequence, Union

import numpy

from . import _worker
from ._errors import BY_STATUS, InputError, Note
from ._library import CError, NoteFunction, Output, Watcher, WriteFunction, library

Option = Union[str, int, float, bool, "os.PathLike[str]", Sequence[Union[str, int]], None]


def encode(text: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise InputError("a text cannot have a NUL in it")
    return encoded


def spell(value: Option) -> bytes:
    if isinstance(value, (bool, numpy.bool_)):
        return b"yes" if value else b"no"
    if isinstance(value, (str, os.PathLike)):
        return encode(value)
    if isinstance(value, range) and value.step == 1:
        return encode(f"{value.start}..{value.stop - 1}")
    return encode(",".join(map(str, value)) if isinstance(value, Sequence) else str(value))


def texts(items: Sequence[bytes]) -> Any:
    return (ctypes.c_char_p * (len(items) + 1))(*items)


def option_list(options: Mapping[str, Option]) -> Any:
    given = {name.replace("_", "-"): value for name, value in options.items() if value is not None}
    if isinstance(given.get("cache"), bool):
        raise InputError("cache takes a folder, or None")
    return texts([text for name, value in given.items() for text in (encode(name), spell(value))])


class Writer:
    """An exception cannot pass through C, so it waits here."""

    def __init__(self, file: BinaryIO) -> None:
        self.failure: BaseException | None = None

        def write(_: int, start: int, nbytes: int) -> int:
            try:
                rest = memoryview(ctypes.string_at(start, nbytes))
                while rest:
                    rest = rest[file.write(rest) or 0 :]
            except BaseException as failure:
                self.failure = failure
                return errno.EIO
            return 0

        self.output = Output(WriteFunction(write))


class Handle:
    def __init__(self, text: str, options: Mapping[str, Option]) -> None:
        self.pointer = ctypes.c_void_p()
        self.calls: set[object] = set()  # that are under way
        self.process = os.getpid()
        self._cancelled = ctypes.c_int()
        notes: list[str] = []
        self._notes = notes
        note = NoteFunction(lambda _, text: notes.append(text.decode(errors="replace")))
        self._watcher = Watcher(note, cancel=ctypes.pointer(self._cancelled))
        self._closer = weakref.finalize(self, library.grundy_close, self.pointer)
        self._closer.atexit = False
        self._run(
            library.grundy_open_watched,
            ctypes.byref(self.pointer),
            encode(text),
            option_list(options),
            ctypes.byref(self._watcher),
        )

    def abandon(self) -> None:
        self._closer.detach()

    def call(self, name: str, *arguments: object) -> None:
        self._run(getattr(library, f"grundy_{name}"), self.pointer, *arguments)

    def _run(self, function: Callable[..., int], *arguments: object) -> None:
        error, call, guard = CError(), object(), threading.Lock()

        def task() -> None:
            try:
                function(*arguments, ctypes.byref(error))
            finally:
                with guard:
                    self.calls.discard(call)
                    if call in stopped:
                        self._cancelled.value = 0

        def cancel() -> None:
            with guard:
                if call in self.calls:
                    stopped.add(call)
                    self._cancelled.value = 1

        stopped: set[object] = set()
        self.calls.add(call)
        _worker.run(task, cancel)
        while self._notes:
            warnings.warn(self._notes.pop(0), Note, stacklevel=4)
        if error.status:
            raise BY_STATUS[error.status](
                error.message.decode(errors="replace"), error.line or None, error.column or None
            )
