"""Telling an article's prose from what stands around it. Saved `context` models rely on it."""

import re

from ...text.prose import ends_as_sentence

_LEAST_WORDS = 5
_CUES = re.compile(
    r"https?://|www\.|\w@\w|©|\b(?:all rights reserved|click here|copyright|follow (?:\w+ )?on "
    r"(?:twitter|facebook)|getty images|newsletters?|please (?:email|log ?in)|read more|sign up "
    r"(?:for|to) (?:our|the)|subscribe)\b"
    r"|^\W*(?:image|photo(?:graph)?|published|source|updated)\s*:",
    re.IGNORECASE,
)


def is_boilerplate(sentence: str) -> bool:
    """Headlines, bylines, dates and captions lack a full stop; the rest goes by English phrases.

    >>> [is_boilerplate(s) for s in ("By A. Writer, Health Editor", "The trial ran for a year.")]
    [True, False]
    """
    short = len(sentence.split(maxsplit=_LEAST_WORDS)) < _LEAST_WORDS
    return short or not ends_as_sentence(sentence) or bool(_CUES.search(sentence))
