"""The result of `evaluate`."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from rich.console import RenderableType
from rich.table import Column

from ...basics.tabular import TableData
from ...evaluation import metrics
from ...evaluation.correlation import Estimate
from ...reports import terminal
from ...reports.figures import SIGNIFICANT, number, plain, title, written
from ..result import CommandResult

_TABLES = {
    metrics.CORRELATIONS: "",
    metrics.WITHIN_GROUPS: "The mean of the correlations within each group:",
    metrics.BETWEEN_SYSTEMS: "The correlations between the systems' means:",
    metrics.ON_THE_SCALE: (
        "As predicted ratings. A measure's scores are mapped to ratings by a line fitted to other "
        "pairs:"
    ),
    metrics.OF_TWO_CLASSES: "For the label yes. A measure's threshold was chosen on other pairs:",
}


@dataclass(frozen=True, repr=False)
class Evaluation(CommandResult):
    """How well measures agree with labels. Each figure is an `Estimate`, with a 95% interval.

    Attributes:
        pairs: How many pairs had both their texts and a label.
        label: The name of the labels' column.
        classification: "macro-f1" and "accuracy", for a model that predicts classes. Otherwise it
            is empty.
        figures: `figures[measure][name]` is one statistic of a measure, such as "f1" or
            "spearman-within-groups".
        thresholds: For yes-or-no labels, each measure's threshold with the best F1 on all pairs.
        p: `p[x][y]` is the p-value of the difference between two measures, in average precision
            for yes-or-no labels and otherwise in Spearman's correlation.
    """

    pairs: int
    label: str
    classification: dict[str, Estimate]
    figures: dict[str, dict[str, Estimate]]
    thresholds: dict[str, float]
    p: dict[str, dict[str, float]]
    _decider: str
    _dimensions: dict[str, str]

    @property
    def pearson(self) -> dict[str, Estimate]:
        """Pearson's correlation for each measure, keyed by its spec or by the model's name."""
        return {name: own["pearson"] for name, own in self.figures.items()}

    @property
    def spearman(self) -> dict[str, Estimate]:
        """Spearman's correlation for each measure, with the same keys as `pearson`."""
        return {name: own["spearman"] for name, own in self.figures.items()}

    @property
    def kendall(self) -> dict[str, Estimate]:
        """Kendall's tau-b for each measure, with the same keys as `pearson`."""
        return {name: own["kendall"] for name, own in self.figures.items()}

    def to_dict(self) -> dict[str, Any]:
        measures = [
            {"measure": name, "dimension": kind}
            | {metric: plain(estimate) for metric, estimate in self.figures[name].items()}
            | ({"threshold": self.thresholds[name]} if name in self.thresholds else {})
            | {"p": {other: number(p) for other, p in self.p[name].items() if other != name}}
            for name, kind in self._dimensions.items()
        ]
        overall = {metric: plain(estimate) for metric, estimate in self.classification.items()}
        return {"pairs": self.pairs, "label": self.label, **overall, "measures": measures}

    @property
    def _metrics(self) -> list[str]:
        return list(next(iter(self.figures.values()), metrics.CORRELATIONS))

    def _rows(self) -> TableData:
        header = [metric + end for metric in self._metrics for end in ("", "_low", "_high")]
        rows = [
            [kind, name, *chain(*self.figures[name].values())]
            + [self.thresholds.get(name)] * bool(self.thresholds)
            for name, kind in self._dimensions.items()
        ]
        return ["dimension", "measure", *header] + ["threshold"] * bool(self.thresholds), rows

    def _printed(self) -> Iterator[RenderableType]:
        for shown, heading in _TABLES.items():
            if self.figures and shown[0] in self._metrics:
                yield from (*filter(None, [heading]), self._table(shown), "")
        yield from self._verdict()
        for metric, estimate in self.classification.items():
            yield f"The model's {metric}: {written(estimate).strip()}"
        counted = f"{self.pairs:,} pairs. The labels are column {self.label!r}."
        yield f"{counted} In brackets: 95% intervals."

    def _table(self, shown: Sequence[str]) -> RenderableType:
        headings = [title(metric) for metric in shown]
        cells = {name: [written(own[m]) for m in shown] for name, own in self.figures.items()}
        if shown == metrics.OF_TWO_CLASSES and self.thresholds:
            headings.append("Threshold")
            for name, threshold in self.thresholds.items():
                cells[name].append(f"{threshold:.3f}")
        return terminal.by_dimension(
            [Column(heading, no_wrap=True) for heading in headings],
            [(kind, name, cells[name]) for name, kind in self._dimensions.items()],
        )

    def _verdict(self) -> Iterator[str]:
        values = {name: own[self._decider].value for name, own in self.figures.items()}
        ranked = sorted((n for n in values if not math.isnan(values[n])), key=lambda n: -values[n])
        if len(ranked) > 1:
            best, *others = ranked
            close = [name for name in others if not self.p[best][name] < SIGNIFICANT]
            lead = f"By {title(self._decider, False)} over all pairs, {best} is best"
            if all(math.isnan(self.p[best][name]) for name in others):
                yield f"{lead}. The groups are too few to tell whether that is chance."
            elif not close:
                yield f"{lead}, and significantly so (p < {SIGNIFICANT})."
            else:
                rivals = ", ".join(f"{name} (p = {self.p[best][name]:.2f})" for name in close)
                rest = " It is significantly better than the rest." * (len(close) < len(others))
                yield f"{lead}, but not significantly better than {rivals}.{rest}"
