"""One open game of the library, and the plumbing of a call to it."""
from __future__ import annotations

import ctypes
import os
import threading
import warnings
import weakref
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, Callable, Union

import numpy

from . import _worker
from ._errors import BY_STATUS, InputError, Note
from ._library import CError, NoteFunction, Watcher, library

Option = Union[str, int, float, bool, "os.PathLike[str]", Sequence[Union[str, int]], None]


def encode(text: str | bytes | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise InputError("a text cannot have a NUL in it")
    return encoded


def spell_list(name: str, items: Iterable[object]) -> bytes:
    """The library must split it into the same items again."""
    if isinstance(items, (Set, Mapping)):
        raise InputError(f"{name} cannot be a {type(items).__name__}")
    separator = b"\n" if name == "words" else b","
    parts = [encode(item if isinstance(item, bytes) else str(item)) for item in items]
    for part in parts:
        if separator in part:
            raise InputError(
                f"an item of {name} cannot have {separator.decode()!r} in it: {part!r}"
            )
    if name == "words" and len(parts) < 2:
        raise InputError("words takes the word for a win and the word for a loss")
    return separator.join(parts)


def spell(name: str, value: Option) -> bytes:
    if isinstance(value, (bool, numpy.bool_)):
        return b"yes" if value else b"no"
    if isinstance(value, (str, bytes, os.PathLike)):
        return encode(value)
    if isinstance(value, range) and value.step == 1:
        return encode(f"{value.start}..{value.stop - 1}")
    if isinstance(value, Iterable) and getattr(value, "ndim", None) != 0:
        return spell_list(name, value)
    return encode(str(value))


def texts(items: Sequence[bytes]) -> Any:
    return (ctypes.c_char_p * (len(items) + 1))(*items)


def option_list(options: Mapping[str, Option]) -> Any:
    given = {name.replace("_", "-"): value for name, value in options.items() if value is not None}
    if not isinstance(given.get("cache", ""), (str, bytes, os.PathLike)):
        raise InputError("cache takes a folder, or None")
    pairs = [(encode(name), spell(name, value)) for name, value in given.items()]
    return texts([text for pair in pairs for text in pair])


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
