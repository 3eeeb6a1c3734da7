"""What a run of a setup gives."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...basics.arrays import Array
from ...evaluation.correlation import Estimate

if TYPE_CHECKING:
    from ...experiments.article_models.article_model import ArticleModel
    from ...files.news.corpus import News
    from ..label.cleaning import Cleaned

OF_PAIRS = ["system", "repeat", "dataset", "id", "label", "prediction"]
OF_PASSAGES = ["system", "pair", "a_start", "a_end", "b_start", "b_end", "score"]


class Row(NamedTuple):
    system: str
    dataset: str
    metric: str
    value: float  # NaN for a correlation with a constant
    low: float
    high: float
    published: float | None = None

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.value, self.low, self.high)


@dataclass(frozen=True)
class Outcome:
    system: str
    note: str
    rows: list[Row]  # those of parts, then those of the whole
    parts: Sequence[str] = ()  # for each tested pair, as are the next two
    ids: Sequence[str] = ()
    labels: Array = field(default_factory=lambda: np.zeros(0))
    predictions: Array = field(default_factory=lambda: np.zeros((0, 0)))  # a row for each repeat
    choices: dict[str, int] = field(default_factory=dict)  # in how many folds each was chosen
    seconds: float | None = None  # that its measures took for a tested pair, in a ranked setup


class ArticleReport(NamedTuple):
    corpus: "Cleaned"  # with its labels
    parts: dict[str, "News"]
    errors: dict[str, dict[str, dict[str, float]]]  # by system, on the last of the parts

    def plain(self) -> dict[str, Any]:
        parts = {name: part.counts for name, part in self.parts.items()}
        return {"removed": self.corpus.counts, "parts": parts, "errors": self.errors}


@dataclass(frozen=True)
class Result:
    name: str
    about: str
    outcomes: list[Outcome]
    not_run: dict[str, str]  # by system, what it lacks
    signature: str
    order: tuple[str, ...] | None = None  # of the classes, if the labels are such
    models: dict[str, "ArticleModel"] = field(default_factory=dict)
    articles: ArticleReport | None = None
    detections: list[tuple[Any, ...]] | None = None  # in place of predictions: OF_PASSAGES

    @property
    def rows(self) -> list[Row]:
        return [row for outcome in self.outcomes for row in outcome.rows]

    def plain(self) -> dict[str, Any]:
        """For JSON, which has no NaN."""
        rows = [
            {k: None if isinstance(v, float) and math.isnan(v) else v for k, v in row.items()}
            | ({} if outcome.seconds is None else {"seconds": outcome.seconds})
            for outcome in self.outcomes
            for row in map(Row._asdict, outcome.rows)
        ]
        return {
            "setup": self.name,
            "rows": rows,
            "notes": {own.system: own.note for own in self.outcomes if own.note},
            "choices": {own.system: own.choices for own in self.outcomes if own.choices},
            "not_run": self.not_run,
            "signature": self.signature,
        } | (self.articles.plain() if self.articles else {})

    def predictions(self) -> tuple[list[str], Iterable[tuple[Any, ...]]]:
        """A table's header and rows."""
        if self.detections is not None:
            return OF_PASSAGES, self.detections
        return OF_PAIRS, (
            (outcome.system, repeat, *row)
            for outcome in self.outcomes
            for repeat, values in enumerate(outcome.predictions.tolist(), 1)
            for row in zip(outcome.parts, outcome.ids, outcome.labels.tolist(), values, strict=True)
        )
