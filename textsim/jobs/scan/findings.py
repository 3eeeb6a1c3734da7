"""Every pair of documents that shares passages, with what each document owes to all the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from ...alignment import by_words
from ...alignment.passage import Passage, passage
from ...alignment.rewording import chains
from ...basics.arrays import Array, Floats, Indices
from ...evaluation import splits
from ...measures.base import Measure
from ...scoring.execution.progress import Progress, reporting
from ...text.placed import NO_STEM, Placed
from ...text.prose import Span
from .candidates import Candidate, candidates
from .collection import Collection, in_runs
from .common import RING, Stretch, common, most_sharers, stretches
from .rewordings import Rewording, Search

GROUPING = 30  # shared words that put two documents in one group

_LEAST_DRAWN = 0.25  # of a sentence's content words
_SEVERAL = 4  # authors, from which one text makes many pairs
_NOTHING_ELSE = 0.8  # of a pair's words


class Pair(NamedTuple):
    a: int  # a document's number: the essays come first, and then the sources
    b: int
    passages: list[Passage]
    shared: float  # words, each counting by its passage's score
    weight: float  # by the score's square instead, and less for what many documents have
    coverage: tuple[float, float]  # the share of each document's words in the passages
    discounted: tuple[list[Span], list[Span]]  # with the quotations
    strength: float  # its weight before that of a widespread text was shared out
    is_indirect: bool  # whether it rests on such a text


class DocumentSummary(NamedTuple):
    words: int
    coverage: float  # the share of its words in a passage of any pair
    discounted: float
    quoted: float  # with its references


@dataclass(frozen=True)
class Findings:
    pairs: list[Pair]  # the weightiest first
    reworded: list[Rewording]  # the strongest first
    least_strength: float
    documents: list[DocumentSummary]  # the essays
    groups: list[list[int]]  # the largest first
    common: list[Stretch]  # which is discounted
    widespread: list[Stretch]  # which counts
    quotations: list[Stretch]  # that another document has too
    uncited: list[Stretch]  # those of them that lack a citation
    most_sharers: int
    lengths: list[int]  # the words of the essays and the sources
    discounted: list[list[Span]]  # for each essay


def scan_texts(
    essays: list[str],
    sources: list[str],
    ignored: list[str],
    most: int | None = None,
    progress: Progress = False,
    *,
    quoted: Sequence[Sequence[Span]] = (),
    uncited: Sequence[Sequence[Span]] = (),
    authors: Indices | None = None,
    embedding: Measure | None = None,
) -> Findings:
    """Each essay against the other authors' essays and the sources.

    `most` may share a text that counts. What is `quoted` in an essay does not count, even the
    part that is `uncited`. With an `embedding`, rewordings are looked for too.
    """
    texts, own = essays + sources, range(len(essays))
    others, given = range(own.stop, len(texts)), range(len(texts), len(texts) + len(ignored))
    authors = np.append(own if authors is None else authors, np.arange(own.stop, given.stop))
    whole = Collection.of(texts + ignored, authors)
    most = most or most_sharers(len(set(authors[own])))
    dropped, is_quoted = common(whole, own, others, given, most), whole.within(quoted)
    sharers = in_runs(whole.spread(own)).clip(1)
    worth, is_apart = np.minimum(1, RING / sharers), dropped.among_essays | is_quoted
    is_widespread = (sharers >= _SEVERAL) & ~is_apart
    views = [_View(texts, whole, is_apart, worth, _shares(whole, own, is_widespread, sharers))]
    jobs = [(views[0], pair) for pair in candidates(views[0].kept, own, own)]
    if sources:
        views.append(_View(texts, whole, dropped.with_sources | is_quoted, worth, worth))
        jobs += [(views[1], pair) for pair in candidates(views[1].kept, own, others)]
    pairs: list[Pair] = []
    with reporting(progress, len(jobs)) as advance:
        for view, candidate in jobs:
            pairs += filter(None, [view.pair(candidate, either_way=candidate.b in own)])
            advance(1)
    pairs.sort(key=lambda pair: -pair.weight)
    reworded = []
    least = chains.least_strength(len(own) * (len(own) - 1) // 2 + len(own) * len(others))
    if embedding:
        apart = [views[number in others].discounted(number) for number in range(len(texts))]
        shared = {(pair.a, pair.b): pair.passages for pair in pairs}
        search = Search(texts, len(essays), authors[: len(texts)], shared, embedding, progress)
        reworded = [pair for pair in search.run(apart, quoted) if pair.strength >= least]
    covered = np.logical_or.reduce([view.covered for view in views])
    is_common = dropped.among_essays & ~is_quoted
    documents = [
        DocumentSummary(
            len(covered[rows]), *(_share(x[rows]) for x in (covered, is_common, is_quoted))
        )
        for rows in map(whole.rows, own)
    ]
    is_shared = is_quoted & (in_runs(whole.spread(range(len(texts)))) > 1)
    is_usual = (
        dropped.with_sources & ~is_quoted & (np.arange(len(covered)) < whole.offsets[own.stop])
    )
    return Findings(
        pairs,
        reworded,
        least,
        documents,
        _groups(pairs),
        stretches(texts, whole, is_common | is_usual),
        stretches(essays, whole, is_widespread, by_words.SURE_RUN),
        stretches(texts, whole, is_shared),
        stretches(texts, whole, is_shared & whole.within(uncited)),
        most,
        np.diff(whole.offsets[: len(texts) + 1]).tolist(),
        [whole.spans_of(number, is_common) for number in own],
    )


def _shares(whole: Collection, essays: range, is_widespread: Array, sharers: Indices) -> Floats:
    """What each word is worth between essays.

    A text that several essays have is one finding, and its weight is shared out among the partners
    of each. An essay that is mostly such text is a copy, and keeps its weight.
    """
    shares: Floats = np.minimum(1, RING / sharers)
    for rows in map(whole.rows, essays):
        if _share(is_widespread[rows]) < 0.5:
            shares[rows][is_widespread[rows]] = 1 / (sharers[rows][is_widespread[rows]] - 1)
    return shares


class _View:
    """The documents without the words that are discounted."""

    def __init__(
        self, texts: list[str], whole: Collection, dropped: Array, worth: Floats, shares: Floats
    ) -> None:
        self._texts, self._whole, self._worth, self._shares = texts, whole, worth, shares
        self.kept, self._rows = whole.without(dropped), np.flatnonzero(~dropped)
        self.covered = np.zeros(len(dropped), bool)
        self.discounted = cache(partial(whole.spans_of, marked=dropped))

    def pair(self, candidate: Candidate, either_way: bool) -> Pair | None:
        a, b = candidate.a, candidate.b
        kept = self.kept.offsets[a] + candidate.in_a(), self.kept.offsets[b] + candidate.in_b()
        in_a, in_b = map(self.kept.words.at, kept)
        boxes = by_words.boxes(in_a, in_b, either_way)
        if not boxes:
            return None
        passages = [passage(self._texts[a], self._texts[b], in_a, in_b, box) for box in boxes]
        rows_a, rows_b = self._rows[kept[0]], self._rows[kept[1]]
        shared = weight = strength = spread = 0.0
        for (p, q, r, s), aligned in zip(boxes, passages, strict=True):
            words, rows = aligned.score * (q - p + s - r) / 2, (rows_a[p:q], rows_b[r:s])
            worth = self._worth[rows[0]].mean()
            share = min(worth, max(self._shares[side].mean() for side in rows))
            shared, strength = shared + words, strength + words * aligned.score * worth
            weight += words * aligned.score * share
            spread += words * min((self._shares[side] < self._worth[side]).mean() for side in rows)
        sides = [(slice(p, q), slice(r, s)) for p, q, r, s in boxes]
        of_a = self._cover(a, [rows_a[x][_drawing_on(in_a.at(x), in_b.at(y))] for x, y in sides])
        of_b = self._cover(b, [rows_b[y][_drawing_on(in_b.at(y), in_a.at(x))] for x, y in sides])
        used = np.concatenate([rows_b[y] for _, y in sides])
        once = len(np.unique(used)) / len(used)  # or the order of the two would matter
        return Pair(
            *(a, b, passages, once * shared, float(once * weight), (of_a, of_b)),
            (self.discounted(a), self.discounted(b)),
            float(once * strength),
            bool(spread >= _NOTHING_ELSE * shared),
        )

    def _cover(self, document: int, parts: list[Indices]) -> float:
        rows, whole = np.unique(np.concatenate(parts)), self._whole.rows(document)
        self.covered[rows] = True
        return len(rows) / len(self.covered[whole])


def _drawing_on(side: Placed, other: Placed) -> Array:
    """Which words of a passage's side are not in a sentence of the writer's own."""
    shared = np.isin(side.stems, other.stems)
    return by_words.by_sentence(side, shared, side.stems != NO_STEM) >= _LEAST_DRAWN


def _groups(pairs: list[Pair]) -> list[list[int]]:
    """Of three or more documents that a chain of weighty pairs links."""
    links = [(pair.a, pair.b) for pair in pairs if pair.strength >= GROUPING]
    members: dict[int, set[int]] = {}
    for group, link in zip(splits.sharing(links).tolist(), links, strict=True):
        members.setdefault(group, set()).update(link)
    return sorted((sorted(ids) for ids in members.values() if len(ids) > 2), key=len, reverse=True)


def _share(marked: Array) -> float:
    return float(marked.mean()) if len(marked) else 0.0
