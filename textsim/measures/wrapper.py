"""The base of measures that leave the comparing to another measure."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from ..basics.arrays import Indices, State
from ..text.batch import Batch, Pairs
from ..text.inputs import TextLike
from .base import Measure, state_of
from .builtin import BuiltInMeasure, same_strings
from .registry import MeasureLike, batch_measure
from .traits import Cost, Parallel, Traits


@dataclass(frozen=True, kw_only=True)
class Wrapper(BuiltInMeasure):
    measure: MeasureLike = field(compare=False)
    _inner: Measure = field(init=False, repr=False)  # so a spec and its measure compare equal

    _growth = 1  # about how many times longer the inner measure's texts are

    def __post_init__(self) -> None:
        inner = batch_measure(self.measure)
        self._set(_inner=inner, dimension=inner.dimension, reflexive=inner.reflexive)

    def with_corpus(self, texts: Iterable[TextLike]) -> Self:
        corpus = self._inner_corpus(Batch.of_corpus(texts))
        return self._with(_inner=self._inner.with_corpus(corpus))

    @property
    def needs_corpus(self) -> bool:
        return self._inner.needs_corpus

    def state(self) -> State:
        return {"inner": state_of(self._inner)}

    def with_state(self, state: State) -> Self:
        inner = state.get("inner")
        return self._with(_inner=self._inner.with_state(inner)) if inner else self

    def __textsim_traits__(self) -> Traits:
        traits, growth = Traits.running({"measure": self._inner}), self._growth
        cost = Cost(max(5, traits.cost.linear * growth), traits.cost.quadratic * growth**2)
        return traits._replace(cost=cost, parallel=max(traits.parallel, Parallel.ON_REQUEST))

    def _inner_corpus(self, corpus: Batch) -> list[str]:
        """The corpus as the inner measure sees texts."""
        raise NotImplementedError

    def _equal(self, pairs: Pairs) -> Indices:
        # Texts with the same words are equal to a word measure, whatever is done to them.
        if isinstance(self._inner, BuiltInMeasure):
            return self._inner._equal(pairs)  # noqa: SLF001
        return same_strings(pairs)
