"""For each pair of texts, the scores of all its pairs of words."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from operator import itemgetter

import numpy as np

from ... import kernels
from ...basics.arrays import Floats, Indices
from ...resources.sparse import Rows
from ...text.batch import Pairs
from ...text.profiles import profiles
from ...text.sequences import Sequences, offsets_of

# Scores word `left[p]` of a vocabulary against word `right[p]`. `left` never falls.
WordScores = Callable[[Indices, Indices], Floats]
# A table with a row for each distinct word of a and a column for each of b, some rows at a time.
Blocks = Iterator[Floats]

_CELLS_AT_A_TIME = 1 << 21


def distinct_words(texts: Sequences) -> Rows:
    """Each text's words, in the order in which they first occur, with their counts."""
    counted = next(profiles(texts, 1))
    words = counted.keys[counted.grams] & 0xFFFFFFFF
    return Rows(words.astype(np.int32), counted.weights.astype(np.float64), counted.bounds)


def in_parts(score: WordScores, size: int, left: Indices, right: Indices) -> Floats:
    """About `size` pairs at a time, for a `score` that takes much memory for each."""
    parts = (np.array_split(side, 1 + len(side) // size) for side in (left, right))
    return np.concatenate(list(map(score, *parts)))


def tables(texts: Rows, size: int, pairs: Pairs, score: WordScores) -> Iterator[tuple[int, Blocks]]:
    """Each pair that has words on both sides, with its table. A word scores 1 against itself.

    Two words are scored once however many pairs have them, and memory does not grow with a table.
    """
    for pair, blocks in groupby(_blocks(texts, size, pairs, score), itemgetter(0)):
        yield pair, map(itemgetter(1), blocks)


def _blocks(
    texts: Rows, size: int, pairs: Pairs, score: WordScores
) -> Iterator[tuple[int, Floats]]:
    widths = texts.lengths[pairs.right]
    rows = texts.take(np.where(widths > 0, pairs.left, -1))
    owners = rows.owners
    firsts = offsets_of(widths[owners])
    cuts = np.flatnonzero(np.diff(firsts[:-1] // _CELLS_AT_A_TIME, prepend=-1))
    for start, stop in pairwise([*cuts.tolist(), len(owners)]):
        order = start + np.argsort(rows.keys[start:stop], kind="stable")
        of_row = owners[order]
        left, right, places = kernels.sparse.distinct_cells(
            rows.keys[order], texts.bounds[pairs.right[of_row]], widths[of_row],
            firsts[order] - firsts[start], texts.keys, size,
        )  # fmt: skip
        cells = np.where(left == right, 1.0, score(left, right))[places]
        ends = firsts[np.clip(rows.bounds, start, stop)] - firsts[start]
        for pair in np.flatnonzero(np.diff(ends)).tolist():
            yield pair, cells[ends[pair] : ends[pair + 1]].reshape(-1, widths[pair])
