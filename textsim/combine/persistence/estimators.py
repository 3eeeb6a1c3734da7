"""From a fitted scikit-learn estimator to plain arrays."""

from itertools import combinations
from typing import Any

import numpy as np
from sklearn import linear_model, preprocessing, svm
from sklearn.base import is_classifier
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline

from ...basics.arrays import Floats
from ...basics.errors import InputError
from ...resources.native_threads import one_thread
from ..predictors import Linear, NaiveBayes, Predictor, RadialBasis, Scorer
from .trees import trees_of

_SCALERS = (
    preprocessing.StandardScaler,
    preprocessing.MinMaxScaler,
    preprocessing.MaxAbsScaler,
    preprocessing.RobustScaler,
)
_SUPPORT_VECTORS = (svm.SVR, svm.NuSVR, svm.SVC, svm.NuSVC)
_OTHER_LINEAR = (svm.LinearSVR, svm.LinearSVC, LinearDiscriminantAnalysis)
_PROBES = 200


def exported(estimator: Any, typical: Floats) -> Predictor:
    """`typical` is a usual row of features. The arrays are tried against the estimator near it."""
    steps = _steps(estimator)
    *scalers, last = steps
    scale, shift = np.ones(len(typical)), np.zeros(len(typical))
    for scaler in scalers:
        if type(scaler) not in _SCALERS:
            raise _refusal(scaler)
        at_0, at_1 = scaler.transform(np.array([shift, scale + shift]))
        scale, shift = at_1 - at_0, at_0
    scoring = _scorer(last)
    if scoring is None:
        raise _refusal(last)
    classes = np.array(last.classes_.tolist()) if is_classifier(last) else None
    sigmoids = np.array([last._probA, last._probB]) if scoring[1] == "coupled" else None
    predictor = Predictor(*scoring, classes, scale, shift, sigmoids)
    if not _agree(predictor, estimator, typical):
        raise _refusal(estimator)
    return predictor


def _steps(estimator: Any) -> list[Any]:
    if hasattr(estimator, "best_estimator_"):  # a parameter search
        return _steps(estimator.best_estimator_)
    if isinstance(estimator, Pipeline):
        steps = [step for _, step in estimator.steps if step not in (None, "passthrough")]
        return [inner for step in steps for inner in _steps(step)]
    return [estimator]


def _scorer(fitted: Any) -> tuple[Scorer, str] | None:
    """The scorer and its link."""
    if isinstance(fitted, GaussianNB):
        return NaiveBayes(fitted.theta_, fitted.var_, fitted.class_prior_), "softmax"
    if isinstance(fitted, _SUPPORT_VECTORS):
        return _support_vectors(fitted) if fitted.kernel in ("rbf", "linear") else None
    is_linear = type(fitted).__module__.startswith(linear_model.__name__)
    if (is_linear or isinstance(fitted, _OTHER_LINEAR)) and hasattr(fitted, "coef_"):
        return _linear(fitted)
    return trees_of(fitted)


def _linear(fitted: Any) -> tuple[Scorer, str]:
    weights = np.atleast_2d(fitted.coef_).T.astype(float)
    offsets = np.full(weights.shape[1], fitted.intercept_, float)
    if not is_classifier(fitted):
        link = getattr(getattr(fitted, "_base_loss", None), "link", None)
        return Linear(weights, offsets), "exp" if type(link).__name__ == "LogLink" else "identity"
    link = "softmax" if hasattr(fitted, "predict_proba") else "largest"
    if weights.shape[1] == 1:  # of two classes, only the second has weights
        return Linear(np.pad(weights, ((0, 0), (1, 0))), np.pad(offsets, (1, 0))), link
    one_against_rest = link == "softmax" and isinstance(fitted, linear_model.SGDClassifier)
    return Linear(weights, offsets), "logistic-shares" if one_against_rest else link


def _support_vectors(fitted: Any) -> tuple[Scorer, str]:
    weights, offsets, link = fitted.dual_coef_.T, fitted.intercept_, "identity"
    if is_classifier(fitted):
        link = "coupled" if hasattr(fitted, "predict_proba") else "votes"
        owners = np.repeat(np.arange(len(fitted.classes_)), fitted.n_support_)
        # A vector has a weight against each class but its own.
        duels = [
            weights[:, j - 1] * (owners == i) + weights[:, i] * (owners == j)
            for i, j in combinations(range(len(fitted.classes_)), 2)
        ]
        sign = -1 if len(duels) == 1 else 1  # scikit-learn turns a lone duel round
        weights, offsets = sign * np.array(duels).T, sign * offsets
    if fitted.kernel == "linear":
        return Linear(fitted.support_vectors_.T @ weights, offsets), link
    return RadialBasis(fitted.support_vectors_, float(fitted._gamma), weights, offsets), link


@one_thread()
def _agree(predictor: Predictor, estimator: Any, typical: Floats) -> bool:
    """Catches a subclass, a setting or a new release that the code above misreads."""
    random = np.random.default_rng(0)
    far = random.random((_PROBES, len(typical)))
    probes = typical + random.random((_PROBES, 1)) * (far - typical)
    if hasattr(estimator, "predict_proba"):
        ours, theirs = predictor.predict_proba(probes), estimator.predict_proba(probes)
        return np.allclose(ours, theirs, atol=1e-6) and _same_classes(predictor, estimator, probes)
    if predictor.classes is None:
        return np.allclose(predictor.predict(probes), np.ravel(estimator.predict(probes)))
    return _same_classes(predictor, estimator, probes)


def _same_classes(predictor: Predictor, estimator: Any, probes: Floats) -> bool:
    same = predictor.predict(probes) == estimator.predict(probes)
    if predictor.link == "shares":  # rounding decides between classes that tie
        best, second = np.sort(predictor.predict_proba(probes))[:, [-1, -2]].T
        same |= best - second < 1e-9
    return bool(same.all())


def _refusal(estimator: Any) -> InputError:
    return InputError(
        f"Cannot save {' '.join(repr(estimator).split()):.200}. A model file holds a linear model, "
        "Gaussian naive Bayes, a tree or an ensemble of trees, or an SVM with an RBF or linear "
        "kernel, with or without a scaler before it, but not every variant of them. Fit a simpler "
        "estimator, or pickle the combiner."
    )
