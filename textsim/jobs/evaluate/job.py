"""`textsim.evaluate`"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import Any

import numpy as np
from rich.console import RenderableType
from rich.table import Column

from ...basics.arrays import Array, Floats, Indices
from ...basics.errors import InputError
from ...basics.tabular import TableData
from ...combine.combination import Combination
from ...combine.labels import Classes
from ...combine.leakage import warn_of_leakage
from ...evaluation import metrics
from ...evaluation.agreement import agreement
from ...evaluation.correlation import Estimate
from ...files.corpus import sample
from ...files.tables import columns
from ...files.tables.labels import known_classes
from ...files.tables.layout import PairOptions
from ...files.tables.pairs import a_row_for_each_reference, texts_of
from ...files.tables.table import distinct_names
from ...reports import terminal
from ...reports.figures import SIGNIFICANT, number, plain, title, written
from ...scoring.execution.progress import Progress
from ...scoring.rows import score
from .. import arguments
from ..arguments import GivenCorpus, GivenMeasures, GivenModel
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


def evaluate(
    pairs: Any,
    label: Any,
    measures: GivenMeasures = None,
    *,
    model: GivenModel = None,
    corpus: GivenCorpus = None,
    group: Any = None,
    system: Any = None,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
    **table: Any,
) -> Evaluation:
    """Reports how well the scores of measures, or of a model, agree with your labels.

    Args:
        pairs: The path of a table, a pandas or polars DataFrame, a dict of columns, or a list of
            (a, b) pairs. If a pair's b is a list of references, its score is the mean over them.
        label: The name of the column that holds the labels, or the labels themselves.
        measures: One or more specs or measures. The default is a standard set of 15, or none if you
            give a model.
        model: The path of a model file, "built-in", a `Model` or a fitted `Combiner`.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them. The default is a sample of the pairs.
        group: The name of a column that groups the pairs, such as by document, or the values
            themselves. A group stays together in every fold and bootstrap sample, and correlations
            are also computed within groups.
        system: The name of a column with the system that wrote each text, or the values themselves.
            Each system's mean score is then also correlated with its mean label.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        **table: Options for reading the table. `a` and `b` name the columns of the texts, and
            `skip_missing=True` skips rows with an empty or missing text. A file also takes
            `delimiter`, `header` and `sheet`.

    Returns:
        The statistics of each measure, with their confidence intervals.

    Examples:
        >>> pairs = [("red fox", "red fox"), ("red fox", "red hen"), ("red fox", "barn owl")]
        >>> round(evaluate(pairs, [5, 1, 0], "rouge-1").pearson["rouge-1"].value, 3)
        0.945
    """
    options, defaults = PairOptions(**table), arguments.DEFAULT_SPECS if model is None else ()
    chosen = arguments.chosen_measures(measures, corpus, defaults)
    name, combination = ("", None) if model is None else arguments.chosen_model(model)
    if combination and not combination.is_ranked and chosen:
        raise InputError(
            f"The classes of {name} have no order, so no measure can correlate with them. Leave "
            "the measures out, or fit the model with order=[...]."
        )
    classes = None
    if combination and isinstance(combination.labels, Classes):
        classes = np.array(combination.labels.order or combination.labels.names)
    rows, label, keys = arguments.labelled_table(pairs, label, options, group=group, system=system)
    column = columns.find(rows, label)
    label = rows.header[column]
    # A model's classes count by their place in its order.
    labels = (
        columns.labels(rows, column)
        if classes is None
        else known_classes(rows, column, classes.tolist())
    )
    spread, b_column, owners = a_row_for_each_reference(rows, options.b)
    sides = columns.pair(spread, options.a, b_column, column, keys)
    columns.warn_of_written_lists(spread, sides[1])
    texts = texts_of(spread, sides, options.skip_missing)
    labelled = ~np.isnan(labels[owners[texts.rows]])
    kept, owners = np.unique(owners[texts.rows][labelled], return_inverse=True)
    labels = labels[kept]
    if len(set(labels)) < 2:
        raise InputError(
            f"A correlation needs at least two different labels, and column {label!r} of "
            f"{rows.name} has {len(set(labels))}. Label more pairs, or name another column."
        )
    kind = _kind(labels, classes)
    groups, systems = (columns.group_numbers(rows, key, kept) if key else None for key in keys)
    chosen = arguments.with_sampled_corpus(chosen, sample(zip(texts.a, texts.b, strict=True)))
    a, b = (list(compress(side, labelled)) for side in (texts.a, texts.b))
    every = [*chosen.values(), *(combination.measures.values() if combination else ())]
    scores = score(every, a, b, workers=workers, progress=progress, client=client)
    by_name = dict(zip(chosen, scores.T, strict=False))
    dimensions, classification, own = {spec: m.dimension for spec, m in chosen.items()}, {}, {}
    for fitted in filter(None, map(Combination.behind, chosen.values())):
        warn_of_leakage("A model among the measures", fitted.count_seen(a, b), len(a))
    if combination:
        warn_of_leakage(name, combination.count_seen(a, b, scores[:, len(chosen) :]), len(a))
        predictions, *similarities = combination.results(scores[:, len(chosen) :], a, b)
        if classes is not None:
            places = (predictions[:, None] == classes).argmax(axis=1)
            predictions = _means(places, owners).round()
            classification = {
                m: metrics.estimate(m, labels, predictions, groups) for m in metrics.OF_CLASSES
            }
        if similarities:
            is_built_in, [name] = name == "built-in", distinct_names([name], list(chosen))
            by_name = {name: similarities[0]} | by_name
            dimensions = {name: terminal.COMBINED} | dimensions
            if classes is not None:
                own[name] = predictions
            elif not is_built_in and kind == "ratings":  # else its scale is not the labels'
                own[name] = _means(predictions, owners)
    means = {name: _means(values, owners) for name, values in by_name.items()}
    found = agreement(means, own, labels, kind, groups, systems)
    details = found.figures, found.thresholds, found.p, found.decider, dimensions
    return Evaluation(len(labels), label, classification, *details)


def _means(values: Array, owners: Indices) -> Floats:
    return np.bincount(owners, values) / np.bincount(owners)


def _kind(labels: Floats, classes: Array | None) -> str:
    if classes is not None:
        return "yes or no" if len(classes) == 2 else "classes"
    return "yes or no" if set(labels) == {0, 1} else "ratings"
