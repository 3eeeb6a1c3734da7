"""How well predictions agree with labels, with 95% intervals from the bootstrap."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from .correlation import Estimate, correlation, dense_ranks, rank_correlation, tau
from .resampling import Figure, resampled

Metric = Callable[[Array, Array], float]  # of labels and predictions

OF_RATINGS = ("spearman", "pearson")
OF_PARTS = ("ALL", "ALLnrm", "Mean")  # SemEval-2012's, for ratings from several sets
OF_CLASSES = ("macro-f1", "accuracy")
CORRELATIONS = ("pearson", "spearman", "kendall")
ON_THE_SCALE = ("rmse", "qwk")  # for predictions on the ratings' own scale
OF_THE_POSITIVE = ("precision", "recall", "f1")
OF_TWO_CLASSES = (*OF_THE_POSITIVE, "average-precision")
OF_CONFIDENCES = ("average-precision", "auc")  # of two classes
WITHIN_GROUPS = tuple(f"{name}-within-groups" for name in CORRELATIONS)
BETWEEN_SYSTEMS = tuple(f"{name}-between-systems" for name in CORRELATIONS)
FOR_RATINGS = (*CORRELATIONS, *ON_THE_SCALE, *OF_PARTS, *WITHIN_GROUPS, *BETWEEN_SYSTEMS)


class Judged(NamedTuple):
    """Predictions beside their labels, with what else some metrics need of each row."""

    labels: Array
    predictions: Array
    positive: object = None  # of two classes, the more similar
    confidences: Floats | None = None  # in that class
    groups: Indices | None = None
    systems: Indices | None = None
    parts: Indices | None = None  # the set that each pair is from

    def figure(self, metric: str) -> Figure:
        """What can be done once for all samples is done here."""
        x, y = self.labels, self.predictions
        if metric in WITHIN_GROUPS:
            assert self.groups is not None
            return _within_groups(_PLAIN[metric.partition("-")[0]], x, y, self.groups)
        if metric in BETWEEN_SYSTEMS:
            assert self.systems is not None
            return _between_systems(_PLAIN[metric.partition("-")[0]], x, y, self.systems)
        if metric in OF_PARTS:
            parts = np.zeros(len(x), np.int64) if self.parts is None else self.parts
            return lambda rows: _OF_PARTS[metric](
                x[rows], y[rows], [parts[rows] == part for part in np.unique(parts[rows])]
            )
        if metric in OF_CLASSES:
            x, y = np.split(dense_ranks(np.append(x, y)), 2)
        elif metric in OF_THE_POSITIVE:
            x, y = x == self.positive, y == self.positive
        elif metric in OF_CONFIDENCES:
            assert self.confidences is not None
            x, y = x == self.positive, dense_ranks(-self.confidences)
        elif metric == "spearman":
            x, y = dense_ranks(x), dense_ranks(y)
        elif metric == "qwk":
            levels = np.unique(x)
            y = levels[np.searchsorted((levels[1:] + levels[:-1]) / 2, y)]
        return lambda rows: _PLAIN[metric](x[rows], y[rows])

    def value(self, metric: str) -> float:
        """A correlation with a constant is NaN."""
        return self.figure(metric)(np.arange(len(self.labels)))


def value(metric: str, labels: Array, predictions: Array) -> float:
    return Judged(labels, predictions).value(metric)


def merit(metric: str, figure: float) -> float:
    """The figure, turned so that higher is better."""
    return -figure if metric == "rmse" else figure


def estimate(
    metric: str, labels: Array, predictions: Array, groups: Indices | None = None
) -> Estimate:
    return over_repeats(metric, [Judged(labels, predictions)], groups)


def over_repeats(metric: str, repeats: list[Judged], groups: Indices | None) -> Estimate:
    """The mean of the repeats' figures. A group is resampled as a whole."""
    figures = [repeat.figure(metric) for repeat in repeats]
    groups = np.arange(len(repeats[0].labels)) if groups is None else groups
    return bootstrap(lambda rows: float(np.mean([figure(rows) for figure in figures])), groups)


def bootstrap(figure: Figure, groups: Indices) -> Estimate:
    return resampled([figure], groups)[0].estimate()


def mean_of(values: Array, groups: Array) -> Estimate:
    return bootstrap(lambda rows: float(values[rows].mean()), groups)


