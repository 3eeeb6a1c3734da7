"""Strings to tokens by the rules of rouge-score, sacreBLEU and jiwer, quirks included."""

import re
import string
from collections.abc import Callable
from functools import cache, partial
from typing import Any
from unicodedata import normalize

import numpy as np

from .. import kernels
from ..basics.arrays import Array
from .batch import Batch
from .sequences import Sequences
from .tokenizers import _UNSPACED, _bytes, _classes, _joined, _numbered, _utf8, is_unspaced

Tokenizer = Callable[[Batch, bool], Sequences]

_ASCII_SPACE = "".join(filter(str.isspace, map(chr, range(0x80))))
_WIDE_SPACE = re.compile(r"[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
# mteval replaces "&amp;" before "&lt;" and "&gt;", so those are unescaped twice.
_ENTITY = re.compile("&(?:(?:amp;)?(lt|gt)|(quot|amp));")
_UNSPACED_LETTER = re.compile(f"[{''.join(f'{chr(a)}-{chr(b)}' for a, b in _UNSPACED)}]")
_MAY_BE_UNSPACED = re.compile(r"[\u0e01-\u17ff\u3005-\U0010ffff]")  # which is found sooner
_UNESCAPED = {"quot": '"', "amp": "&", "lt": "<", "gt": ">"}

# What "zh" takes for Chinese. The first range is a slip of sacreBLEU's, on which its figures rest.
_CHINESE = (
    *((0x2001, 0x2A6D), (0x2E80, 0x2FDF), (0x2FF0, 0x303F), (0x3100, 0x312F), (0x31A0, 0x31EF)),
    *((0x3200, 0x4DB5), (0x4E00, 0x9FBB), (0xF900, 0xFA2D), (0xFA30, 0xFA6A), (0xFA70, 0xFAD9)),
    *((0xFE10, 0xFE1F), (0xFE30, 0xFE4F), (0xFF00, 0xFFEF)),
)


def _rouge(batch: Batch, lowercase: bool) -> Sequences:
    """Runs of ASCII letters and digits."""
    return _split(batch.beyond_ascii(_lowered_to_ascii if lowercase else _utf8), "rouge", lowercase)


def _lowered_to_ascii(text: str) -> str:
    # Only these two have an ASCII letter as their lower case; the kernel lowers ASCII itself.
    return _utf8(text.replace("\u0130", "i\u0307").replace("\u212a", "k"))


def _mteval(batch: Batch, lowercase: bool) -> Sequences:
    texts = _in_utf8(batch, lowercase)
    joined = _joined(texts)
    if "\n" in joined:  # a final line break must go before it can join a hyphen
        joined = _joined([text.rstrip(_ASCII_SPACE) for text in texts])
    if "<" in joined or "\n" in joined:  # one character is found much faster than several
        joined = joined.replace("<skipped>", "").replace("-\n", "")
    if "&" in joined:
        joined = _ENTITY.sub(lambda entity: _UNESCAPED[entity[1] or entity[2]], joined)
    data, offsets = _bytes(joined), np.empty(len(texts) + 1, np.int64)
    edges = kernels.words.split_13a(data, _roles("13a"), offsets)
    return _numbered(data, edges, offsets, lower_ascii=False)


def _in_any_script(split: Tokenizer, batch: Batch, lowercase: bool) -> Sequences:
    """In NFC, with given tokens kept, and by character where there are no spaces."""
    texts = batch.beyond_ascii(_spaced_out)
    tokens = split(batch if texts is batch.texts else Batch(texts, False), lowercase)
    if not batch.tokenised:
        return tokens
    lists = zip(batch.texts, tokens.lists(), strict=True)
    given = Sequences.from_lists([getattr(text, "words", found) for text, found in lists])
    return given.mapped(str.lower if lowercase else str)


def _spaced_out(text: str) -> str:
    text = normalize("NFC", text)
    return _UNSPACED_LETTER.sub(r" \g<0> ", text) if _MAY_BE_UNSPACED.search(text) else text


def _at_spaces(batch: Batch, lowercase: bool) -> Sequences:
    return _split(_in_utf8(batch, lowercase), "none", lower_ascii=False)


def _characters(batch: Batch, lowercase: bool) -> Sequences:
    return Sequences.from_characters(_cased(batch, lowercase)).without_spaces()


def _chinese(batch: Batch, lowercase: bool) -> Sequences:
    """Each Chinese character is a token, and the rest is split much as by "13a"."""
    texts = [text.strip().translate(_set_apart()) for text in _cased(batch, lowercase)]
    spaced = (re.sub(r"(?<=[0-9])-", " - ", _marks_apart(text, "[.,]", "[^0-9]")) for text in texts)
    return _at_spaces(Batch(list(spaced), tokenised=False), False)


@cache
def _set_apart() -> dict[int, str]:
    codes = [code for first, last in _CHINESE for code in range(first, last + 1)]
    codes += [ord(mark) for mark in string.punctuation if mark not in "'-.,"]
    return {code: f" {chr(code)} " for code in codes}


def _international(batch: Batch, lowercase: bool) -> Sequences:
    """Unicode's symbols are tokens, and so is its punctuation, except between digits."""
    texts = (_marks_apart(text.rstrip(), r"\p{P}", r"\P{N}") for text in _cased(batch, lowercase))
    spaced = [_pattern(r"\p{S}").sub(r" \g<0> ", text) for text in texts]
    return _at_spaces(Batch(spaced, tokenised=False), False)


def _marks_apart(text: str, mark: str, no_digit: str) -> str:
    """In mteval's two passes, whose matches do not overlap."""
    text = _pattern(f"({no_digit})({mark})").sub(r"\1 \2 ", text)
    return str(_pattern(f"({mark})({no_digit})").sub(r" \1 \2", text))


@cache
def _pattern(source: str) -> Any:
    import regex  # it knows Unicode's categories, and takes a while to import

    return regex.compile(source)


def _jiwer(batch: Batch, lowercase: bool) -> Sequences:
    """A single tab or no-break space does not part two words."""
    split = (re.split(r"\s{2,}| ", text.strip()) for text in _cased(batch, lowercase))
    return Sequences.from_lists([list(filter(None, words)) for words in split])


PEER_TOKENIZERS: dict[str, Tokenizer] = {
    "rouge": _rouge,
    "13a": _mteval,
    "zh": _chinese,
    "intl": _international,
    "char": _characters,
    "none": _at_spaces,
    "jiwer": _jiwer,
}
# With those that the tokenizer "auto" stands for.
TOKENIZERS = PEER_TOKENIZERS | {
    f"auto {name}": partial(_in_any_script, PEER_TOKENIZERS[name]) for name in ("13a", "none")
}


def better_suited(tokenizer: str, sample: str) -> tuple[str, str | None] | None:
    """If the tokenizer does not suit the sample's script: its fault, and the one to use."""
    letters = list(filter(str.isalpha, sample))
    unspaced = list(filter(is_unspaced, letters))
    not_han = sum(letter < "\u3400" for letter in unspaced)
    if 4 * len(unspaced) > len(letters):
        suited = "char" if 10 * not_han > len(unspaced) else "zh"
        if tokenizer not in (suited, "char"):
            return "cannot find the words of a script that has no spaces", suited
    elif tokenizer == "rouge" and 50 * sum(not c.isascii() for c in letters) > len(letters):
        return "drops every letter but a to z", None
    elif tokenizer == "zh" and letters and not unspaced:
        return "is for Chinese, and these texts have none", "13a"
    return None


def _cased(batch: Batch, lowercase: bool) -> list[str]:
    return list(map(str.lower, batch.texts)) if lowercase else batch.texts


def _in_utf8(batch: Batch, lowercase: bool) -> list[str]:
    """With only ASCII's kinds of space."""
    if lowercase:
        batch = Batch(_cased(batch, True), tokenised=False)
    return batch.beyond_ascii(lambda text: _utf8(_WIDE_SPACE.sub(" ", text)))


def _split(in_utf8: list[str], tokenizer: str, lower_ascii: bool) -> Sequences:
    data, offsets = _bytes(_joined(in_utf8)), np.empty(len(in_utf8) + 1, np.int64)
    edges = kernels.words.split(data, _roles(tokenizer), _classes(1), offsets)
    return _numbered(data, edges, offsets, lower_ascii)


@cache
def _roles(tokenizer: str) -> Array:
    kernel = kernels.words
    roles = np.full(256, kernel.OUTSIDE if tokenizer == "rouge" else kernel.INSIDE, np.uint8)
    roles[list((string.ascii_letters + string.digits).encode())] = kernel.INSIDE
    roles[list(_ASCII_SPACE.encode())] = kernel.OUTSIDE
    if tokenizer == "13a":
        roles[list(string.punctuation.replace("'", "").encode())] = kernel.DEPENDS
    roles[kernel.END] = kernel.DEPENDS
    return roles
