"""What tells the built-in model which kind of pair it has before it. None is of use alone."""

import numpy as np

from ... import kernels
from ...basics.arrays import Floats
from ...resources.meanings import in_one_script, meanings
from ...text.batch import Batch, Pairs
from ..base import score_pairs
from ..registry import built_in
from ..traits import Traits
from ..wrapper import Wrapper
from .word_pieces import OnBuiltInVectors


class _Gate(OnBuiltInVectors):
    symmetric, reflexive = True, False
    _row: int

    def _compare(self, pairs: Pairs) -> Floats:
        return pairs.shared(_gates, self.multilingual)[self._row, :].copy()


@built_in("built-in-familiarity", listed=False)
class Familiarity(_Gate):
    """How far to trust the vectors: 1 for the languages that they know, and 0 for codes."""

    _row = 0


@built_in("built-in-length", listed=False)
class Length(_Gate):
    """How many words will match by chance: 0 for sentences."""

    _row = 1


@built_in("built-in-foreign", listed=False)
class Foreign(_Gate):
    """The familiar share of two texts that is in one language other than English."""

    _row = 2


@built_in("built-in-translation", listed=False)
class Translation(_Gate):
    """The familiar share of two texts that is in different languages."""

    _row = 3


@built_in("built-in-spelling", listed=False)
class Spelling(Wrapper):
    """Applies a measure of spelling, to which traditional and simplified Chinese would differ."""

    symmetric = True

    def __textsim_traits__(self) -> Traits:
        return Traits.running({"measure": self._inner})

    def __textsim_scores__(self, pairs: Pairs) -> Floats:
        batch = in_one_script(pairs.batch)
        same = pairs if batch is pairs.batch else Pairs(batch, pairs.left, pairs.right)
        return score_pairs(self._inner, same)

    def _inner_corpus(self, corpus: Batch) -> list[str]:
        return in_one_script(corpus).texts


@built_in("built-in-fallback", listed=False)
class Fallback(Wrapper, OnBuiltInVectors):
    """Scores only the pairs that the vectors do not know well. The others get 0 at no cost."""

    symmetric = True

    def __textsim_traits__(self) -> Traits:
        return Traits.running({"measure": self._inner})

    def _inner_corpus(self, corpus: Batch) -> list[str]:
        return corpus.texts

    def _compare(self, pairs: Pairs) -> Floats:
        scores = np.zeros(len(pairs))
        if len(rows := np.flatnonzero(pairs.shared(_gates, self.multilingual)[0] < 1)):
            scores[rows] = score_pairs(self._inner, pairs.only(rows))
        return scores


def trust_in_foreign_words(pairs: Pairs) -> Floats:
    """From 0 to 1, and 1 for pairs without any. In a dialect, the listed words mislead."""
    (words, _, familiar, _), gates = meanings(pairs.batch), pairs.shared(_gates, True)
    (data, spans), found = words.encoded, np.empty((2, len(pairs)))
    familiar = np.maximum(familiar, data[spans[:, 0]] <= ord("9"))  # a number is no sign of one
    sides = pairs.left, pairs.right
    kernels.word_pieces.gates(words.ids, words.offsets, spans, familiar, *sides, found)
    return np.where(gates[2] + gates[3] > 0, found[0] ** 2, 1)


def _gates(pairs: Pairs, multilingual: bool) -> Floats:
    (words, _, familiar, parts), sides = (
        meanings(pairs.batch, multilingual),
        (pairs.left, pairs.right),
    )
    found = np.zeros((4, len(pairs)))
    kernels.word_pieces.gates(words.ids, words.offsets, words.encoded[1], familiar, *sides, found)
    if parts:
        found[2:] = found[0] * kernels.lexicon.mixtures(parts.languages, words.offsets, *sides)
    return found
