"""The base of measures that weight words by a corpus."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from ..basics.arrays import State
from ..text.batch import Batch
from ..text.inputs import TextLike
from ..text.profiles import WordWeights
from ..text.sequences import Sequences
from .builtin import BuiltInMeasure


@dataclass(frozen=True, kw_only=True)
class WeightingMeasure(BuiltInMeasure):
    _weights: WordWeights | None = field(default=None, init=False, repr=False)

    def with_corpus(self, texts: Iterable[TextLike]) -> Self:
        return self._with(_weights=WordWeights.count(self._words(Batch.of_corpus(texts))))

    def state(self) -> State:
        return {"word-weights": self._weights.state()} if self._weights else {}

    def with_state(self, state: State) -> Self:
        saved = state.get("word-weights")
        return self._with(_weights=saved and WordWeights.from_state(saved))

    def _words(self, batch: Batch) -> Sequences:
        raise NotImplementedError
