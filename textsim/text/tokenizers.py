"""Strings to words, by textsim's own rule."""

import re
import string
import unicodedata
from functools import cache, partial

import numpy as np

from .. import kernels
from ..basics.arrays import Array, Indices
from .appearance import INVISIBLE, as_seen
from .batch import Batch
from .sequences import Sequences, spelt

# Scripts that put no space between words, so that a character counts as one.
_UNSPACED = (
    (0x0E01, 0x0E46),  # Thai, without its digits
    (0x0E81, 0x0EC6),  # Lao
    (0x1000, 0x103F),  # Burmese
    (0x1780, 0x17B3),  # Khmer
    (0x3005, 0x3007),  # ideographic iteration marks and zero
    (0x3021, 0x303C),  # Hangzhou numerals, kana repeat marks
    (0x3041, 0x30FF),  # hiragana, katakana
    (0x31F0, 0x31FF),
    (0x3400, 0x9FFF),  # Han
    (0xF900, 0xFAFF),
    (0xFF66, 0xFF9F),  # half-width katakana
    (0x1AFF0, 0x1B16F),  # historic kana
    (0x20000, 0x3FFFF),  # rare Han
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_BYTE = np.dtype(np.uint8)
_ENDING = "\xff" + "\0" * 16


def spelling(text: str, lowercase: bool) -> str:
    """The form in which words are compared: as a reader sees them, and case-folded if asked."""
    if text.isascii():
        return text.lower() if lowercase else text
    text = unicodedata.normalize("NFC", as_seen(unicodedata.normalize("NFC", text)))
    if not lowercase:
        return text
    # Folding takes a few letters, such as "ǰ", apart again, and would give Turkish "İ" two dots.
    return unicodedata.normalize("NFC", text.casefold().replace("i\u0307", "i"))


def encodable(text: str) -> str:
    """Other libraries and pipes take UTF-8, which has no lone surrogates."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def is_unspaced(word: str) -> bool:
    return word >= "\u0e01" and any(first <= ord(word[0]) <= last for first, last in _UNSPACED)


def words(batch: Batch, lowercase: bool) -> Sequences:
    texts = batch.beyond_ascii(lambda text: _utf8(spelling(text.replace("’", "'"), lowercase)))
    joined = _joined(texts)
    data, offsets = _bytes(joined), np.empty(len(texts) + 1, np.int64)
    edges = kernels.words.split(data, _roles(), _classes_for(joined), offsets)
    return _numbered(data, edges, offsets, lowercase)


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where the words stand in a string that has been neither normalised nor folded."""
    data, edges, _ = split_as_given([text])
    characters_before = np.cumsum(data & 0xC0 != 0x80) - 1
    return [(start, stop) for start, stop in characters_before[edges].reshape(-1, 2).tolist()]


def split_as_given(texts: list[str]) -> tuple[Array, Indices, Indices]:
    """The `data`, `edges` and `offsets` of kernels/words.py."""
    joined = _joined([text if text.isascii() else _utf8(text.replace("’", "'")) for text in texts])
    data, offsets = _bytes(joined), np.empty(len(texts) + 1, np.int64)
    edges = kernels.words.split(data, _roles(), _classes_for(joined), offsets)
    return data, edges[: 2 * offsets[-1]], offsets


def _utf8(text: str) -> str:
    """The text's UTF-8 bytes, a character each. ASCII is that already; both join fast."""
    return text.encode("utf-8", "surrogatepass").decode("latin-1")


def _joined(in_utf8: list[str]) -> str:
    return "\xff".join(in_utf8) + _ENDING


def _bytes(joined: str) -> Array:
    return np.frombuffer(bytearray(joined, "latin-1"), _BYTE)


def _numbered(data: Array, edges: Indices, offsets: Indices, lower_ascii: bool) -> Sequences:
    ids = np.empty(offsets[-1], np.uint32)
    seen = kernels.words.intern(data, edges, lower_ascii, ids)
    return Sequences(ids, offsets, len(seen), partial(spelt, data, seen), (data, seen))


@cache
def _roles() -> Array:
    kernel = kernels.words
    roles = np.full(256, kernel.OUTSIDE, np.uint8)
    roles[list((string.ascii_letters + string.digits).encode())] = kernel.INSIDE
    roles[list(b"'.,+#")] = roles[0x80:] = kernel.DEPENDS
    return roles


def _classes_for(joined: str) -> Array:
    """Classes for as many planes of Unicode as the text needs: all of them take a while."""
    if "\xf1" in joined or "\xf2" in joined or "\xf3" in joined or "\xf4" in joined:
        return _classes(17)
    return _classes(4 if "\xf0" in joined else 1)


@cache
def _classes(planes: int) -> Array:
    kernel = kernels.words
    by_category = dict.fromkeys(["Lu", "Ll", "Lt", "Lm", "Lo", "Nl", "No"], kernel.LETTER)
    by_category |= dict.fromkeys(["Mn", "Mc", "Me"], kernel.MARK) | {"Nd": kernel.DIGIT}
    categories = map(unicodedata.category, map(chr, range(planes << 16)))
    classes = np.array([by_category.get(name, kernel.OTHER) for name in categories], np.uint8)
    classes[0x2F00:0x2FD6] = kernel.ALONE  # Kangxi radicals, which stand for Han characters
    for first, last in _UNSPACED:
        block = classes[first : last + 1]
        block[block == kernel.LETTER] = kernel.ALONE
    classes[list(map(ord, INVISIBLE + "\uff9e\uff9f"))] = kernel.MARK  # and half-width kana's
    return classes
