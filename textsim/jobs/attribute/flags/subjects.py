"""An English claim that is made of other people, animals or places than in the source."""

from collections.abc import Iterator, Set

import numpy as np

from ....basics.arrays import Array
from ....resources.loading import once
from . import lexicon
from .words import (
    Flag,
    Side,
    in_one_place,
    is_between_same,
    is_one_claim,
    is_restated,
    replaced,
    vectors,
)

_AN_ANIMAL, _THE_SAME_ANIMAL = 0.33, 0.7  # cosines: with animals in general, and of two names


def subjects(sentence: Side, matches: list[Side], everywhere: Set[str]) -> Iterator[Flag]:
    """`everywhere` has the stems of all the sources."""
    for match in (own for own in matches if is_one_claim(sentence, own)):
        pairs = [*_listed(sentence, match, matches), *_names(sentence, match, everywhere)]
        if is_restated(sentence, match):
            pairs += *_qualifiers(sentence, match), *_animals(sentence, match)
        yield from (Flag("subject", sentence.written(i), match.written(j)) for i, j in pairs)


def _listed(sentence: Side, match: Side, matches: list[Side]) -> Iterator[tuple[int, int]]:
    in_matches = set().union(*(own.stems for own in matches))
    for one, other in lexicon.SUBJECTS:
        for new, old in ((one, other), (other, one)):
            if sentence.stems.isdisjoint(old) and in_matches.isdisjoint(new):
                yield from replaced(sentence, match, matches, new, old)
    if sentence.stems.isdisjoint(lexicon.ANIMALS) and in_matches.isdisjoint(lexicon.HUMANS):
        people, animals = sentence.where(lexicon.HUMANS), match.where(lexicon.ANIMALS)
        yield from in_one_place(sentence, people, match, animals, least=1)


def _names(sentence: Side, match: Side, everywhere: Set[str]) -> Iterator[tuple[int, int]]:
    def new_names(side: Side, known: Set[str]) -> list[int]:
        words = enumerate([] if side.text.istitle() else side.words)  # a headline may be all titles
        new = (at for at, word in words if at and len(word.text) > 3 and word.stem not in known)
        return [at for at in new if side.written(at).istitle()]

    ours, theirs = new_names(sentence, everywhere), new_names(match, sentence.stems)
    for i, j in in_one_place(sentence, ours, match, theirs):
        is_respelt = sentence.words[i].text[:2] == match.words[j].text[:2]
        is_alone = is_restated(sentence, match) and len(ours) == len(theirs) == 1
        if (is_alone or is_between_same(sentence, i, match, j)) and not is_respelt:
            yield i, j


def _qualifiers(sentence: Side, match: Side) -> Iterator[tuple[int, int]]:
    """Unrelated words before one word for people, as in "pregnant women" for "older women"."""

    def before_people(side: Side, other: Side) -> dict[str, int]:
        return {
            side.words[at].sense: at - 1
            for at in side.where(lexicon.HUMANS)
            if at and side.words[at - 1].sense in side.senses - other.senses
            if side.words[at - 1].text.isalpha() and not side.words[at - 1].text.endswith("ed")
        }

    ours, theirs = before_people(sentence, match), before_people(match, sentence)
    return ((at, theirs[people]) for people, at in ours.items() if people in theirs)


def _animals(sentence: Side, match: Side) -> Iterator[tuple[int, int]]:
    """One animal for another, as the word vectors know them."""

    def new_animals(side: Side, other: Side) -> dict[int, Array]:
        new = [at for at in side.where(side.stems - other.stems) if side.words[at].is_content]
        found = zip(new, vectors([side.words[at].text for at in new]), strict=True)
        return {at: vector for at, vector in found if vector @ _animal() >= _AN_ANIMAL}

    ours, theirs = new_animals(sentence, match), new_animals(match, sentence)
    for i, j in in_one_place(sentence, [*ours], match, [*theirs]):
        is_general = {sentence.words[i].stem, match.words[j].stem} & lexicon.KINDS_OF_ANIMAL
        if ours[i] @ theirs[j] < _THE_SAME_ANIMAL and not is_general:
            yield i, j


@once
def _animal() -> Array:
    total = vectors(lexicon.TYPICAL_ANIMALS.split()).sum(axis=0)
    return np.asarray(total / np.linalg.norm(total))
