"""Measures on the built-in vectors. They need no download, and no corpus."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Floats, Indices
from ...basics.validation import check_choice, check_flag, real_number
from ...resources.meanings import meanings
from ...text.batch import Batch, Pairs
from ...text.inputs import TextLike
from ...text.units import Reading
from ..builtin import BuiltInMeasure, same_words
from ..registry import built_in
from ..traits import Cost, Embedded, Traits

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


@dataclass(frozen=True, kw_only=True)
class OnBuiltInVectors(BuiltInMeasure):
    multilingual: bool = True

    def __post_init__(self) -> None:
        check_flag("multilingual", self.multilingual)


@built_in("static-embedding")
class StaticEmbedding(OnBuiltInVectors):
    """The cosine between the sums of the two texts' built-in word vectors.

    Formula: the cosine, or 0 if it is negative; `raw` gives the cosine itself. A word's vector is
    the sum of its pieces, and is longer for a more informative word. The vectors know 49 languages,
    and compare across them. A code, or a word of another language, gets a vector from its spelling.
    With `multilingual=False`, every word is read as English.
    Cost: |a| + |b|. A search multiplies blocks of vectors.
    Source: textsim's own vectors, distilled from the encoders of Reimers and Gurevych (2019,
    2020) and of Feng et al. (2022).

    >>> cosine = StaticEmbedding().similarity
    >>> cosine("I bought a car", "I purchased an automobile") > 0.7 > cosine("a car", "an owl")
    True
    """

    symmetric = True
    _cost = Cost(linear=0.7)  # most of the work is for distinct words, so large chunks repay

    def __textsim_traits__(self) -> Traits:
        vectors = directions_of if self.multilingual else _english_directions
        return Traits(self._cost, route=Embedded(vectors, Reading()))

    def raw(self, a: TextLike, b: TextLike) -> float:
        pairs = Pairs.of(a, b)
        cosine = cosines_of(pairs, self.multilingual).clip(-1, 1).item()
        return 1.0 if len(self._equal(pairs)) else float(cosine)

    def _compare(self, pairs: Pairs) -> Floats:
        return np.minimum(np.maximum(pairs.shared(cosines_of, self.multilingual), 0), 1)

    def _equal(self, pairs: Pairs) -> Indices:
        return same_words(pairs)


@built_in("word-alignment")
class WordAlignment(OnBuiltInVectors):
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
        super().__post_init__()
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
        _, cosines, partners = aligned(pairs, 1.0, self.multilingual)
        words = meanings(pairs.batch, self.multilingual).words
        in_a, in_b = (side.tolist() for side in np.split(words.ids, words.offsets[1:2]))
        couples = [((x, partners[x]), cosines[x]) for x in in_a if self.score != "recall"]
        couples += [((partners[y], y), cosines[y]) for y in in_b if self.score != "precision"]
        return [
            WordMatch(words.vocabulary[x], words.vocabulary[y], float(cosine))
            for (x, y), cosine in dict(couples).items()
            if cosine > 0
        ]

    def _compare(self, pairs: Pairs) -> Floats:
        scores: Floats = pairs.shared(aligned, float(self.saturation), self.multilingual)[0]
        return scores[kernels.word_pieces.SCORES.index(self.score), :].copy()

    def _equal(self, pairs: Pairs) -> Indices:
        return same_words(pairs)


def directions_of(batch: Batch, multilingual: bool = True) -> Array:
    return kernels.word_pieces.directions(*meanings(batch, multilingual).arrays)


def _english_directions(batch: Batch) -> Array:
    return directions_of(batch, False)


def cosines_of(pairs: Pairs, multilingual: bool) -> Floats:
    directions = pairs.batch.analysis(directions_of if multilingual else _english_directions)
    return kernels.transport.products(directions, pairs.left, pairs.right)


def aligned(pairs: Pairs, saturation: float, multilingual: bool) -> tuple[Floats, Floats, Indices]:
    """A row for each kind of score; and for the last pair, each word's best cosine and partner."""
    found = meanings(pairs.batch, multilingual)
    partners = np.empty(found.words.size, np.int64)
    texts = *found.arrays, pairs.left, pairs.right
    scores, cosines = kernels.word_pieces.alignments(
        *texts, saturation, found.spellings(), partners
    )
    return scores, cosines, partners
