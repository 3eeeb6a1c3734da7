"""Words that conflict with the source, where either sentence is not in English.

The rules for English rest on its stems and stop words. These need only the vectors and the reader.
"""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from ....basics.arrays import Array, Floats
from ....measures.meaning.reader.changes import Change, changes, is_thing
from ....resources.meanings import language_of, meanings
from ....text.batch import Batch
from ....text.languages import negates
from ....text.numerals import stated
from ....text.prose import Span
from ..grading.support import SUPPORTING, TELLING
from .words import MOST_COMPARED, Flag

# The reader's chances from which a change is flagged, as the sentences differ more in other ways.
_LEAST_CHANCES, _AT_SHARES = (0.75, 0.4), (0.7, 0.95)
_DENYING, _SURE = 0.5, 0.8


class Wording(NamedTuple):
    """A sentence's words, as the vectors cut them."""

    text: str
    spans: list[Span]
    vectors: Array  # of unit length
    weights: Floats
    denies: Array

    @classmethod
    def of(cls, text: str) -> Self:
        found = meanings(Batch([text], False))
        spans, (rows, norms, weights, *_) = found.spans(text)[:MOST_COMPARED], found.vectors
        denies = np.array([negates(word, "en") for word in found.words.vocabulary], bool)
        if found.parts:
            denies = denies & (found.parts.records < 0) | (found.parts.denials > _DENYING)
        ids = found.words.ids[: len(spans)]
        return cls(text, spans, rows[ids] / norms[ids, None], weights[ids], denies[ids])

    def within(self, span: Span) -> list[int]:
        return [at for at, (start, _) in enumerate(self.spans) if span[0] <= start < span[1]]

    def has_number(self, span: Span) -> bool:
        found = (
            own.span for own in stated(self.text, language_of(self.text)) if not own.is_doubtful
        )
        return any(start < span[1] and span[0] < stop for start, stop in found)

    def written(self, places: list[int]) -> str:
        return self.text[self.spans[min(places)][0] : self.spans[max(places)][1]]


def conflicts(text: str, sources: list[str]) -> Iterator[Flag]:
    sentence, *matches = map(Wording.of, (text, *sources))
    for match in (own for own in matches if own.spans and sentence.spans):
        cosines, others = sentence.vectors @ match.vectors.T, [m for m in matches if m is not match]
        share = sentence.weights @ (cosines.max(axis=1) > SUPPORTING) / sentence.weights.sum()
        for change in changes(
            sentence.text, match.text, np.interp(share, _AT_SHARES, _LEAST_CHANCES)
        ):
            ours, theirs = sentence.within(change.a_span), match.within(change.b_span)
            if not (ours and any(_has(other, sentence, ours) for other in others)):
                yield from _named(change, sentence, ours, match, theirs)


def _has(other: Wording, sentence: Wording, places: list[int]) -> bool:
    """Whether these words come from another sentence of the source."""
    return bool(((sentence.vectors[places] @ other.vectors.T).max(axis=1, initial=0) > 0.9).all())


def _named(
    change: Change, sentence: Wording, ours: list[int], match: Wording, theirs: list[int]
) -> Iterator[Flag]:
    """An added detail is no conflict."""
    here, there = bool(sentence.denies[ours].any()), bool(match.denies[theirs].any())
    if not (here or there or (ours and theirs)) and change.score > _SURE:  # as "hardly" denies
        here, there = bool(ours), bool(theirs)
    if here != there:
        told = _denied(sentence, ours, match) if here else _denied(match, theirs, sentence)[::-1]
        yield Flag("negation", *told)
        return
    are_numbers = sentence.has_number(change.a_span), match.has_number(change.b_span)
    if all(are_numbers):
        yield Flag("number", change.a, change.b)
    elif ours and theirs and not any(are_numbers):
        yield Flag("subject" if is_thing([change.a, change.b]) else "direction", change.a, change.b)


def _denied(side: Wording, places: list[int], other: Wording) -> tuple[str, str]:
    """A denial with the nearest telling word of both sentences, and that word in the other."""
    cosines, cue = side.vectors @ other.vectors.T, max(places, key=side.denies.__getitem__)
    is_shared = (cosines.max(axis=1) > SUPPORTING) & (side.weights > TELLING / 2)
    at = min(np.flatnonzero(is_shared).tolist(), key=lambda at: abs(at - cue - 0.4), default=cue)
    return side.written([cue, at]), other.written([int(cosines[at].argmax())])
