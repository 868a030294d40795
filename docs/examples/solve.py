#!/usr/bin/env python3
"""Solves a heap of 1001 digits in Kayles, through ctypes."""
import ctypes as c
import sys


class Error(c.Structure):
    _fields_ = [
        ("status", c.c_int),
        ("line", c.c_uint64),
        ("column", c.c_uint64),
        ("message", c.c_char * 1024),
    ]


class Answer(c.Structure):
    _fields_ = [
        ("wins", c.c_bool),
        ("has_value", c.c_bool),
        ("value", c.c_uint64),
        ("move", c.c_char * 160),
    ]


grundy = c.CDLL("libgrundy.so.1")
game, answer, error = c.c_void_p(), Answer(), Error()
heaps = (c.c_char_p * 2)(str(10**1000).encode(), b"3")

if grundy.grundy_open(c.byref(game), b"kayles", None, None, c.byref(error)):
    sys.exit(error.message.decode())
status = grundy.grundy_solve_decimal(game, heaps, c.c_size_t(2), c.byref(answer), c.byref(error))
grundy.grundy_close(game)
if status:
    sys.exit(error.message.decode())
print(f"wins: {answer.wins}, value: {answer.value}, move: {answer.move.decode()}")
