"""Folds for cross-validation. Each row is tested exactly once."""

from collections.abc import Hashable, Iterable
from itertools import combinations
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from ..basics.arrays import Array, Indices
from ..basics.errors import InputError
from ..text.sequences import numbered

_LARGEST_GROUP = 0.6  # of all pairs; a larger one leaves too little to train on
_MOST_BANDS = 10


class Fold(NamedTuple):
    train: Indices
    test: Indices


class Inseparable(InputError):
    pass


def folds(
    labels: Array,
    are_classes: bool,
    apart: Array | tuple[list[str], list[str]],
    count: int,
    seed: int = 0,
) -> list[Fold]:
    """Stratified. `apart` is each row's group, or the pairs' texts: no two sides share one."""
    classes = strata(labels, are_classes, count)
    if isinstance(apart, tuple):
        return by_text(*apart, classes, count, seed)
    return by_group(apart, classes, count, seed)


def strata(labels: Array, are_classes: bool, count: int) -> Array:
    """The classes, or bands of ratings, for `count` folds to share out.

    A fold of high ratings trains on low ones, which turns pooled predictions against the labels.
    """
    if are_classes:
        return labels
    bands = np.clip(len(labels) // count, 1, _MOST_BANDS)
    return np.digitize(labels, np.quantile(labels, np.arange(1, bands) / bands))


def by_group(groups: Array, classes: Array | None, count: int, seed: int = 0) -> list[Fold]:
    """No group is on both sides, and each fold has about its share of each class."""
    groups = numbered(groups.tolist())
    kinds = np.zeros(len(groups), np.int64) if classes is None else numbered(classes.tolist())
    sizes = np.zeros((groups.max() + 1, kinds.max() + 1))
    np.add.at(sizes, (groups, kinds), 1)
    if len(sizes) < 2:
        raise Inseparable(
            "All the pairs are in one group, so none can be held out for testing. Add pairs from "
            "other groups."
        )
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    largest_first = shuffled[np.argsort(-sizes.sum(axis=1)[shuffled], kind="stable")]
    filled, fold_of = np.zeros((min(count, len(sizes)), sizes.shape[1])), np.zeros(len(sizes), int)
    for group in largest_first:
        fold_of[group] = np.lexsort((filled.sum(axis=1), filled @ sizes[group]))[0]
        filled[fold_of[group]] += sizes[group]
    held = [fold_of[groups] == fold for fold in range(len(filled))]
    return [Fold(np.flatnonzero(~test), np.flatnonzero(test)) for test in held]


def by_text(
    a: list[str], b: list[str], classes: Array | None, count: int, seed: int = 0
) -> list[Fold]:
    """No text is on both sides, whatever its case and spacing.

    Pairs that texts link go together. Where most are linked, as when each text is rated against
    each, the texts are dealt into blocks: a fold tests the pairs within two blocks, and trains on
    those that touch neither.
    """
    texts = _text_numbers(a, b)
    groups = _linked(texts)
    if np.bincount(groups).max() <= _LARGEST_GROUP * len(groups):
        return by_group(groups, classes, count, seed)
    count = max(count, 4)
    blocks = (np.random.default_rng(seed).permutation(texts.max() + 1) % count)[texts]
    first, second = blocks
    ends = np.sort([first, np.where(first == second, (second + 1) % count, second)], axis=0)
    by_block = [
        Fold(
            np.flatnonzero(~np.isin(blocks, two).any(axis=0)),
            np.flatnonzero(np.equal(ends.T, two).all(axis=1)),
        )
        for two in combinations(range(count), 2)
    ]
    by_block = [fold for fold in by_block if len(fold.test)]
    if min(len(fold.train) for fold in by_block) < 2:
        raise Inseparable(
            "So many pairs share a text that the training and test pairs cannot have separate "
            "texts."
        )
    return by_block


def linked(a: list[str], b: list[str]) -> Indices:
    """A number for each pair, shared with the pairs that a chain of texts links to it."""
    return _linked(_text_numbers(a, b))


def folded(text: str) -> str:
    return " ".join(normalize("NFC", text).casefold().split())


def _text_numbers(a: list[str], b: list[str]) -> Indices:
    """Of shape (2, pairs). A blank text links nothing."""
    return numbered(folded(text) or place for place, text in enumerate((*a, *b))).reshape(2, -1)


def sharing(keys: Iterable[Iterable[Hashable]]) -> Indices:
    """A number for each row, shared with the rows that a chain of common keys links to it."""
    rows = [list(row) for row in keys]
    if not rows:
        return np.zeros(0, np.int64)
    owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    ends = numbered(key for row in rows for key in row) + len(rows)
    each = np.arange(len(rows))
    return _linked(np.array([np.append(each, owners), np.append(each, ends)]))[: len(rows)]


def _linked(texts: Indices) -> Indices:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    size = texts.max() + 1
    links = coo_array((np.ones(texts.shape[1]), tuple(texts)), shape=(size, size))
    return np.array(connected_components(links, directed=False)[1][texts[0]], np.int64)
