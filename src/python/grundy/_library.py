"""grundy.h, for ctypes. It lets go of the GIL during every call."""
from __future__ import annotations

import ctypes
from ctypes import POINTER, Structure, c_bool, c_char_p, c_int, c_size_t, c_uint, c_uint64, c_void_p
from pathlib import Path

MAX_COUNTERS = 8

NoteFunction = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)
WriteFunction = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t)


class CError(Structure):
    _fields_ = [
        ("status", c_int),
        ("line", c_uint64),
        ("column", c_uint64),
        ("message", ctypes.c_char * 1024),
    ]


class Watcher(Structure):
    _fields_ = [
        ("note", NoteFunction),
        ("progress", c_void_p),
        ("context", c_void_p),
        ("cancel", POINTER(c_int)),
        ("unsaved", c_void_p),
    ]


class Input(Structure):
    _fields_ = [("path", c_char_p), ("bytes", c_char_p), ("nbytes", c_size_t)]


class Output(Structure):
    _fields_ = [("write", WriteFunction), ("context", c_void_p)]


SolveFunction = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t, Output, POINTER(CError))


class Solver(Structure):
    _fields_ = [("solve", SolveFunction), ("context", c_void_p)]


class Packaging(Structure):
    _fields_ = [
        ("folder", c_char_p),
        ("program", c_char_p),
        ("samples", POINTER(Input)),
        ("nsamples", c_size_t),
        ("solver", Solver),
    ]


class Rows(Structure):
    _fields_ = [
        ("numbers", c_void_p),
        ("nrows", c_size_t),
        ("ncolumns", c_size_t),
        ("number_nbytes", c_uint),
        ("is_signed", c_bool),
    ]


class CPeriod(Structure):
    _fields_ = [
        ("proved", c_bool),
        ("ncounters", c_uint),
        ("preperiod", c_uint64 * MAX_COUNTERS),
        ("period", c_uint64 * MAX_COUNTERS),
        ("searched_to", c_uint64),
    ]


class CProof(Structure):
    _fields_ = [
        ("by", c_int),
        ("sequence", c_int),
        ("base", c_uint),
        ("nstates", c_uint64),
        ("period", CPeriod),
        ("reason", ctypes.c_char * 512),
    ]


PROGRAM = Path(__file__).with_name("command")  # a copy that no change of PATH can hide
library = ctypes.CDLL(str(Path(__file__).with_name("libgrundy.so")))


def declare(name: str, result: type | None, *arguments: type) -> None:
    function = getattr(library, f"grundy_{name}")
    function.restype, function.argtypes = result, arguments


pointer = c_void_p
declare("version", c_char_p)
declare("open_watched", c_int, pointer, c_char_p, pointer, pointer, pointer)
declare("close", None, pointer)
declare("counters", c_uint, pointer)
declare("find_solution", c_int, pointer, pointer, c_size_t, pointer, pointer, pointer)
declare("solution_outcome", c_int, pointer)
declare("solution_value", c_bool, pointer, pointer)
declare("solution_move", c_char_p, pointer, c_size_t)
declare("solution_free", None, pointer)
declare("solve_many", c_int, pointer, Rows, pointer, pointer, pointer, pointer)
declare("table", c_int, pointer, c_uint64, pointer, pointer, pointer)
declare("count", c_int, pointer, pointer, pointer, pointer)
declare("find_period", c_int, pointer, c_int, pointer, pointer)
declare("prove", c_int, pointer, pointer, Output, Output, pointer, pointer)
declare("eval", c_int, pointer, pointer, c_size_t, pointer, Output, pointer, pointer)
declare("check", c_int, pointer, Input, Input, pointer, Output, pointer, pointer, pointer)
declare("validate", c_int, pointer, pointer, c_size_t, pointer, Output, pointer, pointer)
declare("generate", c_int, pointer, pointer, Output, pointer)
declare("package", c_int, pointer, pointer, pointer, Output, pointer)
