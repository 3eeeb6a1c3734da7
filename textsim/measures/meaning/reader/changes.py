"""The words by which two texts say different things."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from .... import kernels
from ....basics.arrays import Array, Floats
from ....resources.meanings import languages_of, split_words
from ....resources.reader import weights
from ....text.batch import Batch, Pairs
from ....text.prose import Span, sentence_spans
from ....text.tokenizers import word_spans
from ...content.by_value import rewriting
from ..word_pieces import directions_of
from .readings import readings

LIKELY = 0.5
_FAINT = 2.0  # in log odds below the clearest word: how doubtful a word may be and still be named


class Change(NamedTuple):
    """Words by which two texts say different things.

    Attributes:
        a: The words in text a. It is empty if text b only adds something, such as "not".
        b: The words that stand in their place in text b. It may be empty too.
        score: The chance, from 0.5 to 1, that the two sentences say different things.
        a_span: The start and stop of the words in text a.
        b_span: The same in text b.
    """

    a: str
    b: str
    score: float
    a_span: Span
    b_span: Span

    def __str__(self) -> str:
        a, b = (" ".join(words.split()) or "(nothing)" for words in (self.a, self.b))
        return f"{a} vs {b}"


def changes(a: str, b: str, least: float = LIKELY, multilingual: bool = True) -> list[Change]:
    """In the order of text a, where the chance is above `least`."""
    texts = (given := Batch([str(a), str(b)], False)).texts
    rewrites = rewriting.is_worth_it(*given.analysis(rewriting.states))
    (x, x_places), (y, y_places) = (
        _as_read(text, dict(rewriting.replacements(text, language) if rewrites else ()))
        for text, language in zip(texts, given.analysis(languages_of), strict=True)
    )
    by_word, found = x_places + y_places, []
    for some in readings(Pairs.of(x, y), multilingual) if x != y else ():
        (vocabulary, _, spans, cosines, *_), chances = some, some.chances()
        places = vocabulary.parts.spread(by_word) if vocabulary.parts else by_word
        for at in np.flatnonzero(chances > least).tolist():
            links = vocabulary.links(spans[at : at + 1], cosines[at : at + 1])
            vocabulary.read(spans[at : at + 1], links, marks := np.empty(len(links.words)))
            own, other = (places[start:stop] for start, stop in spans[at])
            for stretches in _stretches(marks, links.linked, len(own)):
                ends = [_ends(own + other, *stretch) for stretch in stretches]
                words = (text[start:stop] for text, (start, stop) in zip(texts, ends, strict=True))
                found.append(Change(next(words), next(words), float(chances[at]), *ends))
    return sorted(dict.fromkeys(found), key=lambda change: change.a_span)


def is_thing(phrases: list[str]) -> bool:
    """Whether these are, on the whole, beings, things or places, and not deeds or qualities."""
    probe = weights().things
    return bool(directions_of(Batch(phrases, False)).mean(axis=0) @ probe[:-1] + probe[-1] > 0)


def _as_read(text: str, parts: dict[Span, str]) -> tuple[str, list[Span]]:
    """The words alone, a sentence to a paragraph; and the place of each in the text as given.

    The `parts` are read in place of what stands at their spans.
    """
    letters = list(text)
    for start, stop in parts:
        letters[start:stop] = " " * (stop - start)
    parts |= {span: text[slice(*span)] for span in word_spans("".join(letters))}
    spans = sorted(parts)
    if not spans:
        return "", []
    counts = split_words(Batch([parts[span] for span in spans], False)).lengths.tolist()
    ends = [stop for _, stop in sentence_spans(text)]
    numbers = np.searchsorted(ends, [start for start, _ in spans], "right")
    sentences = groupby(zip(numbers.tolist(), spans, strict=True), lambda word: word[0])
    read = "\n\n".join(" ".join(parts[span] for _, span in words) for _, words in sentences)
    return read, [span for span, count in zip(spans, counts, strict=True) for _ in range(count)]


def _stretches(marks: Floats, linked: Array, middle: int) -> Iterator[list[tuple[int, int]]]:
    """Each run of marked words with the one in its place, as a first word and a count.

    Text b's words start at `middle`.
    """
    is_marked = marks >= min(0.0, marks.max() - _FAINT)
    rivals, left = linked[:, kernels.links.RIVAL].tolist(), []
    for (marked, _), rows in groupby(range(len(marks)), lambda row: (is_marked[row], row < middle)):
        if marked:
            left.append(range((run := list(rows))[0], run[-1] + 1))
    while left:
        own = left.pop(0)
        answers = (
            other
            for other in left
            if any(rivals[row] in other for row in own) or any(rivals[row] in own for row in other)
        )
        rival = rivals[own[0]]
        if other := next(answers, None):
            left.remove(other)
        else:  # a word that is linked to nothing else has been replaced, even if it is not marked
            is_replaced = rivals[rival] in own and linked[rival, kernels.links.COUNTERPART] in own
            other = range(rival, rival + is_replaced)
        yield sorted((run.start, len(run)) for run in (own, other))


def _ends(places: list[Span], first: int, count: int) -> Span:
    return places[first][0], places[first + count - 1][1] if count else places[first][0]
