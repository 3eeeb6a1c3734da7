"""The scikit-learn estimators: `PairFeatures` and `Combiner`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin, clone, is_classifier
from sklearn.metrics import accuracy_score, r2_score
from sklearn.pipeline import Pipeline
from sklearn.utils import ClassifierTags, RegressorTags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from ..basics.arrays import Array, Floats
from ..basics.errors import InputError
from ..basics.validation import check_flag
from ..measures.registry import MeasureLike
from ..measures.traits import Traits
from ..resources.native_threads import one_thread
from ..scoring.rows import score
from . import features, learners
from .clone_cache import CloneCache, pair_keys
from .combination import Combination, Rules
from .features import Measures, PairRows
from .labels import Classes, Ratings, checked_labels, look_like_classes
from .leakage import pair_hashes
from .model import Combined, Model

GivenMeasures = Iterable[MeasureLike] | Mapping[str, MeasureLike]


class _OnPairs(BaseEstimator):  # type: ignore[misc]
    measures: GivenMeasures
    _cache: CloneCache | None = None

    def __sklearn_clone__(self) -> Self:
        # Cross-validation and searches fit clones, so it is clones that meet the same pairs.
        cloned: Self = super().__sklearn_clone__()
        self._cache = self._cache or CloneCache()
        cloned._cache = self._cache
        cloned.measures = self.measures  # a clone of a combiner among them would be unfitted
        return cloned

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        return tags

    def _fit_measures(self, a: list[str], b: list[str]) -> Measures:
        given = features.named(self.measures)
        self._constant = [name for name, measure in given.items() if not measure.needs_corpus]
        return features.fitted(given, features.corpus_of(a, b))

    def _table(self, measures: Measures, a: list[str], b: list[str]) -> Floats:
        if self._cache is None:
            return score(list(measures.values()), a, b)
        keys = pair_keys(a, b)
        columns = [
            self._cache.scores(m, a, b, keys) if name in self._constant else score(m, a, b)
            for name, m in measures.items()
        ]
        return np.column_stack(columns)


class PairFeatures(TransformerMixin, _OnPairs):  # type: ignore[misc]
    """A scikit-learn transformer that turns (a, b) rows into a column of scores for each measure.

    Args:
        measures: A list of specs or measures, or a dict of them by the names of their columns.

    Examples:
        >>> columns = PairFeatures(["rouge-1", "word-count"])
        >>> columns.fit_transform([("red fox", "red hen")]), list(columns.get_feature_names_out())
        (array([[0.5, 1. ]]), ['rouge-1', 'word-count'])
    """

    def __init__(self, measures: GivenMeasures) -> None:
        self.measures = measures

    def fit(self, X: PairRows, y: Any = None) -> Self:
        """Learns what the measures need of a corpus, such as idf weights or an LSA space.

        A measure that already has a corpus keeps it.

        Args:
            X: Rows of two texts (a, b): a list, an array or a DataFrame with two columns. Their
                distinct texts are the corpus.
            y: It is ignored.

        Returns:
            This transformer.
        """
        self.measures_ = self._fit_measures(*features.sides(X))
        return self

    def transform(self, X: PairRows) -> Floats:
        """Returns the scores of the (a, b) rows of `X`, with a column for each measure."""
        check_is_fitted(self)
        return self._table(self.measures_, *features.sides(X))

    def fit_transform(self, X: PairRows, y: Any = None) -> Floats:
        """Fits to the (a, b) rows of `X` and returns their scores. `y` is ignored."""
        a, b = features.sides(X)  # once, since X may be a generator
        self.measures_ = self._fit_measures(a, b)
        return self._table(self.measures_, a, b)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Returns the name of each column of scores. `input_features` is ignored."""
        return np.array(list(features.named(self.measures)), object)


def _has_probabilities(combiner: "Combiner") -> bool:
    if hasattr(combiner, "model_"):
        return hasattr(combiner.model_, "predict_proba")
    return combiner.estimator is None or hasattr(combiner.estimator, "predict_proba")


def _has_margins(combiner: "Combiner") -> bool:
    """A margin has no top, so under top_if_equal it would disagree with the predictions."""
    estimator = getattr(combiner, "estimator_", combiner.estimator)
    return hasattr(estimator, "decision_function") and not combiner.top_if_equal


