"""Where a call's text goes: a binary file, or a path that appears whole or not at all."""
from __future__ import annotations

import contextlib
import ctypes
import errno
import io
import os
import select
import socket
from typing import BinaryIO, Iterator, Union

from ._errors import Error, SystemFailure
from ._library import Output, WriteFunction

Target = Union[str, "os.PathLike[str]", BinaryIO]
MAX_LINKS = 40


def write_all(file: BinaryIO, text: bytes) -> None:
    """A `write` that gives no count has taken everything, unless it is a descriptor's."""
    while text:
        count: object = file.write(text)
        if count is None and isinstance(file, (io.FileIO, socket.SocketIO)):
            select.select([], [file], [])
        elif not isinstance(count, int) or isinstance(count, bool):
            return
        elif count > 0:
            text = text[count:]
        else:
            raise SystemFailure("the output takes no more bytes")


class Writer:
    """An exception cannot pass through C, so it waits here."""

    def __init__(self, file: BinaryIO) -> None:
        self.failure: BaseException | None = None

        def write(_: int, start: int, nbytes: int) -> int:
            try:
                write_all(file, ctypes.string_at(start, nbytes))
            except BaseException as failure:
                self.failure = failure
                return errno.EIO
            return 0

        self.output = Output(WriteFunction(write))


def path_of(target: Target | None) -> str | None:
    """For the library's option "output", in which a bare "-" would be standard output."""
    if isinstance(target, (str, os.PathLike)):
        return os.path.join(os.curdir, target)
    with contextlib.suppress(AttributeError, OSError):
        return None if target is None else f"/dev/fd/{target.fileno()}"
    return None


def descriptor_named(path: str) -> int | None:
    """One link at a time, since `realpath` would go on past the descriptor to its file."""
    for _ in range(MAX_LINKS):
        if not os.path.islink(path):
            break
        folder, name = os.path.split(path)
        if os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name)
        path = os.path.join(folder, os.readlink(path))
    return None


def copy_access(file: BinaryIO, path: str) -> None:
    """The user's rights or the file system may refuse each step, and the answers matter more."""
    old = os.stat(path)
    with contextlib.suppress(OSError):
        os.fchmod(file.fileno(), old.st_mode & 0o777)
    for owner in (-1, old.st_uid):
        with contextlib.suppress(OSError):
            os.fchown(file.fileno(), owner, old.st_gid)


@contextlib.contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    exists = os.path.exists(path)
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    temporary = os.path.join(os.path.dirname(path), f".grundy-{os.urandom(6).hex()}")
    try:
        with open(temporary, "xb") as file:
            if exists:
                copy_access(file, path)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(temporary)


def open_path(path: str) -> contextlib.AbstractContextManager[BinaryIO]:
    if (descriptor := descriptor_named(path)) is not None:
        return open(descriptor, "wb", closefd=False)
    if os.path.exists(path) and not os.path.isfile(path):
        return open(path, "wb")
    return replacing(os.path.realpath(path))


@contextlib.contextmanager
def open_target(target: Target) -> Iterator[BinaryIO]:
    if not isinstance(target, (str, os.PathLike)):
        yield target
        return
    try:
        with open_path(os.fspath(target)) as file:
            yield file
    except OSError as error:
        if isinstance(error, Error):
            raise
        raise SystemFailure(f"cannot write {target}: {error.strerror}") from error
