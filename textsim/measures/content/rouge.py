"""ROUGE: how much of the candidate a is in the reference b, and the other way round."""

from dataclasses import dataclass, field

import numpy as np

from ... import kernels
from ...basics.arrays import Floats
from ...basics.validation import check_choice, whole_number
from ...text import sentences, units
from ...text.batch import Batch, Pairs
from ..base import score_pairs
from ..counting import LONGEST_NGRAM, counted, matches, share
from ..limits import BIT_PARALLEL, Limit
from ..pooling import Pooling, Segments, for_mean, mean
from ..registry import built_in
from ..routes import Keys
from ..traits import Cost, Indexed, Traits
from .peers import PeerMetric

# F, the harmonic mean of precision and recall, is the matches over the mean of the two lengths.
_DIVIDED_BY = {"f": "mean", "precision": "a", "recall": "b"}
_SENTENCES = Limit(100_000**2, "Compare the texts in parts, or use rouge-l.")


@dataclass(frozen=True, kw_only=True)
class _Rouge(PeerMetric):
    score: str = "f"

    symmetric = True

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("score", self.score, _DIVIDED_BY)
        if self.score != "f":
            self._set(symmetric=False)

    def __textsim_traits__(self) -> Traits:
        return super().__textsim_traits__()._replace(pooling=Pooling(self._with_best_f, mean))

    def _with_best_f(self, segments: Segments) -> Floats:
        """Precision and recall too are those of the reference with the best F."""
        scores = score_pairs(self, segments.pairs)
        f = scores if self.score == "f" else score_pairs(self._with(score="f"), segments.pairs)
        return for_mean(scores[segments.best(f)])


@built_in("rouge-n")
class RougeN(_Rouge):
    """Shared n-grams, each counted as often as it occurs in both texts.

    Formula: precision is the number of matches divided by the number of a's n-grams, recall is the
    same for b's, and F is their harmonic mean. `tokenizer="rouge"` gives rouge-score's values, and
    with `unit="stem"` those of its `use_stemmer=True`.
    Cost: n (|a| + |b|).
    Source: Lin (2004).

    >>> RougeN(n=3).similarity("the tide turns early", "the tide turns late")
    0.5
    """

    n: int = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(n=whole_number("n", self.n, 1, LONGEST_NGRAM))

    def __textsim_traits__(self) -> Traits:
        route = Indexed(self._keys, self._reading, (self.n, self.n))
        return super().__textsim_traits__()._replace(depth=self.n, route=route)

    def _compare(self, pairs: Pairs) -> Floats:
        tokens = self._units(pairs)
        common = matches(pairs, tokens, self.n)[self.n - 1]
        return share(common, _DIVIDED_BY[self.score], pairs, tokens.offsets, self.n)

    def _keys(self, batch: Batch) -> Keys:
        counts = counted(units.units(batch, self._reading), self.n)
        return Keys(
            counts.weighing(counts.weights), _DIVIDED_BY[self.score], self._equality_labels(batch)
        )


@built_in("rouge-1")
class Rouge1(RougeN):
    """Shared words, each counted as often as it occurs in both texts.

    Formula: rouge-n with n = 1.
    Cost: |a| + |b|.
    Source: Lin (2004).

    >>> Rouge1().similarity("the tide turns early", "the tide turns late")
    0.75
    """

    n: int = field(default=1, init=False, repr=False)


@built_in("rouge-2")
class Rouge2(RougeN):
    """Shared pairs of neighbouring words.

    Formula: rouge-n with n = 2.
    Cost: |a| + |b|.
    Source: Lin (2004).

    >>> Rouge2(score="recall").similarity("the tide", "the tide turns")
    0.5
    """

    n: int = field(default=2, init=False, repr=False)


@built_in("rouge-l")
class RougeL(_Rouge):
    """The longest common subsequence of words.

    Formula: precision is L / |a|, recall L / |b|, and F their harmonic mean.
    Cost: |a| |b| / 64.
    Source: Lin (2004).

    >>> RougeL().similarity("police kill the gunman", "police killed the gunman")
    0.75
    """

    _cost = Cost(quadratic=0.0002)
    _limit = BIT_PARALLEL

    def _compare(self, pairs: Pairs) -> Floats:
        self._check_lengths(pairs)
        tokens = self._units(pairs)
        common = kernels.subsequences.lengths(*tokens.arrays, pairs.left, pairs.right)
        return share(common, _DIVIDED_BY[self.score], pairs, tokens.offsets)


@built_in("rouge-lsum")
class RougeLsum(_Rouge):
    """rouge-l sentence by sentence, so that the order of the sentences does not matter.

    Formula: a word of b is a hit if it lies on the longest common subsequence of its sentence and
    any sentence of a; each word of a is used for one hit at most. The score is then computed from
    the hits as in rouge-l. A line break ends a sentence, and with `tokenizer=` nothing else does,
    as in rouge-score.
    Cost: |a| |b| / 64, and at least the product of the sentence counts.
    Source: Lin (2004).

    >>> RougeLsum().similarity("Rain fell. Boats stayed home.", "Boats stayed home. Rain fell.")
    1.0
    """

    symmetric = False
    _cost = Cost(linear=10, quadratic=0.005)

    def _compare(self, pairs: Pairs) -> Floats:
        if self.tokenizer:
            split = sentences.lines(pairs.batch)
        else:
            split = sentences.sentences(pairs.batch, self.language, by_line=True)
        _SENTENCES.check(self, "sentences", *pairs.take(np.diff(split.offsets)))
        tokens = units.units(split.batch, self._reading)
        offsets = tokens.offsets[split.offsets]
        BIT_PARALLEL.check(self, self._units_name, *pairs.take(np.diff(offsets)))
        hits = kernels.subsequences.union_hits(
            *tokens.arrays, split.offsets, pairs.left, pairs.right
        )
        return share(hits, _DIVIDED_BY[self.score], pairs, offsets)
