"""Texts in which each number is written in one way, so that measures of words see its value."""

import re
import string
import unicodedata
from collections.abc import Iterable, Iterator
from fractions import Fraction

import numpy as np

from ....basics.arrays import Array
from ....resources.meanings import languages_of, split_words
from ....text.batch import Batch
from ....text.numerals import ENGLISH, IN_WORDS, hint, stated
from ....text.prose import Span
from ....text.quantities import NUMBER_WORDS, Quantity, fractions_in
from ....text.sequences import Sequences, offsets_of, spelt

_NO_NUMBER, _PLAIN, _TO_REWRITE = range(3)
# Letters go to lower case, digits to 0, and all else to spaces.
_SIMPLIFIED = bytes(
    ord(c.lower() if c in string.ascii_letters else "0" if c in string.digits else " ")
    for c in map(chr, range(256))
)
_ZERO = ord("0")
_NUMBER_WORDS = frozenset(word.encode() for word in NUMBER_WORDS)
# Most numbers, such as the one in "in 1990, it", are in their one form already.
_NOT_PLAIN = re.compile(
    r"[\d¼-¾⅐-⅞](?:(?<![0-9])|(?<=[^ (\d]\d)|[^ \d.,)]|[.,]\d| (?:[%$]|p[ec]|[^ -~])|\s\s)"
)
# A code such as 007; or 1.000, which is a thousand in many languages.
_AS_WRITTEN = re.compile(r"0\d|[1-9]\d{0,2}\.\d{3}(?!\d)")
_DIGIT = re.compile(r"[\d¼-¾⅐-⅞]")
_PADDED = re.compile(r"0\d")
_CODE = re.compile(r"\b[A-Za-z]{1,2}-\d{3,}$")  # as "AB-1234", which has no value
_ENDING = re.compile(r"(?:st|nd|rd|th|s)\b")  # of "3rd" and "1990s", which are words
_NEXT_SIGN = re.compile(r"\s?([^\w\s])(?!\d)")
_VALUE = re.compile(r"-?\d+(?:/\d+)?")
_DIGITS = 12  # significant ones, of a number that is not whole


def by_value(batch: Batch) -> Batch:
    """The batch itself, if no text changes.

    >>> by_value(Batch(["Forty-two paid $5 million.", "AB-123 is -1,200.0kg, or 5%."], False)).texts
    ['42 paid 5000000 dollars.', 'AB123 is minus 1200 kg, or 5 percent.']
    >>> by_value(Batch(["Ein Dorf zahlte drei Millionen.", "三百万人一起"], False)).texts
    ['Ein Dorf zahlte 3000000.', '3000000 人一起']
    """
    texts = rewritten(batch, range(len(batch.texts)))
    return batch if texts == batch.texts else Batch(texts, None)


def rewritten(batch: Batch, numbers: Iterable[int]) -> list[str]:
    """Some of the batch's texts."""
    languages, found = batch.analysis(languages_of), []
    strings, waiting = batch.strings, (batch.analysis(states) == _TO_REWRITE).tobytes()
    for at in numbers:
        changed = _rewritten(strings[at], languages[at]) if waiting[at] else strings[at]
        found.append(batch.texts[at] if changed == strings[at] else changed)
    return found


def replacements(text: str, language: str) -> Iterator[tuple[Span, str]]:
    """Where each number stands, and what is read in its place."""
    done = 0
    for quantity in _joined(_numbers(text, language), text):
        span, read = _replacement(text, quantity, _AS_WRITTEN if language == ENGLISH else _PADDED)
        if read and span[0] >= done:
            done = span[1]
            yield span, read


def states(batch: Batch) -> Array:
    """Whether each text has numbers, and needs rewriting. This is far quicker than doing it."""
    found, languages = bytearray(map(_state, batch.strings)), batch.analysis(languages_of)
    if languages.count(ENGLISH) < len(languages):
        for at, strongest in _hints(split_words(batch), languages):
            found[at] = _foreign_state(batch.strings[at], strongest)
    return np.frombuffer(found, np.uint8)


def _hints(words: Sequences, languages: list[str]) -> Iterator[tuple[int, int]]:
    """Each foreign text, with the strongest `hint` of its words. Each word is looked up once."""
    texts = [at for at, language in enumerate(languages) if language != ENGLISH]
    codes, spoken = np.unique([languages[at] for at in texts], return_inverse=True)
    lengths, (data, spans) = words.lengths[texts], words.encoded
    bounds = offsets_of(lengths)
    ids = words.ids[np.arange(bounds[-1]) + (words.offsets[texts] - bounds[:-1]).repeat(lengths)]
    keys, which = np.unique(spoken.repeat(lengths) * words.size + ids, return_inverse=True)
    numbers, distinct = np.divmod(keys, words.size)
    hints = np.array(list(map(hint, spelt(data, spans[distinct]), codes[numbers].tolist())))
    return zip(texts, np.maximum.reduceat(hints[which], bounds[:-1]).tolist(), strict=True)


