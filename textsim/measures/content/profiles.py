"""Weighted n-gram profiles: tf-idf, and Kešelj's relative frequencies."""

from collections.abc import Iterable
from dataclasses import field
from itertools import islice
from typing import Self

import numpy as np

from ... import kernels
from ...basics.arrays import Floats, Indices, State
from ...basics.validation import whole_number
from ...text import units
from ...text.batch import Batch, Pairs
from ...text.inputs import TextLike
from ...text.profiles import UNSHARED_IDF, DocumentFrequencies, Profiles, idf, pooled, profiles
from ..builtin import UnitMeasure, ratio
from ..counting import LONGEST_NGRAM, Orders, Overlap, span
from ..registry import built_in
from ..traits import Cost, Following, Traits
from .ngrams import NGramMeasure, cosine


@built_in("tfidf")
class TfIdf(NGramMeasure):
    """The cosine between n-gram counts, with rare n-grams counting for more.

    Formula: the cosine between vectors of count × idf, where idf = 1 + ln((1 + N) / (1 + df)), as
    in scikit-learn. N and df come from `with_corpus`, and an unseen n-gram has df = 0. Without a
    corpus, the two texts are the corpus.
    Cost: n (|a| + |b|).
    Source: Salton and McGill (1983).

    >>> round(TfIdf().similarity("the owl", "the bat"), 3)
    0.336
    >>> corpus = ["the owl", "the bat", "the fox", "the hen"]
    >>> round(TfIdf().with_corpus(corpus).similarity("the owl", "the bat"), 3)
    0.214
    """

    n: Orders = 1
    _corpus: DocumentFrequencies | None = field(default=None, init=False, repr=False)

    _folds_characters = True

    def with_corpus(self, texts: Iterable[TextLike]) -> Self:
        corpus = units.units(Batch.of_corpus(texts), self._reading)
        counted = DocumentFrequencies.count(corpus, span(self.n)[1], self.unit == "char")
        return self._with(_corpus=counted)

    def state(self) -> State:
        return {"document-frequencies": self._corpus.state()} if self._corpus else {}

    def with_state(self, state: State) -> Self:
        saved, settings = state.get("document-frequencies"), (span(self.n)[1], self.unit == "char")
        return self._with(_corpus=saved and DocumentFrequencies.from_state(saved, *settings))

    @property
    def needs_corpus(self) -> bool:
        return self._corpus is None

    def __textsim_traits__(self) -> Traits:
        return (
            super().__textsim_traits__()._replace(following=Following(self._changed, self._drift))
        )

    def _changed(self, batch: Batch, signs: Indices) -> Self:
        assert self._corpus
        return self._with(_corpus=self._corpus.changed(units.units(batch, self._reading), signs))

    def _drift(self, earlier: Self) -> float:
        """A unit vector's weight changes by its idf's factor over a mean of the others' factors."""
        now, then = self._corpus, earlier._corpus
        assert now
        assert then
        ends = np.array([1, max(1, min(then.documents, now.documents))])  # bound those that stayed
        factors = [idf(ends, now.documents) / idf(ends, then.documents)]
        for old, new in islice(now.since(then), span(self.n)[0] - 1, None):
            [changed] = (old != new).nonzero()
            changed = changed[(old[changed] > 0) & (new[changed] > 0)]
            old, new = old[changed], new[changed]
            factors.append(idf(new, now.documents) / idf(old, then.documents))
        return float(
            max(map(np.max, filter(len, factors))) / min(map(np.min, filter(len, factors)))
        )

    def _compare(self, pairs: Pairs) -> Floats:
        if self._corpus is None:
            return super()._compare(pairs)
        return pairs.batch.analysis(self._profiles).cosines(pairs.left, pairs.right)

    def _formula(self, counts: Overlap) -> Floats:
        a, b = counts.shared_squares_a, counts.shared_squares_b
        return cosine(
            counts.product,
            a + UNSHARED_IDF**2 * (counts.squares_a - a),
            b + UNSHARED_IDF**2 * (counts.squares_b - b),
        )

    def _profiles(self, batch: Batch) -> Profiles:
        assert self._corpus is not None
        looked_up = self._corpus.look_up(units.units(batch, self._reading))
        orders = [
            counts.weighing(counts.weights * idf(frequencies, self._corpus.documents)[counts.grams])
            for counts, frequencies in islice(looked_up, span(self.n)[0] - 1, None)
        ]
        return pooled(orders).to_unit_length()


@built_in("char-ngrams")
class CharNGrams(TfIdf):
    """tfidf on character n-grams, which still match after inflection and typing errors.

    Formula: as tfidf. Case is folded; spaces and punctuation are characters like any other.
    Cost: n (|a| + |b|).
    Source: Barrón-Cedeño, Rosso, Agirre and Labaka (2010).

    >>> round(CharNGrams().similarity("colour", "color"), 3)
    0.411
    """

    unit: str = "char"
    n: Orders = 3


@built_in("keselj")
class Keselj(UnitMeasure):
    """How alike the relative frequencies of the commonest character n-grams are.

    Formula: 1 - d / (4 |A ∪ B|), where A and B are each text's `size` commonest n-grams (a tie
    goes to the earlier one), and d sums (2 (x - y) / (x + y))² over their relative frequencies x
    and y. `raw` gives d. Case is folded.
    Cost: n (|a| + |b|).
    Source: Kešelj, Peng, Cercone and Thomas (2003).

    >>> Keselj(n=1).raw("ab", "ac"), round(Keselj(n=1).similarity("ab", "ac"), 3)
    (8.0, 0.333)
    """

    unit: str = "char"
    n: int = 3
    size: int = 1000

    symmetric = True
    _folds_characters = True
    _cost = Cost(linear=4)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(
            n=whole_number("n", self.n, 1, LONGEST_NGRAM), size=whole_number("size", self.size)
        )

    def raw(self, a: TextLike, b: TextLike) -> float:
        return self._distances(Pairs.of(a, b))[0].item()

    def _compare(self, pairs: Pairs) -> Floats:
        distances, greatest = self._distances(pairs)
        return ratio(greatest - distances, greatest)

    def _distances(self, pairs: Pairs) -> tuple[Floats, Floats]:
        """Each pair's distance, and the greatest that it could have been."""
        commonest = pairs.batch.analysis(self._commonest)
        arrays = commonest.grams, commonest.weights, commonest.bounds, len(commonest.keys)
        sums, shared = kernels.profiles.differences(*arrays, pairs.left, pairs.right)
        union = np.add(*pairs.take(np.diff(commonest.bounds))) - shared
        return sums + 4 * (union - shared), 4 * union

    def _commonest(self, batch: Batch) -> Profiles:
        sequences = units.units(batch, self._reading)
        ngrams = next(profiles(sequences, self.n, self.n))
        counts, owners = ngrams.weights, ngrams.owners
        ngrams = ngrams._replace(weights=counts / (sequences.lengths[owners] - self.n + 1))
        if np.diff(ngrams.bounds).max() <= self.size:
            return ngrams
        kept = np.empty(len(counts), bool)
        kept[np.lexsort((-counts, owners))] = (
            np.arange(len(kept)) - ngrams.bounds[owners] < self.size
        )
        return ngrams.keeping(kept)
