"""Words that conflict with the source. The reader finds them, and this names their kind."""

import re
from collections.abc import Iterator
from itertools import islice

from ....alignment.quotations import in_marks
from ....measures.meaning.reader.changes import LIKELY, Change, changes, is_thing
from ....text.prose import Span
from ....text.quantities import may_be_number
from . import lexicon
from .words import Flag, Side, Word, is_one_claim

# The reader's chances from which a change is flagged. The more else differs between two sentences,
# the likelier it is that they differ with good reason.
_FOR_A_BARE_DENIAL, _WITH_NO_OTHER_CHANGE, _OTHERWISE = 0.25, LIKELY, 0.7
_REACH = 2  # content words within which a negation finds the word that it denies
_COMPARATIVE = re.compile(r"more|less|[a-z]+er")


def conflicts(sentence: Side, matches: list[Side]) -> Iterator[Flag]:
    for match in (own for own in matches if is_one_claim(sentence, own)):
        others = set().union(*(other.stems for other in matches if other is not match))
        found = changes(sentence.text, match.text, _FOR_A_BARE_DENIAL)
        # Two turns make the same claim, as "fewer nurses, more deaths" and its reverse do.
        if len(found) == 2 and all(_is_turn(change, found) for change in found):
            continue
        for change in (own for own in found if not _names_a_speaker(sentence.text, own.a_span)):
            ours, theirs = _within(sentence, change.a_span), _within(match, change.b_span)
            is_sourced = ours and all(sentence.words[at].stem in others for at in ours)
            if not is_sourced and change.score > _least(sentence, ours, match, theirs):
                yield from _denials(sentence, ours, match, theirs)
                if kind := ours and theirs and _kind(sentence, ours, match, theirs):
                    yield Flag(kind, change.a, change.b)


def _least(sentence: Side, here: list[int], match: Side, there: list[int]) -> float:
    changed = {sentence.words[at].sense for at in here} | {match.words[at].sense for at in there}
    if sentence.senses ^ match.senses <= changed:
        return _WITH_NO_OTHER_CHANGE if here and there else _FOR_A_BARE_DENIAL
    return _OTHERWISE


def _names_a_speaker(text: str, span: Span) -> bool:
    """Whether the words are outside a quotation that makes up most of the sentence."""
    quoted = list(in_marks(text, unclosed=True))
    is_outside = not any(start <= span[0] <= stop for start, stop in quoted)
    return is_outside and 2 * sum(stop - start for start, stop in quoted) > len(text)


def _kind(sentence: Side, here: list[int], match: Side, there: list[int]) -> str | None:
    """None for numbers, which have rules of their own, and for what may be the same thing."""
    ours, theirs = [sentence.words[at] for at in here], [match.words[at] for at in there]
    written = sentence.written(here[0], here[-1]), match.written(there[0], there[-1])
    if _is_an_amount(sentence, here) and _is_an_amount(match, there):
        return None
    if bool(_cues(sentence, here)) != bool(_cues(match, there)) or any(
        _is_negation_of(x, y) or _is_negation_of(y, x) for x in ours for y in theirs
    ):
        return "negation"
    stems = [{word.stem for word in own} for own in (ours, theirs)]
    if stems[0] <= stems[1] or stems[1] <= stems[0]:
        return None
    if stems[0] <= match.stems and stems[1] <= sentence.stems:  # they have changed places
        return "direction"
    are_names = here[0] and there[0] and all(map(str.istitle, written))
    if not (are_names or is_thing(list(written))):
        return "direction"
    is_pronoun = any(w.is_content for w in ours) != any(w.is_content for w in theirs)
    return None if is_pronoun else "subject"


def _denials(sentence: Side, here: list[int], match: Side, there: list[int]) -> Iterator[Flag]:
    ours, theirs = _cues(sentence, here), _cues(match, there)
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


def _is_an_amount(side: Side, places: list[int]) -> bool:
    is_loose = side.words[places[-1]].text in lexicon.LOOSENING  # the next word counts too
    return any(may_be_number(w.text) for w in side.words[places[0] : places[-1] + 1 + is_loose])


def _is_turn(change: Change, found: list[Change]) -> bool:
    is_swap = any(change.a == other.b for other in found)
    return not is_swap and all(_COMPARATIVE.fullmatch(words) for words in change[:2])


def _cues(side: Side, places: list[int]) -> list[int]:
    """Those that deny. "Not only" does not."""
    words = side.words
    denying = (at for at in places if words[at].negates or words[at].stem in lexicon.DENYING)
    return [at for at in denying if all(w.text != "only" for w in words[at + 1 : at + 2])]


def _is_negation_of(word: Word, base: Word) -> bool:
    forms = [prefix + base.text for prefix in lexicon.NEGATIVE_PREFIXES]
    return word.text in (*forms, base.text.removesuffix("ful") + "less")
