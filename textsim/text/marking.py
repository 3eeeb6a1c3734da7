"""The words that a text shares with another, for a page to show."""

from collections.abc import Iterator
from typing import NamedTuple

from .tokenizers import spelling, word_spans

_RUN = 3


class Piece(NamedTuple):
    text: str
    word: str  # as it is compared, if the other text has it; else empty
    in_run: bool  # of three or more words that the other text has in this order


def marked(text: str, others: list[str]) -> list[Piece]:
    """The whole text in pieces. `others` are the other text's words.

    >>> pieces = marked("An owl, a big Bat.", words_of("a big bat or owl"))
    >>> [(piece.text, piece.in_run) for piece in pieces if piece.word]
    [('owl', False), ('a', True), ('big', True), ('Bat', True)]
    """
    spans, known = word_spans(text), set(others)
    words = words_at(text, spans)
    runs = in_runs(words, set(ngrams(others, _RUN)), _RUN)
    pieces: list[Piece] = []
    reached = 0
    for (start, stop), word, in_run in zip(spans, words, runs, strict=True):
        if word in known:
            pieces += Piece(text[reached:start], "", False), Piece(text[start:stop], word, in_run)
            reached = stop
    return [piece for piece in [*pieces, Piece(text[reached:], "", False)] if piece.text]


def words_of(text: str) -> list[str]:
    return words_at(text, word_spans(text))


def words_at(text: str, spans: list[tuple[int, int]]) -> list[str]:
    """As they are compared."""
    return [spelling(text[start:stop], True).replace("’", "'") for start, stop in spans]


def ngrams(words: list[str], n: int) -> Iterator[tuple[str, ...]]:
    return zip(*(words[at:] for at in range(n)), strict=False)


def in_runs(words: list[str], known: set[tuple[str, ...]], n: int) -> list[bool]:
    """For each word, whether it is part of an n-gram that is known."""
    found = [False] * len(words)
    for at, gram in enumerate(ngrams(words, n)):
        if gram in known:
            found[at : at + n] = [True] * n
    return found
