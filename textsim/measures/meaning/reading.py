"""What the measures of meaning share: how they read words."""

from dataclasses import dataclass

from ...basics.arrays import Indices
from ...basics.validation import check_flag
from ...text import units
from ...text.batch import Batch, Pairs
from ...text.sequences import Sequences
from ...text.units import Reading
from ..builtin import BuiltInMeasure, check_language_code, same_words


@dataclass(frozen=True, kw_only=True)
class WordsMeasure(BuiltInMeasure):
    """A measure that looks case-folded words or their lemmas up."""

    lemmas: bool = True
    drop_stopwords: bool = True
    language: str = "en"

    symmetric = True
    _reading = Reading()

    def __post_init__(self) -> None:
        check_flag("lemmas", self.lemmas)
        check_flag("drop_stopwords", self.drop_stopwords)
        check_language_code(self.language)
        unit = "lemma" if self.lemmas else "word"
        self._set(_reading=Reading(unit, True, self.drop_stopwords, self.language))
        if self.language != "en":
            self._reading.check_language()

    def _words(self, batch: Batch) -> Sequences:
        return units.units(batch, self._reading)

    def _equal(self, pairs: Pairs) -> Indices:
        return same_words(pairs)
