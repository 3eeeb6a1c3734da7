"""Many strings in two arrays, which a file can hold and a process can map."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from ..basics.arrays import Array, Indices, State, require
from ..text.sequences import offsets_of


class Strings(Sequence[str]):
    """String n is `data[bounds[n]:bounds[n + 1]]` in UTF-8. It is decoded when it is asked for."""

    def __init__(self, data: Array, bounds: Indices) -> None:
        self._data, self._bounds = data, bounds

    @classmethod
    def from_state(cls, state: State) -> Self:
        require(state["data"].dtype == np.uint8)
        check_bounds(state["bounds"], len(state["data"]))
        return cls(state["data"], state["bounds"])

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, number: Any) -> Any:
        encoded = self._data[self._bounds[number] : self._bounds[number + 1]]
        return encoded.tobytes().decode("utf-8", "surrogatepass")


def packed(strings: Iterable[str]) -> State:
    encoded = [string.encode("utf-8", "surrogatepass") for string in strings]
    data = np.frombuffer(b"".join(encoded), np.uint8)
    return {"data": data, "bounds": offsets_of(map(len, encoded))}


def check_bounds(bounds: Array, end: int) -> None:
    require(bounds.dtype == np.int64 and bounds.ndim == 1)
    require(bounds[0] == 0 and bounds[-1] == end and (np.diff(bounds) >= 0).all())
