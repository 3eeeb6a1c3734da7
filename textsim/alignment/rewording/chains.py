"""The reworded passages of two documents. docs/reference/reuse-methods.md gives the method."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Floats, Indices
from ..passage import Passage, RewordedPassage
from .vectors import SentenceVectors, mostly_within, unit, without

_CHANCE = 0.15  # the cosine that a match must pass to add anything
_MERGING, _SKIPPING = 0.15, 0.3  # what it costs to match two sentences as one, and to skip one
_ACROSS = 1.2  # what a cosine between two languages counts for, since such cosines are smaller
LOOSE = 0.5  # the score below which names and like words may make a translation a shared passage
_FULL_SENTENCE = 12  # words; a shorter one counts less
# What a chain must gain: more between texts on one topic, and between long texts.
_LEAST, _BASE, _BY_SIZE = 0.45, -0.06, 0.12
# Between unrelated texts, a gain of 0.38 more is ten times as rare (Karlin and Altschul 1990 give
# the form). These were fitted to pairs of articles of Simple English Wikipedia.
_TENFOLD, _BY_CLOSENESS, _USUAL_GAIN = 0.38, 0.4, -0.3
_RAREST_LISTED = 5000  # pairs; even a small scan accuses no more often than once in so many
_USUAL_CELLS = 2500
WHOLE_UP_TO, _AROUND = 40_000, 25  # pairs of sentences; sentences on either side of a lead


def reworded(
    sentences: SentenceVectors,
    a: int,
    b: int,
    leads: list[tuple[int, int]],
    shared: Sequence[Passage],
) -> list[RewordedPassage]:
    """In the order of a, and apart from the `shared` passages.

    Long documents are searched only around the `leads`, which are rows of `sentences`.
    """
    in_a, in_b = sentences.rows(a), sentences.rows(b)
    cells = (in_a.stop - in_a.start) * (in_b.stop - in_b.start)
    if not cells:
        return []
    closeness = float(sentences.topics[a] @ sentences.topics[b])
    by_size = _BY_SIZE * math.log(cells / _USUAL_CELLS)
    least = max(_LEAST, _BASE + closeness) + max(0, by_size)
    usual = _USUAL_GAIN + _BY_CLOSENESS * closeness + by_size
    topic = unit(sentences.topics[a] + sentences.topics[b])
    if sentences.language(in_a) != sentences.language(in_b):
        shared = [passage for passage in shared if passage.score >= LOOSE]
    taken_a = mostly_within(sentences.spans[in_a], [(p.a_start, p.a_end) for p in shared])
    taken_b = mostly_within(sentences.spans[in_b], [(p.b_start, p.b_end) for p in shared])
    found = []
    for x, y in [(in_a, in_b)] if cells <= WHOLE_UP_TO else _around(leads, in_a, in_b, taken_a):
        cosines, gains = _matches(sentences, x, y, topic)
        rows = taken_a[x.start - in_a.start : x.stop - in_a.start]
        columns = taken_b[y.start - in_b.start : y.stop - in_b.start]
        for gain, chain in _chains(gains, rows, columns, least):
            strength = (gain - len(chain) * _background(chain, cosines[0]) - usual) / _TENFOLD
            found.append(_passage(chain, cosines, sentences, x, y, strength))
    return sorted(found, key=lambda passage: passage.a_start)


def least_strength(pairs: int) -> float:
    """What chance reaches less than once among so many pairs of documents."""
    return math.log10(max(_RAREST_LISTED, 2 * pairs))


def _around(
    leads: list[tuple[int, int]], in_a: slice, in_b: slice, taken: Array
) -> Iterator[tuple[slice, slice]]:
    def near(row: int, rows: slice) -> slice:
        return slice(max(rows.start, row - _AROUND), min(rows.stop, row + _AROUND))

    return ((near(i, in_a), near(j, in_b)) for i, j in leads if not taken[i - in_a.start])


def _matches(sentences: SentenceVectors, x: slice, y: slice, topic: Array) -> tuple[Floats, Floats]:
    """The cosines and the gains, by the kind of step. Any two sentences on one topic are alike, so
    that direction is taken out."""

    def one_and_two(rows: slice) -> tuple[Array, Array]:
        vectors = without(sentences.vectors[rows], topic)
        weighted = vectors * np.sqrt(sentences.words[rows, None], dtype=np.float32)
        weighted[1:] += weighted[:-1].copy()
        return unit(vectors), unit(weighted)

    (a, two_of_a), (b, two_of_b) = one_and_two(x), one_and_two(y)
    cosines = np.array([a @ b.T, a @ two_of_b.T, two_of_a @ b.T], np.float64)
    raised = cosines * np.where(sentences.languages[x, None] == sentences.languages[y], 1, _ACROSS)
    worth = np.minimum.outer(sentences.words[x], sentences.words[y]).clip(max=_FULL_SENTENCE)
    gains = (raised - _CHANCE - np.array([0, _MERGING, _MERGING])[:, None, None]) * worth
    gains[1, :, 0] = gains[2, 0] = -np.inf
    return cosines, gains / _FULL_SENTENCE


def _chains(
    gains: Floats, rows: Array, columns: Array, least: float
) -> Iterator[tuple[float, Indices]]:
    """The best first, each with its gain. Its rows and columns are marked as taken."""
    while True:
        gains[:, rows] = gains[:, :, columns] = -np.inf
        gains[2, 1:][rows[:-1]] = gains[1, :, 1:][:, columns[:-1]] = -np.inf
        gain, chain = kernels.chains.best_chain(gains, _SKIPPING)
        if gain < least:
            return
        if len(chain) < 2:  # one close sentence is as likely a common fact
            gains[:, chain[0, 1], chain[0, 2]] = -np.inf
            continue
        first = chain[0, 1:] + 1 - kernels.chains.STEPS[chain[0, 0]]
        if rows[first[0] : chain[-1, 1]].any():  # it skips over an earlier passage
            gains[:, chain[0, 1], chain[0, 2]] = -np.inf
            continue
        rows[first[0] : chain[-1, 1] + 1] = columns[first[1] : chain[-1, 2] + 1] = True
        yield gain, chain


def _background(chain: Indices, cosines: Floats) -> float:
    """How alike the unmatched sentences around a chain are. Any two accounts of a climate are."""
    firsts = chain[:, 1:] + 1 - kernels.chains.STEPS[chain[:, 0]]
    (top, left), (bottom, right) = (firsts[0] - 1).clip(0), chain[-1, 1:] + 2
    is_unmatched = np.ones_like(around := cosines[top:bottom, left:right], bool)
    for (p, r), (_, i, j) in zip(firsts.tolist(), chain.tolist(), strict=True):
        is_unmatched[p - top : i + 1 - top, r - left : j + 1 - left] = False
    return max(0.0, float(around[is_unmatched].mean()))


def _passage(
    chain: Indices, cosines: Floats, sentences: SentenceVectors, x: slice, y: slice, strength: float
) -> RewordedPassage:
    a, b, matches = sentences.spans[x], sentences.spans[y], []
    for step, i, j in chain.tolist():
        p, r = np.array([i, j]) + 1 - kernels.chains.STEPS[step]
        score = float(cosines[step, i, j].clip(0, 1))
        matches.append(Passage(int(a[p, 0]), int(a[i, 1]), int(b[r, 0]), int(b[j, 1]), score))
    first, last, score = matches[0], matches[-1], sum(m.score for m in matches) / len(matches)
    rows = zip((x.start, y.start), chain[0, 1:], chain[-1, 1:] + 1, strict=True)
    languages = {sentences.language(slice(at + start, at + stop)) for at, start, stop in rows}
    ends = first.a_start, last.a_end, first.b_start, last.b_end
    return RewordedPassage(*ends, score, (*matches,), max(0.0, strength), len(languages) > 1)
