"""Measures on the built-in vectors. They need no download, and no corpus."""

from typing import NamedTuple

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Floats, Indices
from ...basics.validation import check_choice, real_number
from ...resources.word_pieces import WordVectors, word_vectors
from ...text import tokenizers, units
from ...text.batch import Batch, Pairs
from ...text.inputs import TextLike
from ...text.sequences import Sequences
from ...text.units import Reading
from ..base import score_pairs
from ..builtin import BuiltInMeasure, same_words
from ..registry import built_in
from ..traits import Cost, Embedded, Traits
from ..wrapper import Wrapper

_SHOWN_FROM, _MOST_SHOWN = 0.5, 12


class WordMatch(NamedTuple):
    """A word of text a and a word of text b, case-folded, and the cosine between their vectors."""

    a: str
    b: str
    score: float

    def __str__(self) -> str:
        return f"{self.a} ~ {self.b} ({self.score:.2f})"


def rewordings(matches: list[WordMatch]) -> list[WordMatch]:
    """What is worth showing to a reader: the closest matches between different words."""
    close = [match for match in matches if match.a != match.b and match.score >= _SHOWN_FROM]
    return sorted(close, key=lambda match: -match.score)[:_MOST_SHOWN]


@built_in("static-embedding")
class StaticEmbedding(BuiltInMeasure):
    """The cosine between the sums of the two texts' built-in word vectors.

    Formula: the cosine, or 0 if it is negative; `raw` gives the cosine itself. A word's vector is
    the sum of its pieces, and is longer for a more informative word. A code, or a word in a script
    other than Latin, gets a vector from its spelling. The vectors know only English.
    Cost: |a| + |b|. A search multiplies blocks of vectors.
    Source: textsim's own vectors, distilled from the encoders of Reimers and Gurevych (2019).

    >>> cosine = StaticEmbedding().similarity
    >>> cosine("I bought a car", "I purchased an automobile") > 0.7 > cosine("a car", "an owl")
    True
    """

    symmetric = True
    _cost = Cost(linear=0.7)  # most of the work is for distinct words, so large chunks repay

    def __textsim_traits__(self) -> Traits:
        return Traits(self._cost, route=Embedded(directions_of, Reading()))

    def raw(self, a: TextLike, b: TextLike) -> float:
        pairs = Pairs.of(a, b)
        return 1.0 if len(self._equal(pairs)) else cosines_of(pairs).clip(-1, 1).item()

    def _compare(self, pairs: Pairs) -> Floats:
        return np.minimum(np.maximum(pairs.shared(cosines_of), 0), 1)

    def _equal(self, pairs: Pairs) -> Indices:
        return same_words(pairs)


@built_in("word-alignment")
class WordAlignment(BuiltInMeasure):
    """How close each word is in meaning to its best match in the other text.

    Formula: precision is the mean over a's distinct words of the greatest cosine with a word of b,
    each weighted by the length of its vector. Recall is the same for b's words. `score` is "f" for
    their harmonic mean, "mean" for their arithmetic mean, "precision" or "recall". Cosines are
    divided by `saturation` and capped at 1, so that 0.8 lets a close synonym count in full. The
    vectors are those of static-embedding. `matches(a, b)` lists the words that were matched.
    Cost: the product of the numbers of distinct words, up to 4,096². Beyond that, words that first
    occur late in a text match only themselves.
    Source: greedy matching, as in Mihalcea, Corley and Strapparava (2006) and in BERTScore.

    >>> matches = WordAlignment().matches("Doctors bought cars.", "Physicians purchased cars.")
    >>> [(match.a, match.b) for match in matches]
    [('doctors', 'physicians'), ('bought', 'purchased'), ('cars', 'cars')]
    """

    score: str = "f"
    saturation: float = 1.0

    symmetric = True
    _cost = Cost(linear=3, quadratic=0.01)

    def __post_init__(self) -> None:
        check_choice("score", self.score, ("f", "mean", "precision", "recall"))
        real_number("saturation", self.saturation, 0.1, 1)
        self._set(symmetric=self.score in ("f", "mean"))

    def matches(self, a: TextLike, b: TextLike) -> list[WordMatch]:
        """Returns each distinct word of the text `a` with its best match in the text `b`.

        After them come the best matches of b's words, where they are not listed yet. With
        `score="precision"` or `"recall"`, only a's words or only b's are listed. A word whose best
        cosine is not positive is left out.
        """
        pairs = Pairs.of(a, b)
        (_, cosines, partners), words = aligned(pairs, 1.0), split_words(pairs.batch)
        in_a, in_b = (side.tolist() for side in np.split(words.ids, words.offsets[1:2]))
        couples = [((x, partners[x]), cosines[x]) for x in in_a if self.score != "recall"]
        couples += [((partners[y], y), cosines[y]) for y in in_b if self.score != "precision"]
        return [
            WordMatch(words.vocabulary[x], words.vocabulary[y], float(cosine))
            for (x, y), cosine in dict(couples).items()
            if cosine > 0
        ]

    def _compare(self, pairs: Pairs) -> Floats:
        scores: Floats = pairs.shared(aligned, float(self.saturation))[0]
        return scores[kernels.word_pieces.SCORES.index(self.score), :].copy()

    def _equal(self, pairs: Pairs) -> Indices:
        return same_words(pairs)


