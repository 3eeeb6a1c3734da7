"""What the network reads of two texts: both whole, or the sentences that answer to each other."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .... import kernels
from ....basics.arrays import Array, Floats, Indices
from ....resources.meanings import meanings
from ....text.batch import Pairs
from ....text.sentences import sentences
from ....text.sequences import Sequences
from ..word_pieces import aligned, cosines_of
from .network import Vocabulary, vocabulary_of

LONGEST = 64  # words of a text that is read whole
SATURATION = 0.8  # of the word alignment, which the built-in model has at hand
# Between these, the reader's say grows from none to full. Texts that are far apart do not conflict.
_WHOLE, _SENTENCES = (0.45, 0.55), (0.55, 0.75)
_ROUNDS = 3
_BOTH_ENDS = np.arange(2)


class Readings(NamedTuple):
    vocabulary: Vocabulary
    rows: Indices  # the pair that each is of
    spans: Indices  # as kernels/links.py takes them
    cosines: Floats
    trust: Floats  # from 0 to 1
    lengths: Indices | None = None  # of the pair's two texts, unless they are read whole

    def chances(self) -> Floats:
        """Among many sentences, some seem to conflict by accident, so doubt counts twice there."""
        chances = self.vocabulary.chances(self.spans, self.cosines) * self.trust
        return chances if self.lengths is None else chances * chances


def readings(pairs: Pairs, multilingual: bool = True) -> Iterator[Readings]:
    words = meanings(pairs.batch, multilingual).words
    cosines = pairs.shared(cosines_of, multilingual)
    rows, spans, trust, long = kernels.links.whole_readings(
        words.ids,
        words.offsets,
        pairs.left,
        pairs.right,
        cosines,
        alignments(pairs, multilingual),
        LONGEST,
        *_WHOLE,
    )
    if len(rows):
        vocabulary = pairs.batch.analysis(vocabulary_of, multilingual)
        yield Readings(vocabulary, rows, spans, cosines[rows], trust)
    if len(long):
        some = pairs.only(long)
        batch, bounds = sentences(some.batch)
        vocabulary = batch.analysis(vocabulary_of, multilingual)
        found = by_sentence(vocabulary, bounds, some.left, some.right)
        yield found._replace(rows=long[found.rows])


def alignments(pairs: Pairs, multilingual: bool) -> Floats:
    scores: Floats = pairs.shared(aligned, SATURATION, multilingual)[0]
    return scores[kernels.word_pieces.SCORES.index("f"), :]


def by_sentence(vocabulary: Vocabulary, bounds: Indices, left: Indices, right: Indices) -> Readings:
    """Text t has the vocabulary's sentences from `bounds[t]` up to `bounds[t + 1]`."""
    words, (rows, norms, weights, *_) = vocabulary.words, vocabulary.vectors
    offsets, firsts = _cut(words, weights)
    sides = np.column_stack([left, right])
    texts = firsts[bounds[sides[:, :, None] + _BOTH_ENDS]]
    found = kernels.sentence_pairs.candidates(words.ids, offsets, words.size, texts)
    directions = kernels.word_pieces.directions(words.ids, offsets, rows, norms, weights)
    pair, a, b = found.T.copy()
    cosines = kernels.transport.products(directions, a, b)

    close = np.flatnonzero(cosines > _SENTENCES[0])
    # The order breaks ties in the same way whichever text comes first.
    gaps = abs(a - texts[pair, 0, 0] - b + texts[pair, 1, 0])
    close = close[np.lexsort(((a + b)[close], gaps[close], -cosines[close]))]
    chosen = close[_one_to_one(*(pair[close] * len(offsets) + x[close] for x in (a, b)))]
    spans = offsets[found[chosen, 1:, None] + _BOTH_ENDS]
    differ = kernels.links.unequal(words.ids, spans)
    chosen, spans = chosen[differ], spans[differ]
    trust = np.interp(cosines[chosen], _SENTENCES, (0, 1))
    lengths = np.diff(offsets[texts])[pair[chosen], :, 0]
    return Readings(vocabulary, pair[chosen], spans, cosines[chosen], trust, lengths)


def _one_to_one(a: Indices, b: Indices) -> Array:
    """Of links that are in order of merit, those whose two ends choose each other.

    A sentence whose best partner has a better one chooses again in the next round.
    """
    left, is_chosen = np.arange(len(a)), np.zeros(len(a), bool)
    for _ in range(_ROUNDS):
        of_a, of_b = (np.unique(ends[left], return_index=True)[1] for ends in (a, b))
        is_chosen[left[np.intersect1d(of_a, of_b)]] = True
        left = left[~np.isin(a[left], a[is_chosen]) & ~np.isin(b[left], b[is_chosen])]
    return is_chosen


def _cut(words: Sequences, weights: Floats) -> tuple[Indices, Indices]:
    """The offsets of the parts that are read, and each sentence's first part."""
    starts = np.union1d(
        words.offsets, kernels.sentence_pairs.cuts(words.ids, words.offsets, weights)
    )
    # A stretch that is still too long repeats itself, so it may be cut anywhere.
    stretches = np.flatnonzero(np.diff(starts) > 3 * LONGEST)
    more = [np.arange(starts[at], starts[at + 1], LONGEST) for at in stretches]
    offsets = np.unique(np.concatenate([starts, *more]))
    return offsets, offsets.searchsorted(words.offsets)
