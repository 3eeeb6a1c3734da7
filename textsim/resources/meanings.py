"""The words of some texts with their built-in vectors, whatever their languages."""

from collections import Counter
from itertools import repeat
from typing import Literal, NamedTuple

import numpy as np

from .. import kernels
from ..basics.arrays import Array, Floats, Indices
from ..text import tokenizers, units
from ..text.batch import Batch
from ..text.numerals import ENGLISH
from ..text.prose import Span
from ..text.sequences import Sequences
from .lexicon import Parts, codes, lexicon, simplified, sizes
from .word_pieces import WordVectors, english

_OF_A_PART = 0.85  # its familiarity. A dialect has many listed words, but with other meanings.
_TELLING = 10  # words
_NONE = np.zeros(0, np.int64)
_ALL_ENGLISH = np.zeros(0, np.uint8), _NONE, False


class Meanings(NamedTuple):
    words: Sequences
    vectors: WordVectors
    familiar: Floats  # for each distinct word, how well the vectors know it
    parts: Parts | None = None  # unless no word is foreign

    @property
    def arrays(self) -> tuple[Array, Array, Array, Array, Array]:
        """As the kernels take them."""
        return self.words.ids, self.words.offsets, *self.vectors[:3]

    def spellings(self) -> Indices:
        """A key for each distinct word, if two of them may be spelt alike."""
        if self.parts is None:
            return _NONE
        return kernels.lexicon.keys(*self.words.encoded, lexicon().alphabet)

    def spans(self, text: str) -> list[Span]:
        """Where each word stands in the batch's only text; or nothing, if that cannot be told."""
        spans = tokenizers.word_spans(text)
        if len(spans) != len(split_words(Batch([text], False)).ids):  # a ligature for several words
            return []
        return self.parts.spread(spans) if self.parts else spans


class _AsEnglish(NamedTuple):
    words: Sequences
    pieces: Indices
    bounds: Indices
    familiar: Floats
    doubtful: Indices  # the texts that may have foreign words


def meanings(batch: Batch, multilingual: bool = True) -> Meanings:
    """Texts that are plainly English never open the lexicon."""
    return batch.analysis(_meanings, multilingual)


def _meanings(batch: Batch, multilingual: bool) -> Meanings:
    (words, pieces, bounds, familiar, _), table = (
        batch.analysis(_as_english, multilingual),
        english(),
    )
    spoken, known, is_foreign = batch.analysis(_spoken) if multilingual else _ALL_ENGLISH
    if not is_foreign:
        return Meanings(words, table.summed(words, pieces, bounds, table.scales[pieces]), familiar)
    parts = lexicon().parts(words, spoken, known, np.diff(bounds) == 1)
    origins = np.empty(parts.words.size, np.int64)
    origins[parts.words.ids] = words.ids[parts.sources]
    listed = table.scales, lexicon().records, sizes()
    terms = kernels.lexicon.terms(parts.records, origins, pieces, bounds, *listed)
    familiar = np.where(parts.records < 0, familiar[origins], _OF_A_PART)
    return Meanings(parts.words, table.summed(parts.words, *terms), familiar, parts)


def languages_of(batch: Batch, unknown: str = ENGLISH) -> list[str]:
    """The code of each text's main language; `unknown` for one that the lexicon does not know.

    >>> languages_of(Batch(["Once a year", "Fueron once personas", "3 Billionen"], False))
    ['en', 'es', 'de']
    """
    spoken, _, is_foreign = batch.analysis(_spoken)
    if not is_foreign and (unknown == ENGLISH or not len(spoken)):
        return [ENGLISH] * len(batch.texts)
    numbers = kernels.lexicon.commonest(spoken, batch.analysis(_as_english, True).words.offsets)
    return list(map(codes().get, numbers.tolist(), repeat(unknown)))


def languages_within(sentences: Batch, unknown: str = ENGLISH) -> list[str]:
    """For one document's sentences. A short one, such as a byline, takes the main language."""
    languages, lengths = languages_of(sentences, unknown), split_words(sentences).lengths.tolist()
    totals = Counter[str]()
    for language, length in zip(languages, lengths, strict=True):
        totals[language] += length
    main = max(totals, key=totals.__getitem__, default=ENGLISH)
    return [own if n >= _TELLING else main for own, n in zip(languages, lengths, strict=True)]


def language_of(text: str, unknown: str = ENGLISH) -> str:
    return languages_of(Batch([text], False), unknown)[0]


def _spoken(batch: Batch) -> tuple[Array, Indices, bool]:
    words, *_, doubtful = batch.analysis(_as_english, True)
    return lexicon().languages(words, doubtful) if len(doubtful) else _ALL_ENGLISH


def _as_english(batch: Batch, multilingual: bool) -> _AsEnglish:
    words = split_words(in_one_script(batch) if multilingual else batch)
    vocabulary, *_, is_foreign = english()
    pieces, bounds = vocabulary.split(words)
    arrays = words.ids, words.offsets, words.encoded[1], pieces, bounds, vocabulary.ends, is_foreign
    return _AsEnglish(words, pieces, bounds, *kernels.word_pieces.familiar(*arrays))


def split_words(batch: Batch) -> Sequences:
    """Given tokens are split again, since "well-known" and "," have no vectors."""
    return batch.analysis(tokenizers.words, True) if batch.tokenised else units.words(batch)


def in_one_script(batch: Batch) -> Batch:
    """With Chinese in simplified characters."""
    return batch if 0 not in batch.in_ascii else batch.analysis(_simplified) or batch


def _simplified(batch: Batch) -> Batch | Literal[False]:
    """False stands for the batch itself, which would be a cycle."""
    texts = batch.beyond_ascii(lambda text: text if (new := simplified(text)) == text else new)
    return texts is not batch.texts and Batch(texts, None, batch.in_ascii)
