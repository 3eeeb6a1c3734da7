"""Fitting a learner on a fold's training rows, and predicting its test rows."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import clone, is_classifier
from sklearn.dummy import DummyClassifier

from ..basics.arrays import Array, Floats
from ..basics.errors import InputError
from ..evaluation.splits import Fold
from ..resources.native_threads import one_thread
from .predictors import logistic


class Split(NamedTuple):
    train_x: Floats
    train_y: Array
    test_x: Floats
    test_y: Array

    @classmethod
    def of(cls, scores: Floats, labels: Array, fold: Fold) -> Self:
        return cls(scores[fold.train], labels[fold.train], scores[fold.test], labels[fold.test])

    @one_thread()
    def predicted(self, estimator: Any, columns: list[int]) -> tuple[Array, Any]:
        """The test rows' predictions, and the fitted copy of the estimator that made them."""
        x, y = self.train_x[:, columns], self.train_y
        if is_classifier(estimator) and (len(np.unique(y)) < 2 or not np.ptp(x, axis=0).any()):
            estimator = DummyClassifier()  # there is nothing to learn, and some refuse
        try:
            fitted = clone(estimator).fit(x, y)
        except (TypeError, ValueError) as error:  # scikit-learn checks parameters only now
            raise InputError(
                f"A learner cannot be fitted. Check its parameters. {error}"
            ) from error
        return np.asarray(fitted.predict(self.test_x[:, columns])), fitted

    @one_thread()
    def confidences(self, fitted: Any, columns: list[int], positive: object) -> Floats:
        """How sure a classifier of two classes is that each test row is of the positive one."""
        x, classes = self.test_x[:, columns], fitted.classes_.tolist()
        if positive not in classes:
            return np.zeros(len(x))
        if hasattr(fitted, "predict_proba"):
            return np.asarray(fitted.predict_proba(x)[:, classes.index(positive)])
        # On the scale of a probability, since another fold may have chosen a learner with those.
        return logistic(fitted.decision_function(x) * (1 if classes.index(positive) else -1))


def in_row_order(folds: list[Fold], predictions: Iterable[Array]) -> Array:
    """From each fold's predictions for its test rows."""
    rows = np.concatenate([fold.test for fold in folds])
    return np.concatenate(list(predictions))[rows.argsort()]
