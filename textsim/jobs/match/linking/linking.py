"""Finding each row's partner in another list."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....basics.arrays import Floats, Indices
from ....measures.base import Measure
from ....measures.registry import measure
from ....searching.all_pairs import checked_threshold
from ....searching.blocks import Searcher
from ....searching.cells import Cells
from ....searching.neighbours import Wanted
from ....searching.repeats import Repeats
from ....text.inputs import Column
from ....text.sequences import numbered
from .assignment import assigned, chosen_threshold
from .chances import chances
from .evidence import Words, spelt, unpadded

_CANDIDATES, _BY_WORDS, _SHORTLIST = 10, 5, 50
_LIKELY, _DOUBTFUL = 0.5, 0.05

Blocks = tuple[Indices, Indices]


class Links(NamedTuple):
    pairs: Cells  # in order
    suggestions: Cells  # pairs that fall short of the threshold, in order
    runners_up: Cells  # each row's suggestion, or else its best column other than its partner
    threshold: float
    many_to_one: int  # the pairs that there are if rows may share a partner
    outnumbering: int  # of those rows, how many more there are than the partners that they want


def by_evidence(
    searcher: Searcher, blocks: Blocks | None, threshold: float | None, one_to_one: bool
) -> Links:
    """A pair's score is the chance that it is right. The searcher's measure compares characters."""
    a, b = (list(map(spelt, side.texts)) for side in (searcher.a, searcher.b))
    labels = np.split(numbered(map(unpadded, a + b)), [len(a)])
    twins, searcher, blocks = _distinct(searcher, blocks, *(side.tolist() for side in labels))
    a, b = ([side[n] for n in own.firsts.tolist()] for side, own in zip((a, b), twins, strict=True))
    cells, evidence = candidates(searcher, blocks, a, b)
    are_equal = labels[0][twins[0].firsts[cells.rows]] == labels[1][twins[1].firsts[cells.columns]]

    def scored(one_to_one: bool) -> Cells:
        scores = chances(cells, evidence, (len(a), len(b)), one_to_one)
        return cells._replace(scores=np.where(are_equal, 1.0, scores)).best_first()

    return _links(scored, twins, _LIKELY if threshold is None else threshold, _DOUBTFUL, one_to_one)


def candidates(
    searcher: Searcher, blocks: Blocks | None, a: list[str], b: list[str]
) -> tuple[Cells, dict[str, Floats]]:
    """With the evidence on each. The texts a and b are the searcher's, as they are `spelt`."""
    words, cells = Words(a, b), _closest(searcher, blocks, _CANDIDATES)
    if len(words.coded):  # by its characters, "7 Ash Road" is closer to ten other houses
        a, b = list(map(unpadded, a)), list(map(unpadded, b))
        by_words = replace(
            searcher, measure=measure("tfidf").with_corpus(a + b), a=Column.of(a), b=Column.of(b)
        )
        i, j, _ = _closest(by_words, blocks, _BY_WORDS, words.coded)
        is_new = ~np.isin(i * len(b) + j, cells.rows * len(b) + cells.columns)
        cells = Cells.joined([cells, searcher.scored(i[is_new], j[is_new])]).best_first()
    return cells, words.evidence(cells)


def by_measure(
    searcher: Searcher,
    blocks: Blocks | None,
    threshold: float | None,
    one_to_one: bool,
    shortlisting: Measure | None,
) -> Links:
    """With `shortlisting`, the searcher's measure scores only that measure's closest texts."""
    twins, searcher, blocks = _distinct(searcher, blocks, searcher.a.texts, searcher.b.texts)
    if shortlisting:
        shortlist = _closest(replace(searcher, measure=shortlisting), blocks, _SHORTLIST)
        cells = searcher.scored(*shortlist[:2]).best(_CANDIDATES)
    else:
        cells = _closest(searcher, blocks, _CANDIDATES)
    if threshold is None:
        shape = len(searcher.a.texts), len(searcher.b.texts)
        threshold = chosen_threshold(cells, shape, one_to_one)
    return _links(lambda _: cells.take(cells.scores > 0), twins, threshold, 1, one_to_one)


