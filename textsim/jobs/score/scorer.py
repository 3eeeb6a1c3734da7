"""The measures and the model that a table is scored by, and the columns that they add."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from ...basics.arrays import Array, Floats
from ...basics.errors import InputError
from ...combine.combination import Combination
from ...combine.features import Measures, fitted
from ...combine.labels import Classes
from ...measures.base import Measure
from ...scoring.corpus import sample
from ...text.paired import Paired
from .. import arguments
from ..arguments import GivenCorpus, GivenMeasures, GivenModel


@dataclass(frozen=True)
class Scorer:
    measures: Measures
    name: str  # of the model
    model: Combination | None
    sampled: list[str]  # the texts of the input that the measures learnt from

    @classmethod
    def of(
        cls, measures: GivenMeasures, model: GivenModel, corpus: GivenCorpus, by_best: bool
    ) -> Self:
        """With `by_best`, each row is going to get the score of its best reference."""
        defaults = arguments.DEFAULT_SPECS if model is None else ()
        chosen = arguments.chosen_measures(measures, corpus, defaults)
        name, combination = ("", None) if model is None else arguments.chosen_model(model)
        if by_best and combination and not combination.is_ranked:
            raise InputError(
                f"The classes of {name} have no order, so no reference is the best. Fit the model "
                "with order=[...]."
            )
        return cls(chosen, name, combination, [])

    @property
    def needs_corpus(self) -> bool:
        return any(measure.needs_corpus for measure in self.measures.values())

    def learnt(self, parts: Iterable[Paired]) -> "Scorer":
        """It reads only as many parts as it needs."""
        pairs = (pair for own in parts for pair in zip(own.a.texts, own.b.texts, strict=True))
        texts = sample(pairs) if self.needs_corpus else []
        if texts:
            arguments.say_corpus(self.measures, f"the first {len(texts):,} texts of the input")
        return replace(self, measures=fitted(self.measures, texts), sampled=texts)

    @property
    def every(self) -> list[Measure]:
        """Its own measures, and then the model's."""
        return [*self.measures.values(), *(self.model.measures.values() if self.model else ())]

    @property
    def added(self) -> list[tuple[str, bool]]:
        """Each new column's name, and whether it holds numbers."""
        added = [(name, True) for name in self.measures]
        if self.model:
            added.append(("prediction", not isinstance(self.model.labels, Classes)))
            added += [(self.name, True)] * self.model.is_ranked
        return added

    def columns(self, pairs: Paired, scores: Floats) -> list[Array]:
        """From the pairs' scores by `every` measure."""
        columns = list(map(pairs.by_row, scores.T[: len(self.measures)]))
        if self.model:
            results = self.model.results(scores[:, len(columns) :], pairs.a.texts, pairs.b.texts)
            columns += [pairs.by_row(values, results[-1]) for values in results]
        return columns
