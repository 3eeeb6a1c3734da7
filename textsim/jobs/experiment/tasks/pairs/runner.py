"""One system's predictions for all the pairs that it is tested on."""

import hashlib
from collections import Counter
from pathlib import Path

import numpy as np
import sklearn

from .....basics.arrays import Array, Floats
from .....basics.errors import InputError
from .....basics.validation import check_choice
from .....basics.version import __version__
from .....combine.built_in import FILE
from .....combine.combination import Combination, Rules
from .....combine.cross_validation import Split, in_row_order
from .....combine.labels import Classes, Ratings
from .....combine.leakage import warn_of_leakage
from .....combine.persistence import model_file
from .....combine.score_cache import remembered
from .....evaluation import metrics
from .....evaluation.calibration import best_threshold
from .....evaluation.splits import Fold
from .....experiments.corpora.dataset import Dataset
from .....measures.base import Measure
from .....measures.registry import batch_measure
from .....resources.store import Arrays
from . import training
from .data import plan
from .features import Features
from .systems import System
from .training import Choice

_INNER_FOLDS = 5


class Runner:
    """Making one checks the system against the data, so that a mistake shows before any work."""

    def __init__(self, system: System, dataset: Dataset, folder: Path) -> None:
        self.system, self._order = system, dataset.order
        classifies = dataset.order is not None
        self.positive = dataset.order[1] if dataset.order and len(dataset.order) == 2 else None
        of_classes = metrics.OF_CLASSES + (*metrics.OF_TWO_CLASSES, "auc") * bool(self.positive)
        suited = of_classes if classifies else metrics.FOR_RATINGS
        for metric in system.metrics:
            check_choice("a metric for these labels", metric, suited)
        scaled = [metric for metric in system.metrics if metric in metrics.ON_THE_SCALE]
        if scaled and not system.learners:
            raise InputError(
                f"{scaled[0]} needs predictions on the labels' scale, and a score runs from 0 to "
                '1. Add learners = ["linear"].'
            )
        if classifies and not system.learners and not self.positive:
            raise InputError('classes need a learner. Add learners = ["linear"].')
        self.measures = _measures(system, folder)
        self.pool, self.tested, self._repeats = plan(dataset, system)
        self._estimators = training.estimators(system, classifies)
        usual = metrics.OF_CLASSES if classifies else metrics.OF_RATINGS
        self.metrics = system.metrics or list(usual)
        self._decider = next(m for m in (*self.metrics, *usual) if m not in training.NO_DECIDERS)
        self.confidences: list[Floats] = []  # in the positive class, for each repeat
        labels = self._labels(self.pool.labels)
        self._rules = Rules.of(labels, system.log, system.clip or False, system.top_if_equal)
        self.choices: Counter[str] = Counter()  # how often each learner or measure was chosen
        self._seconds: list[float] = []

    @property
    def seconds(self) -> float:
        """That the measures took for a tested pair."""
        return float(np.mean(self._seconds))

    def predictions(self, features: Features) -> Array:
        """A row for each repeat, and a column for each tested pair."""
        if isinstance(model := self.measures[0], Combination):
            a, b = self.pool.texts(self.pool.rows_of(self.tested))
            warn_of_leakage(self.system.model, model.count_seen(a, b), len(a))
        repeats = []
        for folds in self._repeats:
            splits = [self._split(features, fold) for fold in folds]
            fixed = self._choice(splits) if self.system.select == "on-test" else None
            learnt = [self._learnt(*own, fixed) for own in zip(folds, splits, strict=True)]
            by_fold = (
                self._rules.settled(said, self._labels(split.train_y), *self.pool.texts(fold.test))
                for fold, split, (said, _) in zip(folds, splits, learnt, strict=True)
            )
            repeats.append(in_row_order(folds, by_fold))
            self.confidences.append(in_row_order(folds, (sure for _, sure in learnt)))
        return np.array(repeats, self.pool.labels.dtype)

    def _labels(self, values: Array) -> Ratings | Classes:
        if self._order is None:
            return Ratings(values.min(), values.max())
        return Classes.of(np.unique(values), self._order)

    def _split(self, features: Features, fold: Fold) -> Split:
        scores, seconds = features.of(self.measures, self.pool, fold, self.system.corpus)
        self._seconds += seconds[fold.test].sum(axis=1).tolist()
        return Split.of(self._rules.features(scores), self.pool.labels, fold)

    def _learnt(self, fold: Fold, split: Split, choice: Choice | None) -> tuple[Array, Floats]:
        """The test rows' predictions, and with two classes, the confidence in the positive one."""
        if not self._estimators:
            said = scores = split.test_x[:, 0]
            if self._order:
                least = best_threshold(split.train_x[:, 0], split.train_y == self.positive)
                said = np.where(scores >= least, *self._order[::-1])
            return said, scores
        if self.system.select or len(self._estimators) > 1:
            choice = choice or self._choice(self._inner_splits(fold, split))
            self.choices.update([choice.learner] if len(self._estimators) > 1 else [])
            self.choices.update(
                self.system.measures[c] for c in choice.columns if self.system.select
            )
        learner, columns = choice or (next(iter(self._estimators)), list(range(len(self.measures))))

        def build() -> Arrays:
            said, fitted = split.predicted(self._estimators[learner], columns)
            sure = split.confidences(fitted, columns, self.positive) if self.positive else said
            return {"predictions": said, "confidences": sure}

        learnt = remembered(self._key([split], learner, columns, self.positive), build)
        return learnt["predictions"], learnt["confidences"]

    def _inner_splits(self, fold: Fold, split: Split) -> list[Split]:
        inner = self.pool.folds(fold.train, self.system.split, _INNER_FOLDS, self.system.seed)
        return [Split.of(split.train_x, split.train_y, inner_fold) for inner_fold in inner]

    def _choice(self, splits: list[Split]) -> Choice:
        def build() -> Arrays:
            choice = training.choose(
                self.system, self._estimators, splits, self._decider, self.positive
            )
            return {name: np.array(value) for name, value in choice._asdict().items()}

        settings = self._decider, self.positive, bool(self.system.select), self.system.most
        chosen = remembered(self._key(splits, list(self._estimators), *settings), build)
        return Choice(chosen["learner"].item(), chosen["columns"].tolist())

    def _key(self, splits: list[Split], *settings: object) -> list[object]:
        digest = hashlib.sha256()
        for array in (array for split in splits for array in split):
            digest.update(repr(array.shape).encode() + array.tobytes())
        return [__version__, sklearn.__version__, digest.hexdigest(), self.system.blend, *settings]


def _measures(system: System, folder: Path) -> list[Measure]:
    if not system.model:
        return list(map(batch_measure, system.measures))
    built_in = system.model == "built-in"
    return [model_file.load(FILE if built_in else folder / system.model)]
