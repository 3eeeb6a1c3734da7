"""Which language's numbers a text has."""

import re
import string
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from ..tokenizers import is_unspaced
from .table import folded, table

ENGLISH = "en"
# Two lines: words that speak for English, and words in ASCII that speak against it.
SIGNS = Path(__file__).with_name("signs.txt")

_READ = 2000  # characters
_HEAD_START = 1.5  # words
_USUAL_LENGTH = 3  # letters. A longer word is less likely to fit by chance, and counts for more.
_MOST_OF_A_LETTER = 4
_LAST_LATIN = "\u036f"
_NO_LETTERS = (string.punctuation + string.digits).encode()
_SIMPLIFIED = bytes.maketrans(_NO_LETTERS, b" " * len(_NO_LETTERS)).lower()
_WORD = re.compile(r"[^\s\d!-@\[-`{-¿،؛؟।\u2000-\u206f\u3000-\u3004\uff01-\uff20]+")
_LETTER = re.compile(r"[^\0-¿×÷μ\u2000-\u2bff\W\d]")


def language_of(text: str, usual: str = ENGLISH) -> str:
    """A language of the table, or English. It is `usual` unless the words speak for another.

    >>> [language_of(text) for text in ("Once a year", "Fueron once personas", "3 Billionen")]
    ['en', 'es', 'de']
    """
    text = text[:_READ]
    if usual == ENGLISH and not _may_be_foreign(text):
        return ENGLISH
    votes = defaultdict[str, float](float, {ENGLISH: 0})
    votes[usual] = 0 if usual == ENGLISH else _HEAD_START
    for word in words_of(text):
        weight = max(1, len(word) / _USUAL_LENGTH)
        votes[ENGLISH] += weight * (word.encode("utf-8", "replace") in _signs()[0])
        for language in (own := _users("cues").get(word, ())):
            votes[language] += weight * len(own) ** -0.25
    for letter, count in Counter(_LETTER.findall(text)).items():
        for language in (own := _users("letters").get(folded(letter), ())):
            votes[language] += min(count, _MOST_OF_A_LETTER) / (1 + len(own))
    return max(votes, key=votes.__getitem__)


def is_plainly_english(text: str, words: list[bytes]) -> bool:
    """A shortcut for a caller who has the words in lower case already."""
    return text.isascii() and _signs()[1].isdisjoint(words)


def words_of(text: str) -> list[str]:
    """Folded. In a script without spaces, each character is one."""
    runs = (run if any(map(is_unspaced, run)) else [run] for run in _WORD.findall(text))
    return [folded(word) for run in runs for word in run]


def _may_be_foreign(text: str) -> bool:
    """Quick, and without the table."""
    english, foreign = _signs()
    words = text.encode("utf-8", "replace").translate(_SIMPLIFIED).split()
    # Names and codes in English texts have short words such as "dos", and accents.
    against = sum(1 if len(word) > _USUAL_LENGTH else 0.5 for word in foreign.intersection(words))
    if not text.isascii():
        against += sum(1 if letter > _LAST_LATIN else 0.5 for letter in _LETTER.findall(text))
    return against >= 1 and against > len(english.intersection(words))


@cache
def _signs() -> list[frozenset[bytes]]:
    return [frozenset(line.split()) for line in SIGNS.read_bytes().splitlines()]


@cache
def _users(kind: str) -> dict[str, list[str]]:
    """The languages of each telling word or letter."""
    users = defaultdict(list)
    for language, entry in table().items():
        for cue in filter(None, entry[kind].split("|")):
            users[cue].append(language)
    return users
