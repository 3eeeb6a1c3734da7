"""Comparing words by the keys that their rows share."""

from collections.abc import Callable

import numpy as np

from .... import kernels
from ....basics.arrays import Floats, Indices
from ....resources.sparse import Rows


def least_sums(x: Rows, y: Rows, size: int, left: Indices, right: Indices) -> Floats:
    """The least sum of the two values of a shared key; infinity if there is none."""
    return kernels.sparse.shared(x, y, size, left, right, True)


def products(x: Rows, y: Rows, size: int, left: Indices, right: Indices) -> Floats:
    return kernels.sparse.shared(x, y, size, left, right, False)


def both_ways(
    compare: Callable[..., Floats], x: Rows, y: Rows, size: int, left: Indices, right: Indices
) -> tuple[Floats, Floats]:
    """Either of those, and the same with row `right[p]` of x and row `left[p]` of y."""
    order, swapped = np.argsort(right, kind="stable"), np.empty(len(left))
    swapped[order] = compare(x, y, size, right[order], left[order])
    return compare(x, y, size, left, right), swapped
