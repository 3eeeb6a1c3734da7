"""Words that conflict with the source. The reader finds them, and this names their kind."""

import re
from collections.abc import Iterator
from itertools import islice

from ....measures.meaning.reader.changes import Change, changes, is_thing
from ....text.prose import Span
from ....text.quantities import may_be_number
from . import lexicon
from .words import Flag, Side, Word, is_one_claim

# The reader's chance from which a change is flagged. A freer sentence may differ with good reason.
_IN_ONE_CLAIM, _ELSEWHERE = 0.45, 0.9
_REACH = 2  # content words within which a negation finds the word that it denies
_COMPARATIVE = re.compile(r"more|less|[a-z]+er")


def conflicts(sentence: Side, matches: list[Side]) -> Iterator[Flag]:
    for match in matches:
        others = set().union(*(other.stems for other in matches if other is not match))
        least = _IN_ONE_CLAIM if is_one_claim(sentence, match) else _ELSEWHERE
        found = changes(sentence.text, match.text, least)
        # Two turns make the same claim, as "fewer nurses, more deaths" and its reverse do.
        if len(found) == 2 and all(_is_turn(change, found) for change in found):
            continue
        for change in found:
            ours, theirs = _within(sentence, change.a_span), _within(match, change.b_span)
            if not (ours and all(sentence.words[at].stem in others for at in ours)):
                yield from _denials(sentence, ours, match, theirs)
                if kind := ours and theirs and _kind(sentence, ours, match, theirs):
                    yield Flag(kind, change.a, change.b)


def negations(sentence: Side, matches: list[Side]) -> Iterator[Flag]:
    """For the languages that the reader does not know."""
    if sentence.negates != any(match.negates for match in matches):
        for match in (own for own in matches if is_one_claim(sentence, own)):
            ours, theirs = (range(len(side.words)) for side in (sentence, match))
            cues = [at for at in ours if sentence.words[at].negates]
            yield from _denials(
                sentence, cues, match, [n for n in theirs if match.words[n].negates]
            )


def _kind(sentence: Side, here: list[int], match: Side, there: list[int]) -> str | None:
    """None for numbers, which have rules of their own, and for words that both sentences have."""
    ours, theirs = [sentence.words[at] for at in here], [match.words[at] for at in there]
    written = sentence.written(here[0], here[-1]), match.written(there[0], there[-1])
    if all(any(may_be_number(word.text) for word in own) for own in (ours, theirs)):
        return None
    if any(map(_denies, ours)) != any(map(_denies, theirs)) or any(
        _is_negation_of(x, y) or _is_negation_of(y, x) for x in ours for y in theirs
    ):
        return "negation"
    stems = [{word.stem for word in own} for own in (ours, theirs)]
    if stems[0] <= stems[1] or stems[1] <= stems[0]:
        return None
    if stems[0] <= match.stems and stems[1] <= sentence.stems:  # they have changed places
        return "direction"
    are_names = here[0] and there[0] and all(map(str.istitle, written))
    return "subject" if are_names or is_thing(list(written)) else "direction"


def _denials(sentence: Side, here: list[int], match: Side, there: list[int]) -> Iterator[Flag]:
    ours, theirs = (
        [at for at in own if _denies(side.words[at])]
        for side, own in ((sentence, here), (match, there))
    )
    if not (ours and theirs):
        yield from (Flag("negation", *both) for both in _denied(sentence, ours, match))
        yield from (Flag("negation", *both[::-1]) for both in _denied(match, theirs, sentence))


def _denied(side: Side, cues: list[int], other: Side) -> Iterator[tuple[str, str]]:
    """A negation up to the word that it denies, and the same word of the other sentence."""
    for cue in cues:
        content = (at for at in range(cue + 1, len(side.words)) if side.words[at].is_content)
        for at in islice(content, _REACH):
            for place, word in enumerate(other.words):
                if word.sense == side.words[at].sense:
                    yield side.written(cue, at), other.written(place)


def _within(side: Side, span: Span) -> list[int]:
    return [at for at, word in enumerate(side.words) if span[0] <= word.span[0] < span[1]]


def _is_turn(change: Change, found: list[Change]) -> bool:
    is_swap = any(change.a == other.b for other in found)
    return not is_swap and all(_COMPARATIVE.fullmatch(words) for words in change[:2])


def _denies(word: Word) -> bool:
    return word.negates or word.stem in lexicon.DENYING


def _is_negation_of(word: Word, base: Word) -> bool:
    forms = [prefix + base.text for prefix in lexicon.NEGATIVE_PREFIXES]
    return word.text in (*forms, base.text.removesuffix("ful") + "less")
