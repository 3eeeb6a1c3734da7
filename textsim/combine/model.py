"""The public face of a combination. It predicts without importing scikit-learn."""

from collections.abc import Callable
from typing import Any

from ..basics.arrays import Array, Floats
from ..basics.paths import PathLike
from ..basics.tabular import TableData, Tabular
from ..measures.base import BatchMeasure, score_pairs, traits_of
from ..measures.traits import Traits
from ..text.batch import Pairs
from ..text.inputs import TextLike
from .combination import Combination
from .explanation import Explanation
from .features import PairRows, sides
from .persistence import model_file


class Combined(BatchMeasure):
    """What a `Model` and a `Combiner` have in common."""

    _combination: Combination

    def predict(self, pairs: PairRows) -> Array:
        """Predicts a label for each pair.

        Args:
            pairs: Rows of two texts (a, b): a list, an array or a DataFrame with two columns.

        Returns:
            An array with a rating on the labels' own scale, or a class, for each row.
        """
        a, b = sides(pairs)
        return self._fitted().predictions(self._column_scores(a, b), a, b)

    @property
    def classes_(self) -> Array:
        """The classes, in the order of `predict_proba`'s columns."""
        return self._fitted().classes

    def raw(self, a: TextLike, b: TextLike) -> float:
        """Returns the predicted rating of the texts `a` and `b`. For classes, returns the score."""
        return self._fitted().raw(a, b)

    def explain(self, a: TextLike, b: TextLike) -> Explanation:
        """Explains the model's result for one pair.

        Args:
            a: The derived, suspect or candidate text.
            b: The source or reference text.

        Returns:
            What each measure, and each dimension, added to the result.
        """
        return self._fitted().explain(a, b)

    def save(self, path: PathLike) -> None:
        """Writes the model to the file `path`, for `textsim.load`.

        The file is written whole or not at all, and has no code in it.
        """
        model_file.save(self._fitted(), path)

    def __textsim_scores__(self, pairs: Pairs) -> Floats:
        return score_pairs(self._fitted(), pairs)

    def __textsim_traits__(self) -> Traits:
        return traits_of(self._fitted())

    def _take(self, combination: Combination) -> None:
        self._combination = combination
        self.dimension, self.symmetric = combination.dimension, combination.symmetric

    def _fitted(self) -> Combination:
        return self._combination

    def _column_scores(self, a: list[str], b: list[str]) -> Floats:
        return self._fitted().scores(a, b)

    def _predict_proba(self, pairs: PairRows) -> Floats:
        a, b = sides(pairs)
        return self._fitted().probabilities(self._column_scores(a, b), a, b)


class Model(Combined, Tabular):
    """Measures and a fitted learner, as `textsim.load` returns them. It is a measure too."""

    def __init__(self, combination: Combination) -> None:
        self._take(combination)

    @property
    def predict_proba(self) -> Callable[[PairRows], Floats]:
        """A function that takes (a, b) rows, and gives each a probability for each of `classes_`.

        Only a model whose learner gives probabilities has it.
        """
        if not hasattr(self._combination.learner, "predict_proba"):
            raise AttributeError(
                "This model has no predict_proba. Fit one with a classifier that gives "
                "probabilities, such as LogisticRegression."
            )
        return self._predict_proba

    def _rows(self) -> TableData:
        measures = zip(self._combination.measures.items(), self._combination.typical, strict=True)
        rows = [(measure.dimension, name, float(mean)) for (name, measure), mean in measures]
        return ["dimension", "measure", "mean_in_training"], rows

    def __repr__(self) -> str:
        return repr(self._combination)

    __str__ = __repr__


def read(content: dict[str, Any]) -> Model:
    return Model(model_file.read(content))
