"""Each text against each: the whole matrix, the best few, or all above a threshold."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..basics.arrays import Floats, Indices
from ..basics.errors import InputError
from ..basics.validation import real_number, whole_number
from ..measures.base import Measure
from ..measures.registry import MeasureLike
from ..scoring.execution.executor import Placement
from ..scoring.execution.progress import Progress, reporting
from ..scoring.memory import check_memory
from ..scoring.rows import score_rows
from ..text.inputs import Column, Missing, TextLike
from .cells import Cells
from .grid import Grid, Sides
from .matrix import all_scores
from .neighbours import Wanted, search
from .repeats import Repeats

_SHORTLIST = 100
_BYTES_A_MATCH = 80  # while they are sorted
_FEWER = "Ask for fewer matches, or pass fewer queries at a time."


def matrix(
    measure: MeasureLike,
    /,
    a_texts: Iterable[TextLike],
    b_texts: Iterable[TextLike] | None = None,
    *,
    workers: int | None = None,
    progress: Progress = False,
    missing: Missing = "raise",
    client: Any = None,
) -> Floats:
    """Scores every text of `a_texts` against every text of `b_texts`.

    Args:
        measure: A spec or a measure.
        a_texts: The derived, suspect or candidate texts.
        b_texts: The source or reference texts. By default, `a_texts` is compared with itself.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        missing: "raise" for an error on a missing text, or "nan" for NaN in its row or column.

    Returns:
        An array of shape (n, m), with a row for each a and a column for each b.

    Examples:
        >>> matrix("rouge-1", ["red fox", "red hen"])
        array([[1. , 0.5],
               [0.5, 1. ]])
    """
    sides = Sides.of(a_texts, b_texts, missing)
    (height, width), remedy = sides.shape, "Use top_k or pairs_above, or pass fewer rows at a time."
    check_memory(8 * height * width, f"A matrix of {height:,} by {width:,}", remedy)
    grid, executor = Grid.of(
        sides.learnt(measure), sides, Placement(workers=workers, client=client)
    )
    cells = len(sides.rows) * len(sides.columns)
    with reporting(progress, cells) as advance:
        scores = all_scores(grid, executor, advance) if cells else None
    if scores is not None and scores.shape == sides.shape:
        return scores
    padded = np.full(sides.shape, np.nan)
    padded[np.ix_(sides.rows, sides.columns)] = scores
    return padded


def top_k(
    measure: MeasureLike,
    /,
    queries: Iterable[TextLike],
    corpus: Iterable[TextLike] | None = None,
    k: int = 10,
    *,
    candidates: MeasureLike | None = None,
    shortlist: int | None = None,
    workers: int | None = None,
    progress: Progress = False,
    missing: Missing = "raise",
    client: Any = None,
) -> tuple[Indices, Floats]:
    """Finds the `k` closest texts for each query.

    The result is exact unless you give `candidates`. A tie goes to the lower index.

    Args:
        measure: A spec or a measure. It gets the query as its text a.
        queries: The texts to search for.
        corpus: The texts to search in. By default, each query is searched for among the others.
        k: How many texts to find for each query.
        candidates: A fast measure that makes a shortlist for each query. Only the texts on that
            list are then scored, so a close text may be missed.
        shortlist: The length of that list. The default is 100, or 10 times `k` if that is more.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        missing: "raise" for an error on a missing text, or "nan" to leave it out of the search.

    Returns:
        The indices of the texts, and their scores. Both arrays have a row for each query and `k`
        columns, with the best text first. A short row is padded with the index -1 and the score
        NaN.

    Examples:
        >>> top_k("rouge-1", ["red fox"], ["barn owl", "red hen"], k=3)
        (array([[ 1,  0, -1]]), array([[0.5, 0. , nan]]))
    """
    k, sides = whole_number("k", k), Sides.of(queries, corpus, missing, ("queries", "corpus"))
    check_matches(sides.shape[0], k, len(sides.columns))
    placement = Placement(workers=workers, client=client)
    cells = closest(measure, sides, k, 0, candidates, shortlist, progress, placement)
    return as_arrays(cells, sides.shape[0], k)


def pairs_above(
    measure: MeasureLike,
    /,
    a_texts: Iterable[TextLike],
    b_texts: Iterable[TextLike] | None = None,
    threshold: float = 0.8,
    *,
    candidates: MeasureLike | None = None,
    shortlist: int | None = None,
    workers: int | None = None,
    progress: Progress = False,
    missing: Missing = "raise",
    client: Any = None,
) -> list[tuple[int, int, float]]:
    """Finds every pair of texts with a score of `threshold` or more.

    Args:
        measure: A spec or a measure.
        a_texts: The derived, suspect or candidate texts.
        b_texts: The source or reference texts. By default, `a_texts` is compared with itself in
            both directions, and no text is paired with itself.
        threshold: The lowest score to keep, from 0 to 1.
        candidates: A fast measure that makes a shortlist for each a. Only the texts on that list
            are then scored, so a pair may be missed.
        shortlist: The length of that list. The default is 100.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        missing: "raise" for an error on a missing text, or "nan" to leave it out of the search.

    Returns:
        A list of (i, j, score), where i is the index of a and j is the index of b. It is sorted by
        i and then by j.

    Examples:
        >>> pairs_above("rouge-1", ["red fox", "barn owl", "red hen"], threshold=0.5)
        [(0, 2, 0.5), (2, 0, 0.5)]
    """
    sides = Sides.of(a_texts, b_texts, missing)
    placement = Placement(workers=workers, client=client)
    cells = closest(measure, sides, 0, threshold, candidates, shortlist, progress, placement)
    return as_tuples(cells)


def closest(
    measure: MeasureLike,
    sides: Sides,
    k: int,
    threshold: float,
    candidates: MeasureLike | None,
    shortlist: int | None,
    progress: Progress,
    placement: Placement,
) -> Cells:
    """Of the cells that reach the threshold, each row's best k, best first; for 0, all in order."""
    threshold, chosen = checked_threshold(threshold), sides.learnt(measure)
    if candidates is None:
        if shortlist is not None:
            raise InputError('A shortlist needs a measure that makes it, as in candidates="tfidf".')
        cells = exact(chosen, sides, Wanted(k, threshold), progress, placement)
    else:
        first_pass = shortlist_for(k, shortlist)
        listed = exact(sides.learnt(candidates), sides, first_pass, progress, placement)
        texts = sides.a.take(listed.rows), (sides.b or sides.a).take(listed.columns)
        cells = reranked(chosen, listed, texts, Wanted(k, threshold), progress, placement)
    return Cells(sides.rows[cells.rows], sides.columns[cells.columns], cells.scores)


