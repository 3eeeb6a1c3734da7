"""The numbers that a text states."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

# Languages that write 1.000,5 where English writes 1,000.5.
_CODES = "bg ca cs da de el es et fi fr hr hu id it lt lv nb nl no pl pt ro ru sk sl sr sv tr uk vi"
_DECIMAL_COMMA = frozenset(_CODES.split())
_SWAPPED = str.maketrans(".,", ",.")

_BELOW_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(_BELOW_TWENTY.split())}
_SMALL |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_SCALES = {
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}

# A dash is a sign only where it cannot be a hyphen or part of a range.
_DIGITS = r"(?:(?<![^\s(\[=:$€£])[-−]?\.?)?\d+(?:[.,]\d+|[\u00a0\u2009\u202f]\d{3}(?!\d))*"
_IN_DIGITS = re.compile(_DIGITS)
_IN_ENGLISH = re.compile(rf"{_DIGITS}|(?<![^\W\d])(?:{'|'.join([*_SMALL, *_SCALES])})\b")
_JOINED = re.compile(r"[\s-]*")
_WELL_FORMED = re.compile(r"-?(?:\d{1,3}(?:,\d{2,3})*,\d{3}|\d*)(?:\.\d+)?")
_LONGEST = 40  # anything longer is an identifier, and is compared as written

_TIMES = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_WORDS = {"twice": "2", "half": "1/2"}
_HALF = "(?<!first )(?<!second )(?<!other )half(?!-)"  # not as in "half-time"
_FRACTION = re.compile(rf"\b(?:({'|'.join(_TIMES)})[ -]({'|'.join(_PARTS)})s?|twice|{_HALF})\b")
_FRACTION_WORD = re.compile("|".join([*_PARTS, *_WORDS]))  # far quicker to rule out
NUMBER_WORDS = (*_SMALL, *_SCALES, *_PARTS, *_WORDS)  # every number in words has one
_NUMBER_PART = re.compile(rf"\d|\b(?:{'|'.join(NUMBER_WORDS)})s?\b")
_SUFFIXES = {"k": 10**3, "m": 10**6, "bn": 10**9, "tn": 10**12}
_UNIT = re.compile(rf"\s*(?:[%％]|per\s?cent\b|pc\b)|({'|'.join(_SUFFIXES)})\b")
_PLAIN = re.compile(r"-?\d{1,40}(?:/\d{1,40})?")

# Not a part of a date, an address or a decimal, as in 1/2/2024, 03/04, 2023/24 and 1.5/2.
_IN_FIGURES = re.compile(
    r"""(?:(?<![^\s(\[=:$€£])(?P<minus>[-−]))? (?<![\w/]) (?<!\d[.,])
    (?:(?P<whole>\d{1,3})(?:[ \u00a0\u2009\u202f-]|(?!\d)))?
    (?P<fraction>[¼-¾⅐-⅞] | [1-9]\d{0,2} [/⁄] (?:10{3,9}|[1-9]\d{0,2})) (?![/.,]?\d)""",
    re.VERBOSE,
)
_FRACTION_MARK = re.compile("[/⁄¼-¾⅐-⅞]")  # far quicker to rule out


class Quantity(NamedTuple):
    span: tuple[int, int]
    values: tuple[str, ...]  # each the same for all ways of writing it; "5m" may be 5 or 5 million
    is_percentage: bool = False
    in_name: bool = False  # as in "B12"
    parts: tuple[str, ...] = ()  # the numbers that it is written with: 24 and 7 for "24/7"
    is_doubtful: bool = False  # it may be an ordinary word, as "ein" and the 一 of 一起 are


def may_be_number(word: str) -> bool:
    """A text none of whose case-folded words passes this test states no number."""
    return bool(_NUMBER_PART.search(word))


def quantities(text: str, language: str) -> list[Quantity]:
    """
    >>> text = "Twenty-one of 1,000.0 fell to -3; version 1.2.3 cost £1.5m, a third for 5m of wire."
    >>> [" or ".join(quantity.values) for quantity in quantities(text, "en")]
    ['21', '1000', '-3', '1.2.3', '1500000', '1/3', '5 or 5000000']
    """
    text, stated = text.replace("İ", "I").lower(), []  # the one letter that would grow
    if language == "en" and _FRACTION_WORD.search(text):
        for match in _FRACTION.finditer(text):
            value = _WORDS.get(match[0]) or str(Fraction(_TIMES[match[1]], _PARTS[match[2]]))
            stated.append(Quantity(match.span(), (value,)))
        text = _FRACTION.sub(lambda match: "_" * len(match[0]), text)
    return sorted(stated + [with_unit(text, *number) for number in _numbers(text, language)])


def with_unit(text: str, value: str, start: int, stop: int) -> Quantity:
    """A number of a text in lower case, with its percent sign or a suffix such as "bn"."""
    before, unit, values = text[start - 1 : start], _UNIT.match(text, stop), [value]
    in_name = before.isascii() and before.isalpha()
    if unit and unit[1] and not in_name and _PLAIN.fullmatch(value):
        may_be_metres = unit[1] == "m" and before not in tuple("£$€")
        values = values * may_be_metres + [str(Fraction(value) * _SUFFIXES[unit[1]])]
    span = start, unit.end() if unit else stop
    return Quantity(span, tuple(values), bool(unit and not unit[1]), in_name)


def fractions_in(text: str) -> tuple[list[Quantity], str]:
    """The fractions that are written in figures, and the text with those blanked out.

    >>> found, rest = fractions_in("Add 6/8 or 1½ on 1/2/2024, at 120/80.")
    >>> [fraction.values[0] for fraction in found], rest
    (['3/4', '3/2', '120:80'], 'Add ___ or __ on 1/2/2024, at ______.')
    """
    found = []

    def blanked(match: re.Match[str]) -> str:
        figures = unicodedata.normalize("NFKC", match["fraction"])
        above, below = map(int, re.split("[/⁄]", figures))
        value, whole, start = Fraction(above, below), match["whole"], match.start()
        if whole and above < below:
            value, parts = int(whole) + value, (str(int(whole)), str(value))
        else:
            start, parts = match.start("fraction") if whole else start, (str(above), str(below))
        # A blood pressure or a split, such as 120/80 or 50/50, is no quotient.
        is_pair = above >= below >= 10 and value.denominator < below
        sign = "-" if match["minus"] and start == match.start() else ""
        written = sign + (f"{above}:{below}" if is_pair else str(value))
        found.append(Quantity((start, match.end()), (written,), parts=parts))
        return text[match.start() : start].ljust(len(match[0]), "_")

    return found, _IN_FIGURES.sub(blanked, text) if _FRACTION_MARK.search(text) else text


def _numbers(text: str, language: str) -> list[tuple[str, int, int]]:
    """Each number of a text in lower case, with its start and end."""
    numbers: list[tuple[str, int, int]] = []
    parts: list[Fraction] = []  # of the number being read: "two million" and "forty"
    start = end = 0
    for match in (_IN_ENGLISH if language == "en" else _IN_DIGITS).finditer(text):
        word, gap, last, end = match[0], text[end : match.start()], end, match.end()
        joined = _JOINED.fullmatch(gap) or (gap.split() == ["and"] and word in _SMALL)
        if parts and joined and _continue(parts, word, after_and="and" in gap):
            continue
        numbers += [(str(sum(parts)), start, last)] if parts else []
        start = match.start()
        value = _SMALL.get(word, _SCALES.get(word))
        if value is not None:
            parts = [Fraction(value)]
            continue
        written = "".join(word.replace("−", "-").split())
        digits = written.translate(_SWAPPED) if language in _DECIMAL_COMMA else written
        if len(digits) <= _LONGEST and _WELL_FORMED.fullmatch(digits):
            parts = [Fraction(digits.replace(",", ""))]
        else:
            numbers.append((written, start, end))
            parts = []
    return [*numbers, (str(sum(parts)), start, end)] if parts else numbers


def _continue(parts: list[Fraction], word: str, after_and: bool) -> bool:
    """Adds a word to the number being read, if it can be the next word of that number."""
    if word in _SCALES:
        scaled = Fraction(0)
        while parts and abs(parts[-1]) < _SCALES[word]:
            scaled += parts.pop()
        parts.append(scaled * _SCALES[word])
        return bool(scaled)
    last = parts[-1]
    after_scale = last >= 100 and last % 100 == 0
    after_tens = 20 <= last < 100 and last % 10 == 0 and not after_and
    if word in _SMALL and (after_scale or (after_tens and 0 < _SMALL[word] < 10)):
        parts.append(Fraction(_SMALL[word]))
        return True
    return False
