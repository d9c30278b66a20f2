#!/usr/bin/env python3
"""Prints the calls of a function_graph trace, through the shared library. Usage: durations.py LIBRARY TRACE"""
import ctypes
import sys
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path

PROCEED = FORMAT_AUTOMATIC = STATUS_OK = 0
Callback = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)


class Text(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t)]


class MaybeU64(ctypes.Structure):
    _fields_ = [("value", c_uint64), ("has_value", c_bool)]


class Callbacks(ctypes.Structure):
    _fields_ = [(f"on_{event}", Callback)
                for event in "section symbol sample frame stack_end duration note problem".split()]


library = ctypes.CDLL(sys.argv[1])


def function(name, result, *arguments):
    return ctypes.CFUNCTYPE(result, *arguments)((f"perfcore_{name}", library))


name_of = function("duration_name", Text, c_void_p)
nanoseconds_of = function("duration_nanoseconds", MaybeU64, c_void_p)
init = function("init", c_void_p, c_void_p, c_size_t, c_void_p, c_size_t, c_void_p, c_int)
parse = function("parse", c_int, c_void_p, c_char_p, c_size_t)


def on_duration(_context, call):
    name, time = name_of(call), nanoseconds_of(call)
    print(time.value if time.has_value else "absent", ctypes.string_at(name.data, name.size).decode(errors="replace"))
    return PROCEED


storage = (c_uint64 * (function("storage_size", c_size_t)() // ctypes.sizeof(c_uint64) + 1))()
callbacks = Callbacks(on_duration=Callback(on_duration))
parser = init(storage, ctypes.sizeof(storage), ctypes.byref(callbacks), ctypes.sizeof(callbacks), None, FORMAT_AUTOMATIC)
trace = Path(sys.argv[2]).read_bytes()
sys.exit(parse(parser, trace, len(trace)) != STATUS_OK)
