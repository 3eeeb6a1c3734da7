"""A text without what its copies may differ in: case, spacing and the punctuation of prose."""

import re
from unicodedata import category, normalize

import regex

from ....text.appearance import as_seen
from ....text.tokenizers import is_unspaced

_LETTER, _MARK = r"[^\s\d!-@\[-`{-~]", r"""[.,:;!?"']"""
# What this leaves out is harmless: marks before a space, and quotation marks before a word.
_TOKEN = re.compile(
    rf"""{_LETTER}(?=-{_LETTER}(?!{_LETTER}))               # x-y is no compound
    | {_LETTER}+(?:['-]{_LETTER}+)* | \d+
    | (?!{_MARK})\S                                         # signs, brackets and dashes
    | (?<=\d)['"]+ | (?<=\)|\d)(?<!\d{{3}})! | (?<=\b[A-Za-z])[!']   # 5", 5! and f'
    | (?<=\d[ ])[.,:;](?=[ ]\d)                             # 6 : 3
    | (?!(?<!\S)["']|,{_LETTER})(?<!{_MARK}){_MARK}++(?=\S)  # 1.5, != and :)
    """,
    re.VERBOSE,
)
# Where case tells 5 mW from 5 MW, -l from -L, and one address from another.
_UNIT = re.compile(r"((?<=\d )[^\W\d]{1,3}(?:ps)?\b|(?<=- )[A-Za-z]\b|\b[A-Z]*[a-z]+[A-Z]\w*)")
_APOSTROPHE, _HYPHEN = (re.compile(rf"{mark}(?<={_LETTER}.)(?={_LETTER})") for mark in "'-")
_CAPITAL = regex.compile(r"\p{Lu}")
_STANDING_FOR = {
    regex.compile(pattern): plain
    for pattern, plain in {
        r"[’‘ʼ′]": "'",
        r"[\p{Quotation_Mark}″]": '"',
        r"[—―]": " - ",
        r"\p{Dash}": "-",
        r"…": "...",
        r"[、،¿¡]": ", ",
        r"\p{Terminal_Punctuation}": ". ",
    }.items()
}


class _Plain(dict[int, str]):
    """For `str.translate`: each script's marks as ASCII's, and spaces around what stands alone."""

    def __missing__(self, code: int) -> str:
        own = self[code] = chr(code)
        if not own.isascii():
            is_alone = is_unspaced(own) or category(own)[0] in "PS"
            marks = (mark for others, mark in _STANDING_FOR.items() if others.match(own))
            self[code] = next(marks, f" {own} " if is_alone else own)
        return self[code]


_PLAIN = _Plain()


def plain(text: str) -> str:
    if text.isascii():
        return text
    return normalize("NFC", as_seen(normalize("NFC", text), vowels=True)).translate(_PLAIN)


def wording(text: str) -> str:
    """The tokens of a `plain` text, in their own case, with spaces between them.

    >>> wording("She said: 'Don't pay -$1.50 (for 5kg) by e-mail!'")
    'She said Dont pay - $ 1 . 50 ( for 5 kg ) by e-mail'
    """
    return _APOSTROPHE.sub("", " ".join(_TOKEN.findall(text)))


def keys(worded: str) -> set[str]:
    """Copies have one of these in common. A hyphen may stand for a space, or for none."""
    key = folded(worded)
    return {_HYPHEN.sub(gap, key) for gap in ("", " ")} if "-" in key else {key}


def agree_in_case(a: str, b: str) -> bool:
    """For two wordings with a key in common. A text that was put in one case has lost its units."""
    if "ß" in a + b and a.count("ss") != b.count("ss") and "SS" not in a + b:
        return False  # case folding has made Masse of Maße
    if a.count("ı") != b.count("ı") and a.count("I") == b.count("I"):
        return False  # and kir of kır
    x, y = _UNIT.split(a), _UNIT.split(b)
    if x[1::2] == y[1::2]:
        return True
    is_recased = _CAPITAL.findall("".join(x[::2])) != _CAPITAL.findall("".join(y[::2]))
    return is_recased and any(own.islower() or own.isupper() for own in (a, b))


def tokens(text: str) -> list[str]:
    """Of a `plain` text, in their own case."""
    return _HYPHEN.sub(" ", wording(text)).split()


def folded(text: str) -> str:
    return text.casefold().replace("i\u0307", "i").replace("ı", "i")  # for Turkish İ and I
