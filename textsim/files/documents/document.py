"""What reading a document gives."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...basics.errors import InputError

_FEW_WORDS = 50  # beside a picture, as on a cover or in a caption
_STAMP = 25  # letters, as in a scanner's name
_SHOWN = 60  # characters of hidden text


class Unreadable(InputError):
    def __init__(self, path: Path, reason: str, remedy: str) -> None:
        super().__init__(f"Cannot read {path} ({reason}). {remedy}")
        self.reason, self.remedy = reason, remedy


class Document(NamedTuple):
    """`quotations` and `indented` are stretches of `text`, in order."""

    text: str
    notices: Sequence[str] = ()  # sentences on what was left out
    quotations: Sequence[str] = ()  # the paragraphs that are marked as block quotations
    is_pictured: bool = False  # whether pictures seem to hold what the text lacks
    indented: Sequence[str] = ()  # other blocks, of one paragraph or more, set in from the body
    note_marks: Sequence[int] = ()  # where in the text a reference to a note stands


def has_few_words(text: str, pages: int = 1) -> bool:
    return _letters(text[: 5000 * pages]) < 5 * _FEW_WORDS * pages


def is_only_a_stamp(text: str) -> bool:
    return _letters(text[:5000]) < _STAMP


def _letters(text: str) -> int:
    """A Chinese or Japanese character says as much as three."""
    return sum(1 + 2 * (letter > "\u3000") for letter in text if letter.isalpha())


def hidden_notice(hidden: list[str]) -> list[str]:
    text = " ".join("".join(hidden).split())
    count, start = sum(map(str.isalnum, text)), text[:_SHOWN]
    if not count:
        return []
    return [f'Hidden or white text is left out: {count:,} characters, starting with "{start}".']
