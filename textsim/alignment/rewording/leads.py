"""Where in a collection a rewording is worth looking for."""

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np

from ...basics.arrays import Array, Indices
from .chains import WHOLE_UP_TO
from .vectors import SentenceVectors, unit, without

_FEW_PAIRS = 3000  # of documents, which are all tried
_LEADS, _SENTENCES_A_LEAD = 20, 20  # for each document; more for a long one
_EXACT_UP_TO, _CLUSTER, _BLOCK = 12_000, 1000, 2000  # sentences

Leads = dict[tuple[int, int], list[tuple[int, int]]]


def leads(sentences: SentenceVectors, essays: int, authors: Indices) -> Leads:
    """By pair of documents, the best first. The first of a pair is an essay, by another author."""
    lengths, found = np.diff(sentences.offsets), Leads()
    sources = range(essays, len(lengths))
    if essays * (essays / 2 + len(sources)) <= _FEW_PAIRS:
        pairs = [*combinations(range(essays), 2), *product(range(essays), sources)]
        found = {(a, b): [] for a, b in pairs if authors[a] != authors[b]}
        if np.prod(np.sort(lengths)[-2:]) <= WHOLE_UP_TO:
            return found
    owners = np.arange(len(lengths)).repeat(lengths)
    closest, cosines = _closest(_windows(sentences), authors[owners], sentences.offsets[essays])
    for document in range(essays):
        rows = sentences.rows(document)
        count = max(_LEADS, lengths[document] // _SENTENCES_A_LEAD)
        best = rows.start + np.argsort(-cosines[rows], kind="stable")[:count]
        for row in best[cosines[best] > 0].tolist():
            i, j = sorted((row, int(closest[row])))
            found.setdefault((int(owners[i]), int(owners[j])), []).append((i, j))
    return found


def _windows(sentences: SentenceVectors) -> Array:
    """Each sentence with the next, without its document's topic. Short sentences count less."""
    windows = np.empty_like(sentences.vectors)
    for document, topic in enumerate(sentences.topics):
        rows = sentences.rows(document)
        vectors = without(sentences.vectors[rows], topic) * sentences.words[rows, None].clip(max=12)
        vectors[:-1] += vectors[1:].copy()
        windows[rows] = unit(vectors)
    return windows


def _closest(windows: Array, authors: Indices, asked: int) -> tuple[Indices, Array]:
    """For each of the first so many windows, the closest one by another author, and its cosine."""
    closest, cosines = np.zeros(asked, np.int64), np.zeros(asked)
    for members in _clusters(windows):
        own, vectors = members[members < asked], windows[members]
        for start in range(0, len(own), _BLOCK):
            rows = own[start : start + _BLOCK]
            products = windows[rows] @ vectors.T
            products[authors[rows, None] == authors[members]] = 0
            best, values = products.argmax(axis=1), products.max(axis=1)
            is_better = values > cosines[rows]
            closest[rows[is_better]] = members[best[is_better]]
            cosines[rows[is_better]] = values[is_better]
    return closest, cosines


def _clusters(windows: Array) -> Iterator[Indices]:
    """By k-means. A window is in its two nearest clusters, so that close ones seldom miss."""
    if len(windows) <= _EXACT_UP_TO:
        yield np.arange(len(windows))
        return
    count = len(windows) // _CLUSTER
    sample = windows[np.random.default_rng(0).choice(len(windows), 50 * count, replace=False)]
    centres = sample[:count].copy()
    for _ in range(3):
        np.add.at(centres, (sample @ centres.T).argmax(axis=1), sample)
        centres = unit(centres)
    blocks = np.array_split(windows, 1 + len(windows) // _BLOCK)
    nearest = np.concatenate([np.argpartition(block @ -centres.T, 1)[:, :2] for block in blocks])
    order = np.argsort(nearest, axis=None, kind="stable")
    yield from np.split(order // 2, np.cumsum(np.bincount(nearest.ravel()))[:-1])
