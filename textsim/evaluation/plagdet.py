"""PAN's measures (Potthast, Stein, Barrón-Cedeño and Rosso 2010), averaged over the passages."""

import math
from collections.abc import Sequence

import numpy as np

from ..basics.arrays import Floats

METRICS = ("plagdet", "precision", "recall", "granularity")

Box = tuple[int, int, int, int]  # a start and an end in the suspicious text, and in the source


def tally(cases: Sequence[Box], detections: Sequence[Box]) -> Floats:
    """For one pair of documents; the tallies of pairs add up."""
    hits = [[box for box in detections if _overlap(case, box)] for case in cases]
    answered = [[case for case in cases if _overlap(case, box)] for box in detections]
    precision = sum(map(_covered, detections, answered)), len(detections)
    recall = sum(map(_covered, cases, hits)), len(cases)
    return np.array([*precision, *recall, sum(map(len, hits)), sum(map(bool, hits))], float)


def value(metric: str, total: Floats) -> float:
    """With no cases and no detections, all is right; with only one of the two, all is wrong."""
    precise, detections, recalled, cases, hits, detected = total.tolist()
    precision = precise / detections if detections else float(not cases)
    recall = recalled / cases if cases else float(not detections)
    granularity = hits / detected if detected else 1.0
    f1 = 2 * precision * recall / (precision + recall or 1)
    figures = f1 / math.log2(1 + granularity), precision, recall, granularity
    return float(figures[METRICS.index(metric)])


def _overlap(one: Box, other: Box) -> bool:
    return all(one[at] < other[at + 1] and other[at] < one[at + 1] for at in (0, 2))


def _covered(box: Box, others: list[Box]) -> float:
    """The share of its characters, in both documents, that the others have too."""
    count = 0
    for at in (0, 2):
        reached = box[at]
        for start, stop in sorted((other[at], min(other[at + 1], box[at + 1])) for other in others):
            count += max(0, stop - max(start, reached))
            reached = max(reached, stop)
    return count / max(1, box[1] - box[0] + box[3] - box[2])
