"""From glyphs as a PDF places them to text as it was written."""

import re
from bisect import bisect_left
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple
from unicodedata import bidirectional, normalize

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_SPACE = 0.2  # of the font's size; PDFium may drop a space that another font drew
_MIRRORED = str.maketrans("()[]", ")(][")
_SPACED = re.compile(r"(?:(?<!\S)[^\W\d_] ){6}")
_LIGATURE = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")
# TeX's first fonts have no accented letters, and set the accent as a glyph before its letter.
_COMBINING = "\u0301\u0300\u0302\u0303\u0308\u0327\u030c\u0306\u030a\u030b\u0307\u0304"
_ACCENTS = dict(zip("´`ˆ˜¨¸ˇ˘˚˝˙¯", _COMBINING, strict=True))
_ACCENTED = re.compile(
    r"´(?=[aeiouyıAEIOUY])(.)|(?:(?<=\w)`|`(?=[aeAE]\b))(?=[aeiouıAEIOU])(.)"
    r"|[ˆ˜¨¸ˇ˘˚˝˙¯] ?([^\W\d_])"
)
# In a line that runs from right to left, these run the other way.
_LEFT_TO_RIGHT = re.compile(r"[LN][^R]*L|L|N(?:,?N)*")
_WITHIN_LEFT_TO_RIGHT = re.compile(r"R(?:[^L]*R)?")


class Glyph(NamedTuple):
    text: str
    origin: tuple[float, float]  # the same for the letters of a ligature
    left: float
    right: float
    height: float
    is_guessed: bool  # a space that PDFium put in a gap


def needs_glyphs(text: str) -> bool:
    return bool(RIGHT_TO_LEFT.search(text) or _SPACED.search(text))


def text_of(glyphs: list[Glyph]) -> str:
    """Of one line."""
    text = "".join(glyph.text for glyph in glyphs)
    if RIGHT_TO_LEFT.search(text):
        return _in_reading_order(glyphs)
    tokens = text.split()
    is_spaced = len(tokens) > 3 and 4 * sum(len(token) == 1 for token in tokens) > 3 * len(tokens)
    return _closed_up(glyphs) if is_spaced and any(glyph.is_guessed for glyph in glyphs) else text


def with_accents(text: str) -> str:
    """
    >>> with_accents("la cit´e, o`u don´t")
    'la cité, où don´t'
    """

    def joined(match: re.Match[str]) -> str:
        letter = normalize("NFC", match[0][-1].replace("ı", "i") + _ACCENTS[match[0][0]])
        return letter if len(letter) == 1 else match[0]

    return _ACCENTED.sub(joined, _LIGATURE.sub(lambda match: normalize("NFKC", match[0]), text))


def _closed_up(glyphs: list[Glyph]) -> str:
    """Letters that are set apart: only a gap well over the usual one ends a word."""
    drawn = [glyph for glyph in glyphs if not glyph.is_guessed]
    gaps = [other.left - one.right for one, other in pairwise(drawn)]
    least = median(gaps) + 0.35 * median(glyph.right - glyph.left for glyph in drawn)
    text = "".join(" " * (gap > least) + g.text for gap, g in zip([0.0, *gaps], drawn, strict=True))
    return " ".join(text.split())


def _in_reading_order(glyphs: list[Glyph]) -> str:
    """Programs write such a line in either order, so only its places can be trusted."""
    letters = sorted((g for g in glyphs if g.text.strip()), key=lambda glyph: glyph.origin[0])
    width = median(glyph.right - glyph.left for glyph in letters)
    # A space with no width has the origin of the glyph on its left.
    spaces = sorted(((g.left + g.right) / 2, g.is_guessed) for g in glyphs if g.text.isspace())
    parts, before = list[str](), list[Glyph]()
    for (x, _), together in groupby(letters, lambda glyph: glyph.origin):
        cluster = list(together)
        if all(bidirectional(glyph.text[0]) == "NSM" for glyph in cluster):
            continue  # a vowel mark by itself, whose letter cannot be told
        if before:
            gap = min(glyph.left for glyph in cluster) - max(glyph.right for glyph in before)
            first, last = (bisect_left(spaces, (at - 0.01,)) for at in (before[0].origin[0], x))
            is_drawn = any(not is_guessed for _, is_guessed in spaces[first:last])
            # Letters that do not join leave gaps too, so a gap alone must be wide.
            least = 0 if is_drawn else 0.3 if first < last or not spaces else 1
            if gap > min(least * width, _SPACE * cluster[0].height) + 0.1:
                parts.append(" ")
        parts.append(_ligature([glyph.text for glyph in cluster]))
        before = cluster
    kinds = "".join(map(_kind, parts))
    if kinds.count("R") >= kinds.count("L"):
        parts, kinds, inner = parts[::-1], kinds[::-1], _LEFT_TO_RIGHT
    else:
        inner = _WITHIN_LEFT_TO_RIGHT
    for run in inner.finditer(kinds):
        parts[run.start() : run.end()] = parts[run.start() : run.end()][::-1]
    text, brackets = " ".join("".join(parts).split()), re.findall(r"[()\[\]]", "".join(parts))
    is_mirrored = brackets and brackets[0] in ")]" and brackets[-1] in "(["
    return text.translate(_MIRRORED) if is_mirrored else text


def _ligature(letters: list[str]) -> str:
    """PDFium turns the letters of a right-to-left ligature around, as if each had its own glyph."""
    if any(_kind(letter) == "R" for letter in letters):
        letters = letters[::-1]
    if len(letters) == 2 and letters[0] in "اأإآ":  # lam with alef, which comes in either order
        letters = letters[::-1]
    return "".join(sorted(letters, key=lambda letter: bidirectional(letter[0]) == "NSM"))


def _kind(text: str) -> str:
    """R or L for a letter's direction, N for a digit, a comma for what joins digits, or a space."""
    kinds = {"AL": "R", "R": "R", "L": "L", "EN": "N", "AN": "N", "CS": ",", "ES": ","}
    return kinds.get(bidirectional(text[0]), " ")
