"""Characters that a reader does not see, or cannot tell from others."""

import re
from collections import Counter
from unicodedata import category, normalize

# Soft hyphens, joiners, marks of direction and variation selectors. None of them splits a word.
INVISIBLE = "".join(
    chr(code)
    for first, last in [
        *((0xAD, 0xAD), (0x34F, 0x34F), (0x61C, 0x61C), (0x180E, 0x180E), (0x200B, 0x200F)),
        *((0x202A, 0x202E), (0x2060, 0x2069), (0xFE00, 0xFE0F), (0xFEFF, 0xFEFF)),
    ]
    for code in range(first, last + 1)
)
# Tatweel only stretches an Arabic word, and most writers leave out the vowel marks.
_TATWEEL, _VOWELS = "\u0640", "\u064b-\u0652\u0670\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7"
# Radicals, ligatures, Arabic's presentation forms, other widths, and mathematical styles.
_OTHER_FORMS = (
    "\u2e9f\u2ef3\u2f00-\u2fd5\ufb00-\ufdfb\ufe70-\ufefc\uff01-\uffee\U0001d400-\U0001d7ff"
)

_DROPPED = [re.compile(f"[{INVISIBLE}{_TATWEEL}{vowels}]") for vowels in (_VOWELS, "")]
_RESPELT = re.compile(f"[{_OTHER_FORMS}]+")
_UNUSUAL = re.compile(f"[{INVISIBLE}{_TATWEEL}{_VOWELS}{_OTHER_FORMS}\u0370-\u052f]")

_TWINS = {  # each letter, and the Latin one that it passes for
    "Cyrillic": ("аеорсухіѕјԁһԛԝАВЕКМНОРСТХУІЅЈ", "aeopcyxisjdhqwABEKMHOPCTXYISJ"),
    "Greek": ("οναιρΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ovaipABEZHIKMNOPTYX"),
}
_TO_LATIN = str.maketrans(*map("".join, zip(*_TWINS.values(), strict=True)))
_FROM_LATIN = {script: str.maketrans(latin, own) for script, (own, latin) in _TWINS.items()}
# More ways to fake Russian, which are too loose to read the other way.
_FROM_LATIN["Cyrillic"] |= str.maketrans("kë", "кё")
_ALIKE = frozenset("".join(map("".join, _TWINS.values())))
_OTHER = "\u0370-\u052f"
_MIXING = re.compile(f"[A-Za-z][{INVISIBLE}]*[{_OTHER}]|[{_OTHER}][{INVISIBLE}]*[A-Za-z]")
_WORD = re.compile(f"[A-Za-zÀ-ÖØ-öø-ɏ{_OTHER}\u1e00-\u1fff{INVISIBLE}]+")


def as_seen(text: str, vowels: bool = False) -> str:
    """The text with one spelling for all that look the same. `vowels` keeps optional vowel marks.

    >>> as_seen("har\xadbour, ＵＳＢ３, h\u0430rb\u043eur")
    'harbour, USB3, harbour'
    """
    if not _UNUSUAL.search(text):
        return text
    text = _RESPELT.sub(lambda match: normalize("NFKC", match[0]), text)
    return unmixed(_DROPPED[vowels].sub("", text))


def unmixed(text: str) -> str:
    """With each word in one alphabet, where look-alikes allow it. No character moves.

    A word of nothing but look-alikes takes the text's main alphabet, if other words were mixed.
    """
    if not _MIXING.search(text) or not mixed_words(text):
        return text
    telling = Counter(
        _script(letter) for letter in "".join(_WORD.findall(text)) if letter not in _ALIKE
    )
    main = max(("Latin", *_TWINS), key=telling.__getitem__)
    return _WORD.sub(lambda word: _in_one_script(word[0], main), text)


def skeleton(text: str) -> str:
    """In lower case, with a Latin letter for each that passes for one in either case."""
    return text.upper().translate(_TO_LATIN).lower().translate(_TO_LATIN)


def mixed_words(text: str) -> list[str]:
    """The words with a look-alike from another alphabet. "TNFα" and "μg" are not among them."""
    if not _MIXING.search(text):
        return []
    mixed = (word for word in _WORD.findall(text) if _MIXING.search(word))
    return [
        word for word in mixed if _in_one_script(word, "Latin") != word and not _is_symbol(word)
    ]


def _is_symbol(word: str) -> bool:
    """Science puts a Greek letter before or after a short name, and never within a word."""
    name = word.strip("αινρ")
    return name.isascii() and (len(name) < 3 or not name[1:].islower())


def _in_one_script(word: str, main: str) -> str:
    scripts = {_script(letter) for letter in word if letter not in _ALIKE} - {""}
    for script in sorted(scripts or {main}):
        changed = word.translate(_TO_LATIN if script == "Latin" else _FROM_LATIN[script])
        if {_script(letter) for letter in changed} <= {script, ""}:
            return changed
    return word


def _script(letter: str) -> str:
    if category(letter)[0] != "L":
        return ""
    if "\u0400" <= letter <= "\u052f":
        return "Cyrillic"
    return "Greek" if "\u0370" <= letter < "\u0400" or "\u1f00" <= letter < "\u2000" else "Latin"
