"""Measures on word vectors. An unknown word is a direction of its own, orthogonal to all else."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Floats, Indices
from ...basics.validation import check_flag
from ...resources.vectors import (
    DEFAULT_VECTORS,
    checked_vectors,
    refusal_to_save,
    vectors_for,
    warn_if_unknown,
)
from ...text import units
from ...text.batch import Batch, Pairs
from ...text.inputs import TextLike
from ...text.tokenizers import spelling
from ...text.units import Reading
from ..builtin import BuiltInMeasure, check_language_code, ratio, same_words
from ..limits import Limit
from ..registry import built_in
from ..routes import Tile
from ..traits import Bounded, Cost, Embedded, Traits

_LIMIT = Limit(5000**2, "Compare the texts in parts, or use mean-vector.")  # 40 bytes for each
_ROUNDING = 1e-9  # a bound may be the distance itself, summed in another order
_NO_LIMIT = 2**62  # on the solver's steps: its default stops short of the optimum on documents
_OPTIMAL = 1
_SMALL = 30**2  # pairs of words; on more, POT's solver is faster than ours


class _Bags(NamedTuple):
    """Each text's distinct words and their counts, as `kernels.transport` describes them."""

    words: Indices
    counts: Indices
    bounds: Indices
    table: Array
    lengths: Floats

    @property
    def arrays(self) -> tuple[Indices, Indices, Indices]:
        return self.words, self.counts, self.bounds

    def shared_unknown(self, left: Indices, right: Indices) -> Floats:
        return kernels.transport.shared_unknown(*self.arrays, self.lengths, left, right)


def _bags(batch: Batch, source: object, reading: Reading) -> _Bags:
    words = units.units(batch, reading)
    vectors = vectors_for(words.vocabulary, source, reading.language)
    # Words are numbered in an order that no other text can change, and so are summed in one.
    rows = vectors.find(words.vocabulary)
    warn_if_unknown(source, rows)
    unknown = np.flatnonzero(rows < 0)
    folded = [spelling(words.vocabulary[word], lowercase=True) for word in unknown.tolist()]
    places = {word: row for row, word in enumerate(sorted(set(folded)), len(vectors.matrix))}
    rows[unknown] = [places[word] for word in folded]
    distinct, numbers = np.unique(rows, return_inverse=True)
    size, texts = max(1, len(distinct)), np.arange(len(words.offsets))
    keys, counts = np.unique(words.owners * size + numbers[words.ids], return_counts=True)
    table = np.asarray(vectors.matrix[distinct[: len(distinct) - len(places)]], np.float32)
    lengths = kernels.transport.lengths_of(table, size)
    return _Bags(keys % size, counts, keys.searchsorted(texts * size), table, lengths)


def _by_network_simplex(supplies: Floats, demands: Floats, costs: Floats, mass: float) -> float:
    # The solver behind ot.emd2, whose checks and conversions take longer than it does.
    from ot.lp.emd_wrap import emd_c

    if not costs.size:
        return 0.0
    _, cost, _, _, outcome = emd_c(supplies, demands, costs, _NO_LIMIT, 1)
    if outcome != _OPTIMAL:
        raise ArithmeticError(f"POT found no cheapest transport (its code {outcome}).")
    return float(cost / mass)


@dataclass(frozen=True, kw_only=True)
class WordVectorMeasure(BuiltInMeasure):
    """A measure that reads a text as a bag of word vectors."""

    vectors: Any = DEFAULT_VECTORS
    drop_stopwords: bool = False
    language: str = "en"

    symmetric = True
    _reading = Reading()

    def __post_init__(self) -> None:
        check_flag("drop_stopwords", self.drop_stopwords)
        check_language_code(self.language)
        reading = Reading("word", False, self.drop_stopwords, self.language)
        reading.check_language()
        self._set(vectors=checked_vectors(self.vectors), _reading=reading)

    def __textsim_traits__(self) -> Traits:
        refusal = refusal_to_save(self.vectors)
        return Traits(self._cost, resources=(self.vectors,), unsaveable=refusal)

    def _bags(self, batch: Batch) -> _Bags:
        return batch.analysis(_bags, self.vectors, self._reading)

    def _equal(self, pairs: Pairs) -> Indices:
        return same_words(pairs)


