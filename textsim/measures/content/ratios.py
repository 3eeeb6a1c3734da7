"""rapidfuzz's ratios for names and titles, on a scale from 0 to 1."""

from dataclasses import dataclass, field
from typing import ClassVar

from rapidfuzz import fuzz

from ...text import units
from ...text.batch import Batch
from ..limits import CELL_BY_CELL
from ..registry import built_in
from ..traits import Cost
from .edits import RapidfuzzMeasure, ScorerCall


@dataclass(frozen=True, kw_only=True)
class _Ratio(RapidfuzzMeasure):
    unit: str = field(default="char", init=False)

    _top = 100

    @property
    def _on_whole_strings(self) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class _TokenRatio(_Ratio):
    def _sequences(self, batch: Batch) -> list[str]:
        return batch.analysis(_sorted_tokens, self._reading)


def _sorted_tokens(batch: Batch, reading: units.Reading) -> list[str]:
    return [" ".join(sorted(text.split())) for text in units.characters(batch, reading)]


@built_in("token-sort-ratio")
class TokenSortRatio(_TokenRatio):
    """As lcs, once each text's tokens are sorted. Made for names whose parts come in any order.

    Formula: lcs on the sorted tokens, which are what spaces separate. Case and punctuation count,
    as in rapidfuzz; put the measure inside `normalized` to ignore them.
    Cost: |a| |b| / 64.
    Source: FuzzyWuzzy (Cohen 2011), as rapidfuzz computes it.

    >>> TokenSortRatio().similarity("York New", "New York")
    1.0
    """

    _scorer: ClassVar[ScorerCall] = fuzz.ratio, {}


@built_in("token-set-ratio")
class TokenSetRatio(_TokenRatio):
    """As token-sort-ratio, but a text scores 1 if all its tokens are in the other.

    Formula: the greatest lcs between two of three strings: the shared tokens; these and then a's
    others; these and then b's others. Each part is sorted, and a token counts once.
    Cost: |a| |b| / 64.
    Source: FuzzyWuzzy (Cohen 2011), as rapidfuzz computes it.

    >>> TokenSetRatio().similarity("York", "New York")
    1.0
    """

    _tile_cost = Cost(linear=1, quadratic=0.005)
    _scorer: ClassVar[ScorerCall] = fuzz.token_set_ratio, {}


@built_in("partial-ratio")
class PartialRatio(_Ratio):
    """How well the shorter text matches its best place in the longer one.

    Formula: the greatest lcs between the shorter text and a part of the longer one. The part is as
    long as the shorter text, or is shorter and lies at an end.
    Cost: at most |a| |b| min(|a|, |b|) / 64.
    Source: FuzzyWuzzy (Cohen 2011), as rapidfuzz computes it.

    >>> PartialRatio().similarity("Yankees", "New York Yankees")
    1.0
    """

    _cost = _tile_cost = Cost(linear=0.5, quadratic=0.1)
    _limit = CELL_BY_CELL
    _scorer: ClassVar[ScorerCall] = fuzz.partial_ratio, {}
