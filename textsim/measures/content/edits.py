"""Edit distances and their kin, computed by rapidfuzz."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
from rapidfuzz import distance, process

from ...basics.arrays import Floats
from ...basics.validation import check_choice, real_number
from ...text import units
from ...text.batch import Batch, Pairs
from ...text.edit_scores import BRIEF, edit_scores
from ...text.inputs import TextLike
from ...text.units import Reading
from ..builtin import UnitMeasure, ratio
from ..limits import BIT_PARALLEL, CELL_BY_CELL, Limit
from ..registry import built_in
from ..routes import Tile
from ..traits import Bounded, Cost, Traits

ScorerCall = tuple[Callable[..., Any], dict[str, Any]]  # one of rapidfuzz's, with its options

_CUTOFF_ROUNDING = 1e-5  # rapidfuzz turns a cut-off into a distance and back


@dataclass(frozen=True, kw_only=True)
class RapidfuzzMeasure(UnitMeasure):
    unit: str = "char"

    symmetric = True
    _cost = Cost(linear=0.5, quadratic=0.005)
    _tile_cost = Cost(linear=0.05, quadratic=0.002)
    _limit: ClassVar[Limit] = BIT_PARALLEL
    _top = 1  # the scorer's best score
    _is_bare = False  # whether the score is the scorer's own, on the strings as they are

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(_is_bare=self._on_whole_strings and not self._reading.lowercase)

    def similarity(self, a: Any, b: Any) -> float:
        # Making a batch of the pair takes twenty times as long as rapidfuzz does. ASCII is in NFC.
        is_bare = self._is_bare and type(a) is str and type(b) is str
        if is_bare and a.isascii() and b.isascii() and len(a) * len(b) <= BRIEF:
            scorer, options = self._scorer
            return scorer(a, b, **options) if options else scorer(a, b)  # type: ignore[no-any-return]
        return super().similarity(a, b)

    def __textsim_traits__(self) -> Traits:
        route = Bounded(self._ceilings, self._tile_cost, exact=True) if self.symmetric else None
        return super().__textsim_traits__()._replace(route=route)

    @property
    def _scorer(self) -> ScorerCall:
        raise NotImplementedError

    @property
    def _on_whole_strings(self) -> bool:
        """There, rapidfuzz's edge cases are ours."""
        return self.unit == "char" and not self.drop_stopwords

    def _compare(self, pairs: Pairs) -> Floats:
        scorer, options = self._scorer
        scores = self._apply(scorer, pairs, **options)
        return scores if self._top == 1 else scores / self._top

    def _ceilings(self, tile: Tile, floor: float) -> Floats:
        (scorer, options), texts = self._scorer, self._sequences(tile.batch)
        longest = (max(map(len, texts[side])) for side in (tile.rows, tile.columns))
        self._limit.check(self, self._units_name, *longest)
        scores: Floats = process.cdist(
            texts[tile.rows],
            texts[tile.columns],
            scorer=scorer,
            score_cutoff=max(0.0, floor - _CUTOFF_ROUNDING) * self._top,
            dtype=np.float64,
            scorer_kwargs=options,
        )
        if self._on_whole_strings:
            return scores
        scores /= self._top
        scores[[not text for text in texts[tile.rows]]] = 0.0
        return tile.with_ones(scores, self._equality_labels(tile.batch))

    def __textsim_scores__(self, pairs: Pairs) -> Floats:
        if self._on_whole_strings:
            return self._compare(pairs)
        scores = self._compare(pairs)
        scores[[not len(text) for text in pairs.sides(self._sequences(pairs.batch))[0]]] = 0.0
        scores[self._equal(pairs)] = 1.0
        return scores

    def _apply(self, scorer: Callable[..., Any], pairs: Pairs, **options: Any) -> Floats:
        a, b = pairs.sides(self._sequences(pairs.batch))
        self._limit.check_texts(self, self._units_name, a, b)
        return edit_scores(scorer, a, b, **options)

    def _sequences(self, batch: Batch) -> Sequence[Sequence[Any]]:
        if self.unit == "char":
            return units.characters(batch, self._reading)
        return batch.analysis(id_arrays, self._reading)


def id_arrays(batch: Batch, reading: Reading) -> list["array[int]"]:
    sequences = units.units(batch, reading)
    ids = array("I", sequences.ids.tobytes())
    return [ids[start:stop] for start, stop in pairwise(sequences.offsets.tolist())]


