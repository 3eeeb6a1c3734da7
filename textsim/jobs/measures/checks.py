"""The contract as a test, for built-in measures and for users' own."""

import copy
import inspect
import io
import pickle
from itertools import product
from typing import Any
from unicodedata import normalize

import numpy as np

from ...basics.arrays import Floats
from ...basics.errors import InputError
from ...measures import registry
from ...measures.adapters import FunctionMeasure, ObjectMeasure
from ...measures.base import DIMENSIONS, Measure, checked_score, state_of
from ...measures.registry import MeasureLike
from ...measures.vector import VectorMeasure
from ...scoring.rows import score
from ...searching.all_pairs import matrix, top_k
from ...text.text import Text

_SENTENCE = "The ferry leaves the north pier at 9, and it is not back until noon."
_UNRELATED = "Owls hunt."
_ACCENTED = "Crème brûlée für zwei"
_TEXTS = (
    _SENTENCE,
    "It is not back until noon. The ferry leaves at 10.",
    "the ferry leaves",
    _UNRELATED,
    _ACCENTED,
    "кошка спит на окне",
    "今天下雨",
    "a",
    "no no no no",
    "🐙",
    "?!",
    "",
)
_TOLERANCE = 1e-5  # what encoders are allowed


def check_measure(measure: MeasureLike) -> None:
    """Tests a measure, and each optional method that it defines, on a set of difficult texts.

    Args:
        measure: A spec, a function, a `Measure` or any object with `similarity`.

    Raises:
        AssertionError: If the measure breaks one of the rules that every measure must follow.

    Examples:
        >>> check_measure("rouge-l")
        >>> check_measure(lambda a, b: abs(len(a) - len(b)))  # doctest: +ELLIPSIS
        Traceback (most recent call last):
        AssertionError: <lambda> breaks the contract: ...
    """
    unfitted = registry.measure(measure)
    fitted = unfitted.with_corpus(_TEXTS[:4]) if unfitted.needs_corpus else unfitted
    _require(fitted, fitted.dimension in DIMENSIONS, f"its dimension is not one of {DIMENSIONS}.")
    _check_parameters(fitted)
    scores = _one_by_one(fitted)
    _check_direction(fitted)
    if fitted.reflexive:
        _check_equal_texts(fitted, scores)
    for side in (scores[-1, :-1], scores[:-1, -1]):
        _require(fitted, not side.any(), "an empty text must score 0 against any other.")
    if fitted.symmetric:
        _check_same(fitted, scores, scores.T, "it is declared symmetric, but swapping a and b")
    _check_same(fitted, scores, _one_by_one(fitted), "asking a second time")
    a, b = zip(*product(_TEXTS, repeat=2), strict=True)
    _check_same(fitted, scores, score(fitted, a, b).reshape(scores.shape), "scoring in a batch")
    _check_same(fitted, scores, matrix(fitted, _TEXTS, _TEXTS, workers=2), "scoring in a matrix")
    _check_same(fitted, scores, _one_by_one(_through_pickle(fitted)), "pickling")
    _check_compare(fitted, scores)
    _check_state(fitted, unfitted, scores)
    if isinstance(fitted, VectorMeasure):
        _check_same(
            fitted, -np.sort(-scores)[:, :3], top_k(fitted, _TEXTS, _TEXTS, 3)[1], "a search"
        )


def _similarity(measure: Measure, a: str, b: str) -> float:
    try:
        return checked_score(measure.similarity(a, b), measure, a, b)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise _broken(measure, f"comparing {a!r} with {b!r} raised {error!r}") from error


def _one_by_one(measure: Measure) -> Floats:
    return np.array([[_similarity(measure, a, b) for b in _TEXTS] for a in _TEXTS])


def _check_parameters(measure: Measure) -> None:
    if "__textsim_name__" in vars(type(measure)) and type(measure).__str__ is Measure.__str__:
        for name in inspect.signature(type(measure)).parameters:
            problem = (
                f"its spec would lose {name}. Keep each parameter in an attribute of its name."
            )
            _require(measure, hasattr(measure, name), problem)


def _check_direction(measure: Measure) -> None:
    close, far = (_similarity(measure, text, _SENTENCE) for text in (_SENTENCE + " ", _UNRELATED))
    _require(
        measure,
        close >= min(far, 0.1),
        f"a copy scores {close:g} and an unrelated text {far:g}, but higher must be closer.",
    )


def _check_equal_texts(measure: Measure, scores: Floats) -> None:
    by_text = dict(zip(_TEXTS, scores.diagonal(), strict=True))
    by_text["the same in NFD"] = _similarity(measure, _ACCENTED, normalize("NFD", _ACCENTED))
    if isinstance(measure, FunctionMeasure):  # in use it is never asked, which could hide a slip
        by_text[_SENTENCE] = measure.function(_SENTENCE, _SENTENCE)
    for text, value in by_text.items():
        problem = f"equal texts must score 1, not {value:g} ({text!r})."
        _require(measure, abs(value - 1) <= _TOLERANCE, problem)


def _check_compare(measure: Measure, scores: Floats) -> None:
    """Where both are defined, only `compare_many` is used, which could hide a slip in either."""
    kind = type(measure)
    if kind.compare is not Measure.compare and kind.compare_many is not Measure.compare_many:
        a, *others = (measure.prepare(Text(text)) for text in _TEXTS[:4])
        singly = np.array([[scores[0, 0], *(measure.compare(a, b) for b in others)]])
        _check_same(measure, scores[:1, :4], singly, "using compare in place of compare_many")


def _check_state(measure: Measure, unfitted: Measure, scores: Floats) -> None:
    from ...storage import archive  # which `import textsim` can do without

    try:
        state = state_of(measure)
    except InputError:  # it cannot be saved, which the contract allows
        return
    try:
        archive.check_storable(state, measure)
        archive.write(file := io.BytesIO(), state)
        restored = unfitted.with_state(archive.read(file.getvalue())) if state else measure
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise _broken(measure, f"its state cannot be saved and restored: {error!r}") from error
    if state:
        _require(measure, isinstance(restored, Measure), "with_state must return a measure.")
        _require(measure, not restored.needs_corpus, "after with_state it still needs a corpus.")
        _check_same(measure, scores, _one_by_one(restored), "saving and restoring its state")


def _check_same(measure: Measure, expected: Floats, actual: Floats, change: str) -> None:
    for i, j in np.argwhere(~(np.abs(expected - actual) <= _TOLERANCE)):
        raise _broken(
            measure,
            f"{change} turns the score of {_TEXTS[i]!r} and {_TEXTS[j]!r} from "
            f"{expected[i, j]:g} to {actual[i, j]:g}.",
        )


def _through_pickle(measure: Measure) -> Measure:
    target: Any = measure.inner if isinstance(measure, ObjectMeasure) else measure
    if isinstance(measure, FunctionMeasure):
        target = getattr(measure.function, "func", measure.function)
    # Pickle cannot name what is defined inside a function; a deep copy still tries its state.
    local = "<" in getattr(target, "__qualname__", type(target).__qualname__)
    try:
        restored: Measure = copy.deepcopy(measure) if local else pickle.loads(pickle.dumps(measure))
    except (pickle.PickleError, AttributeError, TypeError) as error:
        raise _broken(measure, f"it cannot be pickled: {error}") from error
    return restored


def _require(measure: Measure, holds: bool, problem: str) -> None:
    if not holds:
        raise _broken(measure, problem)


def _broken(measure: Measure, problem: str) -> AssertionError:
    return AssertionError(f"{measure} breaks the contract: {problem}")
