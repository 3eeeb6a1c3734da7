"""The words that a text shares with another, for a page to show."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from .appearance import unmixed
from .tokenizers import spelling, word_spans

_RUN = 3


class Segment(NamedTuple):
    text: str
    word: str  # as it is compared, if the other text has it; else empty
    in_run: bool  # of three or more words that the other text has in this order


def marker(others: list[str]) -> Callable[[str], list[Segment]]:
    """For the other text's words, a function that gives a whole text in pieces.

    >>> pieces = marker(words_of("a big bat or owl"))("An owl, a big Bat.")
    >>> [(piece.text, piece.in_run) for piece in pieces if piece.word]
    [('owl', False), ('a', True), ('big', True), ('Bat', True)]
    """
    return partial(_marked, set(others), set(ngrams(others, _RUN)))


def _marked(known: set[str], known_runs: set[tuple[str, ...]], text: str) -> list[Segment]:
    spans = word_spans(text)
    words = words_at(text, spans)
    runs = in_runs(words, known_runs, _RUN)
    pieces: list[Segment] = []
    reached = 0
    for (start, stop), word, in_run in zip(spans, words, runs, strict=True):
        if word in known:
            pieces.append(Segment(text[reached:start], "", False))
            pieces.append(Segment(text[start:stop], word, in_run))
            reached = stop
    return [piece for piece in [*pieces, Segment(text[reached:], "", False)] if piece.text]


def words_of(text: str) -> list[str]:
    return words_at(text, word_spans(text))


def words_at(text: str, spans: list[tuple[int, int]]) -> list[str]:
    """As they are compared."""
    text = unmixed(text)
    return [spelling(text[start:stop], True).replace("’", "'") for start, stop in spans]


def ngrams(words: list[str], n: int) -> Iterator[tuple[str, ...]]:
    return zip(*(words[at:] for at in range(n)), strict=False)


def in_runs(words: list[str], known: set[tuple[str, ...]], n: int) -> list[bool]:
    """For each word, whether it is part of an n-gram that is known."""
    marked = [False] * len(words)
    for at, gram in enumerate(ngrams(words, n)):
        if gram in known:
            marked[at : at + n] = [True] * n
    return marked
