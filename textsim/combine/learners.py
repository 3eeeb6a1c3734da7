"""The learners that commands and setup files know by name."""

from typing import Any, NamedTuple

from sklearn import ensemble, linear_model, svm, tree
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ..basics.errors import InputError
from ..basics.validation import check_choice, did_you_mean


class _Recipe(NamedTuple):
    regressor: Any
    classifier: Any
    defaults: dict[str, Any]  # each for the estimator that has such a parameter
    scaled: bool = False


_FOREST = {"n_estimators": 100, "min_samples_leaf": 3, "max_features": 0.33}
_RECIPES = {
    "constant": _Recipe(DummyRegressor, DummyClassifier, {}),
    "least-squares": _Recipe(linear_model.LinearRegression, None, {}),
    "linear": _Recipe(linear_model.Ridge, linear_model.LogisticRegression, {}, scaled=True),
    "naive-bayes": _Recipe(None, GaussianNB, {}),
    "svm": _Recipe(svm.SVR, svm.SVC, {}, scaled=True),
    "tree": _Recipe(tree.DecisionTreeRegressor, tree.DecisionTreeClassifier, {"max_depth": 6}),
    "forest": _Recipe(ensemble.RandomForestRegressor, ensemble.RandomForestClassifier, _FOREST),
    "extra-trees": _Recipe(ensemble.ExtraTreesRegressor, ensemble.ExtraTreesClassifier, _FOREST),
    "boosting": _Recipe(
        ensemble.HistGradientBoostingRegressor,
        ensemble.HistGradientBoostingClassifier,
        {"max_depth": 4, "learning_rate": 0.07, "early_stopping": False},
    ),
}


def make(name: str, classifies: bool, /, **parameters: Any) -> Any:
    """A seeded, unfitted estimator. The parameters are scikit-learn's."""
    check_choice("learner", name, _RECIPES)
    recipe = _RECIPES[name]
    kind = recipe.classifier if classifies else recipe.regressor
    if kind is None:
        suited = [n for n, r in _RECIPES.items() if (r.classifier if classifies else r.regressor)]
        raise InputError(
            f"{name} cannot predict {'classes' if classifies else 'ratings'}. Choose one of "
            f"{', '.join(suited)}."
        )
    estimator = kind()
    taken = estimator.get_params()
    for key in parameters.keys() - taken.keys():
        raise InputError(f"{kind.__name__} has no parameter {key!r}.{did_you_mean(key, taken)}")
    defaults = {"random_state": 0, **recipe.defaults}
    if kind is linear_model.LogisticRegression:
        defaults["max_iter"] = 1000
    estimator.set_params(**{k: v for k, v in defaults.items() if k in taken} | parameters)
    return make_pipeline(StandardScaler(), estimator) if recipe.scaled else estimator
