"""What another process needs for all its jobs, packed once here and unpacked once there."""

import hashlib
import io
import pickle
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock
from types import FunctionType, ModuleType
from typing import Any, Self

import cloudpickle

from ...basics.errors import InputError
from ...basics.version import __version__

_UNPICKLABLE = (pickle.PickleError, TypeError, ValueError, RuntimeError, NotImplementedError)
_NEVER_LOOSE = {"textsim", "__main__", *sys.stdlib_module_names}
_lock = Lock()


class Unpicklable(InputError):
    pass


class Payload:
    """A user's own modules travel as they now are: a worker may lack them, or their state."""

    def __init__(self, version: str, packed: bytes) -> None:
        self._version, self._packed = version, packed
        self._content: list[Any] = []

    @classmethod
    def of(cls, content: Any) -> Self:
        try:
            packed, modules = _pickled(content)
        except _UNPICKLABLE as error:
            raise Unpicklable(
                f"The measure or its texts cannot be sent to another process: {error}. Make the "
                "measure open its files, connections and locks on first use, not when it is "
                "created."
            ) from error
        if modules:
            with _lock, suppress(*_UNPICKLABLE):  # then the workers must import them
                packed = _pickled_with_code(content, modules)
        return cls(__version__, packed)

    def open(self) -> Any:
        with _lock:
            if not self._content:
                self._content.append(_unpacked(self._version, self._packed))
        return self._content[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return Payload, (self._version, self._packed)

    def __dask_tokenize__(self) -> str:
        return hashlib.sha256(self._packed).hexdigest()


@lru_cache(maxsize=2)  # a worker may drop a payload between two jobs, and be sent it again
def _unpacked(version: str, packed: bytes) -> Any:
    if version != __version__:
        raise InputError(
            f"A worker has textsim {__version__}, and the client {version}. Install the "
            "same version on both."
        )
    try:
        return pickle.loads(packed)
    except (ImportError, AttributeError) as error:
        raise ImportError(
            f"A worker cannot import what it needs: {error}. Install it there too."
        ) from error


def _pickled(content: Any) -> tuple[bytes, set[ModuleType]]:
    """Also the modules that it names which are not installed, such as a file beside a script."""
    names = set()

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, thing: Any) -> Any:
            if isinstance(thing, type | FunctionType | ModuleType):
                names.add(thing.__name__ if isinstance(thing, ModuleType) else thing.__module__)
            return super().reducer_override(thing)

    stream = io.BytesIO()
    Pickler(stream).dump(content)
    return stream.getvalue(), {sys.modules[name] for name in names if _is_loose(name)}


def _is_loose(name: str | None) -> bool:
    file = getattr(sys.modules.get(name or ""), "__file__", None)
    if not name or not file or name.split(".")[0] in _NEVER_LOOSE:
        return False
    return {"site-packages", "dist-packages"}.isdisjoint(Path(file).parts)


def _pickled_with_code(content: Any, modules: set[ModuleType]) -> bytes:
    """That code may name further loose modules."""
    theirs = cloudpickle.list_registry_pickle_by_value()
    ours: set[ModuleType] = set()
    try:
        while True:
            for module in modules - ours:
                cloudpickle.register_pickle_by_value(module)
                ours.add(module)
            packed, modules = _pickled(content)
            if modules <= ours:
                return packed
    finally:
        for module in ours:
            if module.__name__ not in theirs:
                cloudpickle.unregister_pickle_by_value(module)
