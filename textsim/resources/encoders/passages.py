"""The passages of a source that a model reads beside a text.

A model overlooks one sentence among a hundred other words, long before its window is full.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ...text.prose import sentence_spans
from .pieces import Piece, fitting
from .tokens import Tokens

_RUN = 64  # tokens in a run of sentences, or twice the text's if that is more
_FOR_EACH_PART = 4  # passages, where a text has several parts: all would take quadratic time


class Pairing(NamedTuple):
    """A part of a text, and the passages that it is read with. Each fits the window with it."""

    part: Piece
    passages: list[Piece]
    overlaps: list[float]  # for each passage, a cosine that counts rare shared tokens most


def is_one_passage(text: Piece, source: Piece, short: float) -> bool:
    return source.tokens <= max(short, 2 * text.tokens)


def pairings(text: Piece, source: Piece, tokens: Tokens, short: float) -> list[Pairing]:
    """A source of up to `short` tokens is read only as a whole, if it fits."""
    if not (text.tokens and source.tokens):
        return []
    capacity = tokens.capacity(pair=True)
    parts = fitting(text, tokens.count, max(capacity // 3, capacity - source.tokens))
    longest = max(parts, key=lambda part: part.tokens)
    room = capacity - longest.tokens
    whole = [source] * (source.tokens <= room)
    if whole and is_one_passage(longest, source, short):
        return [Pairing(part, whole, [1.0]) for part in parts]
    passages = list(dict.fromkeys(chain(whole, _passages(source, longest.tokens, room, tokens))))
    found = []
    for part, overlaps in zip(parts, _overlaps(parts, passages, tokens), strict=True):
        order = sorted(range(len(passages)), key=lambda number: -overlaps[number])
        kept = order if len(parts) == 1 else order[:_FOR_EACH_PART]
        found.append(Pairing(part, [passages[n] for n in kept], [overlaps[n] for n in kept]))
    return found


def _passages(source: Piece, length: int, room: int, tokens: Tokens) -> Iterator[Piece]:
    """Single sentences, for a text of such a `length`, and runs of them that overlap by half."""

    def pieces(text: str, most: int) -> list[Piece]:
        return fitting(Piece(text, tokens.count(text)), tokens.count, most)

    size, units = min(max(_RUN, 2 * length), room), []
    for start, stop in sentence_spans(source.text) or [(0, len(source.text))]:
        for sentence in pieces(source.text[start:stop], room):
            if length <= _RUN:
                yield sentence
            units += fitting(
                sentence, tokens.count, size if sentence.tokens <= size else 1 + size // 4
            )
    start = stop = 0
    while stop < len(units):
        stop = min(start + 2, len(units))  # so that any two neighbours are read together
        while stop < len(units) and sum(unit.tokens for unit in units[start : stop + 1]) <= size:
            stop += 1
        yield from pieces(" ".join(unit.text.strip() for unit in units[start:stop]), room)
        start = (start + stop) // 2


def _overlaps(parts: list[Piece], passages: list[Piece], tokens: Tokens) -> Iterator[list[float]]:
    def distinct(piece: Piece) -> set[int]:
        return set(tokens.tokenizer.encode(piece.text.casefold(), add_special_tokens=False).ids)

    def weight(some: set[int]) -> float:
        return sum(math.log((len(held) + 1) / (counts[token] + 0.5)) for token in some)

    held = list(map(distinct, passages))
    counts = Counter(chain.from_iterable(held))
    totals = list(map(weight, held))
    for own in map(distinct, parts):
        total = weight(own)
        yield [
            weight(own & other) / (math.sqrt(total * size) or 1)
            for other, size in zip(held, totals, strict=True)
        ]
