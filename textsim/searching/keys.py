"""The inverted index, for keys that no measure makes: runs of words, stems or hashes."""

from collections.abc import Iterator

import numpy as np

from .. import kernels
from ..basics.arrays import Array, Floats, Indices
from ..measures.routes import Keys
from ..text.profiles import Profiles
from ..text.sequences import offsets_of
from .cells import Cells
from .inverted import InvertedIndex

# With this weight each shared key adds the same to a score, which stays below 1 and is exact.
_WEIGHT = 2.0**-16
_CELLS_AT_A_TIME = 1 << 20


def key_sets(keys: Array, lengths: Indices) -> Profiles:
    """From each text's keys, end to end. They are numbers from 0, and may be repeated."""
    every = np.arange(int(keys.max(initial=0)) + 1)
    counted = kernels.profiles.count(keys.astype(np.uint32), offsets_of(lengths), len(every), 1)
    return Profiles(every, *counted)


def sharing(sets: Profiles, first: int, least: int = 1) -> Iterator[Cells]:
    """How many keys the texts share, where that is at least so many. The rows never fall.

    The rows are the texts before `first`, and the columns the others. With 0, all are both.
    """
    index = InvertedIndex.of(Keys(sets.weighing(_WEIGHT), "one", []), first, 0)
    for cells in index.search(slice(0, len(index.sizes)), 0, (least - 0.5) * _WEIGHT**2):
        yield cells._replace(scores=cells.scores / _WEIGHT**2).in_order()


def counts(sets: Profiles, first: int) -> Iterator[Floats]:
    """For each text before `first`, how many keys it shares with each of the others."""
    return (row / _WEIGHT**2 for row in products(sets.weighing(_WEIGHT), first))


def products(vectors: Profiles, first: int) -> Iterator[Floats]:
    """For each text before `first`, its product with each of the others. None may exceed 1."""
    index = InvertedIndex.of(Keys(vectors, "one", []), first, None)
    height = max(1, _CELLS_AT_A_TIME // (width := len(index.postings.sizes)))
    for start in range(0, first, height):
        band = np.empty((min(height, first - start), width))
        index.fill(slice(start, start + len(band)), band)
        yield from band
