"""Numbers as the news writes them: with per cent, as £3bn, or as "twice" and "a third"."""

import re
from fractions import Fraction
from typing import NamedTuple

from ..text.prose import Span
from ..text.quantities import located

_TIMES = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_WORDS = {"twice": "2", "half": "1/2"}
_IN_WORDS = re.compile(rf"\b(?:({'|'.join(_TIMES)})[ -]({'|'.join(_PARTS)})s?|twice|half)\b")
_SCALES = {"k": 10**3, "m": 10**6, "bn": 10**9, "tn": 10**12}
_UNIT = re.compile(rf"\s*(?:[%％]|per\s?cent\b|pc\b)|({'|'.join(_SCALES)})\b")
_PLAIN = re.compile(r"-?\d{1,40}(?:/\d{1,40})?")


class Amount(NamedTuple):
    span: Span
    values: set[str]  # "5m" may be five million, or five metres
    is_percentage: bool


def amounts(text: str, language: str) -> list[Amount]:
    """
    >>> [sorted(found.values) for found in amounts("Two thirds of B12, or £3bn.", "en")]
    [['2/3'], ['3000000000']]
    """
    text, found = text.replace("İ", "I").lower(), []  # the one letter that would grow
    if language == "en":
        for match in _IN_WORDS.finditer(text):
            value = _WORDS.get(match[0]) or str(Fraction(_TIMES[match[1]], _PARTS[match[2]]))
            found.append(Amount(match.span(), {value}, False))
        text = _IN_WORDS.sub(lambda match: "_" * len(match[0]), text)
    for value, start, stop in located(text, language):
        before, unit = text[start - 1 : start], _UNIT.match(text, stop)
        if before.isascii() and before.isalpha():
            continue
        values = {value}
        if unit and unit[1] and _PLAIN.fullmatch(value):
            unsure = unit[1] == "m" and before not in tuple("£$€")
            values = {str(Fraction(value) * _SCALES[unit[1]]), *[value] * unsure}
        span = start, unit.end() if unit else stop
        found.append(Amount(span, values, bool(unit and not unit[1])))
    return sorted(found, key=lambda amount: amount.span)
