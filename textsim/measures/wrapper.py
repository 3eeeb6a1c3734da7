"""The base of measures that leave the comparing to another measure."""

from dataclasses import dataclass, field

from ..arrays import Indices
from ..text.batch import Pairs
from .base import Measure
from .builtin import BatchMeasure, same_strings
from .registry import MeasureLike


@dataclass(frozen=True, kw_only=True)
class Wrapper(BatchMeasure):
    measure: MeasureLike = field(compare=False)
    _inner: Measure = field(init=False, repr=False)  # so a spec and its measure compare equal

    _compiled = False

    @property
    def needs_corpus(self) -> bool:
        return self._inner.needs_corpus

    @property
    def _in_python(self) -> bool:  # type: ignore[override]
        return self._inner._in_python

    def _equal(self, pairs: Pairs) -> Indices:
        # Texts with the same words are equal to a word measure, whatever is done to them.
        inner = self._inner
        return inner._equal(pairs) if isinstance(inner, BatchMeasure) else same_strings(pairs)
