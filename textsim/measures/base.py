"""The protocol that every measure meets, and the base class that keeps the contract.

The rest of textsim reaches a measure through `score_pairs` and `traits_of`. The methods behind
them have names that no attribute of a user's subclass can clash with.
"""

import inspect
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any, Protocol, Self, runtime_checkable

import numpy as np

from ..basics.arrays import Floats, State
from ..basics.errors import InputError
from ..text.batch import Batch, Pairs
from ..text.inputs import TextLike
from ..text.text import Text, as_given, identity_of, text_in
from . import specs
from .traits import Cost, Parallel, Traits

DIMENSIONS = ("content", "structure", "style")


@runtime_checkable
class TextSimilarityMeasure(Protocol):
    """Any object that scores two strings from 0 to 1, where higher means more similar."""

    def similarity(self, a: str, b: str, /) -> float:
        """Returns the score of the derived text `a` against the source text `b`, from 0 to 1."""
        ...


class Measure:
    """The base class of measures.

    A subclass defines `prepare(text)`, and either `compare(x, y)` or `compare_many(xs, ys)`.

    Equal texts score 1 and a blank text scores 0 without a comparison, and in a batch each distinct
    text is prepared once. To learn from a corpus, also define `with_corpus` and `needs_corpus`. To
    save what the measure has learnt in a model file, define `state` and `with_state`.

    Attributes:
        dimension: "content", "structure" or "style".
        symmetric: Whether swapping a and b never changes the score.
        reflexive: Whether equal texts always score 1.

    Examples:
        >>> class SharedWords(Measure):
        ...     symmetric = True
        ...
        ...     def prepare(self, text):
        ...         return set(text.words)
        ...
        ...     def compare(self, x, y):
        ...         return len(x & y) / max(1, len(x | y))
        >>> SharedWords().similarity("red fox", "Red fox runs home")
        0.5
    """

    dimension: str = "content"
    symmetric: bool = False
    reflexive: bool = True

    def prepare(self, text: Text) -> Any:
        """Returns what a comparison needs of one text. The default is the `Text` itself."""
        return text

    def compare(self, x: Any, y: Any) -> float:
        """Returns a score from 0 to 1. `x` and `y` are what `prepare` made of the texts a and b."""
        if type(self).compare_many is Measure.compare_many:
            raise NotImplementedError(f"{type(self).__name__} must define compare(self, x, y).")
        return float(self.compare_many([x], [y])[0])

    def compare_many(self, xs: list[Any], ys: list[Any]) -> Sequence[float] | Floats:
        """Returns the score of each prepared text in `xs` against the one beside it in `ys`.

        Define it if scoring a batch is faster than scoring one pair at a time, as it is for a model
        on a GPU or a web service.
        """
        return list(map(self.compare, xs, ys))

    def similarity(self, a: TextLike, b: TextLike) -> float:
        """Returns a score from 0 to 1. A higher score means closer texts.

        Args:
            a: The derived, suspect or candidate text: a string, a list of tokens or a spaCy Doc.
            b: The source or reference text.
        """
        return self.__textsim_scores__(Pairs.of(a, b)).item()

    def raw(self, a: TextLike, b: TextLike) -> float:
        """Returns the distance, correlation or ratio behind the score, or else the score.

        Args:
            a: The derived, suspect or candidate text.
            b: The source or reference text.
        """
        return self.similarity(a, b)

    def with_corpus(self, texts: Iterable[TextLike]) -> Self:
        """Returns a measure with corpus statistics, such as idf weights, from these texts.

        A measure that uses no corpus statistics is returned unchanged.
        """
        return self

    @property
    def needs_corpus(self) -> bool:
        """Whether the measure uses corpus statistics and has not been given any."""
        return False

    def state(self) -> State:
        """Returns what the measure has learnt, as a dict of JSON values and numpy arrays."""
        return {}

    def with_state(self, state: State) -> Self:
        """Returns a measure with the same parameters, and with the learnt values from `state`."""
        return self

    def __textsim_scores__(self, pairs: Pairs) -> Floats:
        batch, prepared = pairs.batch, pairs.batch.analysis(self.__nothing_prepared)

        def prepare(number: int) -> Any:
            if (key := identity_of(batch, number)) not in prepared:
                prepared[key] = self.prepare(text_in(batch, number))
            return prepared[key]

        a, b = pairs.sides(batch.strings)
        scores = np.array([x == y for x, y in zip(a, b, strict=True)], float)
        rows = [
            row for row in range(len(a)) if a[row] != b[row] and a[row].strip() and b[row].strip()
        ]
        if rows:
            xs, ys = (list(map(prepare, side[rows].tolist())) for side in (pairs.left, pairs.right))
            values: Any = self.compare_many(xs, ys)
            values = values.tolist() if hasattr(values, "tolist") else list(values)
            if len(values) != len(rows):
                raise InputError(
                    f"{self} gave {len(values):,} scores for {len(rows):,} pairs. Its compare_many "
                    "must give one for each."
                )
            for row, value in zip(rows, values, strict=True):
                scores[row] = checked_score(value, self, a[row], b[row])
        return scores

    def __textsim_traits__(self) -> Traits:
        """Any attribute of a user's measure may be another measure, or name a file."""
        attributes = vars(self)
        inner = {name: value for name, value in attributes.items() if isinstance(value, Measure)}
        resources = tuple(attributes.values())
        return Traits(Cost(linear=20), Parallel.PROCESSES, inner=inner, resources=resources)

    def __nothing_prepared(self, batch: Batch) -> dict[object, Any]:
        return {}

    def __str__(self) -> str:
        changed = {
            name: getattr(self, name)
            for name, parameter in inspect.signature(type(self)).parameters.items()
            if repr(getattr(self, name, parameter.default)) != repr(parameter.default)
        }
        return specs.write(vars(type(self)).get("__textsim_name__", type(self).__name__), changed)


class BatchMeasure(Measure):
    """A measure whose one implementation is `__textsim_scores__`, on a whole batch."""

    def compare_many(self, xs: list[Text], ys: list[Text]) -> Floats:
        if not xs:
            return np.zeros(0)
        return score_pairs(self, Pairs.halves(Batch.of_corpus(map(as_given, [*xs, *ys]))))


def score_pairs(measure: Measure, pairs: Pairs) -> Floats:
    return measure.__textsim_scores__(pairs)


def traits_of(measure: Measure) -> Traits:
    return measure.__textsim_traits__()


def state_of(measure: Any) -> State:
    """Refuses a measure whose class learns from a corpus and does not say how to restore that."""
    for kind in type(measure).__mro__:
        if kind is not Measure and "with_state" in vars(kind):
            return dict(measure.state())
        if kind is not Measure and "with_corpus" in vars(kind):
            raise InputError(
                f"Cannot save {kind.__name__}, which learns from a corpus. Define its state() and "
                "with_state(state), or pickle the combiner."
            )
    return {}


def checked_score(score: object, measure: object, a: str, b: str) -> float:
    """A user's score. Rounding that takes it just past either end is forgiven."""
    if isinstance(score, Real | np.bool_) and -1e-6 <= float(score) <= 1 + 1e-6:
        return min(1.0, max(0.0, float(score)))
    raise InputError(
        f"{measure} gave {score!r} for {a[:40]!r} and {b[:40]!r}, but a score is a number from 0 "
        "to 1, where higher means more similar. Map a distance d to 1 / (1 + d), and a correlation "
        "r to (1 + r) / 2."
    )
