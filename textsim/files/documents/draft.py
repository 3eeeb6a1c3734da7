"""A document, as a reader meets its parts in order."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from typing import NamedTuple

from . import symbols
from .document import Document, has_few_words, hidden_notice, is_only_a_stamp
from .looks import LEAST_BODY, LEAST_INDENT, SMALLEST_SEEN, Look
from .pieces import Piece, joined

_LARGE = 150 * 100  # square points; a smaller picture is a logo, and not a page of text


class _Paragraph(NamedTuple):
    text: str
    marks: list[int]
    look: Look

    @property
    def is_prose(self) -> bool:
        return self.look.role == "prose" and not (self.look.is_hanging or self.look.is_centred)


@dataclass
class _LeftOut:
    hidden: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    pictures: list[float] = field(default_factory=list)  # their areas


class Draft:
    def __init__(self, left_out: _LeftOut | None = None) -> None:
        self._left_out = left_out or _LeftOut()
        self._paragraphs: list[_Paragraph] = []
        self._open: list[Piece] = []
        self._boxes: list[Draft] = []
        self._notes: list[Draft] = []

    def add(self, text: str, look: Look) -> None:
        self._open.append(("raised" if look.is_raised else "text", self.seen(text, look)))

    def seen(self, text: str, look: Look) -> str:
        """What shows of it. White text leaves a gap, which a reader takes for a space."""
        text = symbols.in_font(text, look.font).replace("\xad", "")
        is_gone = look.is_hidden or look.size < SMALLEST_SEEN
        if not is_gone and (look.is_shaded or not look.is_white):
            return text
        self._left_out.hidden.append(text)
        return " " if text and (text.isspace() or not is_gone) else ""

    def add_equation(self, text: str) -> None:
        self._open.append(("equation", text))

    def add_note_mark(self, look: Look) -> None:
        if not look.is_hidden:
            self._open.append(("note", ""))

    def add_picture(self, width: float | None, height: float | None) -> None:
        """In points, if they are known."""
        self._left_out.pictures.append(width * height if width and height else _LARGE)

    def cannot_read(self, part: str) -> None:
        self.tell(f"It has {part}, whose text is not read.")

    def tell(self, notice: str) -> None:
        self._left_out.notices.append(notice)

    def box(self) -> "Draft":
        """For a text box, which follows the paragraph that holds it."""
        self._boxes.append(Draft(self._left_out))
        return self._boxes[-1]

    def note(self, look: Look) -> "Draft":
        """For a note whose reference stands here. Notes follow the rest of the text."""
        self.add_note_mark(look)
        self._notes.append(Draft(self._left_out))
        return self._notes[-1]

    def end_paragraph(self, look: Look) -> None:
        if self._open:
            text, marks = joined(self._open)
            self._paragraphs += [_Paragraph(text, marks, look)] * bool(text)
        self._append(self._boxes)
        self._open, self._boxes = [], []

    def finished(self) -> Document:
        paragraphs, left_out = self._whole(), self._left_out
        text = "\n\n".join(own.text for own in paragraphs)
        notices = [*hidden_notice(left_out.hidden), *left_out.notices]
        is_sparse = has_few_words if sum(left_out.pictures) >= _LARGE else is_only_a_stamp
        if is_pictured := bool(left_out.pictures) and is_sparse(text):
            notices.append("It has pictures and almost no text. Text in pictures is not read.")
        starts = accumulate((len(own.text) + 2 for own in paragraphs), initial=0)
        return Document(
            text,
            list(dict.fromkeys(notices)),
            [own.text for own in paragraphs if own.look.role == "quotation"],
            is_pictured,
            _indented(paragraphs),
            [at + mark for own, at in zip(paragraphs, starts, strict=False) for mark in own.marks],
        )

    def _whole(self) -> list[_Paragraph]:
        self.end_paragraph(Look())
        self._append(self._notes)
        return self._paragraphs

    def _append(self, asides: list["Draft"]) -> None:
        """They have margins of their own."""
        for aside in asides:
            for text, marks, look in Draft._whole(aside):
                self._paragraphs.append(_Paragraph(text, marks, look.outside_prose()))


def _indented(paragraphs: list[_Paragraph]) -> list[str]:
    """The body's margin is the outermost that a fair share of the prose reaches."""
    prose = sorted((own.look.indent, len(own.text)) for own in paragraphs if own.is_prose)
    reached = list(accumulate(length for _, length in prose))
    margin = prose[bisect_left(reached, LEAST_BODY * reached[-1])][0] if prose else 0
    runs = groupby(paragraphs, lambda p: p.is_prose and p.look.indent >= margin + LEAST_INDENT)
    return ["\n\n".join(own.text for own in run) for is_set_in, run in runs if is_set_in]
