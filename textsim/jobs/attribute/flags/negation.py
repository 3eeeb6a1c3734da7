"""A word that one sentence denies and the other affirms."""

import re
from collections.abc import Iterator

from . import lexicon
from .words import Flag, Side, Word, in_one_place, is_one_claim, likeness

_REACH = 4  # words within which a negation belongs to a content word
_LIMITING = {"all", "just", "only", "least", "matter"}  # as in "not only"
_BOUNDING = {"more", "less", "fewer", "later"}  # as in "no more than"
_PASSING_ON = {"evidence", "sign", "proof", "longer", "able"}  # "no evidence of harm" denies harm
_TO_COME = re.compile(r"\bstill (?:ha[sd] |have )?to\b")  # "still to be tested" is not tested


def negations(sentence: Side, matches: list[Side], in_english: bool) -> Iterator[Flag]:
    for match in (own for own in matches if is_one_claim(sentence, own)):
        for ours, theirs in _denied(sentence, match, matches, in_english):
            yield Flag("negation", ours, theirs)
        for theirs, ours in _denied(match, sentence, [sentence], in_english):
            yield Flag("negation", ours, theirs)


def _denied(
    one: Side, other: Side, others: list[Side], in_english: bool
) -> Iterator[tuple[str, str]]:
    denials = _denials(one, in_english)
    denied = {one.words[target].sense for target in denials}
    theirs = {side.words[at].sense for side in others for at in _denials(side, in_english)}
    if theirs - denied:
        return  # the other side may deny the same in other words
    for target, cue in denials.items():
        stem, sense = one.words[target].stem, one.words[target].sense
        same = [at for at, word in enumerate(other.words) if word.sense == sense]
        for _, place in () if sense in theirs else in_one_place(one, [target], other, same):
            # It may answer to a place where `one` affirms the word too.
            affirming = (at for at in one.where({stem}) if at not in denials)
            alike = likeness(one, target, other, place)
            if all(likeness(one, at, other, place) < alike for at in affirming) and not (
                in_english and _nearly_denies(other, place, one)
            ):
                yield one.written(cue, target), other.written(place)
    for at, word in enumerate(one.words) if in_english else ():
        bases = [n for n, base in enumerate(other.words) if _is_negation_of(word, base.text)]
        if bases and not any(word.stem in side.stems for side in others):
            for _, place in in_one_place(one, [at], other, bases):
                if other.words[place].sense not in theirs and word.sense not in denied:
                    yield one.written(at), other.written(place)


def _denials(side: Side, in_english: bool) -> dict[int, int]:
    """By the place of each word that is denied, that of its negation."""
    words, found = side.words, {}
    for cue, word in enumerate(words[:-1]):
        following = [own.text for own in words[cue + 1 : cue + 3]]
        is_bound = following[0] in _BOUNDING and following[-1] == "than"
        is_cue = in_english and word.stem in lexicon.DENYING and word.text not in lexicon.MISLEADING
        ends_clause = side.text[word.span[1] : word.span[1] + 1] in ",;:)"
        ends_clause &= following[0] != "however"
        if (
            (word.negates or is_cue)
            and not (is_bound or ends_clause)
            and following[0] not in _LIMITING
        ):
            content = [at for at in range(cue + 1, len(words)) if words[at].is_content]
            if content and content[0] <= cue + _REACH:
                found[content[len(content) > 1 and words[content[0]].text in _PASSING_ON]] = cue
    return found


def _nearly_denies(side: Side, at: int, other: Side) -> bool:
    """By a word such as "lack" or "first" that the other side does not have."""
    near = (word for word in side.around(at, 8, 4) if word.stem not in other.stems)
    is_limited = any(word.text in _LIMITING for word in side.around(at, 1, -1)) and side.negates
    if is_limited or _TO_COME.search(" ".join(word.text for word in side.around(at, 5, -1))):
        return True
    return any(w.stem in lexicon.NEAR_DENIAL or w.text.startswith("un") for w in near)


def _is_negation_of(word: Word, base: str) -> bool:
    if len(base) < 3 or word.stem in lexicon.NOT_NEGATED:
        return False
    is_prefixed = word.text.endswith(base) and word.text[: -len(base)] in lexicon.NEGATIVE_PREFIXES
    return is_prefixed or (base.endswith("ful") and word.text == f"{base[:-3]}less")
