"""BM25, the ranking of search engines."""

from collections.abc import Iterable
from dataclasses import field
from typing import Self

import numpy as np

from ... import kernels
from ...basics.arrays import Floats, Indices, State, require
from ...basics.validation import real_number
from ...text import units
from ...text.batch import Batch, Pairs
from ...text.inputs import TextLike
from ...text.profiles import DocumentFrequencies, Profiles, profiles
from ..builtin import UnitMeasure
from ..registry import built_in
from ..routes import Keys
from ..traits import Following, Indexed, Traits


@built_in("bm25")
class BM25(UnitMeasure):
    """How well the text b answers the query a, as a search engine ranks it.

    Formula: `raw` sums idf f / (f + `k1` (1 - `b` + `b` L)) over a's words, as Lucene does. Here f
    counts the word in b, and L is b's length divided by the mean length in the corpus. A word's idf
    is ln((N + 1) / (df + 0.5)). The score is `raw` divided by the sum of the idf, so it gives the
    same ranking, except that equal texts score 1. Even a near copy scores only about 0.4, so use it
    to rank, and not with a threshold. Without `with_corpus`, idf and L are 1.
    Cost: |a| + |b|.
    Source: Robertson et al. (1995); Kamphuis, de Vries, Boytsov and Lin (2020).

    >>> bm25 = BM25().with_corpus(["the owl", "the bat", "the fox", "the hen"])
    >>> round(bm25.raw("owl", "the owl"), 3), round(bm25.similarity("owl", "the owl"), 3)
    (0.482, 0.4)
    """

    k1: float = 1.5
    b: float = 0.75
    _corpus: DocumentFrequencies | None = field(default=None, init=False, repr=False)
    _mean_length: float = field(default=0.0, init=False, repr=False)

    _folds_characters = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(k1=real_number("k1", self.k1, 0, 1000), b=real_number("b", self.b, 0, 1))

    def with_corpus(self, texts: Iterable[TextLike]) -> Self:
        corpus = units.units(Batch.of_corpus(texts), self._reading)
        counted = DocumentFrequencies.count(corpus, 1, self.unit == "char")
        return self._with(_corpus=counted, _mean_length=float(corpus.lengths.mean()) or 1.0)

    def state(self) -> State:
        if self._corpus is None:
            return {}
        return {"document-frequencies": self._corpus.state(), "mean-length": self._mean_length}

    def with_state(self, state: State) -> Self:
        if not state:
            return self._with(_corpus=None, _mean_length=0.0)
        require(0 < state["mean-length"] < np.inf)
        counts = DocumentFrequencies.from_state(
            state["document-frequencies"], 1, self.unit == "char"
        )
        return self._with(_corpus=counts, _mean_length=float(state["mean-length"]))

    @property
    def needs_corpus(self) -> bool:
        return self._corpus is None

    def raw(self, a: TextLike, b: TextLike) -> float:
        pairs = Pairs.of(a, b)
        counts, weights = pairs.batch.analysis(self._weighted)
        return float(self._compare(pairs)[0] * weights[: counts.bounds[1]].sum())

    def __textsim_traits__(self) -> Traits:
        route, following = Indexed(self._keys, self._reading), Following(self._changed, self._drift)
        return super().__textsim_traits__()._replace(route=route, following=following)

    def _changed(self, batch: Batch, signs: Indices) -> Self:
        assert self._corpus
        words, before = units.units(batch, self._reading), self._corpus
        total = round(self._mean_length * before.documents) * bool(before.frequencies[0].any())
        after, total = before.changed(words, signs), total + int(words.lengths @ signs)
        return self._with(_corpus=after, _mean_length=total / max(1, after.documents) or 1.0)

    def _drift(self, earlier: Self) -> float:
        """The idf is on the side of the query, so only the mean length matters."""
        factor = self._mean_length / earlier._mean_length
        return max(factor, 1 / factor)

    def _compare(self, pairs: Pairs) -> Floats:
        (keys, grams, ys, bounds), _, _, asked = pairs.batch.analysis(self._keys)
        assert asked
        arrays = grams, asked.weights, ys, bounds, len(keys)
        return kernels.index.products(*arrays, pairs.left, pairs.right)

    def _weighted(self, batch: Batch) -> tuple[Profiles, Floats]:
        """Each text's words with their counts, and each count times its idf."""
        words = units.units(batch, self._reading)
        if self._corpus is None:
            counts = next(profiles(words, 1))
            return counts, counts.weights.astype(np.float64)
        counts, frequencies = next(self._corpus.look_up(words))
        idf = np.log((self._corpus.documents + 1) / (frequencies + 0.5))
        return counts, counts.weights * idf[counts.grams]

    def _keys(self, batch: Batch) -> Keys:
        counts, weights = batch.analysis(self._weighted)
        f, owners, lengths = counts.weights, counts.owners, np.ones(1)
        if self._mean_length:
            lengths = units.units(batch, self._reading).lengths[owners] / self._mean_length
        as_b = counts._replace(weights=f / (f + self.k1 * (1 - self.b + self.b * lengths)))
        as_a = counts._replace(weights=weights / np.bincount(owners, weights)[owners])
        return Keys(as_b, "one", self._equality_labels(batch), as_a)
