"""The number words of each language. experiments/built_in/numerals.py makes the table."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import Any

FILE = Path(__file__).with_name("table.json")

NUMBER = "number"
SCALE = "scale"  # multiplies the number before it
ABBREVIATION = "abbreviation"  # of a scale, after digits
JOINER = "joiner"  # as "and"
PERCENT, PERCENT_BEFORE = "percent", "percent before"

_LONGEST = 40  # characters of a word
# Soft hyphens and the like; and marks that writers put in or leave out as they please.
_OPTIONAL = re.compile("[\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f]")
_NUKTA = 7  # its combining class
_ALIKE = str.maketrans("’ʼ-‐‑\u0327\u0901ىیک", "''   \u0326\u0902ييك")


class Lexicon:
    """One language's words, by their `folded` forms, each with a value for each of its roles."""

    def __init__(self, decimal_mark: str = ".", doubtful: Iterable[str] = ()) -> None:
        self.decimal_mark = decimal_mark
        self.doubtful = set(doubtful)  # ordinary words that are, or contain, number words
        self._words: dict[str, dict[str, int]] = {}  # their beginnings are here too, with no role

    def add(self, word: str, role: str, value: int) -> None:
        """A space in the word may be left out."""
        first, *rest = word.split()
        for others in product(*((part, f" {part}") for part in rest)):
            form = first + "".join(others)
            for length in range(1, len(form) + 1):
                roles = self._words.setdefault(form[:length], {})
            roles.setdefault(role, value)

    def has_word_at(self, text: str, start: int) -> bool:
        read = ""
        for character in text[start : start + _LONGEST]:
            if (roles := self._words.get(read := read + _folded(character))) != {}:
                return roles is not None
        return False

    def words_at(self, text: str, start: int) -> Iterator[tuple[int, dict[str, int]]]:
        """The end and the roles of each word that the text goes on with, the shortest first."""
        read = ""
        for at in range(start, len(text)):
            read += _folded(text[at])
            if (roles := self._words.get(read)) is None:
                return
            if roles:
                yield at + 1, roles


def folded(text: str) -> str:
    return " ".join("".join(map(_folded, text)).split())


@lru_cache(1 << 14)
def _folded(character: str) -> str:
    parts = _OPTIONAL.sub("", unicodedata.normalize("NFD", character.replace("İ", "I").casefold()))
    kept = (own for own in parts if unicodedata.combining(own) != _NUKTA)
    plain = "".join(own for own in kept if unicodedata.category(own) != "Cf")
    return " " if plain.isspace() else plain.translate(_ALIKE)


@cache
def table() -> dict[str, Any]:
    return dict(json.loads(FILE.read_text("utf-8")))


@cache
def lexicon(language: str) -> Lexicon:
    entry = table()[language]
    found = Lexicon(entry["decimal mark"], entry["doubtful"].split("|"))
    for role, values in entry["words"].items():
        for value, words in values.items():
            for word in words.split("|"):
                found.add(word, role, int(value))
    return found
