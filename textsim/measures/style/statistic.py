"""Measures that compare one number from each text."""

import math
from dataclasses import dataclass

import numpy as np

from ...basics.arrays import Array, Floats
from ...text.batch import Batch, Pairs
from ...text.inputs import TextLike
from ..builtin import BuiltInMeasure, ratio


@dataclass(frozen=True, kw_only=True)
class StatisticMeasure(BuiltInMeasure):
    dimension = "style"
    symmetric = True

    def statistic(self, text: TextLike) -> float:
        """One text's value; 0 if it has no words."""
        return float(self._statistics(Batch.of(text))[0])

    def raw(self, a: TextLike, b: TextLike) -> float:
        """a's statistic over b's; NaN if b has no words."""
        x, y = self._statistics(Pairs.of(a, b).batch).tolist()
        return x / y if y else math.nan

    def _compare(self, pairs: Pairs) -> Floats:
        a, b = pairs.take(pairs.batch.analysis(self._statistics))
        return ratio(np.minimum(a, b), np.maximum(a, b))

    def _statistics(self, batch: Batch) -> Array:
        raise NotImplementedError
