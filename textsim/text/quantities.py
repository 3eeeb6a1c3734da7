"""The numbers that a text states."""

import re
from fractions import Fraction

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


def quantities(text: str, language: str) -> list[str]:
    """Each number in a form that is the same for all ways of writing it.

    >>> quantities("Twenty-one of 1,000.0 fell to -3; version 1.2.3 cost $1.5 million.", "en")
    ['21', '1000', '-3', '1.2.3', '1500000']
    """
    return [value for value, _, _ in located(text.lower(), language)]


def located(text: str, language: str) -> list[tuple[str, int, int]]:
    """Each number of a text in lower case, with its start and end."""
    found: list[tuple[str, int, int]] = []
    parts: list[Fraction] = []  # of the number being read: "two million" and "forty"
    start = end = 0
    for match in (_IN_ENGLISH if language == "en" else _IN_DIGITS).finditer(text):
        word, gap, last, end = match[0], text[end : match.start()], end, match.end()
        joined = _JOINED.fullmatch(gap) or (gap.split() == ["and"] and word in _SMALL)
        if parts and joined and _continue(parts, word, after_and="and" in gap):
            continue
        found += [(str(sum(parts)), start, last)] if parts else []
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
            found.append((written, start, end))
            parts = []
    return [*found, (str(sum(parts)), start, end)] if parts else found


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
