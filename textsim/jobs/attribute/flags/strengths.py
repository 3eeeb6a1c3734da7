"""An English claim that is made stronger than in the source."""

from collections.abc import Iterator

from . import lexicon
from .words import Flag, Side, in_one_place, is_kept, is_restated, replaced

_REACH = 4  # words within which a hedge belongs to a content word
_NO_VERB_ENDINGS = "er", "est", "ing", "ion", "ly"
_BEFORE_NO_VERB = {"a", "an", "the", "to", "of", "with", "at", "cent", "percent", "who"}


def strengths(sentence: Side, matches: list[Side]) -> Iterator[Flag]:
    is_cautious = not sentence.stems.isdisjoint(lexicon.CAUTION) or sentence.text.endswith("?")
    for match in matches:
        any_step = [(lexicon.WEAKER, lexicon.STRONGER)] * is_restated(sentence, match)
        for weaker, stronger in lexicon.LADDERS + any_step:
            for i, j in replaced(sentence, match, matches, stronger, weaker):
                if not match.text[match.words[j].span[1] :].lstrip()[:1].isdecimal():  # "some 4%"
                    yield Flag("strength", sentence.written(i), match.written(j))
        for i, j in _link_as_cause(sentence, match, matches):
            if sentence.words[i].stem in lexicon.CAUSES or not is_cautious:
                yield Flag("strength", sentence.written(i), match.written(j))
        unhedged = [m for m in matches if m is not match and m.stems.isdisjoint(lexicon.CAUTION)]
        for first, last in () if is_cautious else _hedged(match):
            stem = match.words[last].stem
            # One verb of effect may stand for another, as in "prevents" for "may lower".
            is_reworded = stem in lexicon.EFFECTS - sentence.stems and not sentence.negates
            verbs = lexicon.EFFECTS if is_reworded else {stem}
            for i, _ in in_one_place(sentence, sentence.where(verbs), match, [last]):
                if _is_verb(sentence, i) and not is_kept(sentence, i, unhedged, verbs, 2):
                    yield Flag("strength", sentence.written(i), match.written(first, last))


def _link_as_cause(sentence: Side, match: Side, matches: list[Side]) -> Iterator[tuple[int, int]]:
    claims_none = sentence.negates or sentence.stems & (lexicon.LINKS | {"whether"})
    if not claims_none and all(own.stems.isdisjoint(lexicon.CAUSES) for own in matches):
        verbs = [at for at in sentence.where(lexicon.EFFECTS) if _is_verb(sentence, at)]
        links = match.where(lexicon.LINKS)
        links = [at for at in links if match.words[at].text not in lexicon.MISLEADING]
        yield from in_one_place(sentence, verbs, match, links)


def _hedged(side: Side) -> Iterator[tuple[int, int]]:
    """Each hedge, with the content word that follows it."""
    for at, word in enumerate(side.words):
        if word.text in lexicon.HEDGES and side.written(at) != "May":
            following = range(at + 1, min(len(side.words), at + _REACH))
            content = [
                n for n in following if side.words[n].is_content and side.words[n].text != "help"
            ]
            if content and not any(own.negates for own in side.words[at : content[0]]):
                yield at, content[0]


def _is_verb(side: Side, at: int) -> bool:
    """Roughly: not a noun after an article, a comparative, or a purpose after "to"."""
    word, before = side.words[at], side.words[at - 1].text if at else "the"
    after = "".join(own.text for own in side.words[at + 1 : at + 2])
    is_other = word.text.endswith(_NO_VERB_ENDINGS) and word.stem not in ("lower", "trigger")
    is_other |= after == "of" or (after == "in" and word.stem != "result")
    is_other |= before.isdecimal() or (word.text.endswith("ed") and after == "risk")
    return word.is_content and not is_other and before not in _BEFORE_NO_VERB