@built_in("wmd")
class WordMovers(WordVectorMeasure):
    """Word Mover's Distance: how far the word vectors of one text must move to match the other.

    Formula: 1 / (1 + d), where d is the cost of the cheapest transport between the two texts'
    word frequencies, at the Euclidean distance between unit vectors. `raw` gives d. An unknown word
    is at 0 from itself and at √2 from any other. A text with no known word scores 0 against one
    with which it shares none.
    Cost: about n³ log n for n distinct words. `top_k` and `pairs_above` skip most pairs.
    Source: Kusner, Sun, Kolkin and Weinberger (2015).

    >>> wmd = WordMovers(vectors={"owl": [1, 0], "hawk": [0.8, 0.6], "hunts": [0, 1]})
    >>> round(wmd.raw("Owl hunts", "Hawk hunts"), 3)
    0.316
    >>> round(wmd.similarity("Owl hunts", "Hawk hunts"), 3)
    0.76
    """

    _cost = Cost(linear=3, quadratic=0.03)

    def __textsim_traits__(self) -> Traits:
        return super().__textsim_traits__()._replace(route=Bounded(self._ceilings, self._cost))

    def raw(self, a: TextLike, b: TextLike) -> float:
        return self._distances(Pairs.of(a, b)).item()

    def _compare(self, pairs: Pairs) -> Floats:
        return 1 / (1 + self._distances(pairs))

    def _ceilings(self, tile: Tile, floor: float) -> Floats:
        pairs = Pairs(tile.batch, *tile.pairs())
        distances, rows = self._settled(pairs)
        lowest = kernels.transport.lower_bounds(
            *pairs.batch.analysis(self._arrays), pairs.left[rows], pairs.right[rows]
        )
        distances[rows] = lowest - _ROUNDING
        return 1 / (1 + distances.reshape(tile.rows.stop - tile.rows.start, -1))

    def _distances(self, pairs: Pairs) -> Floats:
        distances, rows = self._settled(pairs)
        arrays, sizes = pairs.batch.analysis(self._arrays), pairs.batch.analysis(self._sizes)[0]
        left, right = pairs.left[rows], pairs.right[rows]
        small = sizes[left] * sizes[right] <= _SMALL
        distances[rows[small]] = kernels.transport.distances(*arrays, left[small], right[small])
        for n in np.flatnonzero(~small):
            problem = kernels.transport.problem(*arrays, left[n], right[n])
            distances[rows[n]] = _by_network_simplex(*problem)
        return distances

    def _settled(self, pairs: Pairs) -> tuple[Floats, Indices]:
        """The distances that need no solver, 0 and infinity, and the rows that do need it."""
        bags = self._bags(pairs.batch)
        sizes, known = pairs.batch.analysis(self._sizes)
        unsettled = np.logical_and(*pairs.take(known))
        unsettled |= bags.shared_unknown(pairs.left, pairs.right) > 0
        distances, equal = np.full(len(pairs), np.inf), self._equal(pairs)
        distances[equal], unsettled[equal] = 0.0, False
        rows = unsettled.nonzero()[0]
        _LIMIT.check(self, "distinct words", sizes[pairs.left[rows]], sizes[pairs.right[rows]])
        return distances, rows

    def _sizes(self, batch: Batch) -> tuple[Indices, Array]:
        """How many distinct words each text has, and whether any of them is known."""
        bags = self._bags(batch)
        known = np.flatnonzero(bags.lengths[bags.words])
        return np.diff(bags.bounds), np.diff(known.searchsorted(bags.bounds)) > 0

    def _arrays(self, batch: Batch) -> tuple[Indices, Indices, Indices, Array, Indices]:
        bags = self._bags(batch)
        return *bags.arrays, *kernels.transport.fixed_units(bags.table, bags.lengths)


@built_in("mean-vector")
class MeanVector(WordVectorMeasure):
    """The cosine between the means of the two texts' word vectors.

    Formula: the cosine, or 0 if it is negative; `raw` gives the cosine. An unknown word counts as a
    vector on an axis of its own, whose length is the mean length of the text's known vectors.
    Cost: |a| + |b|, times the vectors' dimensions.
    Source: the common baseline; on known words, gensim's `n_similarity`.

    >>> mean = MeanVector(vectors={"owl": [1, 0], "hawk": [0.8, 0.6], "hunts": [0, 1]})
    >>> round(mean.similarity("Owl hunts", "Hawk hunts"), 3)
    0.949
    >>> mean.similarity("Owl sleeps", "Owl wakes")
    0.5
    """

    _cost = Cost(linear=3)

    def __textsim_traits__(self) -> Traits:
        return super().__textsim_traits__()._replace(route=Embedded(self._directions, Reading()))

    def raw(self, a: TextLike, b: TextLike) -> float:
        pairs = Pairs.of(a, b)
        return 1.0 if len(self._equal(pairs)) else self._cosines(pairs).item()

    def _compare(self, pairs: Pairs) -> Floats:
        return self._cosines(pairs).clip(min=0)

    def _directions(self, batch: Batch) -> Array:
        """All unknown words lie on one last axis here, which can only raise a cosine."""
        texts = np.arange(len(batch.texts))
        unknown = np.sqrt(self._bags(batch).shared_unknown(texts, texts))
        scales = ratio(np.ones(len(texts)), np.sqrt(batch.analysis(self._squares)))
        directions = np.column_stack([batch.analysis(self._sums), unknown])
        directions *= scales[:, None]
        return directions.astype(np.float32)

    def _cosines(self, pairs: Pairs) -> Floats:
        squares = np.multiply(*pairs.take(pairs.batch.analysis(self._squares)))
        products = self._products(pairs.batch, pairs.left, pairs.right)
        return ratio(products, np.sqrt(squares)).clip(-1, 1)

    def _squares(self, batch: Batch) -> Floats:
        texts = np.arange(len(batch.texts))
        return self._products(batch, texts, texts)

    def _products(self, batch: Batch, left: Indices, right: Indices) -> Floats:
        known = kernels.transport.products(batch.analysis(self._sums), left, right)
        return known + self._bags(batch).shared_unknown(left, right)

    def _sums(self, batch: Batch) -> Floats:
        bags = self._bags(batch)
        return kernels.transport.sums(*bags.arrays, bags.table, bags.lengths)
