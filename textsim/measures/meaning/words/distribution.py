"""Measures of words by the company that they keep."""

import numpy as np

from ....basics.arrays import Floats, Indices
from ....resources.neighbours import Neighbours
from ....resources.sparse import Rows
from ....resources.vectors import vectors_for, warn_if_unknown
from ....text.sequences import Sequences
from ...builtin import ratio
from ..tables import WordScores, in_parts
from .sharing import both_ways, products

WINDOW, TRIGRAM_ENDS = range(1, 6), range(2, 3)
# Islam and Inkpen's 20 is for a larger corpus; on WordNet's glosses, "car" and "money" exceed it.
SOC_PMI_MOST = 500.0
_POWER, _FEWER_NEIGHBOURS = 3, 6.5  # as theirs
_WORD_PAIRS_AT_A_TIME = 8192


def listed(words: list[str], neighbours: Neighbours) -> WordScores:
    """The value that one word's row has for the other."""
    numbers = neighbours.find(words)
    rows, known = neighbours.rows.take(numbers), np.flatnonzero(numbers >= 0)
    itself = Rows.listed(known, numbers[known], 1, len(words))
    return lambda left, right: products(rows, itself, len(neighbours.numbers), left, right)


def pmi(words: list[str], neighbours: Neighbours) -> WordScores:
    """Normalised by its greatest value, -log p(x, y), as in Bouma (2009)."""
    together = listed(words, neighbours)
    totals = neighbours.rows.take(neighbours.find(words)).sums
    total = neighbours.rows.values.sum()

    def score(left: Indices, right: Indices) -> Floats:
        # Each meeting is in two rows, so a count is at most half of the total.
        counts, scores = together(left, right), np.zeros(len(left))
        met = (counts > 0) & (left != right)
        counts, expected = counts[met], totals[left[met]] * totals[right[met]] / total
        scores[met] = np.log(counts / expected) / np.log(total / counts)
        return scores.clip(0, 1)

    return score


def soc_pmi(words: list[str], neighbours: Neighbours) -> WordScores:
    numbers, size = neighbours.find(words), len(neighbours.numbers)
    associated = _positive_pmi(neighbours, numbers, neighbours.frequencies)
    counts = np.log(neighbours.frequencies_of(words)) ** 2 * np.log2(size) / _FEWER_NEIGHBOURS
    counts = np.maximum(1, counts.astype(np.int64))
    nearest = associated.greatest(counts)
    strengths = associated.valued(associated.values**_POWER)
    shares = nearest.valued(1 / counts[nearest.owners])

    def score(left: Indices, right: Indices) -> Floats:
        both = np.add(*both_ways(products, strengths, shares, size, left, right))
        return np.minimum(both / SOC_PMI_MOST, 1)

    return score


def shared_contexts(words: list[str], neighbours: Neighbours) -> WordScores:
    """Lin's formula for a thesaurus, with neighbouring words for his dependency relations."""
    contexts = _positive_pmi(neighbours, neighbours.find(words), neighbours.rows.sums)
    present, size, sums = contexts.valued(1), len(neighbours.numbers), contexts.sums

    def score(left: Indices, right: Indices) -> Floats:
        shared = np.add(*both_ways(products, contexts, present, size, left, right))
        return np.minimum(ratio(shared, sums[left] + sums[right]), 1)

    return score


def trigrams(words: list[str], neighbours: Neighbours) -> WordScores:
    together, most = listed(words, neighbours), neighbours.frequencies.max(initial=1)
    shares = neighbours.frequencies_of(words) / most

    def score(left: Indices, right: Indices) -> Floats:
        mean, rarer = together(left, right) / 2, np.minimum(shares[left], shares[right])
        lift = mean / (most * shares[left] * shares[right] * rarer)
        above = np.log(np.where(lift > 1, lift, 1.01))
        return np.where(mean > 0, np.minimum(ratio(above, -2 * np.log(rarer)), 1), 0)

    return score


def vectors(words: list[str], source: object, language: str) -> WordScores:
    known = vectors_for(words, source, language)
    warn_if_unknown(source, known.find(words))
    matrix = known.look_up(words).astype(np.float64)
    norms = np.linalg.norm(matrix, axis=1)
    folded = Sequences.from_lists([[word.casefold() for word in words]]).ids

    def cosines(left: Indices, right: Indices) -> Floats:
        return ratio(np.einsum("ij,ij->i", matrix[left], matrix[right]), norms[left] * norms[right])

    def score(left: Indices, right: Indices) -> Floats:
        scores = in_parts(cosines, _WORD_PAIRS_AT_A_TIME, left, right).clip(0, 1)
        return np.where(folded[left] == folded[right], 1.0, scores)

    return score


def _positive_pmi(neighbours: Neighbours, numbers: Indices, frequencies: Floats) -> Rows:
    rows = neighbours.rows.take(numbers)
    expected = frequencies[numbers[rows.owners]] * frequencies[rows.keys] / frequencies.sum()
    rows = rows.valued(np.log2(rows.values / expected))
    return rows.keeping(rows.values > 0)
