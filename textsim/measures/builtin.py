"""What the built-in measures share: a batch implementation, a reading, and equal texts."""

import copy
import operator
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from .. import kernels
from ..basics.arrays import Array, Floats, Indices
from ..basics.errors import InputError
from ..basics.validation import check_choice, check_flag
from ..resources.taggers import Tagger
from ..text import units
from ..text.batch import Batch, Pairs
from ..text.sequences import Sequences
from ..text.units import UNITS, Reading
from .base import BatchMeasure
from .limits import Limit
from .routes import equality_labels
from .traits import Cost, Parallel, Traits


@dataclass(frozen=True, kw_only=True)
class BuiltInMeasure(BatchMeasure):
    """Define `_compare`, and say in `__textsim_traits__` whatever `_cost` does not."""

    _cost = Cost()

    def __post_init__(self) -> None:
        """Subclasses check their parameters here."""

    def __textsim_traits__(self) -> Traits:
        return Traits(self._cost)

    def __textsim_scores__(self, pairs: Pairs) -> Floats:
        scores = self._compare(pairs)
        if self.reflexive:
            scores[self._equal(pairs)] = 1.0
        return scores

    def _compare(self, pairs: Pairs) -> Floats:
        """The scores, with 0 where there is nothing to compare."""
        raise NotImplementedError

    def _equal(self, pairs: Pairs) -> Indices:
        return same_strings(pairs)

    def _check_lengths(self, pairs: Pairs) -> None:
        """Refuses a pair that would cost too much."""

    def _set(self, **values: Any) -> None:
        """For `__post_init__`: the instance is frozen to everyone else."""
        vars(self).update(values)

    def _with(self, **values: Any) -> Self:
        """A copy with these statistics, for `with_corpus`."""
        fitted = copy.copy(self)
        vars(fitted).update(values)
        return fitted


@dataclass(frozen=True, kw_only=True)
class UnitMeasure(BuiltInMeasure):
    """A measure that reads texts as sequences of any unit."""

    unit: str = "word"
    lowercase: bool | None = None
    drop_stopwords: bool = False
    language: str = "en"

    _reading = Reading()
    _folds_characters = False
    _dimension_follows_unit = True
    _limit: ClassVar[Limit | None] = None

    def __post_init__(self) -> None:
        check_choice("unit", self.unit, UNITS)
        check_flag("drop_stopwords", self.drop_stopwords)
        check_language_code(self.language)
        if self.unit == "stopword" and self.drop_stopwords:
            raise InputError(
                'unit="stopword" with drop_stopwords leaves nothing to compare. Use only one of '
                "them."
            )
        lowercase = self.lowercase
        if lowercase is None:
            lowercase = self.unit != "char" or self._folds_characters
        check_flag("lowercase", lowercase)
        self._set(_reading=Reading(self.unit, lowercase, self.drop_stopwords, self.language))
        self._reading.check_language()
        if self.unit == "pos":
            self._set(_reading=self._reading._replace(tagger=Tagger(self.language)))
        if self._dimension_follows_unit:
            self._set(dimension="structure" if self.unit in ("stopword", "pos") else "content")

    def __textsim_traits__(self) -> Traits:
        if self.unit == "pos":  # a spaCy pipeline is not promised to be safe under threads
            return Traits(self._cost._replace(linear=20), Parallel.ON_REQUEST)
        return Traits(self._cost)

    def _units(self, pairs: Pairs) -> Sequences:
        return units.units(pairs.batch, self._reading)

    def _check_lengths(self, pairs: Pairs) -> None:
        if self._limit and len((sequences := self._units(pairs)).ids) ** 2 > self._limit.most:
            self._limit.check(self, self._units_name, *pairs.take(sequences.lengths))

    @property
    def _units_name(self) -> str:
        return {"char": "characters", "word": "words"}.get(self.unit, "units")

    def _equal(self, pairs: Pairs) -> Indices:
        words = self._equal_words
        return same_words(pairs, words.lowercase, words.unit) if words else same_strings(pairs)

    def _equality_labels(self, batch: Batch) -> list[Indices]:
        """What `_equal` finds, as labels."""
        return equality_labels(batch, self._equal_words) if self.reflexive else []

    @property
    def _equal_words(self) -> Reading | None:
        if self.unit == "char":
            return None
        return Reading("token" if self.unit == "token" else "word", self._reading.lowercase)


def same_strings(pairs: Pairs) -> Indices:
    return pairs.shared(_same_strings)


def same_words(pairs: Pairs, lowercase: bool = True, unit: str = "word") -> Indices:
    """The pairs with the same non-empty words, or the same string."""
    return pairs.shared(_same_words, lowercase, unit)


def _same_strings(pairs: Pairs) -> Indices:
    same = bytearray(map(operator.eq, *pairs.sides(pairs.batch.strings)))
    return np.frombuffer(same, bool).nonzero()[0]


def _same_words(pairs: Pairs, lowercase: bool, unit: str) -> Indices:
    words = units.units(pairs.batch, Reading(unit, lowercase))
    rows, wordless = kernels.formulas.equal_pairs(words.ids, words.offsets, pairs.left, pairs.right)
    if wordless or pairs.batch.tokenised:  # else equal strings are among the equal words
        return np.concatenate([rows, same_strings(pairs)])
    return rows


def ratio(part: Array, whole: Array) -> Floats:
    """`part / whole`, and 0 where `whole` is."""
    return np.divide(part, whole, out=np.zeros(len(part)), where=whole != 0)


def from_correlation(r: Floats) -> Floats:
    return np.where(np.isnan(r), 0.0, (1 + r) / 2)


def check_language_code(language: object) -> None:
    if not isinstance(language, str) or not language.isascii():
        raise TypeError(f'language must be a code such as "en" or "de", not {language!r}.')
