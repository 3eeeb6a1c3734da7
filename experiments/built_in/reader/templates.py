"""Templates, and the pairs of texts that are drawn from them.

A template is a line with one or more versions of a statement, joined by " || ". In a version,
`{a/b|c|d}` is a slot: a and b give the statement's meaning, and c and d each give another.
Exchanging the two spans in `<...>` changes the meaning, and exchanging those in `[...]` does not.
"""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple
from zlib import crc32

_SLOT = re.compile(r"\{([^{}]*)\}")
_SWAPS = {True: re.compile(r"<([^<>]*)>"), False: re.compile(r"\[([^\[\]]*)\]")}
_MARKS = str.maketrans("", "", "<>[]")


class Example(NamedTuple):
    a: str
    b: str
    differs: float | None = None  # the chance that the two texts say different things
    rating: float | None = None  # from 0 to 1
    old: str = ""  # the words that the change took out of b, and that a may have
    new: str = ""  # the words that it put in


def is_held_out(text: str, one_in: int) -> bool:
    """By its words in any order, since PAWS has each sentence in several."""
    return not crc32(" ".join(sorted(set(text.lower().split()))).encode()) % one_in


def is_valid(template: str) -> bool:
    for version in template.split(" || "):
        rest = _SLOT.sub("", version)
        if any(len(swap.findall(rest)) not in (0, 2) for swap in _SWAPS.values()):
            return False
        rest = _SWAPS[True].sub(r"\1", _SWAPS[False].sub(r"\1", rest))
        if re.search(r"[{}<>\[\]|]", rest) or re.search(
            r"[<>\[\]]", "".join(_SLOT.findall(version))
        ):
            return False
    return bool(template.strip())


def examples(template: str, random: Random) -> Iterator[Example]:
    """A paraphrase and a change, where the template allows them."""
    versions = template.split(" || ")
    first, second = random.choice(versions), random.choice(versions)
    if len(versions) > 1 and random.random() < 0.75:
        first, second = random.sample(versions, 2)
    a, b = _text(first, random), _text(second, random)
    slots = [slot for slot in _SLOT.finditer(second) if "|" in slot[1]]
    if slots and first == second and random.random() < 0.3:  # both are changed, and so agree
        slot = random.choice(slots)
        other = _filled(second, slot, "{" + random.choice(slot[1].split("|")[1:]) + "}")
        a, b = _text(other, random), _text(other, random)
    if a != b:
        yield Example(a, b, 0.0)

    first = second if random.random() < 0.4 else first
    if first == second and random.random() < 0.5:  # nothing else differs
        first = second = _SLOT.sub(lambda slot: _narrowed(slot[1], random), second)
        slots = [slot for slot in _SLOT.finditer(second) if "|" in slot[1]]
    spans = _SWAPS[True].findall(second)
    if spans and (not slots or random.random() < 0.45):
        moved = " ".join(_SLOT.sub(lambda slot: slot[1].split("|")[0], span) for span in spans)
        b = _text(_swapped(second, True), random)
        yield Example(_text(first, random), b, 1.0, old=moved, new=moved)
    elif slots:
        slot = random.choice(slots)
        old, *others = slot[1].split("|")
        new = random.choice(random.choice(others).split("/"))
        b = _text(_filled(second, slot, new), random)
        yield Example(_text(first, random), b, 1.0, old=old, new=new)


def _narrowed(slot: str, random: Random) -> str:
    same, *others = slot.split("|")
    return "{" + "|".join([random.choice(same.split("/")), *others]) + "}"


def _filled(version: str, slot: re.Match, filling: str) -> str:
    return version[: slot.start()] + filling + version[slot.end() :]


def _swapped(version: str, changing: bool) -> str:
    spans = _SWAPS[changing].findall(version)
    return _SWAPS[changing].sub(lambda _: spans.pop(), version)


def _text(version: str, random: Random) -> str:
    text = _SLOT.sub(lambda slot: random.choice(slot[1].split("|")[0].split("/")), version)
    text = _swapped(text, False) if random.random() < 0.5 else text
    return " ".join(text.translate(_MARKS).split())
