"""Comparing measures, dimensions and learners on labelled pairs, by cross-validation."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple, Unpack

import numpy as np
from sklearn.dummy import DummyClassifier

from ..basics.arrays import Array, Floats, Indices
from ..basics.errors import InputError
from ..evaluation import metrics, splits
from ..evaluation.correlation import Estimate
from ..evaluation.resampling import GROUPS_FOR_INTERVALS, Resampled, are_enough_to_test, resampled
from ..evaluation.splits import Fold
from ..measures.base import DIMENSIONS
from ..resources.native_threads import one_thread
from ..scoring.execution.executor import Placement
from ..scoring.execution.progress import reporting
from . import features, learners, selection
from .cross_validation import Split, in_row_order
from .features import Measures
from .persistence.estimators import exported
from .score_cache import ScoreCache, TextColumns

_FOLDS = 5
_FEWEST_PAIRS, _MOST_PAIRS = 10, 10_000
_MOST_PAIRS_FOR_SVM = 20_000  # its fitting time is quadratic
_MOST_CLASSES_FOR_BOOSTING = 8  # it grows a hundred trees for each
_LEAST_GAIN = 0.001  # in R², for one more measure
_AS_GOOD = 0.002  # of entries this close to the best, that with the fewest measures is chosen

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Entry:
    kind: str  # "single", "dimensions" or "learner"
    name: str
    learner: str
    measures: list[str]  # as chosen on all pairs; each fold has made its own choice
    estimates: dict[str, Estimate]  # by metric; the first decides
    seconds: float  # for a pair
    predictions: Array  # each made without its pair's texts
    confidences: Floats | None  # in the more similar of two classes
    decider: Resampled  # the first metric

    @property
    def title(self) -> str:
        return self.measures[0] if self.kind == "single" else self.name

    @property
    def merit(self) -> float:
        return float(np.nan_to_num(next(iter(self.estimates.values())).value, nan=-1))


@dataclass(frozen=True)
class Leaderboard:
    entries: list[Entry]
    chosen: Entry
    rows: Indices  # the pairs that took part: all, or a sample of many
    scores: Floats  # of those pairs, a column for each measure
    seconds: dict[str, float]  # each measure's, for a pair
    method: str  # in a sentence
    folds: Indices  # the one in which each of those pairs was tested
    is_testable: bool  # whether there are enough groups for a p-value

    def gain(self) -> tuple[Entry, Entry, float]:
        """The best single measure, the best entry with more, and their difference's p-value."""
        single = next(entry for entry in self.entries if entry.kind == "single")
        several = [entry for entry in self.entries if len(entry.measures) > 1]
        best = max(several, key=lambda entry: (entry is self.chosen, entry.merit), default=single)
        p = best.decider.p_against(single.decider) if self.is_testable else math.nan
        return single, best, p


class _Trial(NamedTuple):
    """A fold's scores, with the corpus of its training rows, and the columns that those chose."""

    split: Split
    single: list[int]
    selected: list[int]


