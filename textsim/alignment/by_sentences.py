"""Passages from the sentences that a measure finds alike."""

from collections.abc import Iterator

import numpy as np

from ..measures.base import Measure
from ..scoring.corpus import learnt
from ..searching.all_pairs import top_k
from ..text.prose import sentence_spans
from .passage import Passage

_STEP = 2  # how many sentences of b may lie between those that two neighbours in a match, plus one
_TIES = 4


def passages(a: str, b: str, measure: Measure, threshold: float) -> list[Passage]:
    spans_a, spans_b = sentence_spans(a), sentence_spans(b)
    if not spans_a or not spans_b:
        return []
    ours, others = ([text[p:q] for p, q in spans] for text, spans in ((a, spans_a), (b, spans_b)))
    places, scores = top_k(learnt(measure, ours + others), ours, others, k=_TIES)
    aligned = []
    for first, matched in _chains(places.tolist(), scores.tolist(), threshold):
        rows = slice(first, first + len(matched))
        score = np.average(scores[rows, 0], weights=list(map(len, ours[rows])))
        in_a = spans_a[first][0], spans_a[rows.stop - 1][1]
        aligned.append(
            Passage(*in_a, spans_b[min(matched)][0], spans_b[max(matched)][1], float(score))
        )
    return aligned


def _chains(
    places: list[list[int]], scores: list[list[float]], threshold: float
) -> Iterator[tuple[int, list[int]]]:
    """Each run of a's sentences whose best matches lie together: its first, and those matches."""
    first, low, high = 0, 0, 0
    matched: list[int] = []
    for row, (top, values) in enumerate(zip(places, scores, strict=True)):
        best = [
            p for p, value in zip(top, values, strict=True) if value >= max(values[0], threshold)
        ]
        near = [place for place in best if matched and low - _STEP <= place <= high + _STEP]
        if not near:
            if matched:
                yield first, matched
            first, matched = row, []
        if best:
            place = min(near, key=lambda p: abs(p - high - 1)) if near else best[0]
            low, high = (min(low, place), max(high, place)) if matched else (place, place)
            matched.append(place)
    if matched:
        yield first, matched
