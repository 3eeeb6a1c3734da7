"""Refusing texts whose cost is too high, before the work. See docs/reference/limits.md."""

from collections.abc import Sequence, Sized
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Indices
from ..basics.errors import InputError


class Limit(NamedTuple):
    """On the product of two lengths, so a short text goes with a very long one."""

    most: int
    instead: str  # the way round

    def check(self, who: object, units: str, a: Indices | int, b: Indices | int) -> None:
        """`who` is a measure or a name, and `a` and `b` are each pair's lengths."""
        over = np.flatnonzero(np.multiply(a, b) > self.most)
        if len(over):
            x, y = (int(np.ravel(lengths)[over[0]]) for lengths in (a, b))
            raise InputError(
                f"{str(who).partition('(')[0]} would compare {x * y:,} pairs of {units} "
                f"({x:,} by {y:,}), and its limit is {self.most:,}. {self.instead}"
            )

    def check_texts(self, who: object, units: str, a: Sequence[Sized], b: Sequence[Sized]) -> None:
        if sum(map(len, a)) * sum(map(len, b)) > self.most:
            self.check(who, units, *(np.fromiter(map(len, side), np.int64) for side in (a, b)))


_LINEAR = "a measure of linear cost such as greedy-string-tiling, or compare the texts in parts."
# Each is some minutes of work.
BIT_PARALLEL = Limit(5_000_000**2, f"Use {_LINEAR}")
CELL_BY_CELL = Limit(200_000**2, f'Use unit="word", {_LINEAR}')
