"""The passages by which a long text is searched. A saved index relies on where they are cut."""

import re
from unicodedata import normalize

from .inputs import Tokenised
from .prose import Span

_LENGTH, _UNSPACED_LENGTH = 400, 160  # characters, which are about 65 words


def _passage(most: int) -> re.Pattern[str]:
    """It ends with a sentence if it can, or else with a word. The last one may be longer."""
    some = f".{{{most // 2},{most}}}"
    sentence_end = r"""(?:[.!?]["”’)]*(?=\s)|[。！？؟।]|(?<=\S)(?=\s*\n))"""
    ways = rf".{{0,{most * 3 // 2}}}\Z|{some}{sentence_end}|{some}(?<=\S)(?=\s)|{some}"
    return re.compile(rf"\S(?:{ways})", re.DOTALL)


_SPACED, _UNSPACED = _passage(_LENGTH), _passage(_UNSPACED_LENGTH)


def passage_spans(text: str) -> list[Span]:
    """None for a text that is no more than one passage, or that came as tokens.

    >>> passage_spans("The owl hunts at night. " * 30), passage_spans("The owl hunts.")
    ([(0, 383), (384, 719)], [])
    """
    if len(text) <= _UNSPACED_LENGTH or isinstance(text, Tokenised):
        return []
    pattern = _UNSPACED if 20 * text.count(" ") < len(text) else _SPACED
    spans = [match.span() for match in pattern.finditer(text, 0, len(text.rstrip()))]
    return spans if len(spans) > 1 else []


def passages(text: str) -> list[str]:
    """Those of its NFC form, so that no score depends on the form."""
    if len(text) <= _UNSPACED_LENGTH // 3 or isinstance(text, Tokenised):
        return []
    text = normalize("NFC", text)
    return [text[start:stop] for start, stop in passage_spans(text)]
