"""From scikit-learn's trees, and its ensembles of them, to one array of nodes."""

from typing import Any, NamedTuple

import numpy as np
from sklearn import ensemble
from sklearn.base import is_classifier
from sklearn.tree import BaseDecisionTree

from ...basics.arrays import Array, Floats
from ..predictors import Trees

_AVERAGING = (
    ensemble.RandomForestRegressor,
    ensemble.RandomForestClassifier,
    ensemble.ExtraTreesRegressor,
    ensemble.ExtraTreesClassifier,
    ensemble.BaggingRegressor,
    ensemble.BaggingClassifier,
)
_BOOSTING = (ensemble.GradientBoostingRegressor, ensemble.GradientBoostingClassifier)
_BINNED = (ensemble.HistGradientBoostingRegressor, ensemble.HistGradientBoostingClassifier)
_ADAPTIVE = (ensemble.AdaBoostRegressor, ensemble.AdaBoostClassifier)


class _Tree(NamedTuple):
    is_leaf: Array
    features: Array
    thresholds: Floats
    children: Array
    values: Floats


def trees_of(fitted: Any) -> tuple[Trees, str] | None:
    """The trees and their link; None if the estimator is not made of trees."""
    if isinstance(fitted, _BOOSTING + _BINNED):
        return _boosted(fitted)
    members = fitted.estimators_ if isinstance(fitted, _AVERAGING + _ADAPTIVE) else [fitted]
    if not all(isinstance(member, BaseDecisionTree) for member in members):
        return None
    return _adaptive(fitted) if isinstance(fitted, _ADAPTIVE) else _averaged(fitted, members)


def _averaged(fitted: Any, members: list[Any]) -> tuple[Trees, str]:
    trees = list(map(_tree, members))
    for number, seen in enumerate(getattr(fitted, "estimators_features_", [])):  # in bagging
        trees[number] = trees[number]._replace(features=seen[trees[number].features])
    trees = [tree._replace(values=tree.values / len(trees)) for tree in trees]
    return _joined(trees), "shares" if is_classifier(fitted) else "identity"


def _adaptive(fitted: Any) -> tuple[Trees, str]:
    trees = list(map(_tree, fitted.estimators_))
    weights = fitted.estimator_weights_[: len(trees)]
    if not is_classifier(fitted):
        return _joined(trees, median_weights=weights), "identity"
    others = len(fitted.classes_) - 1
    votes = np.where(np.eye(others + 1), 1, -1 / others) / others / fitted.estimator_weights_.sum()
    for number, tree in enumerate(trees):
        trees[number] = tree._replace(values=weights[number] * votes[tree.values.argmax(axis=1)])
    return _joined(trees), "softmax"


def _boosted(fitted: Any) -> tuple[Trees, str]:
    if isinstance(fitted, _BINNED):
        stages = [list(map(_binned_tree, stage)) for stage in fitted._predictors]
        offsets, rate = fitted._baseline_prediction[0], 1.0
    else:
        stages = [list(map(_tree, stage)) for stage in fitted.estimators_]
        offsets = fitted._raw_predict_init(np.zeros((1, fitted.n_features_in_)))[0]
        rate = fitted.learning_rate
    link, outputs = type(fitted._loss.link).__name__, np.eye(len(offsets))
    if is_classifier(fitted) and len(offsets) == 1:  # of two classes, only the second has trees
        outputs = np.array([[0.0, 2.0 if link == "HalfLogitLink" else 1.0]])
    trees = [
        tree._replace(values=rate * tree.values * output)
        for stage in stages
        for tree, output in zip(stage, outputs, strict=True)
    ]
    joined = _joined(trees, offsets @ outputs, single_precision=isinstance(fitted, _BOOSTING))
    return joined, "softmax" if is_classifier(fitted) else {"LogLink": "exp"}.get(link, "identity")


def _tree(fitted: Any) -> _Tree:
    tree = fitted.tree_
    children = np.column_stack([tree.children_left, tree.children_right])
    is_leaf = children[:, 0] < 0
    return _Tree(is_leaf, tree.feature.clip(0), tree.threshold, children, tree.value[:, 0])


def _binned_tree(predictor: Any) -> _Tree:
    nodes = predictor.nodes
    children = np.column_stack([nodes["left"], nodes["right"]]).astype(np.int64)
    is_leaf, values = nodes["is_leaf"] == 1, nodes["value"][:, None]
    return _Tree(is_leaf, nodes["feature_idx"], nodes["num_threshold"], children, values)


def _joined(
    trees: list[_Tree],
    offsets: Floats | None = None,
    single_precision: bool = True,
    median_weights: Floats | None = None,
) -> Trees:
    sizes = np.array([len(tree.values) for tree in trees])
    roots = sizes.cumsum() - sizes
    is_leaf, features, thresholds, children, values = map(np.concatenate, zip(*trees, strict=True))
    children = children + roots.repeat(sizes)[:, None]
    children[is_leaf] = np.flatnonzero(is_leaf)[:, None]
    offsets = np.zeros(values.shape[1]) if offsets is None else offsets
    values = np.where(is_leaf[:, None], values, 0)  # zeros take no room in the file
    return Trees(
        roots, features, thresholds, children, values, offsets, single_precision, median_weights
    )
