"""The ids of an index's texts. An id and its spelling as a string are the same id."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

from ...basics.errors import InputError
from ...text.inputs import in_python


class Ids:
    """Only rows from one file can share an id, and only such rows can have none."""

    def __init__(self, last: int = -1) -> None:
        self.last = last  # the greatest whole number that was ever an id
        self._first: dict[str, int] = {}
        self._further: dict[str, list[int]] = {}

    def numbers_of(self, name: Any) -> list[int]:
        key = str(name)
        return [self._first[key], *self._further.get(key, ())] if key in self._first else []

    def add(self, names: Iterable[Any], numbers: Iterable[int]) -> None:
        for name, number in zip(names, numbers, strict=True):
            if not is_id(name):
                continue
            if self._first.setdefault(key := str(name), number) != number:
                self._further.setdefault(key, []).append(number)
            if key.isdecimal() and len(key) < 19:
                self.last = max(self.last, int(key))

    def remove(self, names: Iterable[Any]) -> None:
        for key in map(str, names):
            self._first.pop(key, None)
            self._further.pop(key, None)


def is_id(name: Any) -> bool:
    """As opposed to an empty cell."""
    return name is not None and name != "" and name == name


def checked_ids(given: Iterable[Any]) -> list[str | int]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise TypeError(f"ids must be a list, not {given!r:.60}. Put a single id in a list.")
    names = list(in_python(given))
    for name in names:
        if not isinstance(name, str | Integral) or isinstance(name, bool) or name == "":
            raise InputError(f"An id is a string or a whole number, not {name!r:.60}.")
    return [str(name) if isinstance(name, str) else int(name) for name in names]
