"""Cutting texts into pieces that fit a model's window, and grouping pieces into batches."""

import math
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple, TypeVar

from ..native_threads import running_a_model

Item = TypeVar("Item")
Output = TypeVar("Output")

_MOST_ITEMS, _MOST_TOKENS = 64, 4096  # in a batch; attention's memory grows with the second


class Piece(NamedTuple):
    text: str
    tokens: int


def cut(text: str, parts: int) -> list[str]:
    """Parts of like length, each ending at a space or a line's end if there is one near."""
    step, ends = len(text) / parts, [0]
    for number in range(1, parts):
        ideal = round(number * step)
        gap = max(text.rfind(space, int(ideal - step / 2) + 1, ideal + 1) for space in " \n")
        ends.append(ideal if gap < 0 else gap)
    return [text[start:stop] for start, stop in pairwise([*ends, len(text)])]


def fitting(whole: Piece, count: Callable[[str], int], capacity: int) -> list[Piece]:
    """Pieces of 1 to `capacity` tokens. Each is counted afresh: a cut can change the tokens."""
    if whole.tokens <= capacity or len(whole.text) == 1:
        return [whole] if whole.tokens else []
    parts = cut(whole.text, min(len(whole.text), math.ceil(whole.tokens / capacity)))
    return [piece for part in parts for piece in fitting(Piece(part, count(part)), count, capacity)]


def in_batches(
    run: Callable[[list[Item]], Sequence[Output]], items: Sequence[Item], tokens: Sequence[int]
) -> list[Output]:
    """`run` on batches of like length, so that little is padding. The results keep their order."""
    order = sorted(range(len(items)), key=lambda number: -tokens[number])
    done: dict[int, Output] = {}
    while len(done) < len(order):
        longest = tokens[order[len(done)]]
        size = max(1, min(_MOST_ITEMS, _MOST_TOKENS // max(1, longest)))
        batch = [n for n in order[len(done) : len(done) + size] if 2 * tokens[n] >= longest]
        with running_a_model():
            done.update(zip(batch, run([items[number] for number in batch]), strict=True))
    return [done[number] for number in range(len(items))]


def piece_by_piece(
    run: Callable[[list[str]], Sequence[Output]], by_text: list[list[Piece]]
) -> list[list[Output]]:
    """`run` on the pieces of all the texts together, and each text's results."""
    pieces = [piece for parts in by_text for piece in parts]
    results = iter(in_batches(run, [p.text for p in pieces], [p.tokens for p in pieces]))
    return [list(islice(results, len(parts))) for parts in by_text]
