"""Taking out of a text what two spellings of one name may differ in."""

import re
import unicodedata
from typing import NamedTuple

from .tokenizers import spelling

# Accents and vowel points, which writers may leave out. The marks of Indic scripts and of kana
# make other letters, and stay.
_ACCENTS = (range(0x300, 0x370), range(0x591, 0x5C8), range(0x64B, 0x660))
# Letters whose stroke or ligature Unicode does not take apart.
_PLAIN = dict(zip("øØłŁđĐħĦıðÐ", "oOlLdDhHidD", strict=True))
_PLAIN |= {"æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE"}
_TELLING = re.compile(r"(\.(?<=\d\.)(?=\d)|#(?<=[A-Za-z]#)(?!\w))")  # as in "1.5m" and "C#"


class Ignored(NamedTuple):
    case: bool
    accents: bool
    punctuation: bool
    spaces: bool


class Normalizer(dict[int, str]):
    """A table for `str.translate`, which is filled as characters are met.

    >>> Normalizer(Ignored(True, True, True, False))("Łódź, KX-TS108W")
    'lodz kxts108w'
    """

    def __init__(self, ignored: Ignored) -> None:
        self._ignored = ignored

    def __call__(self, text: str) -> str:
        """A text of which nothing would be left stays as it is, so that "?" is not "!"."""
        changed = spelling(text, self._ignored.case)
        parts = _TELLING.split(unicodedata.normalize("NFD", changed))
        parts[::2] = [part.translate(self) for part in parts[::2]]
        changed = "".join(parts)
        if not self._ignored.spaces:
            changed = " ".join(changed.split())
        return unicodedata.normalize("NFC", changed or text)

    def __missing__(self, code: int) -> str:
        kept, ignored = chr(code), self._ignored
        category = unicodedata.category(kept)
        is_accent = category == "Mn" and any(code in block for block in _ACCENTS)
        if (
            (ignored.accents and is_accent)
            or (ignored.punctuation and category[0] == "P")
            or (ignored.spaces and kept.isspace())
        ):
            kept = ""
        self[code] = _PLAIN.get(kept, kept) if ignored.accents else kept
        return self[code]
