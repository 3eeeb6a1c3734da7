"""From a table of word scores to one score for two texts."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ...basics.arrays import Array, Floats, Indices
from ..limits import Limit
from .tables import Blocks

_ANY = Limit(50_000**2, "Compare the texts in parts, or use esa or wordnet-projection.")
_HELD_WHOLE = Limit(5000**2, 'Compare the texts in parts, or use aggregate="mihalcea".')
# Li et al.'s settings.
_LEAST_MEANING, _LEAST_ORDER, _MEANING_SHARE = 0.2, 0.4, 0.85


class Side(NamedTuple):
    """One text. The first three arrays follow its rows or columns in the table."""

    words: Array
    counts: Floats
    idf: Floats
    tokens: Array


class Aggregate(NamedTuple):
    combine: Callable[[Side, Side, Blocks], float]
    uses_idf: bool = False
    symmetric: bool = True
    limit: Limit = _ANY  # on the table's cells


def _best_matches(blocks: Blocks) -> tuple[Floats, Floats]:
    """The greatest score of each row, and of each column."""
    first = next(blocks)
    of_rows, of_columns = first.max(1), first.max(0)
    for block in blocks:
        of_rows, of_columns = np.append(of_rows, block.max(1)), np.maximum(of_columns, block.max(0))
    return of_rows, of_columns


def _with_rows(blocks: Blocks) -> Iterator[tuple[slice, Floats]]:
    start = 0
    for block in blocks:
        yield slice(start, start + len(block)), block
        start += len(block)


def _mean(a: Side, b: Side, blocks: Blocks) -> float:
    total = sum(a.counts[rows] @ block @ b.counts for rows, block in _with_rows(blocks))
    return float(total / (len(a.tokens) * len(b.tokens)))


def _max(a: Side, b: Side, blocks: Blocks) -> float:
    return float(max(block.max() for block in blocks))


def _mihalcea(a: Side, b: Side, blocks: Blocks) -> float:
    (of_a, of_b), in_a, in_b = _best_matches(blocks), a.counts * a.idf, b.counts * b.idf
    return float((of_a * in_a).sum() / in_a.sum() + (of_b * in_b).sum() / in_b.sum()) / 2


def _monge_elkan(a: Side, b: Side, blocks: Blocks) -> float:
    return float((_best_matches(blocks)[0] * a.counts).sum() / len(a.tokens))


def _tsatsaronis(a: Side, b: Side, blocks: Blocks) -> float:
    x, y = (side.counts * side.idf / (side.counts * side.idf).max() for side in (a, b))
    weighted = (block * 2 / (1 / x[rows, None] + 1 / y) for rows, block in _with_rows(blocks))
    of_a, of_b = _best_matches(weighted)
    # A plain mean would be the mean weight for a copy, and that falls as a text grows.
    return float(np.minimum(of_a, x).sum() / x.sum() + np.minimum(of_b, y).sum() / y.sum()) / 2


def _li(a: Side, b: Side, blocks: Blocks) -> float:
    of_a, in_b = np.empty(len(a.words)), np.empty(len(a.words), np.int64)
    of_b, in_a = np.full(len(b.words), -1.0), np.zeros(len(b.words), np.int64)
    for rows, block in _with_rows(blocks):
        # A word's own copy must win a tie with its synonyms.
        block = np.where(a.words[rows, None] == b.words, 2.0, block)
        of_a[rows], in_b[rows] = block.max(1), block.argmax(1)
        in_a = np.where(block.max(0) > of_b, rows.start + block.argmax(0), in_a)
        of_b = np.maximum(of_b, block.max(0))
    only_b = of_b < 2
    # Over the joint words, a's first: how near each text comes to the word, and with which word.
    near_a = np.append(np.ones(len(a.words)), of_b[only_b])
    near_b = np.append(np.minimum(of_a, 1), np.ones(only_b.sum()))
    with_a = np.append(np.arange(len(a.words)), in_a[only_b])
    with_b = np.append(in_b, np.flatnonzero(only_b))
    idf = np.append(a.idf, b.idf[only_b])
    x = near_a * (near_a > _LEAST_MEANING) * idf * a.idf[with_a]
    y = near_b * (near_b > _LEAST_MEANING) * idf * b.idf[with_b]
    r = (near_a > _LEAST_ORDER) * _first_places(a)[with_a]
    s = (near_b > _LEAST_ORDER) * _first_places(b)[with_b]
    meaning = x @ y / np.sqrt((x @ x) * (y @ y))
    order = 1 - np.linalg.norm(r - s) / np.linalg.norm(r + s)
    return float(_MEANING_SHARE * meaning + (1 - _MEANING_SHARE) * order)


def _first_places(side: Side) -> Indices:
    return np.sort(np.unique(side.tokens, return_index=True)[1]) + 1


def _unshared(a: Side, b: Side, blocks: Blocks) -> tuple[float, Floats, Floats, Floats]:
    """How many tokens the texts share, and the table of the others with their counts."""
    x, y = a.counts.copy(), b.counts.copy()
    i, j = np.nonzero(a.words[:, None] == b.words)
    shared = np.minimum(x[i], y[j])
    x[i] -= shared
    y[j] -= shared
    return shared.sum(), np.vstack(list(blocks))[x > 0][:, y > 0], x[x > 0], y[y > 0]


def _over_lengths(matched: float, a: Side, b: Side) -> float:
    return float(matched * (1 / len(a.tokens) + 1 / len(b.tokens)) / 2)


def _islam_inkpen(a: Side, b: Side, blocks: Blocks) -> float:
    matched, table, x, y = _unshared(a, b, blocks)
    # A cell that is the first greatest of both its row and its column is taken whatever else is.
    while table.size and table.max() > 0:
        i = np.flatnonzero(table.argmax(0)[table.argmax(1)] == np.arange(len(table)))
        j = table.argmax(1)[i]
        taken = np.minimum(x[i], y[j])
        matched += table[i, j] @ taken
        x[i] -= taken
        y[j] -= taken
        rows, columns = (x > 0) & table.any(1), (y > 0) & table.any(0)
        table, x, y = table[rows][:, columns], x[rows], y[columns]
    return _over_lengths(matched, a, b)


def _islam_trigrams(a: Side, b: Side, blocks: Blocks) -> float:
    matched, table, x, y = _unshared(a, b, blocks)
    if len(a.tokens) > len(b.tokens):
        table, x, y = table.T, y, x
    if table.size:
        mean = (table @ y / y.sum())[:, None]
        spread = np.sqrt((table - mean) ** 2 @ y / y.sum())[:, None]
        # The greatest always counts: in a row of one or two, nothing exceeds that bound.
        high = (table > mean + spread) | (table == table.max(1, keepdims=True))
        matched += x @ ((table * high) @ y / (high @ y))
    return _over_lengths(matched, a, b)


AGGREGATES = {
    "mihalcea": Aggregate(_mihalcea, uses_idf=True),
    "li": Aggregate(_li, uses_idf=True),
    "islam-inkpen": Aggregate(_islam_inkpen, symmetric=False, limit=_HELD_WHOLE),
    "ho": Aggregate(_islam_inkpen, symmetric=False, limit=_HELD_WHOLE),
    "islam-trigrams": Aggregate(_islam_trigrams, symmetric=False, limit=_HELD_WHOLE),
    "tsatsaronis": Aggregate(_tsatsaronis, uses_idf=True),
    "monge-elkan": Aggregate(_monge_elkan, symmetric=False),
    "mean": Aggregate(_mean),
    "max": Aggregate(_max),
}
