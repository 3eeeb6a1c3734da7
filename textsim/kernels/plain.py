"""A kernel's own code, run as plain Python, for work too small to repay compiling.

numba widens every small integer that it reads from an array, where numpy would let it overflow. So
the kernel gets arrays whose elements come out as Python's integers. Each read is one step, and a
run that has used up its steps is stopped, and its writes to the caller's arrays are undone.
"""

import threading
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np

from ..basics.arrays import Array


class OutOfSteps(Exception):
    pass


class _Run(threading.local):
    steps_left: int
    overwritten: list[tuple[Array, Any, Any]]


_run = _Run()
_SCRATCH = 1 << 18  # cells that even a small job may ask for
_read, _write = np.ndarray.__getitem__, np.ndarray.__setitem__
# Not uint64, which has to wrap around, and not the floats, which have to keep their precision.
_WIDENED: dict[type, type] = {np.dtype(code).type: int for code in "bhilqBHI"} | {np.bool_: bool}


class _Array(np.ndarray[Any, Any]):
    def __getitem__(self, key: Any) -> Any:
        left = _run.steps_left = _run.steps_left - 1
        if left < 0:
            raise OutOfSteps
        try:
            value = _read(self, key)
        except OverflowError:
            raise _out_of_bounds(key) from None
        widen = _WIDENED.get(type(value))
        return widen(value) if widen else value

    def __setitem__(self, key: Any, value: Any) -> None:
        try:
            _write(self, key, value)
        except OverflowError:
            self[key]  # an IndexError, if the key is too large and not the value
            raise

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __array_wrap__(self, array: Any, *_: Any) -> Any:
        return array.view(_Array) if array.ndim else array.view(_Array)[()]


class _Argument(_Array):
    def __setitem__(self, key: Any, value: Any) -> None:
        # Cell by cell, since other threads may be filling the rest of the array.
        try:
            _run.overwritten.append((self, key, _read(self, key).copy()))
        except OverflowError:
            raise _out_of_bounds(key) from None
        _write(self, key, value)


def _out_of_bounds(key: Any) -> IndexError:
    """For an unsigned index below 0. numpy's OverflowError would send it on to machine code."""
    return IndexError(f"index {key} is out of bounds")


def run(kernel: Callable[..., Any], arguments: tuple[Any, ...], steps: int) -> tuple[Any, int]:
    """The result, and the steps that it took. After any exception, the arguments are as before."""
    _run.steps_left, _run.overwritten = steps, []
    try:
        with np.errstate(all="ignore"):
            result = _namespace(kernel.__module__)[kernel.__name__](*_given(arguments))
    except BaseException:
        for array, key, before in reversed(_run.overwritten):
            _write(array, key, before)
        raise
    finally:
        _run.overwritten = []
    return _returned(result), steps - _run.steps_left


def _given(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_given, value))
    if isinstance(value, np.ndarray):
        return value.view(_Argument)
    return _WIDENED[type(value)](value) if type(value) in _WIDENED else value


def _returned(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_returned, value))
    if isinstance(value, np.ndarray):
        return value.view(np.ndarray)
    return value.item() if isinstance(value, np.generic) else value


@cache
def _namespace(module: str) -> dict[str, Any]:
    """A module's names, as its kernels see them when they run as Python.

    A function named as a kernel, plus `_in_numpy`, stands in for it, and must give the same bits.
    """
    names = dict(vars(import_module(module)))
    for name, value in names.items():
        if isinstance(value, np.ndarray):
            names[name] = value.view(_Array)
        elif hasattr(value, "__wrapped__"):
            function = names.get(f"{name}_in_numpy", value.__wrapped__)
            names[name] = FunctionType(function.__code__, names)
    names.update(np=_NUMPY, unsigned=_unsigned, signed=_signed)
    return names


def _unsigned(value: Any) -> np.uint64:
    return np.uint64(int(value) & 0xFFFF_FFFF_FFFF_FFFF)


def _signed(value: Any) -> int:
    return (int(value) + (1 << 63) & 0xFFFF_FFFF_FFFF_FFFF) - (1 << 63)


def _maker(name: str) -> Callable[..., Any]:
    def make(*arguments: Any) -> Any:
        made = getattr(np, name)(*arguments)
        if made.size > 4 * _run.steps_left + _SCRATCH:  # a sign of large work, before it is done
            raise OutOfSteps
        return made.view(_Array)

    return make


_MAKERS = "concatenate", "empty", "empty_like", "full", "ones", "zeros"
_NUMPY = SimpleNamespace(**vars(np) | {name: _maker(name) for name in _MAKERS})