def shortlist_for(k: int, shortlist: int | None) -> Wanted:
    size = max(_SHORTLIST, 10 * k) if shortlist is None else shortlist
    return Wanted(whole_number("shortlist", size, least=max(1, k)), 0.0)


def reranked(
    measure: Measure,
    listed: Cells,
    texts: tuple[Column, Column],
    wanted: Wanted,
    progress: Progress,
    placement: Placement,
) -> Cells:
    """The texts are those of each cell's row, and of its column."""
    cells = listed._replace(scores=score_rows([measure], *texts, progress, placement)[:, 0])
    return cells.take(cells.scores >= wanted.threshold).best(wanted.k)


def exact(
    measure: Measure, sides: Sides, wanted: Wanted, progress: Progress, placement: Placement
) -> Cells:
    """Its rows and columns count only the texts that are not missing."""
    total, k = len(sides.rows) * len(sides.columns), wanted.k
    check_matches(len(sides.rows), min(k, len(sides.columns)), len(sides.columns))
    rows = Repeats.among(sides.a)
    columns = Repeats.among(sides.b) if sides.b else rows
    distinct = Sides.between(rows.distinct(sides.a), sides.b and columns.distinct(sides.b))
    grid, executor = Grid.of(measure, distinct, placement)
    with reporting(progress, total) as advance:
        if not total:
            return Cells.joined([])
        if spared := total - grid.shape[0] * grid.shape[1]:
            advance(spared)
        cells = search(grid, wanted, executor, advance)
    if sides.b or rows.are_none:
        return rows.of_rows(columns.of_columns(cells, k))
    # A text meets its own copies, and then leaves itself out.
    repeated = np.flatnonzero(np.diff(rows.starts) > 1)
    own = Cells(repeated, repeated, grid.scores(repeated, repeated))
    cells = Cells.joined([cells, own.take(own.scores >= wanted.threshold)])
    cells = rows.of_rows(columns.of_columns(cells, k and k + 1))
    cells = cells.take(cells.rows != cells.columns)
    return cells.take(cells.ranks < k) if k else cells


def check_matches(queries: int, k: int, texts: int) -> None:
    size = queries * max(16 * k, _BYTES_A_MATCH * min(k, texts))
    check_memory(size, f"{k:,} matches for each query", _FEWER)


def checked_threshold(threshold: object) -> float:
    return real_number("threshold", threshold, 0, 1) - 1e-12  # 1 - 4 / 5 is below 0.2


def as_arrays(cells: Cells, height: int, k: int) -> tuple[Indices, Floats]:
    """What `top_k` returns."""
    indices, scores = np.full((height, k), -1), np.full((height, k), np.nan)
    places = cells.rows, cells.ranks
    indices[places], scores[places] = cells.columns, cells.scores
    return indices, scores


def as_tuples(cells: Cells) -> list[tuple[int, int, float]]:
    return list(zip(*(part.tolist() for part in cells), strict=True))
