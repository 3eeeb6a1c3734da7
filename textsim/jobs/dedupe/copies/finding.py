"""The rows that are copies of earlier ones."""

from collections import defaultdict
from functools import lru_cache
from itertools import product

import numpy as np

from ....basics.arrays import Array, Indices
from ....searching.cells import Cells
from ..corpus import pairs
from ..corpus.corpus import Corpus
from ..corpus.selection import Rows, Selection, in_jobs
from ..duplicates import Duplicates
from . import reposts, sketches, wording

_MOST_SHARERS, _MOST_ENDINGS = 8, 4  # text that more rows have, or that has more, is a template
_REMEMBERED = 1000  # articles


def within(corpus: Corpus, keep: str, threshold: float) -> Duplicates:
    corpus.divide(by_column=corpus.width > 1)
    marks, rows = sketches.joined(corpus.survey(sketches.marked)), corpus.in_order(keep)
    selection = Selection.of(corpus, rows)
    firsts, reposted = _related(selection, selection.originals(), marks[rows], threshold)
    found = Duplicates.none(len(rows))
    found.remove_in_order(reposted)
    found.follow(firsts)
    return found.spread(rows, rows, len(marks))


def across(selection: Selection, marks: Array, given: int, threshold: float) -> Duplicates:
    """Which of the rows after the first so many are copies of one of those."""
    exact = selection.originals()
    firsts, reposted = _related(selection, exact, marks, threshold)
    found = Duplicates.none(len(firsts))
    found.remove(reposted.take((reposted.rows >= given) & (reposted.columns < given)).best(1))
    found.follow(firsts)
    found.partners[exact < given] = exact[exact < given]
    partners, scores = (part[given:] for part in found)
    return Duplicates(
        np.where(partners < given, partners, -1), np.where(partners < given, scores, np.nan)
    )


def _related(
    selection: Selection, exact: Indices, marks: Array, threshold: float
) -> tuple[Indices, Cells]:
    """For each row, the first with its wording; and among those first rows, the reposts."""
    firsts = _same_wording(selection, exact.copy(), marks["fingerprint"])
    [long] = ((firsts == np.arange(len(firsts))) & marks["is_long"]).nonzero()
    if len(long) < 2:
        return firsts, Cells.joined([])
    sharing = pairs.Sharing(sketches.samples, sketches.LEAST_SHARED, _MOST_SHARERS)
    found = long[sharing.among(selection.take(long), sketches.SAMPLE * len(long))]
    found = _without_templates(found, marks["ending"])
    cells = Cells(found[:, 0], found[:, 1], pairs.scored(selection, found, _shares, None))
    return firsts, cells.take((cells.scores >= threshold) & (cells.scores > 0))


def _same_wording(selection: Selection, firsts: Indices, fingerprints: Array) -> Indices:
    """`firsts` has the exact copies. Only texts with the same letters are compared."""
    [rows] = (firsts == np.arange(len(firsts))).nonzero()
    labels, counts = np.unique(fingerprints[rows], return_inverse=True, return_counts=True)[1:]
    rows, labels = rows[counts[labels] > 1], labels[counts[labels] > 1]
    rows, labels = rows[labels.argsort(kind="stable")], np.sort(labels)
    jobs = [rows[run] for run in in_jobs(selection.lengths[rows], labels)]
    found = selection.with_rows(_first_of_each_wording, None, jobs, jobs, "Compared {} texts")
    firsts[rows] = np.concatenate([rows[:0], *found])
    return firsts[firsts]


def _first_of_each_wording(_: None, places: Indices, rows: Rows) -> list[int]:
    """A row is a copy only if each of its texts is."""
    firsts, kept = [], defaultdict[tuple[str, ...], list[tuple[int, list[str]]]](list)
    for place in places.tolist():
        own = [wording.wording(wording.plain(c)) or c for c in rows[place].cells]  # as for "?"
        keys = list(product(*map(wording.keys, own)))
        others = (other for key in keys for other in kept.get(key, ()))
        same = (n for n, other in others if all(map(wording.agree_in_case, own, other)))
        firsts.append(min(same, default=place))
        for key in keys if firsts[-1] == place else ():
            kept[key].append((place, own))
    return firsts


def _without_templates(found: Indices, endings: Array) -> Indices:
    met = defaultdict[int, set[int]](set)
    both = list(zip(found.tolist(), endings[found].tolist(), strict=True))
    for pair, own in both:
        for place in pair:
            met[place].update(own)
    kept = [x == y or len(met[i] | met[j]) <= _MOST_ENDINGS for (i, j), (x, y) in both]
    return found.compress(np.array(kept, bool), axis=0)


def _shares(_: None, found: Indices, rows: Rows) -> list[float]:
    article, shares = lru_cache(_REMEMBERED)(reposts.Article.of), []
    for i, j in found.tolist():
        unequal = ((a, b) for a, b in zip(rows[i].cells, rows[j].cells, strict=True) if a != b)
        shares.append(min(reposts.shared(article(a), article(b)) for a, b in unequal))
    return shares