def leaderboard(
    measures: Measures,
    a: list[str],
    b: list[str],
    labels: Array,
    classifies: bool,
    *,
    budget: float = math.inf,
    select: bool = True,
    texts_apart: bool = True,
    groups: Indices | None = None,
    order: list[Any] | None = None,
    progress: bool = False,
    **placement: Unpack[Placement],
) -> Leaderboard:
    """`budget` is in seconds a pair. Without `select`, only all the measures together can win.

    `groups` are kept apart in place of texts. `order` ranks the classes, if that is known.
    """
    if len(a) < _FEWEST_PAIRS:
        raise InputError(
            f"Fitting needs at least {_FEWEST_PAIRS} labelled pairs, but there are {len(a)}. Add "
            "more."
        )
    if len(np.unique(labels)) < 2:
        raise InputError(
            "All the pairs that have both texts have the same label. Add pairs with other labels."
        )
    rows = np.sort(np.random.default_rng(0).permutation(len(a))[:_MOST_PAIRS])
    texts = _at(a, rows), _at(b, rows)
    apart = "group" if groups is not None else "text" if texts_apart else "row"
    units = np.arange(len(rows)) if groups is None else groups[rows]
    if apart == "text" and len(np.unique(linked := splits.linked(*texts))) >= GROUPS_FOR_INTERVALS:
        units = linked
    contest = _Contest(measures, *texts, labels[rows], classifies, apart == "text", units)
    contest.prepare(budget, select, ScoreCache(placement, on_disk=False, progress=progress))
    if classifies and len(np.unique(labels)) == 2:
        contest.positive = (order or by_mean_score(contest.whole.split.train_x, labels, rows))[-1]
    names = ["linear", "forest"]
    if not classifies or len(np.unique(labels)) <= _MOST_CLASSES_FOR_BOOSTING:
        names.append("boosting")
    if classifies:  # no SVM, which gives no probabilities
        names += ["naive-bayes", "tree"]
    elif len(a) <= _MOST_PAIRS_FOR_SVM:
        names.append("svm")
    entries = contest.entries(names, select, progress)
    allowed = [e for e in entries if e.seconds <= budget and (select or e.kind == "learner")]
    if not allowed:
        least = min(e.seconds for e in entries if select or e.kind == "learner")
        raise InputError(_over_budget(budget, least))
    best = max(entry.merit for entry in allowed)
    chosen = min((e for e in allowed if e.merit >= best - _AS_GOOD), key=_simplicity)
    seconds = dict(zip(measures, contest.costs.tolist(), strict=True))
    method = (
        f"{len(rows):,}{f' of {len(a):,}' * (len(rows) < len(a))} pairs in {len(contest.trials)} "
        f"folds, with no {apart} on both sides."
    )
    numbers = (np.full(len(fold.test), n) for n, fold in enumerate(contest.folds, 1))
    is_testable = groups is None or are_enough_to_test(units)
    scores, folds = contest.whole.split.train_x, in_row_order(contest.folds, numbers)
    return Leaderboard(entries, chosen, rows, scores, seconds, method, folds, is_testable)


def by_mean_score(scores: Floats, labels: Array, rows: Indices) -> list[Any]:
    """The classes, least similar first. One too rare to be among the scored rows comes first."""
    sampled, means = labels[rows], scores.mean(axis=1)
    names: list[Any] = np.unique(labels).tolist()
    return sorted(names, key=lambda n: means[sampled == n].sum() / max(1, (sampled == n).sum()))


