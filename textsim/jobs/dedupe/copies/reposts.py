"""Whether one long text is another with something gained or lost at its edges or in whole lines."""

import re
from bisect import bisect_right
from itertools import compress, count, islice, pairwise, product
from operator import ne
from typing import NamedTuple, Self

from ....text.prose import Span
from .wording import agree_in_case, folded, plain, tokens

LONG = 300  # characters that two texts must share; one of a script without spaces counts double

_RESUMING = 8  # tokens that must be the same after what is skipped
_SHORTEST_CUT = 16  # characters; with fewer, a sentence has only gained a word or two
_SHORTEST_DATE = 3  # tokens
_BREAK = re.compile(r"""(?<=[.!?:|)\]-])["']*\s+""")
_FULL_STOP = re.compile(r"""[.!?]["')\]\s]*$""")
_ELLIPSIS = re.compile(r"[\[(]?\.{3}[\])]?\s*$")


class Article(NamedTuple):
    """A text's tokens, and the places among them at which something starts."""

    tokens: list[str]  # case-folded
    cased: list[str]
    lines: list[int]  # with the end
    sentences: set[int]
    clauses: set[int]  # also after a colon, a dash or a bracket, as a date line ends
    is_finished: bool  # whether it ends as a sentence does

    @classmethod
    def of(cls, text: str) -> Self:
        text, found, lines, sentences, clauses = plain(text).rstrip(), [], [0], set(), set()
        text, is_cut = text[:-9] + _ELLIPSIS.sub("", text[-9:]), _ELLIPSIS.search(text[-9:])
        for line in text.splitlines():
            for clause in _BREAK.split(line):
                found += tokens(clause)
                clauses.add(len(found))
                sentences.update([len(found)] if _FULL_STOP.search(clause[-9:]) else [])
            lines.append(len(found))
        is_finished = not is_cut and len(found) in sentences
        lower = folded(" ".join(found)).split()
        return cls(lower, found, sorted({*lines}), sentences | {*lines}, clauses, is_finished)

    def size(self, start: int = 0, stop: int | None = None) -> int:
        return sum(map(len, part := self.tokens[start:stop])) + len(part)


class _Gap(NamedTuple):
    side: int
    start: int
    stop: int
    run: int  # the shared tokens before it


def shared(a: Article, b: Article) -> float:
    """The share of their text that both have. It is 0 if they differ in any other way."""
    gaps = _gaps((a, b))
    if gaps is None:
        return 0.0
    (of_a, gains_a), (of_b, gains_b) = _parted(a, gaps, 0), _parted(b, gaps, 1)
    # A gain beside the other's gain is a replacement, and a gain of both is a move.
    is_replaced = any(x.side != y.side and y.run < _RESUMING for x, y in pairwise(gaps))
    if is_replaced or gains_a & gains_b or not (of_a and agree_in_case(of_a, of_b)):
        return 0.0
    common = min(len(of_a), len(of_b)) + 1
    return 1.0 if not gaps else common / (a.size() + b.size() - common) * (common >= LONG)


def _parted(text: Article, gaps: list[_Gap], side: int) -> tuple[str, set[str]]:
    """What a text shares, and each thing that it gains."""
    edges = [0, *(edge for gap in gaps if gap.side == side for edge in (gap.start, gap.stop)), None]
    parts = [" ".join(text.cased[start:stop]) for start, stop in pairwise(edges)]
    return " ".join(filter(None, parts[::2])), set(map(folded, parts[1::2]))


def _gaps(texts: tuple[Article, Article]) -> list[_Gap] | None:
    """What each has beyond the other, in order; None if that does not explain their differences."""
    at, gaps = [0, 0], list[_Gap]()
    while True:
        x, y = (islice(text.tokens, start, None) for text, start in zip(texts, at, strict=True))
        left = [len(text.tokens) - start for text, start in zip(texts, at, strict=True)]
        run = next(compress(count(), map(ne, x, y)), min(left))
        if left == [run, run]:
            return gaps
        for find, side in product((_ending, _lines, _date_line), (0, 1)):
            if span := find(texts[side], at[side], texts[1 - side], at[1 - side], run):
                break
        else:
            return None
        gaps.append(_Gap(side, *span, span[0] - at[side]))
        if find is _ending:
            return gaps
        at[side], at[1 - side] = span[1], at[1 - side] + gaps[-1].run


# Each of these finds what `longer` has more, where the two agree for `run` tokens from i and j.


def _ending(longer: Article, i: int, other: Article, j: int, run: int) -> Span | None:
    """A footer, or the part that was cut off, even within a word."""
    end, rest = i + run, other.tokens[j + run : j + run + 2]
    if end == len(longer.tokens) or rest[1:] or not longer.tokens[end].startswith("".join(rest)):
        return None
    is_cut = not other.is_finished and longer.size(end + len(rest)) >= _SHORTEST_CUT
    return (end, len(longer.tokens)) if is_cut or (end in longer.sentences and not rest) else None


def _lines(longer: Article, i: int, other: Article, j: int, run: int) -> Span | None:
    first = bisect_right(longer.lines, i + run) - 1
    start, place = longer.lines[first], j + longer.lines[first] - i
    if start < i or (place and place not in other.sentences):
        return None
    for stop, end in pairwise(longer.lines[first + 1 :]):
        following = other.tokens[place : place + min(_RESUMING, end - stop)]
        if following and longer.tokens[stop : stop + len(following)] == following:
            return start, stop
    return None


def _date_line(longer: Article, i: int, other: Article, j: int, run: int) -> Span | None:
    """On the text's own line. It ends in a mark, or else it has a number."""
    opening = other.tokens[:_RESUMING]
    for stop in range(1, 0 if i or j else len(longer.tokens) // 2):
        if longer.tokens[stop : stop + _RESUMING] == opening:
            added = longer.tokens[:stop]
            is_dated = stop >= _SHORTEST_DATE and any(map(str.isdecimal, added))
            is_dated &= not longer.cased[stop - 1].islower()  # "No 2020 study shows that" goes on
            is_apart = stop in longer.clauses and any(map(str.isalnum, added))
            return (0, stop) if is_dated or is_apart else None
    return None
