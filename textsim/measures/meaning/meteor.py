"""METEOR."""

from functools import cache, lru_cache

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Floats
from ...basics.validation import real_number
from ...resources.folders import LEXICONS
from ...resources.sparse import Rows
from ...resources.wordnet.database import wordnet
from ...text import languages, units
from ...text.batch import Batch, Pairs
from ...text.sequences import Sequences
from ..builtin import BuiltInMeasure, ratio
from ..registry import built_in
from ..traits import Cost, Traits


@built_in("meteor")
class Meteor(BuiltInMeasure):
    """Matches words exactly, by stem and as WordNet synonyms, with a penalty for word order.

    Formula: P R / (`alpha` P + (1 - `alpha`) R) times 1 - `gamma` (chunks / matches)^`beta`, where
    a chunk is a run of matches that is unbroken in both texts. Equal texts score just under 1.
    These are NLTK's values, except that synonyms are looked up on words, not on their stems.
    Cost: |a| + |b|.
    Source: Banerjee and Lavie (2005).

    >>> Meteor().similarity("the automobile broke", "the car broke") == 1 - 0.5 / 3**3
    True
    """

    alpha: float = 0.9
    beta: float = 3.0
    gamma: float = 0.5

    reflexive = False
    _cost = Cost(linear=0.15)  # the cost is by distinct word, so large chunks pay

    def __post_init__(self) -> None:
        self._set(
            alpha=real_number("alpha", self.alpha, 0, 1),
            beta=real_number("beta", self.beta, 0, 100),
            gamma=real_number("gamma", self.gamma, 0, 1),
        )

    def __textsim_traits__(self) -> Traits:
        return Traits(self._cost, resources=LEXICONS)

    def _compare(self, pairs: Pairs) -> Floats:
        words = units.words(pairs.batch)
        offered, wanted = pairs.batch.analysis(_stages)
        matches, chunks = kernels.matching.matches_and_chunks(
            words.ids, words.offsets, max(1, words.size), pairs.left, pairs.right,
            offered, wanted.keys, wanted.bounds,
        )  # fmt: skip
        a, b = pairs.take(words.lengths)
        mean = np.minimum(ratio(matches, self.alpha * b + (1 - self.alpha) * a), 1)
        return mean * (1 - self.gamma * ratio(chunks, matches) ** self.beta)


def _stages(batch: Batch) -> tuple[Array, Rows]:
    """For each stage and word, the key that it offers and those that it wants."""
    words = units.words(batch).vocabulary
    each = np.arange(len(words))
    stems = Sequences.from_lists([list(map(_stemmer(), words))]).ids
    synonyms = _synonyms(words)
    owners = np.concatenate([each, len(words) + each, 2 * len(words) + synonyms.owners])
    wanted = Rows.listed(owners, np.concatenate([each, stems, synonyms.keys]), 1, 3 * len(words))
    return np.concatenate([each, stems, each]), wanted


def _synonyms(words: list[str]) -> Rows:
    """Those among the words themselves."""
    net = wordnet()
    places = np.full(len(net.lemmas) + 1, -1)  # the last is for all that are no lemma
    places[[-1 if "_" in w else net.lemma_numbers.get(w, -1) for w in words]] = range(len(words))
    senses = net.senses(words)
    members = net.members.take(senses.keys)
    synonyms = Rows(places[members.keys], members.values, members.bounds[senses.bounds])
    return synonyms.keeping((synonyms.keys >= 0) & (synonyms.values == 1))


@cache
def _stemmer() -> languages.WordForm:
    return lru_cache(1 << 18)(languages.porter_stemmer())  # it is slow, and words recur
