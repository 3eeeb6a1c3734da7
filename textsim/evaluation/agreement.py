"""All that `evaluate` reports of how some measures' scores agree with labels."""

import logging
import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Array, Floats, Indices
from . import calibration, metrics, splits
from .correlation import Estimate, kendall, pearson, spearman
from .metrics import Judged
from .resampling import Figure, are_enough_to_test, resampled

_FOLDS = 5
_BY_FORMULA = {"pearson": pearson, "spearman": spearman, "kendall": kendall}

_log = logging.getLogger(__name__)


class Agreement(NamedTuple):
    figures: dict[str, dict[str, Estimate]]  # by measure, and then by metric
    thresholds: dict[str, float]
    decider: str  # the metric that `p` is for
    p: dict[str, dict[str, float]]  # of the difference between each two measures


def agreement(
    scores: Mapping[str, Floats],
    predictions: Mapping[str, Array],
    labels: Floats,
    kind: str,
    groups: Indices | None,
    systems: Indices | None,
) -> Agreement:
    """`kind` is "ratings", "yes or no" or "classes". Of yes or no, the higher label is the yes.

    `predictions` has those of a model that makes its own. The others are made out of fold.
    """
    units, is_yes = np.arange(len(labels)) if groups is None else groups, labels == labels.max()
    folds = splits.folds(labels, kind != "ratings", units, _FOLDS)
    decider = "average-precision" if kind == "yes or no" else "spearman"
    on_scores: tuple[str, ...] = metrics.CORRELATIONS + metrics.WITHIN_GROUPS
    if groups is None:  # the correlations' intervals have a formula, and only a test needs samples
        on_scores = ("spearman",) if decider == "spearman" else ()
    on_scores += metrics.BETWEEN_SYSTEMS * (systems is not None)
    figures: dict[tuple[str, str], Figure] = {}
    thresholds = {}
    for name, values in scores.items():
        judged, own = Judged(labels, values, groups=groups, systems=systems), predictions.get(name)
        figures |= {(name, metric): judged.figure(metric) for metric in on_scores}
        if kind == "yes or no":
            if own is None:
                thresholds[name] = calibration.best_threshold(values, is_yes)
            said = calibration.by_threshold(values, is_yes, folds) if own is None else own == 1
            judged = Judged(is_yes, said, positive=True, confidences=values)
            figures |= {(name, metric): judged.figure(metric) for metric in metrics.OF_TWO_CLASSES}
        elif kind == "ratings":
            said = calibration.by_line(values, labels, folds) if own is None else own
            judged = Judged(labels, said)
            figures |= {(name, metric): judged.figure(metric) for metric in metrics.ON_THE_SCALE}
    found = dict(zip(figures, resampled(list(figures.values()), units, quick=True), strict=True))
    by_formula = _BY_FORMULA if groups is None else {}
    estimates = {
        name: {metric: of(values, labels) for metric, of in by_formula.items()}
        for name, values in scores.items()
    }
    for (name, metric), figure in found.items():
        estimates[name].setdefault(metric, figure.estimate())
    p = {name: dict.fromkeys(scores, math.nan) for name in scores}
    if groups is None or are_enough_to_test(groups):
        p = {a: {b: found[a, decider].p_against(found[b, decider]) for b in p} for a in p}
    if groups is not None:
        _warn_of_uniform_groups(labels, groups)
    return Agreement(estimates, thresholds, decider, p)


def _warn_of_uniform_groups(labels: Floats, groups: Indices) -> None:
    distinct = np.unique([groups, labels], axis=1)[0].astype(int)
    if uniform := int((np.bincount(distinct) == 1).sum()):
        _log.warning(
            "In %s of the %s groups all the labels are equal, so the correlations within groups "
            "leave those out.",
            *(f"{uniform:,}", f"{groups.max() + 1:,}"),
        )
