"""A number that is changed, swapped, added, in another unit, or only rounded."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import takewhile
from math import isclose
from typing import NamedTuple

from ....text.numerals import ENGLISH, stated
from ....text.quantities import Quantity, may_be_number
from . import lexicon
from .words import Flag, Side, Word, in_one_place

# The likeness of their places from which two numbers answer to each other.
IN_A_RESTATEMENT, IN_ONE_CLAIM, ELSEWHERE = 0, 2, 4

_REACH = 4  # words within which a number belongs to a content word
_RATIO = re.compile(r"[ -](?:in|out of)(?: every)?[ -]", re.IGNORECASE)  # as in "one in five"
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_RANGE_OF_SHARES = re.compile(r" ?(?:[-–]|to|and) ?[\d.]+ ?(?:%|per ?cent)")  # as in 28-30%
_SIGNS = {"£": lexicon.UNITS["pounds"], "$": "dollar", "€": "euro"}
_CLOSELY, _LOOSELY = 0.05, 0.17  # how far a rounded number may be off
_FAR = 1000  # times as much, beyond which two numbers count different things
_FAR_FROM_A_FRACTION = 20  # for a mean or a rate, such as 3.9


class Number(NamedTuple):
    values: frozenset[str]  # its readings
    size: float | None  # a share is from 0 to 1
    unit: str  # "%" for any share; empty if none is known
    written: str
    before: list[Word]  # the nearest first
    after: list[Word]
    is_doubtful: bool  # it may be an ordinary word

    @property
    def is_date(self) -> bool:
        beside = (word.text[:3] for word in self.before[:1] + self.after[:1])
        is_year = bool(re.fullmatch(r"(?:19|20)\d\d", self.written))
        return is_year or (self.written.isdecimal() and any(word in _MONTHS for word in beside))


def numbers_in(side: Side, language: str) -> list[Number]:
    words, found = side.words, []
    starts = [word.span[0] for word in words]
    for amount in _with_ratios(side.text, language):
        first, last = (bisect_left(starts, end) for end in amount.span)
        if first == len(words):
            break
        if _is_no_amount(side.text, *amount.span):
            continue
        before, after = words[max(0, first - _REACH) : first][::-1], words[last : last + _REACH]
        written, size = side.text[slice(*amount.span)], _size(amount.values[-1])
        # A unit may be joined to its number, as in "5mg".
        joined = side.text[amount.span[1] : words[last - 1].span[1]].casefold()
        unit = lexicon.UNITS.get(joined or (after[0].text if after else ""), "")
        values = set(amount.values)
        is_percentage = amount.is_percentage or _RANGE_OF_SHARES.match(side.text, amount.span[1])
        if is_percentage or (size and size < 1 and not re.fullmatch(r"[\d.,]+", written)):
            size = size and size / (100 if is_percentage else 1)
            values, unit = {f"{size}%" if size else amount.values[0]}, "%"
            if language != ENGLISH:  # the other text may have a word for it that we do not know
                values.update(amount.values)
        elif (sign := side.text[amount.span[0] - 1 : amount.span[0]]) in _SIGNS:
            unit = sign
        found.append(
            Number(frozenset(values), size, unit, written, before, after, amount.is_doubtful)
        )
    return found


def _is_no_amount(text: str, start: int, stop: int) -> bool:
    """A part of a time of day, a century, a citation, or a conversion such as "5 kg (11 lb)"."""
    before, after = text[max(0, start - 20) : start], text[stop : stop + 20]
    is_time = re.search(r"\d:$", before) or re.match(r":\d| ?[aApP][mM]\b|\w\w[ -][cC]entur", after)
    converted = re.search(r"\d ?([^\W\d]*) \(([£$€]?)$", before)
    is_rest = before.endswith(" and a ") and text.startswith("half", start)  # of "one and a half"
    is_rest |= bool(re.search(r"[a-z]/$", before))  # of an address
    is_rest |= bool(re.search(r"\[[\d,–\- ]*$", before) and re.match(r"[\d,–\- ]*]", after))
    return bool(
        is_time or is_rest or (converted and (converted[2] or converted[1] in lexicon.UNITS))
    )


def _with_ratios(text: str, language: str) -> Iterator[Quantity]:
    """With "one in five" as one amount."""
    amounts = [own for own in stated(text, language) if not own.in_name][::-1]
    while amounts:
        one = amounts.pop()
        if amounts and _RATIO.fullmatch(text, one.span[1], amounts[-1].span[0]):
            part, whole = (_size(own.values[0]) or 0 for own in (one, amounts[-1]))
            if 0 < part < min(whole, 20) and not one.is_percentage:
                other = amounts.pop()
                share = Fraction(one.values[0]) / Fraction(other.values[0])
                one = Quantity((one.span[0], other.span[1]), (str(share),))
        yield one


def _size(value: str) -> float | None:
    with suppress(ValueError, ZeroDivisionError):
        return float(Fraction(value))
    return None


def changed_numbers(
    ours: list[Number], every: list[Number], sources: list[Number], least: int, is_close: bool
) -> Iterator[Flag]:
    """`every` has the matches' numbers. Two numbers' places must have the `least` likeness, and
    more if the number may come from elsewhere in the `sources`. An added number is flagged only in
    a sentence that `is_close`."""
    theirs = [other for other in every if not any(_is_same(other, own) for own in ours)]
    added = []
    for number in ours:
        if same := [other for other in every if _is_same(number, other)]:
            yield from _moved(number, same, ours, every) if least < ELSEWHERE else ()
            continue
        elsewhere = any(_is_same(number, other) for other in sources)
        rivals = [other for other in theirs if _may_answer(number, other)]
        if other := _in_another_unit(number, rivals):
            yield Flag("number", _with_unit(number), _with_unit(other))
            continue
        rounded = [other for other in rivals if _is_rounding(number, other)]
        other = max(rounded or rivals, key=lambda other: _likeness(number, other), default=None)
        if other and rounded and not elsewhere:
            theirs.remove(other)
            yield Flag("rounding", number.written, other.written)
        elif other and _likeness(number, other) >= least + elsewhere:
            theirs.remove(other)
            yield Flag("number", number.written, other.written)
        elif is_close and not elsewhere and _is_a_claim(number, sources):
            added.append(Flag("number", number.written, ""))
    yield from added[:1]  # one is enough to point the sentence out


def changed_units(sentence: Side, match: Side) -> Iterator[Flag]:
    """In sentences that are otherwise alike: "a month" for "a year", "thousands" for "hundreds"."""

    def scales(side: Side) -> dict[str, int]:
        found = {}
        for at, word in enumerate(side.words):
            if word.text in lexicon.UNITS or word.text in lexicon.VAGUE_AMOUNTS:
                found[lexicon.UNITS.get(word.text, word.text)] = at
            elif word.text.startswith(lexicon.SCALING_PREFIXES) and _follows_a_number(side, at):
                found[word.stem] = at
        return found

    ours, theirs = scales(sentence), scales(match)
    new, old = (
        [at for name, at in a.items() if name not in b] for a, b in ((ours, theirs), (theirs, ours))
    )
    for i, j in in_one_place(sentence, new, match, old):
        is_vague = {sentence.words[i].text, match.words[j].text} <= lexicon.VAGUE_AMOUNTS
        if is_vague or (_follows_a_number(sentence, i) and _follows_a_number(match, j)):
            yield Flag("number", sentence.written(i), match.written(j))


def _follows_a_number(side: Side, at: int) -> bool:
    return any(may_be_number(word.text) for word in side.around(at, 3, -1))


def _is_same(one: Number, other: Number) -> bool:
    units = {_SIGNS.get(own.unit, own.unit) for own in (one, other)}
    if len(units) == 1 or "" in units:
        return not one.values.isdisjoint(other.values)
    scales = (own for own in lexicon.SCALES if one.unit in own and other.unit in own)
    x, y = one.size or 0, other.size or 0
    return any(x and isclose(x * own[one.unit], y * own[other.unit]) for own in scales)


def _may_answer(one: Number, other: Number) -> bool:
    """What may be an ordinary word counts only between the same words as the other number."""
    if not (one.is_doubtful or other.is_doubtful):
        return True
    x, y = (
        [[word.text for word in side[:2]] for side in (n.before, n.after)] for n in (one, other)
    )
    return x == y


def _moved(
    number: Number, same: list[Number], ours: list[Number], every: list[Number]
) -> Iterator[Flag]:
    """It stands in the place of another number, which in turn has taken its own place."""
    here = max(_likeness(number, other) for other in same)
    kept = max(_followed_alike(number, other) for other in same)
    for other in every:
        if (
            _is_same(number, other)
            or not _may_answer(number, other)
            or other.written == number.written
            or 0 < kept >= _followed_alike(number, other)
        ):
            continue
        if _likeness(number, other) >= max(2, here + 1):
            for own in (own for own in ours if _is_same(own, other)):
                if max(_likeness(own, old) for old in same) > _likeness(own, other):
                    yield Flag("number", number.written, other.written)
                    return


def _followed_alike(one: Number, other: Number) -> int:
    """The content words that both have before the next number."""
    ahead = (takewhile(lambda w: not may_be_number(w.text), own.after) for own in (one, other))
    return len(set.intersection(*({w.sense for w in own if w.is_content} for own in ahead)))


def _in_another_unit(number: Number, theirs: list[Number]) -> Number | None:
    def figure(own: Number) -> float | None:
        return own.size and round(own.size * (100 if own.unit == "%" else 1), 9)

    def is_slip(own: Number) -> bool:
        """A percent sign that was dropped, as in "men (42)", counts nothing else."""
        return not (number.unit or _followed_alike(number, own))

    same = (own for own in theirs if figure(own) == figure(number) and own.unit != number.unit)
    same = (own for own in same if not is_slip(own))
    return next((own for own in same if _shared_sides(number, own, skipping_units=True) >= 2), None)


def _with_unit(number: Number) -> str:
    if number.unit in ("", "%"):
        return number.written
    if not number.unit.isalpha():
        return number.unit + number.written
    spelt = (word.text for word in number.after[:1] if lexicon.UNITS.get(word.text) == number.unit)
    return f"{number.written} {next(spelt, number.unit)}"


def _is_rounding(one: Number, other: Number) -> bool:
    """One of the two is the other to a whole number, or is rounder and near it."""
    units = {one.unit, other.unit}
    if one.is_date or other.is_date or (len(units) > 1 and ("%" in units or "" not in units)):
        return False
    if not (one.size and other.size):
        return False
    gap, both = abs(one.size - other.size) / abs(other.size), (one, other)
    if any(own.unit == "%" and not re.search(r"\d|cent", own.written) for own in both):
        return gap <= _LOOSELY  # a fraction in words
    x, y = (size * (100 if one.unit == "%" else 1) for size in (one.size, other.size))
    digits = {len(f"{size:.6e}".partition("e")[0].rstrip("0")) for size in (x, y)}
    is_loose = any(word.text in lexicon.APPROXIMATING for own in both for word in own.before[:1])
    is_near = gap <= (_LOOSELY if is_loose else _CLOSELY) and len(digits) > 1
    return is_near or round(x) == round(y, 6) or round(y) == round(x, 6)


def _is_a_claim(number: Number, sources: list[Number]) -> bool:
    """Dates, and small counts such as "one" or "two studies", are seldom the finding."""
    is_small = not number.unit and (number.size or 0) <= 10 and not number.written[0].isdecimal()
    is_trivial = number.is_date or is_small or number.written.casefold() in ("one", "twice")
    is_trivial |= number.is_doubtful
    return not is_trivial and not any(_is_rounding(number, other) for other in sources)


def _likeness(one: Number, other: Number) -> int:
    """-1 for numbers that cannot count the same thing."""
    if one.unit != other.unit or one.is_date != other.is_date:
        return -1
    if one.size and other.size:
        small, large = sorted([abs(one.size), abs(other.size)])
        if large > small * (_FAR_FROM_A_FRACTION if small % 1 and not one.unit else _FAR):
            return -1
    return _shared_sides(one, other, skipping_units=False)


def _shared_sides(one: Number, other: Number, skipping_units: bool) -> int:
    """2 for each side with the same nearest content word, and 1 for one with the same next word."""
    shared = 0
    for sides in ((one.before, other.before), (one.after, other.after)):
        kept = [
            [w for w in side if not (skipping_units and w.text in lexicon.UNITS)] for side in sides
        ]
        content = [[word.sense for word in side if word.is_content][:1] for side in kept]
        next_words = [[word.stem for word in side[:1]] for side in kept]
        shared += 2 if content[0] == content[1] != [] else next_words[0] == next_words[1]
    return shared
