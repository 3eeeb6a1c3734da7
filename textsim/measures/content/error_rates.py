"""The edits that turn the hypothesis a into the reference b, for each word of b."""

from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein

from ... import kernels
from ...basics.arrays import Array, Floats
from ...text.batch import Pairs
from ...text.edit_scores import edit_scores
from ...text.inputs import TextLike
from ..builtin import ratio
from ..limits import BIT_PARALLEL
from ..pooling import Pooling, Segments
from ..registry import built_in
from ..traits import Cost, Traits
from .edits import id_arrays
from .peers import PeerMetric


@dataclass(frozen=True, kw_only=True)
class _ErrorRate(PeerMetric):
    unit: str = "token"
    tokenizer: str | None = "auto"

    _standard = "token", "none"

    def __textsim_traits__(self) -> Traits:
        pooling = Pooling(self._counts, self._rates, is_error_rate=True)
        return super().__textsim_traits__()._replace(pooling=pooling)

    def raw(self, a: TextLike, b: TextLike) -> float:
        return self._rates(self._by_pair(Pairs.of(a, b))).item()

    def _compare(self, pairs: Pairs) -> Floats:
        counts = self._by_pair(pairs)
        return np.where(counts[1] > 0, np.maximum(1 - self._rates(counts), 0), 0.0)

    def _counts(self, segments: Segments) -> Floats:
        """The fewest edits to any reference, and the references' mean length."""
        (edits, lengths), starts = self._by_pair(segments.pairs), segments.bounds[:-1]
        mean_lengths = np.add.reduceat(lengths, starts) / np.diff(segments.bounds)
        return np.vstack([np.minimum.reduceat(edits, starts), mean_lengths])

    def _by_pair(self, pairs: Pairs) -> Floats:
        self._check_lengths(pairs)
        return np.array([self._edits(pairs), self._units(pairs).lengths[pairs.right]], float)

    def _rates(self, counts: Floats) -> Floats:
        edits, lengths = counts
        return np.where(lengths > 0, ratio(edits, lengths), self._without_reference(edits))

    def _edits(self, pairs: Pairs) -> Array:
        raise NotImplementedError

    def _without_reference(self, edits: Floats) -> Floats:
        raise NotImplementedError


@built_in("wer")
class WER(_ErrorRate):
    """One minus the word error rate, the usual figure for speech recognition.

    Formula: max(0, 1 - d / |b|), where d is the number of words inserted, deleted or replaced.
    `raw` gives the rate d / |b|, or d if b is empty. Words are split at any white space, and
    keep their case and punctuation. In a script without spaces, each character is a word.
    `tokenizer="jiwer"` gives jiwer's values on any text.
    Cost: |a| |b| / 64.
    Source: Levenshtein (1966); Morris, Maier and Green (2004).

    >>> WER().raw("the tide turned", "the tide turns early")
    0.5
    """

    lowercase: bool | None = False

    _cost = Cost(linear=2, quadratic=0.0002)
    _limit = BIT_PARALLEL

    def _edits(self, pairs: Pairs) -> Array:
        sides = pairs.sides(pairs.batch.analysis(id_arrays, self._reading))
        return edit_scores(Levenshtein.distance, *sides)

    def _without_reference(self, edits: Floats) -> Floats:
        return edits


@built_in("cer")
class CER(WER):
    """One minus the character error rate.

    Formula: as wer, on characters. Spaces count, and case is kept.
    Cost: |a| |b| / 64.
    Source: Levenshtein (1966); Morris, Maier and Green (2004).

    >>> CER().raw("tide", "tides")
    0.2
    """

    unit: str = "char"


@built_in("ter")
class TER(_ErrorRate):
    """One minus the translation edit rate. Like wer, but moving a block of words is one edit.

    Formula: max(0, 1 - d / |b|), where d counts moves and single edits. `raw` gives the rate
    d / |b|, or 1 if only b is empty. Words are split as in wer, and case is ignored.
    `tokenizer="none"` gives sacreBLEU's values on any text.
    Cost: |a| + |b| for each move that is tried. At most 1,000 moves are tried.
    Source: Snover, Dorr, Schwartz, Micciulla and Makhoul (2006).

    >>> TER().raw("early the tide turns", "the tide turns early")
    0.25
    """

    lowercase: bool | None = True

    _cost = Cost(linear=10)

    def _edits(self, pairs: Pairs) -> Array:
        return kernels.shifts.edit_counts(*self._units(pairs).arrays, pairs.left, pairs.right)

    def _without_reference(self, edits: Floats) -> Floats:
        return np.minimum(edits, 1)
