"""Where in a collection a rewording is worth looking for."""

from itertools import combinations, product

import numpy as np

from ...basics.arrays import Array, Indices
from ...searching.cells import highest
from ...searching.clusters import closest_vectors
from .chains import WHOLE_UP_TO
from .vectors import SentenceVectors, unit, without

_FEW_PAIRS = 3000  # of documents, which are all tried
_LEADS, _SENTENCES_A_LEAD = 20, 20  # for each document; more for a long one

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
    asked = sentences.offsets[essays]
    closest, cosines = closest_vectors(_windows(sentences), authors[owners], asked)
    for document in range(essays):
        rows = sentences.rows(document)
        count = max(_LEADS, lengths[document] // _SENTENCES_A_LEAD)
        best = rows.start + highest(cosines[rows], count)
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
