"""Which runs of a PDF's lines are set in from the edge of its body."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from ..looks import LEAST_BODY, LEAST_INDENT
from .lines import Line
from .typesetting import RIGHT_TO_LEFT

_LEVEL = 2  # points, within which two edges are the same
_DEEPEST = 0.4  # of a column; further in are signatures, addresses and cells
_LABEL = re.compile(r"[•◦▪■●○·➢✓♣¬*\ue000-\uf8ff]|(?:[-–o]|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]+)[.)]) ")
_CLOSED = re.compile(r"[.!?:)\]”。]\W?\d*$")


class _Row(NamedTuple):
    number: int  # among all lines
    page: int
    line: Line
    inset: float  # from where the lines of its column start
    room: float  # that is left at its end
    width: float  # of its column


def set_in(pages: list[list[Line]]) -> Iterator[tuple[int, int]]:
    """The first and the last line of each run, counted through all pages."""
    rows = _rows(_from_left_to_right(pages))
    if len(rows) < 2:
        return
    height = median(row.line.height for row in rows)
    blocks = groupby(_paragraphs(rows), lambda paragraph: _is_set_in(paragraph, height))
    for is_set_in, paragraphs in blocks:
        run = [row for paragraph in paragraphs for row in paragraph]
        # One line by itself may be a first line, or a heading.
        if is_set_in and len(run) > 1 and not _is_centred(run):
            yield run[0].number, run[-1].number


def _from_left_to_right(pages: list[list[Line]]) -> list[list[Line]]:
    lines = [line for page in pages for line in page]
    if 2 * sum(bool(RIGHT_TO_LEFT.search(line.text)) for line in lines) <= len(lines):
        return pages
    return [[own._replace(left=-own.right, right=-own.left) for own in page] for page in pages]


def _rows(pages: list[list[Line]]) -> list[_Row]:
    """Without headers and page numbers, so that a run may go on over a page."""
    lines = [(page, line) for page, own in enumerate(pages) for line in own]
    repeats = Counter(_gist(line) for own in pages for line in own[:2] + own[2:][-2:])
    body = [
        (number, page, line)
        for number, (page, line) in enumerate(lines)
        if not line.text.isdecimal() and repeats[_gist(line)] < max(2, len(pages) / 3)
    ]
    columns, rows = _columns([line for _, _, line in body]), []
    for page, group in groupby(body, lambda own: own[1]):
        on_page = list(group)
        # Facing pages may have different margins.
        used = [own for own in columns if any(abs(x.left - own[0]) <= _LEVEL for *_, x in on_page)]
        for number, _, line in on_page:
            around = (own for own in used + columns if own[0] - _LEVEL <= line.left < own[1])
            left, right = next(around, (line.left, line.right))
            inset, room = line.left - left, right - line.right
            rows.append(_Row(number, page, line, inset, room, right - left))
    return rows


def _gist(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "", line.text), round(line.baseline)


def _columns(lines: list[Line]) -> list[tuple[float, float]]:
    """The edges at which a fair share of the text starts, each with how far its lines reach."""
    lengths, rights = Counter[int](), dict[int, list[float]]()
    for line in lines:
        lengths[round(line.left)] += len(line.text)
        rights.setdefault(round(line.left), []).append(line.right)
    least = LEAST_BODY * lengths.total()
    return [
        (edge, sorted(rights[edge])[len(rights[edge]) * 9 // 10])
        for edge in sorted(lengths)
        if lengths[edge] + lengths[edge + 1] >= least
    ]


def _paragraphs(rows: list[_Row]) -> list[list[_Row]]:
    steps = [_step(one, other) for one, other in pairwise(rows) if _is_full(one, other)]
    leading, paragraphs = median(steps or [0]), [rows[:1]]
    for one, other in pairwise(rows):
        paragraph = paragraphs[-1]
        goes_on = _is_full(one, other) and _step(one, other) < leading + one.line.height / 4
        is_moved = abs(one.inset - other.inset) > _LEVEL
        if not goes_on or other.line.is_item or (is_moved and one.line.text.endswith(":")):
            paragraphs.append([other])
        elif not is_moved or len(paragraph) == 1:
            paragraph.append(other)
        elif other.inset < one.inset and (_is_cited(paragraph[-2]) or not _is_closed(one)):
            paragraphs.append([paragraph.pop(), other])  # a first line, level with the block above
        else:
            paragraphs.append([other])
    return paragraphs


def _is_full(one: _Row, following: _Row) -> bool:
    """Whether the next word would not have fitted."""
    line = following.line
    word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    return one.room < min(word, one.width / 5) + line.height


def _is_closed(row: _Row) -> bool:
    return bool(_CLOSED.search(row.line.text))


def _is_cited(row: _Row) -> bool:
    text, marks = row.line.text, row.line.marks
    return text.endswith((")", ").")) or any(text[mark:].isdigit() for mark in marks)


def _step(one: _Row, other: _Row) -> float:
    return one.line.baseline - other.line.baseline if one.page == other.page else 0


def _is_set_in(paragraph: list[_Row], height: float) -> bool:
    first, last = paragraph[0], paragraph[-1]
    is_hanging = first.inset < last.inset - _LEVEL
    is_item = first.line.is_item or _LABEL.match(first.line.text)
    is_heading = first.line.height > 1.1 * height
    is_in = LEAST_INDENT <= last.inset < _DEEPEST * last.width
    return is_in and not (is_hanging or is_item or is_heading)


def _is_centred(run: list[_Row]) -> bool:
    """A justified block is in the middle too, but its lines start at one edge."""
    is_ragged = max(row.inset for row in run) - min(row.inset for row in run) > _LEVEL
    middles = [row.inset - row.room for row in run]
    return is_ragged and max(middles) - min(middles) < 2 * _LEVEL + run[0].line.height / 2