def _for_last_step(estimator: Any, parameters: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(estimator, Pipeline) or get_config()["enable_metadata_routing"]:
        return parameters
    step = estimator.steps[-1][0]
    return {key if "__" in key else f"{step}__{key}": value for key, value in parameters.items()}


class Combiner(_OnPairs, Combined):
    """A scikit-learn estimator that learns to combine the scores of several measures.

    Once it is fitted, it is a measure too.

    Args:
        measures: A list of specs or measures, or a dict of them by name.
        estimator: A scikit-learn regressor or classifier. The default is a ridge regression. It is
            a logistic regression if the labels are strings or 0 and 1, or if there is an `order`.
        log: Whether the estimator gets ln(1 + score) instead of each score.
        clip: True keeps the predicted ratings within the range of the labels. A pair (low, high)
            keeps them within that range. It is not for classes.
        top_if_equal: Whether texts with the same letters and digits get the top label. For classes,
            it needs an `order`.
        order: The classes, with the least similar first.

    Examples:
        >>> pairs = [("red fox", "red fox!"), ("red fox", "red hen"), ("red fox", "barn owl")]
        >>> combiner = Combiner(["rouge-1", "tfidf"]).fit(pairs, [5, 2, 0])
        >>> combiner.predict([("old owl", "barn owl")]).round(1)
        array([2.3])
    """

    def __init__(
        self,
        measures: GivenMeasures,
        estimator: Any = None,
        *,
        log: bool = False,
        clip: bool | tuple[float, float] = False,
        top_if_equal: bool = False,
        order: Sequence[Any] | None = None,
    ) -> None:
        self.measures = measures
        self.estimator = estimator
        self.log = log
        self.clip = clip
        self.top_if_equal = top_if_equal
        self.order = order

    def fit(self, X: PairRows, y: Any, **fit_parameters: Any) -> Self:
        """Scores the pairs with each measure, and fits the estimator to those scores.

        Args:
            X: Rows of two texts (a, b): a list, an array or a DataFrame with two columns.
            y: A label for each row: a rating or a class.
            **fit_parameters: Keywords for the estimator's `fit`, such as `sample_weight`.

        Returns:
            This combiner.
        """
        a, b = features.sides(X)
        y = checked_labels(y, len(a))
        estimator = self._unfitted_estimator(y)
        labels = self._labels(y, is_classifier(estimator))
        rules = self._rules(labels)
        measures = self._fit_measures(a, b)
        scores = self._table(measures, a, b)
        with one_thread():
            estimator.fit(rules.features(scores), y, **_for_last_step(estimator, fit_parameters))
        if isinstance(labels, Classes):
            labels = Classes.of(estimator.classes_, self.order)
        self.estimator_ = estimator
        hashes = np.unique(pair_hashes(a, b))
        self._take(Combination(measures, estimator, labels, rules, scores.mean(axis=0), hashes))
        self.model_ = Model(self._combination)
        return self

    def predict(self, X: PairRows) -> Array:
        """Returns, for each (a, b) row, a rating on the labels' own scale, or a class."""
        return super().predict(X)

    @available_if(_has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: PairRows) -> Floats:
        """Returns, for each (a, b) row, a probability for each of `classes_`."""
        return self._predict_proba(X)

    @available_if(_has_margins)  # type: ignore[untyped-decorator]
    def decision_function(self, X: PairRows) -> Floats:
        """Returns the estimator's margins for each (a, b) row, for `roc_auc` and calibration."""
        x = self._fitted().rules.features(self._column_scores(*features.sides(X)))
        with one_thread():
            return np.asarray(self.estimator_.decision_function(x))

    def score(self, X: PairRows, y: Any, sample_weight: Any = None) -> float:
        """Rates the predictions for some pairs by scikit-learn's default metric.

        Args:
            X: Rows of two texts (a, b).
            y: The true label of each row.
            sample_weight: A weight for each row. By default, all rows count the same.

        Returns:
            R² for ratings, or the accuracy for classes.
        """
        metric = accuracy_score if is_classifier(self) else r2_score
        return float(metric(y, self.predict(X), sample_weight=sample_weight))

    def __str__(self) -> str:
        return " ".join(repr(self).split())

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        estimator = getattr(self, "estimator_", None) if self.estimator is None else self.estimator
        if self.order is not None if estimator is None else is_classifier(estimator):
            tags.estimator_type, tags.classifier_tags = "classifier", ClassifierTags()
        else:
            tags.estimator_type, tags.regressor_tags = "regressor", RegressorTags()
        return tags

    def __textsim_traits__(self) -> Traits:
        return super().__textsim_traits__() if hasattr(self, "model_") else Traits()

    def _fitted(self) -> Combination:
        if not hasattr(self, "model_"):
            check_is_fitted(self, "model_", msg="This %(name)s is not fitted. Call fit(pairs, y).")
        return self._combination

    def _column_scores(self, a: list[str], b: list[str]) -> Floats:
        return self._table(self._fitted().measures, a, b)

    def _unfitted_estimator(self, y: Array) -> Any:
        if self.estimator is None:
            return learners.make("linear", self.order is not None or look_like_classes(y))
        if isinstance(self.estimator, type | str) or not hasattr(self.estimator, "fit"):
            raise TypeError(
                f"estimator must be a scikit-learn regressor or classifier, such as Ridge(), not "
                f"{self.estimator!r}."
            )
        return clone(self.estimator)

    def _labels(self, y: Array, are_classes: bool) -> Ratings | Classes:
        if are_classes:
            return Classes.of(np.unique(y), self.order)
        if y.dtype.kind not in "biuf" or self.order is not None:
            raise InputError(
                "A regressor needs numbers as labels, and no order. For classes, pass a "
                "classifier, such as LogisticRegression(), as the estimator."
            )
        return Ratings(float(y.min()), float(y.max()))

    def _rules(self, labels: Ratings | Classes) -> Rules:
        check_flag("log", self.log)
        check_flag("top_if_equal", self.top_if_equal)
        return Rules.of(labels, self.log, self.clip, self.top_if_equal)