def is_worth_it(a: Array, b: Array) -> Array:
    """By two texts' states, whether rewriting could bring two of their numbers together."""
    return np.asarray(a * b >= _PLAIN * _TO_REWRITE)


def _numbers(text: str, language: str) -> list[Quantity]:
    fractions, rest = fractions_in(text)
    return sorted(fractions + [own for own in stated(rest, language) if not own.is_doubtful])


def _state(text: str) -> int:
    simple = text.encode("ascii", "replace").translate(_SIMPLIFIED)
    has_digit = _ZERO in simple
    if not _NUMBER_WORDS.isdisjoint(simple.split()):
        return _TO_REWRITE
    if (has_digit or not text.isascii()) and _NOT_PLAIN.search(text):
        return _TO_REWRITE
    return _PLAIN if has_digit else _NO_NUMBER


def _foreign_state(text: str, strongest_hint: int) -> int:
    if strongest_hint == IN_WORDS:
        return _TO_REWRITE
    if not _DIGIT.search(text):
        return _NO_NUMBER
    return _TO_REWRITE if strongest_hint or _NOT_PLAIN.search(text) else _PLAIN


def _rewritten(text: str, language: str) -> str:
    parts, done = list[str](), 0
    for (start, stop), read in replacements(text, language):
        parts += text[done:start], read
        done = stop
    return "".join(parts) + text[done:]


def _joined(found: list[Quantity], text: str) -> list[Quantity]:
    """With "one and a half" and "half a million" as one number each."""
    joined = found[:1]
    for one in found[1:]:
        last, gap = joined[-1], text[joined[-1].span[1] : one.span[0]]
        both = last.values[0], one.values[0]
        adds = gap.rstrip("a ") == " and" and both[1] in ("1/2", "1/4", "3/4")
        scales = gap in (" ", " a ", " of a ") and "/" in both[0] and text[one.span[0]].isalpha()
        scales &= both[1].rstrip("0") == "1" and len(both[1]) > 2
        if (adds or scales) and _VALUE.fullmatch(both[0]) and not last.is_percentage:
            x, y = map(Fraction, both)
            value = str(x + y if adds else x * y)
            joined[-1] = one._replace(span=(last.span[0], one.span[1]), values=(value,))
        else:
            joined.append(one)
    return joined


def _replacement(text: str, quantity: Quantity, as_written: re.Pattern[str]) -> tuple[Span, str]:
    (start, stop), value = quantity.span, quantity.values[0]
    before = text[max(0, start - 2) : start].rjust(2)
    if before[1] == "-" and (code := _CODE.search(text, max(0, start - 3), stop)):
        return code.span(), code[0].replace("-", "")
    is_word = quantity.in_name or as_written.match(text, start) or _ENDING.match(text, stop)
    if is_word or not _VALUE.fullmatch(value):
        return quantity.span, ""
    figures = value.removeprefix("-")
    if "/" in figures:
        size = float(Fraction(figures))
        figures = np.format_float_positional(size, _DIGITS, fractional=False, trim="-")
    words = ["minus"] * value.startswith("-") + [figures] + ["percent"] * quantity.is_percentage
    words += text[stop - 1] * (len(quantity.values) > 1)  # the "m" that may be metres
    if (
        before == " –" and not text[start - 3 : start - 2].isdecimal()
    ):  # typeset in place of a minus sign
        start, words = start - 1, ["minus", *words]
    elif _is_currency(before[1]):
        start -= 1
        if before[0] in "-−" and not text[max(0, start - 2) : start - 1].strip():
            start, words = start - 1, ["minus", *words]
        words.append(_currency(before[1]))
    elif (sign := _NEXT_SIGN.match(text, stop)) and _is_currency(sign[1]):
        stop, words = sign.end(), [*words, _currency(sign[1])]
    # Spaces keep it apart from "US" in "US$5", from "kg" in "5kg", and from another number.
    lead = " " * text[start - 1 : start].isalnum()
    return (start, stop), lead + " ".join(words) + " " * text[stop : stop + 1].isalnum()


def _is_currency(character: str) -> bool:
    return unicodedata.category(character) == "Sc"


def _currency(sign: str) -> str:
    """From its name in Unicode, such as INDIAN RUPEE SIGN."""
    return unicodedata.name(sign).removesuffix(" SIGN").split()[-1].lower() + "s"