@built_in("built-in-familiarity", listed=False)
class Familiarity(BuiltInMeasure):
    """Tells the built-in model how far to trust the vectors: 1 for English, and 0 for codes."""

    symmetric, reflexive = True, False

    def _compare(self, pairs: Pairs) -> Floats:
        return pairs.shared(_gates)[0, :].copy()


@built_in("built-in-length", listed=False)
class Length(BuiltInMeasure):
    """Tells the built-in model how many words will match by chance: 0 for sentences."""

    symmetric, reflexive = True, False

    def _compare(self, pairs: Pairs) -> Floats:
        return pairs.shared(_gates)[1, :].copy()


@built_in("built-in-fallback", listed=False)
class Fallback(Wrapper):
    """Scores only the pairs that the vectors do not know well. The others get 0 at no cost."""

    symmetric = True

    def __textsim_traits__(self) -> Traits:
        return Traits.running({"measure": self._inner})

    def _inner_corpus(self, corpus: Batch) -> list[str]:
        return corpus.texts

    def _compare(self, pairs: Pairs) -> Floats:
        scores, rows = np.zeros(len(pairs)), np.flatnonzero(pairs.shared(_gates)[0] < 1)
        if len(rows):
            scores[rows] = score_pairs(self._inner, pairs.only(rows))
        return scores


def split_words(batch: Batch) -> Sequences:
    """Given tokens are split again, since "well-known" and "," have no vectors."""
    return batch.analysis(tokenizers.words, True) if batch.tokenised else units.words(batch)


def vectors_of(batch: Batch) -> WordVectors:
    return word_vectors(split_words(batch))


def directions_of(batch: Batch) -> Array:
    words, (rows, norms, weights, *_) = split_words(batch), batch.analysis(vectors_of)
    return kernels.word_pieces.directions(words.ids, words.offsets, rows, norms, weights)


def cosines_of(pairs: Pairs) -> Floats:
    return kernels.transport.products(pairs.batch.analysis(directions_of), pairs.left, pairs.right)


def aligned(pairs: Pairs, saturation: float) -> tuple[Floats, Floats, Indices]:
    """A row for each kind of score; and for the last pair, each word's best cosine and partner."""
    words, (rows, norms, weights, *_) = split_words(pairs.batch), pairs.batch.analysis(vectors_of)
    partners = np.empty(len(rows), np.int64)
    texts = words.ids, words.offsets, rows, norms, weights, pairs.left, pairs.right
    scores, cosines = kernels.word_pieces.alignments(*texts, saturation, partners)
    return scores, cosines, partners


def _gates(pairs: Pairs) -> Floats:
    words, (*_, pieces, bounds) = split_words(pairs.batch), pairs.batch.analysis(vectors_of)
    arrays = words.ids, words.offsets, words.encoded[1], pieces, bounds
    return kernels.word_pieces.gates(*arrays, pairs.left, pairs.right)
