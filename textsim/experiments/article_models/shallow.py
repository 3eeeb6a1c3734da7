"""The baselines, and the paper's two models on features."""

import warnings
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ...basics.arrays import Floats, State
from ...basics.errors import InputError
from ...combine.predictors import Trees
from .base import Articles, Recipe, Training
from .features import WithNGrams, places, words

_ROWS_AT_A_TIME = 512
_BAGS: dict[str, list[Any]] = {
    "n": [1, 2, 3],
    "tfidf": [False, True],
    "drop_stopwords": [False, True],
    "min_df": [2, 10],
    "max_df": [0.1, 1.0],
}


@dataclass(frozen=True, kw_only=True)
class InOrder(Recipe):
    """The earlier a sentence, the higher."""

    def learnt(self, training: Training) -> State:
        return {}

    def scores(self, learnt: State, articles: Articles) -> Floats:
        return 3 / (1 + places(articles))


@dataclass(frozen=True, kw_only=True)
class ByLength(Recipe):
    """A line through the number of words."""

    def learnt(self, training: Training) -> State:
        train = training.train
        line = np.linalg.lstsq(self._table(train)[train.labelled], train.labels[train.labelled])[0]
        return {"weights": line}

    def scores(self, learnt: State, articles: Articles) -> Floats:
        return np.asarray(self._table(articles) @ learnt["weights"])

    def _table(self, articles: Articles) -> Floats:
        return np.vander(articles.analysis(words, False).lengths, 2).astype(float)


@dataclass(frozen=True, kw_only=True)
class SVR(WithNGrams):
    """Linear. With no margin, its loss is the absolute error."""

    C: float = 0.1

    grid: ClassVar[dict[str, list[Any]]] = {**_BAGS, "most": [2000, 20_000], "C": [0.01, 0.1, 1.0]}

    def learnt(self, training: Training) -> State:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.svm import LinearSVR

        train, columns = training.train, self._columns(training.train)
        fitted = LinearSVR(C=self.C, epsilon=0, tol=1e-3, random_state=training.seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fitted.fit(self._table(columns, train)[train.labelled], train.labels[train.labelled])
        return columns | {"weights": fitted.coef_, "offset": float(fitted.intercept_[0])}

    def scores(self, learnt: State, articles: Articles) -> Floats:
        return np.asarray(self._table(learnt, articles) @ learnt["weights"] + learnt["offset"])


@dataclass(frozen=True, kw_only=True)
class GBR(WithNGrams):
    trees: int = 400
    depth: int = 5
    learning_rate: float = 0.1

    grid: ClassVar[dict[str, list[Any]]] = {**_BAGS, "most": [500, 2000], "depth": [3, 6]}

    def learnt(self, training: Training) -> State:
        from sklearn.ensemble import GradientBoostingRegressor

        train, columns = training.train, self._columns(training.train)
        fitted = GradientBoostingRegressor(
            loss="absolute_error",
            n_estimators=self.trees,
            max_depth=self.depth,
            learning_rate=self.learning_rate,
            random_state=training.seed,
        ).fit(self._table(columns, train)[train.labelled], train.labels[train.labelled])
        return columns | {"trees": saved_trees(fitted)}

    def scores(self, learnt: State, articles: Articles) -> Floats:
        return tree_scores(learnt["trees"], self._table(learnt, articles))


def saved_trees(fitted: Any) -> State:
    from ...combine.persistence.trees import trees_of

    exported = trees_of(fitted)
    assert exported is not None
    return dict(vars(exported[0]))


def tree_scores(saved: State, table: Any) -> Floats:
    """`table` is dense or sparse."""
    trees = Trees(**saved)
    if trees.features.max() >= table.shape[1]:
        raise InputError("A tree uses a feature that does not exist.")
    parts = (table[at : at + _ROWS_AT_A_TIME] for at in range(0, table.shape[0], _ROWS_AT_A_TIME))
    dense = (part.toarray() if hasattr(part, "toarray") else part for part in parts)
    return np.concatenate([trees.outputs(part)[:, 0] for part in dense])