def _distinct(
    searcher: Searcher, blocks: Blocks | None, a: Sequence[Hashable], b: Sequence[Hashable]
) -> tuple[tuple[Repeats, Repeats], Searcher, Blocks | None]:
    """Rows of one block with equal keys in a, or in b, are twins. Only the first is searched."""
    x, y = (
        Repeats.of(numbered(zip(texts, blocks[side].tolist(), strict=True) if blocks else texts))
        for side, texts in enumerate((a, b))
    )
    searcher = replace(searcher, a=x.distinct(searcher.a), b=y.distinct(searcher.b))
    return (x, y), searcher, blocks and (blocks[0][x.firsts], blocks[1][y.firsts])


def _closest(
    searcher: Searcher, blocks: Blocks | None, k: int, rows: Indices | None = None
) -> Cells:
    rows = np.arange(len(searcher.a.texts)) if rows is None else rows
    columns, wanted = np.arange(len(searcher.b.texts)), Wanted(k, 0.0)
    if blocks:
        cells = searcher.in_blocks(rows, columns, blocks, wanted)
    else:
        cells = searcher.among(rows, columns, wanted)
    return cells.take(cells.scores > 0)


def _links(
    scored: Callable[[bool], Cells],
    twins: tuple[Repeats, Repeats],
    threshold: float,
    doubtful: float,
    one_to_one: bool,
) -> Links:
    """`scored` gives the cells of distinct texts, best first, with or without `one_to_one`."""
    cells, least, (rows, columns) = scored(one_to_one), checked_threshold(threshold), twins
    chosen = assigned((likely := cells.take(cells.scores >= least)), one_to_one)
    pairs = _dealt(likely, chosen, twins) if one_to_one else _spread(likely.take(chosen), twins)
    is_free = (
        ~np.isin(rows.firsts[cells.rows], pairs.rows)
        & (doubtful <= cells.scores)
        & (cells.scores < least)
    )
    is_free &= ~np.isin(columns.firsts[cells.columns], pairs.columns) | (not one_to_one)
    free = cells.take(is_free)
    suggestions = _spread(free.take(assigned(free, one_to_one)), twins)
    # A row's partner may have a twin, which is then the runner-up.
    others = rows.of_rows(columns.of_columns(cells.take(cells.ranks < 2), 2))
    partners = np.full(len(rows.places), -1)
    partners[pairs.rows] = pairs.columns
    others = others.take(
        (others.columns != partners[others.rows]) & ~np.isin(others.rows, suggestions.rows)
    )
    runners_up = Cells.joined([others.take(others.ranks == 0), suggestions])
    shared = scored(False) if one_to_one else cells
    shared = shared.take((shared.ranks == 0) & (shared.scores >= least))
    wanted = np.bincount(shared.columns, np.diff(rows.starts)[shared.rows], len(columns.firsts))
    outnumbering = (wanted - np.diff(columns.starts)).clip(0).sum()
    return Links(pairs, suggestions, runners_up, threshold, int(wanted.sum()), int(outnumbering))


def _spread(cells: Cells, twins: tuple[Repeats, Repeats]) -> Cells:
    """Each row and its twins, with the first of the column's twins."""
    return twins[0].of_rows(cells._replace(columns=twins[1].firsts[cells.columns])).in_order()


def _dealt(cells: Cells, chosen: Indices, twins: tuple[Repeats, Repeats]) -> Cells:
    """A row's twins get its partner's twins, or nothing. Other rows may have those left over."""
    rows, columns = twins
    [spare] = (np.diff(columns.starts)[cells.columns] > 1).nonzero()
    order = np.concatenate([chosen, spare[np.argsort(-cells.scores[spare], kind="stable")]])
    (i_next, i_stops), (j_next, j_stops) = (
        (own.starts[:-1].tolist(), own.starts[1:].tolist()) for own in twins
    )
    found: list[tuple[int, int, int]] = []
    for cell, i, j in zip(
        order.tolist(), cells.rows[order].tolist(), cells.columns[order].tolist(), strict=True
    ):
        if count := min(i_stops[i] - i_next[i], j_stops[j] - j_next[j]):
            found += [(cell, i_next[i] + n, j_next[j] + n) for n in range(count)]
            i_next[i], j_next[j] = i_stops[i], j_next[j] + count
    used, i_places, j_places = np.array(found, np.int64).reshape(-1, 3).T
    return Cells(rows.places[i_places], columns.places[j_places], cells.scores[used]).in_order()
