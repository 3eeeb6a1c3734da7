"""Measures that make a vector of each text, and so can be searched without scoring every pair."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import kernels
from ..basics.arrays import Floats
from ..basics.errors import InputError
from ..text.batch import Batch, Pairs
from ..text.inputs import TextLike
from ..text.profiles import Profiles
from ..text.sequences import numbered
from ..text.text import Text, identity_of, text_in
from .base import BatchMeasure, score_pairs
from .builtin import BuiltInMeasure, ratio
from .routes import Keys, equality_labels
from .traits import Embedded, Indexed, Traits


class VectorMeasure(BatchMeasure):
    """The base class of measures that turn each text into a vector.

    To write one, define `vectors(texts)`. The score is the cosine between the two vectors, or 0 if
    the cosine is negative.

    Searches are exact. Sparse vectors with no negative value get an inverted index, and any others
    are multiplied in blocks.

    Examples:
        >>> class Vowels(VectorMeasure):
        ...     def vectors(self, texts):
        ...         return [[text.string.count(vowel) for vowel in "aeiou"] for text in texts]
        >>> Vowels().similarity("banana pepperless", "papaya")  # doctest: +ELLIPSIS
        0.707...
    """

    symmetric = True

    def vectors(self, texts: list[Text]) -> Any:
        """Returns a numpy array or a scipy sparse matrix with a row for each text.

        `texts` has no blank texts and no duplicates. A row must not depend on the other texts.
        """
        raise NotImplementedError(f"{type(self).__name__} must define vectors(self, texts).")

    def raw(self, a: TextLike, b: TextLike) -> float:
        """Returns the cosine between the vectors of the texts `a` and `b`. It may be negative."""
        vectors = _unit_vectors(self, Pairs.of(a, b).batch)
        return float((vectors @ vectors.T)[0, 1].clip(-1, 1))

    def __textsim_scores__(self, pairs: Pairs) -> Floats:
        return score_pairs(pairs.batch.analysis(self.__on_vectors), pairs)

    def __textsim_traits__(self) -> Traits:
        route = Embedded(self.__unit_vectors, restore=self.__restore)
        return super().__textsim_traits__()._replace(route=route, specialise=self.__on_vectors)

    def __unit_vectors(self, batch: Batch) -> Any:
        return _unit_vectors(self, batch)

    def __restore(self, batch: Batch, vectors: Any, notes: list[str]) -> None:
        batch.assume(self.__unit_vectors, vectors)

    def __on_vectors(self, batch: Batch) -> BuiltInMeasure:
        vectors = batch.analysis(self.__unit_vectors)
        if isinstance(vectors, np.ndarray) or (vectors.data < 0).any():
            return _BlockedCosine(vectors, vectors.astype(np.float32))
        columns, grams = np.unique(vectors.indices, return_inverse=True)
        bounds = vectors.indptr.astype(np.int64)
        return _IndexedCosine(Profiles(columns, grams.astype(np.uint32), vectors.data, bounds))


def _unit_vectors(measure: VectorMeasure, batch: Batch) -> Any:
    """A row for each text of the batch, of zeros for a blank one: an array, or a CSR matrix."""
    filled = np.array([bool(string.strip()) for string in batch.strings])
    if not filled.any():
        return np.zeros((len(filled), 1))
    numbers = np.flatnonzero(filled)
    rows = np.zeros(len(filled), np.int64)
    rows[numbers] = numbered(identity_of(batch, number) for number in numbers.tolist())
    distinct = numbers[np.unique(rows[numbers], return_index=True)[1]]
    vectors = measure.vectors([text_in(batch, number) for number in distinct.tolist()])
    if is_sparse := hasattr(vectors, "tocsr"):
        from scipy.sparse import csr_array

        vectors = csr_array(vectors, dtype=np.float64, copy=True)
        vectors.sum_duplicates()
    else:
        vectors = np.asarray(vectors, np.float64)
    values = vectors.data if is_sparse else vectors
    if vectors.shape[:-1] != (len(distinct),) or not np.isfinite(values).all():
        raise InputError(
            f"{measure} gave vectors of the shape {vectors.shape} for {len(distinct):,} texts. Its "
            "vectors() must give a row of finite numbers for each."
        )
    scales = ratio(filled, np.sqrt((vectors * vectors).sum(axis=1))[rows])
    vectors = vectors[rows]
    if is_sparse:
        vectors.data *= scales.repeat(np.diff(vectors.indptr))
        vectors.eliminate_zeros()
        return vectors
    return np.multiply(vectors, scales[:, None], order="C")


@dataclass(frozen=True, eq=False)
class _IndexedCosine(BuiltInMeasure):
    profiles: Profiles

    symmetric = True

    def __textsim_traits__(self) -> Traits:
        return Traits(route=Indexed(self._keys))

    def _compare(self, pairs: Pairs) -> Floats:
        return self.profiles.cosines(pairs.left, pairs.right)

    def _keys(self, batch: Batch) -> Keys:
        return Keys(self.profiles, "cosine", equality_labels(batch, None))


@dataclass(frozen=True, eq=False)
class _BlockedCosine(BuiltInMeasure):
    vectors: Any
    rough: Any  # in single precision

    symmetric = True

    def __textsim_traits__(self) -> Traits:
        return Traits(route=Embedded(self._rough))

    def _compare(self, pairs: Pairs) -> Floats:
        if isinstance(self.vectors, np.ndarray):
            return kernels.transport.products(self.vectors, pairs.left, pairs.right).clip(0, 1)
        return np.ravel(np.multiply(*pairs.take(self.vectors)).sum(axis=1)).clip(0, 1)

    def _rough(self, batch: Batch) -> Any:
        return self.rough
