"""How varied the vocabulary is."""

from ... import kernels
from ...basics.arrays import Floats
from ...basics.validation import real_number
from ...text import units
from ...text.batch import Batch
from ..builtin import UnitMeasure, ratio
from ..registry import built_in
from .statistic import StatisticMeasure


@built_in("ttr")
class TypeTokenRatio(StatisticMeasure, UnitMeasure):
    """The type-token ratio. It falls as a text grows, so compare texts of similar length.

    Formula: min / max of the two texts' ratios of distinct words to all words.
    Cost: |a| + |b|.
    Source: Templin (1957).

    >>> TypeTokenRatio().statistic("to be or not to be") == 4 / 6
    True
    """

    _dimension_follows_unit = False

    def _statistics(self, batch: Batch) -> Floats:
        words = units.units(batch, self._reading)
        return ratio(kernels.diversity.type_counts(*words.arrays), words.lengths)


@built_in("mtld")
class MTLD(StatisticMeasure, UnitMeasure):
    """Lexical diversity that depends little on length: how long a text keeps up its variety.

    Formula: min / max of the two texts' MTLD, which is words per factor, averaged over a forward
    and a backward pass. A factor ends where its type-token ratio falls below `threshold`, and what
    is left counts (1 - ratio) / (1 - threshold). A pass that finds no repeat gives the number of
    words.
    Cost: |a| + |b|.
    Source: McCarthy and Jarvis (2010).

    >>> MTLD().statistic("ha ha ho ho")
    2.0
    """

    threshold: float = 0.72

    _dimension_follows_unit = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(threshold=real_number("threshold", self.threshold, 0.01, 0.99))

    def _statistics(self, batch: Batch) -> Floats:
        return kernels.diversity.mtld(*units.units(batch, self._reading).arrays, self.threshold)
