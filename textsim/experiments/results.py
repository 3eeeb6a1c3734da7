"""What a run of a setup gives."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ..arrays import Array
from ..evaluation.correlation import Estimate

if TYPE_CHECKING:
    from ..attribution import ArticleModel, News
    from ..attribution.cleaning import Cleaned
    from ..reuse.passage import Passage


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
    parts: list[str]  # for each tested pair, as are the next two
    ids: list[str]
    labels: Array
    predictions: Array  # a row for each repeat
    choices: dict[str, int]  # in how many folds each learner or measure was chosen
    seconds: float | None = None  # that its measures took for a tested pair, in a ranked setup


@dataclass(frozen=True)
class Result:
    name: str
    about: str
    order: tuple[str, ...] | None  # of the classes, if the labels are such
    outcomes: list[Outcome]
    not_run: dict[str, str]  # by system, what it lacks
    signature: str

    @property
    def rows(self) -> list[Row]:
        return [row for outcome in self.outcomes for row in outcome.rows]

    def plain(self) -> dict[str, Any]:
        """For JSON, which has no NaN."""
        rows = [
            {k: None if isinstance(v, float) and math.isnan(v) else v for k, v in row.items()}
            | ({} if found.seconds is None else {"seconds": found.seconds})
            for found in self.outcomes
            for row in map(Row._asdict, found.rows)
        ]
        return {
            "setup": self.name,
            "rows": rows,
            "notes": {found.system: found.note for found in self.outcomes if found.note},
            "choices": {found.system: found.choices for found in self.outcomes if found.choices},
            "not_run": self.not_run,
            "signature": self.signature,
        }


@dataclass(frozen=True, kw_only=True)
class ArticleResult(Result):
    corpus: "Cleaned"  # with its labels
    parts: dict[str, "News"]
    errors: dict[str, dict[str, dict[str, float]]]  # by system, on the last of the parts
    models: dict[str, "ArticleModel"]

    def plain(self) -> dict[str, Any]:
        parts = {name: part.counts for name, part in self.parts.items()}
        return super().plain() | {
            "removed": self.corpus.counts,
            "parts": parts,
            "errors": self.errors,
        }


@dataclass(frozen=True, kw_only=True)
class AlignmentResult(Result):
    detections: dict[str, dict[str, list["Passage"]]]  # by system and pair