@built_in("levenshtein")
class Levenshtein(RapidfuzzMeasure):
    """How few insertions, deletions and substitutions turn one text into the other.

    Formula: 1 - d / max(|a|, |b|), where d is the number of edits. `raw` gives d.
    Cost: |a| |b| / 64.
    Source: Levenshtein (1966).

    >>> round(Levenshtein().similarity("kitten", "sitting"), 3)
    0.571
    >>> Levenshtein().raw("kitten", "sitting")
    3.0
    """

    def raw(self, a: TextLike, b: TextLike) -> float:
        return self._apply(distance.Levenshtein.distance, Pairs.of(a, b)).item()

    _scorer: ClassVar[ScorerCall] = distance.Levenshtein.normalized_similarity, {}


@built_in("damerau-levenshtein")
class DamerauLevenshtein(RapidfuzzMeasure):
    """As levenshtein, but swapping two neighbours is one edit.

    Formula: 1 - d / max(|a|, |b|), where a swapped pair may be edited further. `raw` gives d.
    Cost: |a| |b|.
    Source: Damerau (1964); Lowrance and Wagner (1975).

    >>> DamerauLevenshtein().similarity("form", "from")
    0.75
    """

    _cost = _tile_cost = Cost(linear=0.5, quadratic=0.3)
    _limit = CELL_BY_CELL

    def raw(self, a: TextLike, b: TextLike) -> float:
        return self._apply(distance.DamerauLevenshtein.distance, Pairs.of(a, b)).item()

    _scorer: ClassVar[ScorerCall] = distance.DamerauLevenshtein.normalized_similarity, {}


@built_in("jaro")
class Jaro(RapidfuzzMeasure):
    """Units that match at about the same place, and in the same order. Made for names.

    Formula: (m / |a| + m / |b| + (m - t) / m) / 3, where m units match less than
    max(|a|, |b|) / 2 places apart, and t is half the number of those that are out of order.
    Cost: |a| |b| / 64.
    Source: Jaro (1989).

    >>> round(Jaro().similarity("MARTHA", "MARHTA"), 3)
    0.944
    """

    _scorer: ClassVar[ScorerCall] = distance.Jaro.similarity, {}


@built_in("jaro-winkler")
class JaroWinkler(RapidfuzzMeasure):
    """As jaro, with a bonus for a common beginning.

    Formula: J + `prefix_weight` p (1 - J) if Jaro's J is above 0.7, and J otherwise, where p is
    the length of the common prefix, at most 4.
    Cost: |a| |b| / 64.
    Source: Winkler (1990).

    >>> round(JaroWinkler().similarity("MARTHA", "MARHTA"), 3)
    0.961
    """

    prefix_weight: float = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(prefix_weight=real_number("prefix_weight", self.prefix_weight, 0, 0.25))

    @property
    def _scorer(self) -> ScorerCall:
        return distance.JaroWinkler.similarity, {"prefix_weight": self.prefix_weight}


@built_in("lcs")
class LCS(RapidfuzzMeasure):
    """The longest common subsequence: what is left in order after deletions from both texts.

    Formula: 2 L / (|a| + |b|). With `normalize` "a", "b" or "max", L is divided by that length.
    Cost: |a| |b| / 64.
    Source: Allison and Dix (1986).

    >>> LCS().similarity("abcde", "ace")
    0.75
    """

    normalize: str = "mean"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("normalize", self.normalize, ("mean", "a", "b", "max"))
        symmetric = self.normalize in ("mean", "max")
        self._set(symmetric=symmetric, _is_bare=self._is_bare and symmetric)

    @property
    def _scorer(self) -> ScorerCall:
        metric = distance.Indel if self.normalize == "mean" else distance.LCSseq
        return metric.normalized_similarity, {}

    def _compare(self, pairs: Pairs) -> Floats:
        if self.symmetric:
            return super()._compare(pairs)
        a, b = pairs.sides(self._sequences(pairs.batch))
        lengths = np.fromiter(map(len, a if self.normalize == "a" else b), np.int64)
        scores = ratio(self._apply(distance.LCSseq.similarity, pairs), lengths)
        if not lengths.all():
            scores[self._equal(pairs)] = 1.0
        return scores
