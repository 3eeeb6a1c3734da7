"""Documents as words that know their places, for finding passages.

A word's stem is only its first letters. That needs no language, and no Python object for a word.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from .. import kernels
from ..basics.arrays import Array, Floats, Indices
from .appearance import unmixed
from .tokenizers import is_unspaced, spelling, split_as_given
from .word_lists import ENGLISH_STOP_WORDS

NO_STEM = -1

_STEM_LETTERS = 5
_HAN_SIZE, _LETTER_SIZE = 0.4, 0.25


class Placed(NamedTuple):
    """A row for each word of the texts, end to end."""

    words: Indices
    stems: Indices  # NO_STEM for an English stop word, or a letter of Thai or kana
    breaks: Array  # what comes before it; see kernels/places.py
    sizes: Floats  # 1, or less for a character of a script without spaces
    spans: Indices  # its start and end in its own text

    def at(self, rows: Array | slice) -> "Placed":
        return Placed._make(column[rows] for column in self)


def placed(texts: list[str]) -> tuple[Placed, Indices]:
    """With the offsets of the texts' words."""
    data, edges, offsets = split_as_given(list(map(unmixed, texts)))
    count = offsets[-1]
    spans = np.empty((count, 2), np.int64)
    breaks, plain = np.empty(count, np.uint8), np.empty(count, bool)
    kernels.places.locate(data, edges, spans, breaks, plain)
    ids, distinct = _interned(data, edges, lower_ascii=True)
    firsts = kernels.places.firsts(ids, distinct)
    words, stems, sizes = _forms(data, edges.reshape(-1, 2)[firsts], ~plain[firsts])
    return Placed(words[ids], stems[ids], breaks, sizes[ids], spans), offsets


def _forms(data: Array, edges: Indices, unfolded: Array) -> tuple[Indices, Indices, Floats]:
    """The numbers of the distinct words and stems once all are folded, and the words' sizes."""
    spelt = [data[start:stop].tobytes().decode() for start, stop in edges[unfolded].tolist()]
    folded, sizes = [spelling(word, True).encode() for word in spelt], np.ones(len(edges))
    sizes[unfolded] = list(map(_size, spelt))
    stop_words, stop_edges = _stop_words()
    added = np.frombuffer(b"".join([stop_words, *folded, bytes(kernels.words.PADDING)]), np.uint8)
    bounds = len(data) + np.cumsum([len(stop_words), *map(len, folded)])
    edges[unfolded, 0], edges[unfolded, 1] = bounds[:-1], bounds[1:]
    every = np.concatenate([stop_edges + len(data), edges.ravel()])
    data = np.concatenate([data, added])
    words = _interned(data, every)[0][len(ENGLISH_STOP_WORDS) :].astype(np.int64)
    stems = _interned(data, kernels.places.beginnings(data, edges.ravel(), _STEM_LETTERS))[0]
    has_none = (words < len(ENGLISH_STOP_WORDS)) | (sizes == _LETTER_SIZE)
    return words, np.where(has_none, NO_STEM, stems.astype(np.int64)), sizes


def _interned(data: Array, edges: Indices, lower_ascii: bool = False) -> tuple[Array, int]:
    ids = np.empty(len(edges) // 2, np.uint32)
    return ids, len(kernels.words.intern(data, edges, lower_ascii, ids))


def _size(word: str) -> float:
    if not is_unspaced(word):
        return 1.0
    return _HAN_SIZE if "\u3400" <= word[0] < "\uff66" or word[0] >= "\U00020000" else _LETTER_SIZE


@cache
def _stop_words() -> tuple[bytes, Indices]:
    words = sorted(ENGLISH_STOP_WORDS)
    return "".join(words).encode(), np.cumsum([0, *map(len, words)]).repeat(2)[1:-1]
