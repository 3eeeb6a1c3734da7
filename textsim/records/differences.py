"""Whether two texts that share most of their words differ in anything that matters."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

import numpy as np
import regex
from rapidfuzz.distance import OSA, Indel

from ..arrays import Indices
from ..resources.word_pieces import FOLDER
from ..text import units
from ..text.batch import Batch
from ..text.inputs import Column
from ..text.sequences import Sequences
from ..text.tokenizers import spelling
from ..text.word_lists import ENGLISH_STOP_WORDS, NEGATIONS

# How many words a text needs for each difference.
_WORDS_FOR_A_MISSPELLING, _WORDS_FOR_A_SMALL_WORD = 5, 10
_WORDS_FOR_AN_ADDITION, _WORDS_FOR_A_REPLACEMENT = 25, 40

_TOKEN = regex.compile(
    r"""(?<!\w)[-−.]?\d\w*(?:[.,:/]\d\w*)*-?  # a number, with its sign
    | \w{1,3}[-−](?![\w-])                     # as in "O-"
    | \w+(?:'\w+)*
    | [:;]-?[()](?!\w) | !(?=[\w=])(?<![\w!]!)   # a smiley, and a program's "not"
    | [\p{S}#%‰&@/*§]""",
    regex.VERBOSE,
)
_DIGIT, _SIGN_OR_DIGIT = re.compile(r"\d"), regex.compile(r"[^\w']|\d")
_UNIT = re.compile(r"\d ?([mMkKgGtT][WVAJbB](?:ps)?)\b")
_LIMITS = (
    "hardly barely scarcely rarely seldom almost nearly only except unless anti ex former free"
)
_AMOUNTS = "zero one two three four five six seven eight nine ten eleven twelve twenty thirty forty"
_AMOUNTS += (
    " fifty sixty seventy eighty ninety hundred thousand million billion half minus once twice"
)
_DECISIVE = frozenset(f"{_LIMITS} {_AMOUNTS}".split()).union(*NEGATIONS.values())
# Their capital letter makes no name.
_GREETINGS = frozenset("hi hello hey please thanks thank you the and but so well".split())  # noqa: SIM905
_SHORTEST_MISSPELT = 5
_TEXTS_AT_A_TIME = 20_000


def number_blocks(column: Column) -> Indices:
    """The same label for texts that have the same words with digits, as near copies must."""

    def numbers(start: int) -> Sequences:
        words = units.words(Batch(column.texts[start : start + _TEXTS_AT_A_TIME], False))
        plain = [word.isalpha() or not _DIGIT.search(word) for word in words.vocabulary]
        return words.without(np.array(plain, bool)).compacted()

    return Sequences.joined(map(numbers, range(0, len(column.texts), _TEXTS_AT_A_TIME))).labels()


def are_near_copies(a: str, b: str) -> bool:
    """
    >>> are_near_copies("How do I reset my password?", "how do i reset my pasword")
    True
    >>> are_near_copies("I have written C++ for years.", "I have written C# for years.")
    False
    """
    (x, folded_x), (y, folded_y) = _tokens(a), _tokens(b)
    if _units_differ(a, b):
        return False
    needed = 0
    for in_x, in_y in _differences(folded_x, folded_y):
        old, new = folded_x[in_x], folded_y[in_y]
        if (letters := _letters(old)) == _letters(new) and letters.isalpha():
            continue  # as "e-mail" and "email", or "don't" and "dont"
        is_greeting = not (old and new) and {*old, *new} <= _GREETINGS
        if any(map(_is_decisive, x[in_x] + y[in_y])) and not is_greeting:
            return False
        if len(old) == len(new) == 1 and _is_misspelling(old[0], new[0]):
            needed += _WORDS_FOR_A_MISSPELLING
        elif not (old and new) and all(map(str.isascii, old + new)):
            small = sum(word in ENGLISH_STOP_WORDS or word in _GREETINGS for word in old + new)
            needed += _WORDS_FOR_AN_ADDITION * (len(old + new) - small)
            needed += _WORDS_FOR_A_SMALL_WORD * small
        else:  # also an addition in another script, where it may negate
            needed += _WORDS_FOR_A_REPLACEMENT * max(len(old), len(new))
    return needed <= max(len(x), len(y))


def _tokens(text: str) -> tuple[list[str], list[str]]:
    """As written, and case-folded. Punctuation is left out."""
    tokens = _TOKEN.findall(spelling(text, False).replace("’", "'"))
    return tokens, [token.casefold().replace("i\u0307", "i") for token in tokens]


def _units_differ(a: str, b: str) -> bool:
    """As 5 mW and 5 MW do. A text that is all in one case says nothing of that."""
    if any(text.islower() or (text.isupper() and len(text) > 8) for text in (a, b)):
        return False
    return _UNIT.findall(a) != _UNIT.findall(b)


def _differences(x: list[str], y: list[str]) -> Iterator[tuple[slice, slice]]:
    for is_equal, run in groupby(Indel.opcodes(x, y).as_list(), lambda step: step[0] == "equal"):
        if not is_equal:
            steps = list(run)
            yield slice(steps[0][1], steps[-1][2]), slice(steps[0][3], steps[-1][4])


def _letters(words: list[str]) -> str:
    return "".join(words).replace("'", "")


def _is_decisive(word: str) -> bool:
    """A name, a number, a sign, or a word that negates or limits."""
    is_name = word[0].isupper()
    return is_name or word in _DECISIVE or word.endswith("n't") or bool(_SIGN_OR_DIGIT.search(word))


def _is_misspelling(x: str, y: str) -> bool:
    """One slip of the finger, which makes a common English word into no such word."""
    if max(len(x), len(y)) < _SHORTEST_MISSPELT or x[0] != y[0] or OSA.distance(x, y) > 1:
        return False
    return (x in _common_words()) != (y in _common_words())


@cache
def _common_words() -> frozenset[str]:
    return frozenset((FOLDER / "pieces.txt").read_text("ascii").split())