def _within_groups(correlate: Metric, x: Array, y: Array, groups: Indices) -> Figure:
    """The mean over the groups in which the correlation is defined."""
    groups = dense_ranks(groups)
    sizes = np.bincount(groups)
    members = np.split(np.argsort(groups, kind="stable"), np.cumsum(sizes)[:-1])
    values = np.array([correlate(x[rows], y[rows]) for rows in members])
    weights, values = (~np.isnan(values) / sizes)[groups], np.nan_to_num(values)[groups]
    return lambda rows: _share(weights[rows] @ values[rows], weights[rows].sum(), math.nan)


def _between_systems(correlate: Metric, x: Array, y: Array, systems: Indices) -> Figure:
    def figure(rows: Indices) -> float:
        sizes = np.bincount(systems[rows])
        sums = (np.bincount(systems[rows], side[rows])[sizes > 0] for side in (x, y))
        # Rounded, so that equal means tie in whatever order they were summed.
        return correlate(*((side / sizes[sizes > 0]).round(12) for side in sums))

    return figure


def _share(part: float, whole: float, undefined: float = 0.0) -> float:
    return float(part / whole) if whole else undefined


def _average_precision(is_positive: Array, places: Array) -> float:
    """`places` ranks the rows, the most confident first. Tied rows are taken together."""
    hits, taken = np.bincount(places, is_positive), np.bincount(places).cumsum()
    return _share(hits @ (hits.cumsum() / np.maximum(taken, 1)), hits.sum(), math.nan)


def _auc(is_positive: Array, places: Array) -> float:
    """The chance that a positive row is ranked before a negative one. A tie counts half."""
    hits, misses = np.bincount(places, is_positive), np.bincount(places, ~is_positive)
    return _share(misses @ (hits.cumsum() - hits / 2), hits.sum() * misses.sum(), math.nan)


def _quadratic_kappa(labels: Floats, predictions: Floats) -> float:
    """Cohen's (1968), with a disagreement weighed by the square of the ratings' difference."""
    centre = labels.sum() / len(labels)
    x, y, errors = labels - centre, predictions - centre, labels - predictions
    return 1 - _share(float(errors @ errors), float(x @ x + y @ y), math.nan)


def _accuracy(labels: Array, predictions: Array) -> float:
    return float(np.mean(labels == predictions))


def _macro_f1(labels: Array, predictions: Array) -> float:
    """Over the classes that occur on either side, as in scikit-learn."""
    size = max(labels.max(), predictions.max()) + 1
    sides = (labels[labels == predictions], labels, predictions)
    hits, actual, predicted = (np.bincount(side, minlength=size) for side in sides)
    occurs = actual + predicted > 0
    return float(np.mean(2 * hits[occurs] / (actual + predicted)[occurs]))


def _all_normalised(labels: Floats, predictions: Floats, parts: list[Array]) -> float:
    fitted = np.empty(len(labels))
    for part in parts:
        line = np.column_stack([predictions[part], np.ones(part.sum())])
        fitted[part] = line @ np.linalg.lstsq(line, labels[part])[0]
    return correlation(labels, fitted)


def _weighted_mean(labels: Floats, predictions: Floats, parts: list[Array]) -> float:
    return float(sum(part.mean() * correlation(labels[part], predictions[part]) for part in parts))


_PLAIN: dict[str, Metric] = {
    "pearson": correlation,
    "spearman": rank_correlation,
    "kendall": tau,
    "rmse": lambda labels, predictions: math.sqrt(np.mean((labels - predictions) ** 2)),
    "qwk": _quadratic_kappa,
    "precision": lambda actual, predicted: _share((actual * predicted).sum(), predicted.sum()),
    "recall": lambda actual, predicted: _share((actual * predicted).sum(), actual.sum()),
    "f1": lambda x, y: _share(2 * (x * y).sum(), x.sum() + y.sum()),
    "average-precision": _average_precision,
    "auc": _auc,
    "accuracy": _accuracy,
    "macro-f1": _macro_f1,
}
_OF_PARTS: dict[str, Callable[[Floats, Floats, list[Array]], float]] = {
    "ALL": lambda labels, predictions, parts: correlation(labels, predictions),
    "ALLnrm": _all_normalised,
    "Mean": _weighted_mean,
}
