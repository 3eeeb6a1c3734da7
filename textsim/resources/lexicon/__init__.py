"""The words of other languages, each as a weighted sum of the English pieces.

Saved models use this table, so it never changes. kernels/lexicon.py describes its records.
"""

import re
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Floats, Indices
from ...text.prose import Span
from ...text.sequences import Sequences, spelt
from ..loading import once

FOLDER = Path(__file__).parent
_HAN = range(0x3400, 0xA000)
_HAS_HAN, _HAS_KANA = re.compile("[\u3400-\u9fff]"), re.compile("[\u3041-\u30fa]")


class Parts(NamedTuple):
    """Texts whose foreign words, and runs without spaces, are cut into listed parts."""

    words: Sequences
    records: Indices  # for each distinct part; -1 if it is English, or not listed
    denials: Floats  # how surely each denies, from 0 to 1, as "nicht" and "nechci" do
    sources: Indices  # for each part of each text, the place of the word in which it starts
    languages: Array  # for each part of each text

    @property
    def is_foreign(self) -> Array:
        return np.asarray(self.languages % kernels.lexicon.UNKNOWN != kernels.lexicon.ENGLISH)

    def spread(self, by_word: list[Span]) -> list[Span]:
        """Where each part stands, from where each word does. Parts of one word share its place."""
        firsts = self.sources.tolist()
        lasts = np.maximum(firsts, np.append(firsts[1:], len(by_word)) - 1).astype(int).tolist()
        return [(by_word[x][0], by_word[y][1]) for x, y in zip(firsts, lasts, strict=True)]


class Lexicon(NamedTuple):
    buckets: Array
    records: Array
    alphabet: Array

    @classmethod
    def load(cls, folder: Path) -> Self:
        paths = (folder / f"{name}.npy" for name in cls._fields)
        return cls(*(np.asarray(np.load(path, mmap_mode="r")) for path in paths))

    def languages(self, words: Sequences, texts: Indices) -> tuple[Array, Indices, bool]:
        """Of each word of these texts. The words of the others count as English."""
        return kernels.lexicon.languages(words.ids, words.offsets, texts, *words.encoded, (*self,))

    def parts(self, words: Sequences, spoken: Array, known: Indices, is_piece: Array) -> Parts:
        given = words.ids, words.offsets, *words.encoded, spoken, known, is_piece, (*self,)
        data, edges, offsets, (records, levels, sources) = kernels.lexicon.parts(*given)
        ids = np.empty(len(records), np.uint32)
        spans = kernels.words.intern(data, edges, False, ids)
        spans[:, 1] -= kernels.lexicon.SUFFIX
        listed, denials = np.empty(len(spans), np.int64), np.empty(len(spans))
        listed[ids], denials[ids] = records, levels / (kernels.lexicon.LEVELS - 1)
        found = Sequences(ids, offsets, len(spans), partial(spelt, data, spans), (data, spans))
        return Parts(found, listed, denials, sources, spoken[sources])


@once
def lexicon() -> Lexicon:
    return Lexicon.load(FOLDER)


@cache
def codes() -> dict[int, str]:
    """Of the languages, by their numbers in the records. English comes first."""
    return dict(enumerate((FOLDER / "languages.txt").read_text("ascii").split()))


@cache
def sizes() -> Array:
    """What a term's third byte stands for: a factor of a piece's row of whole numbers."""
    positive = np.cumprod(np.full(128, 1.055)) * 1e-5
    return np.append(positive, -positive).astype(np.float32)


def simplified(text: str) -> str:
    """With simplified Chinese characters for traditional ones. Japanese stays as it is."""
    is_chinese = _HAS_HAN.search(text) and not _HAS_KANA.search(text)
    return text.translate(_simplifications()) if is_chinese else text


@cache
def _simplifications() -> dict[int, int]:
    folded = lexicon().alphabet[_HAN.start : _HAN.stop, kernels.lexicon.FOLDED].tolist()
    return {code: simple for code, simple in zip(_HAN, folded, strict=True) if code != simple}
