"""The rows that are copies of earlier ones."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from ....basics.arrays import Array, Indices
from ....measures.registry import measure
from ....scoring.execution.executor import Executor, Placement
from ....scoring.execution.progress import Progress, reporting
from ....searching.cells import Cells
from ....searching.repeats import Repeats
from ....text.sequences import numbered
from ..duplicates import Duplicates
from . import reposts, sketches, wording

_MOST_ENDINGS, _ENDING = 4, 40  # with more endings, a text is a template; characters
_REMEMBERED = 1000  # articles

Columns = Sequence[list[str]]  # a row is a copy only if each of its texts is


def within(
    columns: Columns, threshold: float, progress: Progress, placement: Placement
) -> Duplicates:
    firsts, reposted = _related(columns, threshold, progress, placement)
    found = Duplicates.none(len(firsts))
    found.remove_in_order(reposted)
    found.follow(firsts)
    return found


def against(
    a: Columns, b: Columns, threshold: float, progress: Progress, placement: Placement
) -> Duplicates:
    """The rows of a that are copies of rows of b."""
    if len(a) != len(b):
        a, b = [_joined(a)], [_joined(b)]
    given, both = len(b[0]), [y + x for x, y in zip(a, b, strict=True)]
    firsts, reposted = _related(both, threshold, progress, placement)
    found = Duplicates.none(len(firsts))
    found.remove(reposted.take((reposted.rows >= given) & (reposted.columns < given)).best(1))
    found.follow(firsts)
    exact = Repeats.of(numbered(zip(*both, strict=True))).originals
    found.partners[exact < given] = exact[exact < given]
    partners, scores = (part[given:] for part in found)
    return Duplicates(
        np.where(partners < given, partners, -1), np.where(partners < given, scores, np.nan)
    )


def _related(
    columns: Columns, threshold: float, progress: Progress, placement: Placement
) -> tuple[Indices, Cells]:
    """For each row, the first with its wording; and among those first rows, the reposts."""
    texts, executor = _joined(columns), Executor([measure("exact")], **placement)
    firsts = _same_wording(columns, sketches.fingerprints(texts, executor, progress), progress)
    sizes = np.fromiter(map(len, texts), int) * (2 - np.fromiter(map(str.isascii, texts), int))
    [rows] = ((firsts == np.arange(len(texts))) & (sizes >= reposts.LONG)).nonzero()
    pairs = rows[sketches.overlapping([texts[row] for row in rows.tolist()], executor, progress)]
    scores = _shares(columns, texts, pairs.tolist(), progress)
    cells = Cells(pairs[:, 0], pairs[:, 1], np.array(scores))
    return firsts, cells.take((cells.scores >= threshold) & (cells.scores > 0))


def _same_wording(columns: Columns, fingerprints: Array, progress: Progress) -> Indices:
    labels, firsts = np.unique(fingerprints, return_inverse=True)[1], np.arange(len(fingerprints))
    [rows] = (np.bincount(labels)[labels] > 1).nonzero()
    cells = zip(*([column[row] for row in rows.tolist()] for column in columns), strict=True)
    firsts[rows] = rows[Repeats.of(numbered(cells)).originals]
    rows = rows[firsts[rows] == rows]
    rows = rows[np.bincount(labels[rows])[labels[rows]] > 1]  # the same letters, written otherwise
    kept = defaultdict[tuple[str, ...], list[tuple[int, list[str]]]](list)
    with reporting(progress, len(rows), words="Compared {} texts") as advance:
        for row in rows.tolist():
            own = [wording.wording(wording.plain(c[row])) or c[row] for c in columns]  # as for "?"
            keys = list(product(*map(wording.keys, own)))
            others = (other for key in keys for other in kept.get(key, ()))
            same = (n for n, other in others if all(map(wording.agree_in_case, own, other)))
            if (first := min(same, default=row)) == row:
                for key in keys:
                    kept[key].append((row, own))
            firsts[row] = first
            advance(1)
    return firsts[firsts]


def _shares(
    columns: Columns, texts: list[str], pairs: list[list[int]], progress: Progress
) -> list[float]:
    article, endings = lru_cache(_REMEMBERED)(reposts.Article.of), defaultdict[int, set[str]](set)
    for pair in pairs:
        for row in pair:
            endings[row].update(texts[own][-_ENDING:] for own in pair)
    shares = []
    with reporting(progress, len(pairs), words="Compared {} pairs of long texts") as advance:
        for i, j in pairs:
            ends_alike = texts[i][-_ENDING:] == texts[j][-_ENDING:]
            if ends_alike or len(endings[i] | endings[j]) <= _MOST_ENDINGS:
                unequal = (column for column in columns if column[i] != column[j])
                both = ((article(column[i]), article(column[j])) for column in unequal)
                shares.append(min(reposts.shared(*own) for own in both))
            else:
                shares.append(0.0)
            advance(1)
    return shares


def _joined(columns: Columns) -> list[str]:
    return columns[0] if len(columns) == 1 else list(map(" ".join, zip(*columns, strict=True)))
