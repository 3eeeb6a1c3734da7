"""Overlap in which each word has a weight."""

import numpy as np

from ...basics.arrays import Floats
from ...text import units
from ...text.batch import Batch, Pairs
from ...text.profiles import UNSHARED_IDF, Profiles, profiles
from ...text.sequences import Sequences
from ..builtin import UnitMeasure
from ..counting import overlap
from ..registry import built_in
from ..routes import Keys
from ..traits import Indexed, Traits
from ..weighting import WeightingMeasure
from .ngrams import cosine


@built_in("weighted-overlap")
class WeightedOverlap(UnitMeasure, WeightingMeasure):
    """The overlap of the two texts' sets of words, with rare words counting for more.

    Formula: w(A ∩ B) / √(w(A) w(B)), where A and B are sets of words and w sums their idf, as
    tfidf finds it. Unlike in tfidf, a word counts once, and its weight is not squared.
    Cost: |a| + |b|.
    Source: Ochiai's (1957) coefficient, with weights as in Šarić et al. (2012).

    >>> corpus = ["the owl", "the bat", "the fox", "the hen"]
    >>> round(WeightedOverlap().with_corpus(corpus).similarity("the owl", "the bat"), 3)
    0.343
    """

    symmetric = True
    _folds_characters = True

    def __textsim_traits__(self) -> Traits:
        return super().__textsim_traits__()._replace(route=Indexed(self._keys, self._reading))

    def _words(self, batch: Batch) -> Sequences:
        return units.units(batch, self._reading)

    @property
    def needs_corpus(self) -> bool:
        return self._weights is None

    def _compare(self, pairs: Pairs) -> Floats:
        if self._weights is None:
            counts = overlap(pairs, self._units(pairs), 1)
            shared, sizes = counts.shared_types, (counts.types_a, counts.types_b)
            return cosine(shared, *(shared + UNSHARED_IDF * (size - shared) for size in sizes))
        return pairs.batch.analysis(self._profiles).cosines(pairs.left, pairs.right)

    def _keys(self, batch: Batch) -> Keys:
        return Keys(batch.analysis(self._profiles), "cosine", self._equality_labels(batch))

    def _profiles(self, batch: Batch) -> Profiles:
        """Each text's words, in proportion to the roots of their weights."""
        assert self._weights is not None
        words = self._words(batch)
        counts, spelt = next(profiles(words, 1)), words.vocabulary
        roots = np.sqrt(self._weights.of([spelt[word] for word in counts.keys.tolist()]))
        return counts.weighing(roots[counts.grams]).to_unit_length()
