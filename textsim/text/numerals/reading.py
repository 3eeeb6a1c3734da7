"""One grammar for the numbers of every language: a scale multiplies, and smaller parts add."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ..quantities import Quantity, quantities, with_unit
from ..tokenizers import is_unspaced
from .table import (
    ABBREVIATION,
    JOINER,
    NUMBER,
    PERCENT,
    PERCENT_BEFORE,
    SCALE,
    Lexicon,
    folded,
    lexicon as lexicon_of,
    table,
)

ENGLISH = "en"
_NO_HINT, _BESIDE_DIGITS, IN_WORDS = range(3)  # the last is a number, and needs no digits

_DIGITS = re.compile(
    r"""(?:(?<![^\s(\[=:$€£])[-−])?
    (?:\d{1,3}(?:[ \u00a0\u2009\u202f'’٬]\d{3}(?!\d))+|\d+) (?:[.,٫．]\d+)*""",
    re.VERBOSE,
)
_FIGURES = re.compile(r"(-?\d+|-?\d{1,3}([.,])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?")
_MARKS = str.maketrans("−٫．", "-..", " \u00a0\u2009\u202f'’٬")
_YEAR = re.compile(r"(?:19|20)\d[1-9]")
_GAP = re.compile(r"[^\S\n]{0,3}\n?[^\S\n]{0,3}[-‐‑]?")
_HAN_YEAR = re.compile("[一二][〇零一二三四五六七八九]{3}")  # digit by digit
_LONGEST = 40  # characters. Anything longer is an identifier, and is compared as written.
_INFLECTED = 5  # letters from which a word is still known with another ending, or a prefix
_AFFIX = 3  # letters
_AROUND = 3  # characters of an ordinary word on either side of a Han numeral


class _Part(NamedTuple):
    value: Fraction | int
    room: int  # what is added to it must be smaller


class _Reading(NamedTuple):
    stop: int
    parts: tuple[_Part, ...]  # "two million" and "forty"
    has_digits: bool = False
    is_whole: bool = True  # the number may end here
    effort: int = 0  # of two readings of the same letters, that with the fewer words wins

    @property
    def value(self) -> Fraction | int:
        return sum(part.value for part in self.parts)


def stated(text: str, language: str) -> list[Quantity]:
    """The numbers of a text in any language.

    >>> [own.values[0] for own in stated("Dreiundzwanzig von 1,5 Mio. Eulen", "de")]
    ['23', '1500000']
    >>> [(own.values[0], own.is_doubtful) for own in stated("两百万人一起", "zh")]
    [('2000000', False), ('1', True)]
    """
    if language == ENGLISH or language not in table():
        return quantities(text, language)
    return read(text, lexicon_of(language))


@lru_cache(1 << 16)
def hint(word: str, language: str) -> int:
    """What a word says of a text that has it. Most say nothing, and the text need not be read."""
    if language not in table() or not _may_start(word, 0, lexicon := lexicon_of(language)):
        return _NO_HINT
    if any(_ends_of(SCALE, word, 0, lexicon)):
        return IN_WORDS
    if any(own.values[0] not in ("0", "1") for own in read(word, lexicon)):
        return IN_WORDS
    roles = PERCENT, PERCENT_BEFORE, ABBREVIATION
    return _BESIDE_DIGITS * any(any(_ends_of(role, word, 0, lexicon)) for role in roles)


def read(text: str, lexicon: Lexicon) -> list[Quantity]:
    found, done, lowered = [], 0, text.replace("İ", "I").lower()
    for match in _pattern("start").finditer(text):
        if (start := match.start()) < done or not _may_start(text, start, lexicon):
            continue
        if own := _quantity(text, start, lexicon, lowered):
            found.append(own)
            done = own.span[1]
    return found


def _may_start(text: str, start: int, lexicon: Lexicon) -> bool:
    """A quick test, which most words fail."""
    if not text[start].isalpha() or lexicon.has_word_at(text, start) or text[start] in "一二":
        return True
    return any(lexicon.has_word_at(text, first) for first in _after_prefixes(text, start))


def _quantity(text: str, start: int, lexicon: Lexicon, lowered: str) -> Quantity | None:
    words = lexicon.words_at(text, start)
    signs = [_after_gap(text, stop) for stop, roles in words if PERCENT_BEFORE in roles]
    for first in (*signs, start, *_after_prefixes(text, start)):
        if number := _number(text, first, lexicon):
            break
    else:
        return None
    value, stop, is_doubtful = number
    own = with_unit(lowered, value, first, stop)
    if first in signs:
        return own._replace(span=(start, own.span[1]), is_percentage=True)
    after = _after_gap(text, own.span[1])
    if ends := list(_ends_of(PERCENT, text, after, lexicon)):
        is_doubtful &= ends[-1][0] not in dict(lexicon.words_at(text, after))  # "un pourcentage"
        return own._replace(span=(start, ends[-1][0]), is_percentage=True, is_doubtful=is_doubtful)
    if shorter := _without_last_word(text[first:stop], value, lexicon):
        own, is_doubtful = own._replace(values=(shorter, value)), True
    is_doubtful = (is_doubtful or first > start) and not own.is_percentage
    return own._replace(span=(start, own.span[1]), is_doubtful=is_doubtful)


def _without_last_word(written: str, value: str, lexicon: Lexicon) -> str:
    """A second value, if the word after the tens is doubtful: "hai mươi năm" is 25, or 20 years."""
    head, _, last = written.rpartition(" ")
    shorter = head and folded(last) in lexicon.doubtful and _number(head, 0, lexicon)
    has_the_tens = shorter and len(value) == 2 and shorter[0] == value[0] + "0" != value
    return value[0] + "0" if has_the_tens else ""


def _number(text: str, start: int, lexicon: Lexicon) -> tuple[str, int, bool] | None:
    """The value and the end of the longest number here, and whether it may be an ordinary word."""
    if year := _HAN_YEAR.match(text, start):
        return "".join(f"{unicodedata.numeric(own):.0f}" for own in year[0]), year.end(), False
    waiting = []
    if digits := _DIGITS.match(text, start):
        size = _size(digits[0], lexicon.decimal_mark)
        if size is None:
            return digits[0], digits.end(), False
        waiting.append(_Reading(digits.end(), (_Part(abs(size), 0),), has_digits=True))
        if _YEAR.fullmatch(digits[0]) and text.startswith(" ", digits.end()):
            return digits[0], digits.end(), False  # as in "in 2018 millions left"
    else:
        for stop, roles in lexicon.words_at(text, start):
            value = roles.get(NUMBER, None if is_unspaced(text[start]) else roles.get(SCALE))
            waiting += [] if value is None else [_Reading(stop, (_part(value),))]
    best, seen = None, set()
    while waiting:
        own = waiting.pop()
        if own not in seen:
            seen.add(own)
            waiting += _longer(text, own, lexicon)
            is_more = not best or (own.stop, -own.effort) > (best.stop, -best.effort)
            if is_more and _may_end(text, own, lexicon):
                best = own
    if not best:
        return None
    if digits:
        return str(best.value * (-1 if digits[0][0] in "-−" else 1)), best.stop, False
    if best.stop - start < _INFLECTED - 1 and start and not _is_end(text, start):
        return None
    return str(best.value), best.stop, _is_doubtful(text, start, best, lexicon)


def _longer(text: str, so_far: _Reading, lexicon: Lexicon) -> Iterator[_Reading]:
    """The number with one more word."""
    start, (_, parts, has_digits, _, effort) = _after_gap(text, so_far.stop), so_far
    words = dict(lexicon.words_at(text, start))
    scales = [(stop, roles[SCALE]) for stop, roles in words.items() if SCALE in roles]
    scales += _ends_of(SCALE, text, start, lexicon)
    if text[so_far.stop - 1].isdecimal():
        scales += _ends_of(ABBREVIATION, text, start, lexicon)
        # In Latin letters, "50 cents" is money.
        scales = [own for own in scales if own[1] >= 1000 or _is_syllable(text[start])]
    for stop, scale in scales:
        if multiplied := _multiplied(parts, scale):
            yield _Reading(stop, multiplied, has_digits, True, effort + (1 if stop in words else 9))
    room = parts[-1].room
    joined = [_after_gap(text, stop) for stop in words if JOINER in words[stop] and room >= 100]
    for first in (start, *joined):
        if digits := room and _DIGITS.match(text, first):
            size = _size(digits[0], lexicon.decimal_mark)
            if size and 0 < size < room:  # as in 1億2000万; and in 1万5000, with no gap
                is_whole = first == so_far.stop
                yield _Reading(digits.end(), (*parts, _Part(size, 0)), True, is_whole, effort + 1)
        for stop, roles in lexicon.words_at(text, first):
            if 0 < (value := roles.get(NUMBER, 0)) < room:
                # After "two million", the word for 1 is an article.
                is_whole = not has_digits and (value > 1 or room < 10**6)
                yield _Reading(stop, (*parts, _part(value)), has_digits, is_whole, effort + 1)


def _part(value: int) -> _Part:
    return _Part(value, 10 ** (len(str(value)) - len(str(value).rstrip("0"))) if value else 0)


def _multiplied(parts: tuple[_Part, ...], scale: int) -> tuple[_Part, ...] | None:
    kept = parts[: sum(part.value >= scale for part in parts)]
    value = sum(part.value for part in parts[len(kept) :]) * scale
    if len(parts) == 1 and not parts[0].room:  # digits, as in 3000千
        kept, value = (), parts[0].value * scale
    return (*kept, _Part(value, scale)) if value and (not kept or value < kept[-1].room) else None


def _may_end(text: str, own: _Reading, lexicon: Lexicon) -> bool:
    last = text[own.stop - 1]
    if not own.is_whole:
        return False
    # "Two thousand and three thousand" does not start with 2003.
    scales = _ends_of(SCALE, text, _after_gap(text, own.stop), lexicon)
    if len(own.parts) > 1 and own.parts[-1].value < 1000 and any(scales):
        return False
    return last.isdecimal() or (own.has_digits and _is_syllable(last)) or _is_end(text, own.stop)


def _ends_of(role: str, text: str, start: int, lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    """The end and the value of each whole word in this role, with any ending if it is long."""
    for stop, roles in lexicon.words_at(text, start):
        if role in roles:
            longest = _AFFIX if stop - start >= _INFLECTED and role != ABBREVIATION else 0
            ends = (end for end in range(stop, stop + longest + 1) if _is_end(text, end))
            if end := next(ends, None):
                yield end, roles[role]


def _is_end(text: str, at: int) -> bool:
    return not _pattern("inside").match(text, at)


def _is_syllable(character: str) -> bool:
    """Korean has spaces, but none before a counter or a particle."""
    return is_unspaced(character) or "가" <= character <= "힣"


def _after_gap(text: str, at: int) -> int:
    return gap.end() if (gap := _GAP.match(text, at)) else at


def _after_prefixes(text: str, start: int) -> range:
    """Arabic and Hebrew join their articles and prepositions to the next word."""
    if unicodedata.bidirectional(text[start]) not in ("R", "AL"):
        return range(0)
    letters = _pattern("letters").match(text, start, start + _AFFIX + 1)
    return range(start + 1, letters.end() if letters else 0)


def _is_doubtful(text: str, start: int, own: _Reading, lexicon: Lexicon) -> bool:
    word = folded(text[start : own.stop])
    if own.value <= 1 or word in lexicon.doubtful:
        return True
    if is_unspaced(word):
        firsts = range(max(0, start - _AROUND), start + 1)
        stops = range(own.stop, own.stop + _AROUND + 1)
        return any(folded(text[a:b]) in lexicon.doubtful for a in firsts for b in stops)
    roles = dict(lexicon.words_at(text, start)).get(own.stop, {})
    return SCALE in roles and NUMBER not in roles  # as "millions of"


def _size(written: str, decimal_mark: str) -> Fraction | None:
    """Where a mark can only be one thing, as in 1.5 or 2,000, that wins over the language."""
    match = _FIGURES.fullmatch(written.translate(_MARKS))
    if not match or len(written) > _LONGEST:
        return None
    whole, decimals = match[1], match[3] or "0"
    if not match[2] and len(decimals) == 3 and int(whole) and len(whole.lstrip("-")) <= 3:
        is_decimal = ("٫" in written or decimal_mark in written) and int(decimals)
        whole, decimals = (whole, decimals) if is_decimal else (whole + decimals, "0")
    return Fraction(f"{whole.replace(match[2] or ',', '')}.{decimals}")


@cache
def _pattern(name: str) -> Any:
    """Compiled on first use, which English texts never make."""
    import regex

    unspaced = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}ー]"
    letter = rf"[[\p{{L}}\p{{M}}]--{unspaced}]"
    # Some vowels of Thai and Lao are letters, which stand before or after their consonant.
    in_syllable = r"(?<=\p{Logical_Order_Exception})|[\p{M}ะาำະາຳ]"
    patterns = {
        "start": rf"(?<!\d)\d|[-−%](?=\d)|(?<!{letter}|\d){letter}|(?!{in_syllable}){unspaced}",
        "inside": rf"(?<={letter}){letter}|{in_syllable}",
        "letters": f"{letter}+",
    }
    return regex.compile(patterns[name], regex.V1)
