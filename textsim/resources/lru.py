"""A model's recent answers, so that a text that comes back in a later chunk or call is free."""

import os
import sys
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cache
from threading import RLock
from typing import Any, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_PER_ENTRY = 400  # bytes, for the objects around the data


class LruCache:
    """Holds about `budget` bytes, and forgets first what was used longest ago."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._used = 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._locks = cache(lambda process: RLock())  # a fork may inherit a held lock

    def recall(
        self,
        owner: Hashable,
        keys: Sequence[Key],
        compute: Callable[[list[Key]], Sequence[Value]],
        size: Callable[[Key, Value], int] = lambda *entry: sum(map(sys.getsizeof, entry)),
    ) -> list[Value]:
        """Each key's value. `compute` gets the distinct new keys, and one thread at a time."""
        with self._locks(os.getpid()):
            values: dict[Key, Value] = {}
            distinct = dict.fromkeys(keys)
            for key in distinct:
                if entry := self._entries.get((owner, key)):
                    self._entries.move_to_end((owner, key))
                    values[key] = entry[0]
            if new := [key for key in distinct if key not in values]:
                for key, value in zip(new, compute(new), strict=True):
                    values[key] = value
                    self._keep((owner, key), value, size(key, value) + _PER_ENTRY)
            return [values[key] for key in keys]

    def get(self, owner: Hashable, key: Hashable) -> Any:
        """None if it is not held. It never waits for a thread that computes."""
        with suppress(KeyError):
            self._entries.move_to_end((owner, key))
            return self._entries[owner, key][0]
        return None

    def clear(self) -> None:
        with self._locks(os.getpid()):
            self._entries.clear()
            self._used = 0

    def _keep(self, key: Hashable, value: object, size: int) -> None:
        self._entries[key] = value, size
        self._used += size
        while self._used > self._budget and self._entries:
            self._used -= self._entries.popitem(last=False)[1][1]
