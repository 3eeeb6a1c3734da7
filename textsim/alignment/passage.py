"""A passage, and how its edges get from words to characters."""

import re
from dataclasses import dataclass, fields

from ..basics.tabular import TableData, Tabular
from ..text.placed import Placed
from .by_words import Box, likeness

_CLOSING = re.compile(r"""["”’'»)\]]{0,3}(?:[.!?…。！？]{1,3}["”’'»)\]]{0,3})?""")
_OPENING = tuple("\"“‘'«„([¿¡")


@dataclass(frozen=True)
class Passage(Tabular):
    """A part of text a that reuses a part of text b.

    The parts are `a[a_start:a_end]` and `b[b_start:b_end]`.

    Attributes:
        a_start: The offset of its first character in a.
        a_end: The offset just after its last character in a.
        b_start: The offset of its first character in b.
        b_end: The offset just after its last character in b.
        score: How alike the parts are, from 0 to 1. A word-for-word copy scores 1.
    """

    a_start: int
    a_end: int
    b_start: int
    b_end: int
    score: float

    def _rows(self) -> TableData:
        return _table([self])


@dataclass(frozen=True)
class RewordedPassage(Passage):
    """A part of text a whose sentences follow those of text b in order, but in other words.

    Its score is the mean of its sentences' scores.

    Attributes:
        sentences: A `Passage` for each match of one or two sentences. Its score is the cosine
            between their vectors, without what the two texts have in common as a whole.
        strength: How rarely unrelated texts match as well. Each step of 1 is about ten times as
            rare, so 4 is about one pair of texts in 10,000.
        translated: Whether the two parts are in different languages, which makes the passage a
            possible translation.
    """

    sentences: tuple[Passage, ...]
    strength: float = 0.0
    translated: bool = False


class Passages(Tabular, list[Passage]):
    """A list of `Passage` objects, in the order of text a. `to_pandas` gives a row for each."""

    def _rows(self) -> TableData:
        return _table(self)


def _table(passages: list[Passage]) -> TableData:
    names = [column.name for column in fields(Passage)]
    rows = [[getattr(own, name) for name in names] for own in passages]
    kinds = [isinstance(own, RewordedPassage) for own in passages]
    if not any(kinds):
        return names, rows
    return [*names, "reworded"], [[*row, kind] for row, kind in zip(rows, kinds, strict=True)]


def overlap(one: Passage, other: Passage) -> bool:
    """In text a."""
    return one.a_start < other.a_end and other.a_start < one.a_end


def passage(a: str, b: str, in_a: Placed, in_b: Placed, box: Box) -> Passage:
    """It takes in the marks that open and close it, if it has such on both sides."""
    p, q = in_a.spans[box.a_start, 0].item(), in_a.spans[box.a_end - 1, 1].item()
    r, s = in_b.spans[box.b_start, 0].item(), in_b.spans[box.b_end - 1, 1].item()
    if _opens(a, p) and _opens(b, r):
        p, r = p - 1, r - 1
    ends = _closed(a, q), _closed(b, s)
    if ends[0] > q and ends[1] > s:
        q, s = ends
    return Passage(p, q, r, s, likeness(in_a.words[slice(*box[:2])], in_b.words[slice(*box[2:])]))


def _opens(text: str, start: int) -> bool:
    return text.endswith(_OPENING, 0, start) and not text[max(0, start - 2) : start - 1].strip()


def _closed(text: str, stop: int) -> int:
    closing = _CLOSING.match(text, stop)
    return closing.end() if closing else stop
