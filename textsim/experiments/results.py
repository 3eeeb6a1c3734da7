"""What a run of a setup gives."""

import logging
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..arrays import Array
from ..evaluation.correlation import Estimate
from ..resources.loading import MissingExtra
from ..version import __version__

if TYPE_CHECKING:
    from ..attribution import ArticleModel, News
    from ..attribution.cleaning import Cleaned
    from ..reuse.passage import Passage

T = TypeVar("T")

_log = logging.getLogger(__name__)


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


def each_that_can_run(
    setup: str, systems: Mapping[str, T], run: Callable[[T], Outcome]
) -> tuple[list[Outcome], dict[str, str]]:
    """A system that lacks a resource is listed as not run, and the others go on."""
    outcomes, not_run = [], {}
    for number, (name, system) in enumerate(systems.items(), 1):
        _log.info("%s (%d of %d)", name, number, len(systems))
        try:
            outcomes.append(run(system))
        except (FileNotFoundError, MissingExtra) as error:
            not_run[name] = str(error)
            _log.warning("%s is not run. %s", name, error)
    if not outcomes:
        raise ValueError(f"No system of {setup} could run. Get what they lack, as above.")
    return outcomes, not_run


def signature(name: str, **digests: str) -> str:
    """Equal signatures mean the same digests and versions."""
    written = " ".join(f"{key}={digest[:10]}" for key, digest in digests.items())
    return f"{name} {written} textsim={__version__} scikit-learn={version('scikit-learn')}"