@dataclass
class _Contest:
    measures: Measures
    a: list[str]
    b: list[str]
    labels: Array
    classifies: bool
    texts_apart: bool
    groups: Indices  # each is resampled as a whole, and without `texts_apart` stays in one fold
    positive: object = None

    def prepare(self, budget: float, select: bool, cache: ScoreCache) -> None:
        everything, pairs = np.arange(len(self.a)), TextColumns(self.a, self.b)
        self.folds = self._folds(everything)

        def scored(rows: Indices) -> tuple[Floats, Floats]:
            """Each measure runs alone, so a sum of the times is a little over the time together."""
            corpus = TextColumns(features.corpus_of(_at(self.a, rows), _at(self.b, rows)))
            timed = rows is everything
            columns = (cache.column(m, pairs, corpus, timed) for m in self.measures.values())
            scores, seconds = zip(*columns, strict=True)
            return np.column_stack(scores), np.array(seconds)

        def trial(fold: Fold) -> _Trial:
            scores, _ = scored(fold.train)
            choices = self._choices(scores, fold.train, budget, select)
            return _Trial(Split.of(scores, self.labels, fold), *choices)

        _log.info("Scoring %s pairs with each measure.", f"{len(self.a):,}")
        _, self.costs = scored(everything)
        if self.costs.min() > budget:
            raise InputError(_over_budget(budget, self.costs.min()))
        self.whole = trial(Fold(everything, everything[:0]))
        self.trials = list(map(trial, self.folds))

    @one_thread()
    def entries(self, names: list[str], select: bool, progress: bool) -> list[Entry]:
        _log.info("Comparing learners on %d folds.", len(self.trials))
        dimensions = np.array([measure.dimension for measure in self.measures.values()])
        present = [dimension for dimension in DIMENSIONS if dimension in dimensions]
        subsets = [s for size in range(len(present)) for s in combinations(present, size + 1)]
        title, fits = "selected measures" if select else "all measures", len(self.trials)
        total = fits * (len(names) + len(subsets) + 3)
        with reporting(progress, total, words="Fitted {} models") as advance:
            entry = partial(self._entry, advance)
            by_learner = {n: entry("learner", title, n, lambda t: t.selected) for n in names}
            quick = max(
                (name for name in ("linear", "boosting") if name in names),
                key=lambda name: by_learner[name].merit,
            )
            best = max(by_learner.values(), key=lambda entry: entry.merit).learner
            # With the best learner too, or its merit would pass for that of combining.
            singles = (
                entry("single", "best single measure", name, lambda trial: trial.single)
                for name in dict.fromkeys([quick, best])
            )
            entries = [max(singles, key=lambda entry: entry.merit)]
            for some in subsets:
                columns = np.flatnonzero(np.isin(dimensions, some)).tolist()
                entries.append(entry("dimensions", " + ".join(some), quick, columns))
            entries += by_learner.values()
            if select and best != quick:
                entries.append(entry("learner", "all measures", best, list(range(len(dimensions)))))
            else:
                advance(fits * (1 + (best == quick)))
        return entries

    def _folds(self, rows: Indices) -> list[Fold]:
        apart = (_at(self.a, rows), _at(self.b, rows)) if self.texts_apart else self.groups[rows]
        return splits.folds(self.labels[rows], self.classifies, apart, _FOLDS)

    @one_thread()
    def _choices(
        self, scores: Floats, rows: Indices, budget: float, select: bool
    ) -> tuple[list[int], list[int]]:
        """The best single column and the best set, as these rows alone have it."""
        try:
            folds = self._folds(rows)
        except splits.Inseparable:  # only the choice suffers; the test rows stay apart
            folds = splits.by_group(rows, None, _FOLDS)
        judge = selection.additive_judge(scores[rows], self.labels[rows], self.classifies, folds)
        count = len(self.measures)
        single = selection.forward(judge, count, most=1)
        if not select:
            return single, list(range(count))
        spare = max(0.9 * budget, self.costs.min())  # the rest is for the learner
        return single, selection.forward(
            judge, count, least_gain=_LEAST_GAIN, costs=self.costs, budget=spare
        )

    def _entry(
        self,
        advance: Callable[[int], None],
        kind: str,
        name: str,
        learner: str,
        columns: list[int] | Callable[[_Trial], list[int]],
    ) -> Entry:
        pick = columns if callable(columns) else lambda trial: columns
        estimator, predictions, confidences = learners.make(learner, self.classifies), [], []
        for trial in self.trials:
            predicted, fitted = trial.split.predicted(estimator, pick(trial))
            predictions.append(predicted)
            if self.positive is not None:
                confidences.append(trial.split.confidences(fitted, pick(trial), self.positive))
            advance(1)
        judged = metrics.Judged(self.labels, in_row_order(self.folds, predictions), self.positive)
        wanted: tuple[str, ...] = metrics.OF_CLASSES
        if not self.classifies:
            clipped = judged.predictions.clip(self.labels.min(), self.labels.max())
            judged = judged._replace(predictions=clipped)
            wanted = metrics.OF_RATINGS + metrics.ON_THE_SCALE
        elif confidences:
            judged = judged._replace(confidences=in_row_order(self.folds, confidences))
            wanted += metrics.OF_TWO_CLASSES
        figures = resampled(list(map(judged.figure, wanted)), self.groups, quick=True)
        estimates = dict(zip(wanted, map(Resampled.estimate, figures), strict=True))
        final, names = pick(self.whole), list(self.measures)
        predicting = _seconds_to_predict(fitted, trial.split.train_x[:, pick(trial)])
        seconds = float(self.costs[final].sum() + predicting)
        held_out = judged.predictions, judged.confidences, figures[0]
        return Entry(kind, name, learner, [names[c] for c in final], estimates, seconds, *held_out)


def _seconds_to_predict(fitted: Any, x: Floats) -> float:
    """As it will once it is saved."""
    if isinstance(fitted, DummyClassifier):
        return 0.0
    predictor, rows = exported(fitted, x.mean(axis=0)), np.resize(x, (500, x.shape[1]))
    start = time.perf_counter()
    predictor.predict(rows)
    return (time.perf_counter() - start) / len(rows)


def _simplicity(entry: Entry) -> tuple[int, float]:
    """Not its time, which would make the choice differ between runs."""
    return len(entry.measures), -entry.merit


def _over_budget(budget: float, least: float) -> str:
    return (
        f"Nothing fits a budget of {budget * 1e6:.3g} µs per pair: the cheapest takes "
        f"{least * 1e6:.3g} µs on these pairs. Raise the budget."
    )


def _at(texts: list[str], rows: Indices) -> list[str]:
    return [texts[row] for row in rows.tolist()]
