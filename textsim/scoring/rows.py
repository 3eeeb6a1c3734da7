"""Scores for pairs that stand side by side."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ..basics.arrays import Floats
from ..basics.errors import InputError
from ..measures.base import Measure, score_pairs, traits_of
from ..measures.registry import MeasureLike, batch_measure
from ..text.batch import Batch, Pairs
from ..text.inputs import Column, Missing, TextLike
from ..text.paired import GivenReferences, Paired
from .corpus import learnt, sample
from .execution.chunks import rough_lengths
from .execution.executor import Executor, Placement
from .execution.progress import Progress, reporting

Chunk = tuple[list[str], bytearray]  # for a batch: some a texts, and then their b texts


def score(
    measures: MeasureLike | Sequence[MeasureLike],
    /,
    a_texts: Iterable[TextLike],
    b_texts: Iterable[TextLike] | None = None,
    *,
    references: GivenReferences | None = None,
    workers: int | None = None,
    progress: Progress = False,
    missing: Missing = "raise",
    client: Any = None,
) -> Floats:
    """Scores each text of `a_texts` against the text in the same row of `b_texts`.

    Args:
        measures: A spec or a measure, or a list of them. One that needs a corpus, such as tfidf,
            learns from the first 10,000 pairs.
        a_texts: The derived, suspect or candidate texts.
        b_texts: The source or reference texts. There must be as many as in `a_texts`.
        references: Instead of `b_texts`, a list of references for each row, or a single one. Each
            row gets the score of its best reference.
        workers: The number of threads, or of processes for a measure written in Python. -1 means
            every core. The default is every core if all the measures are built in, and otherwise
            one.
        progress: True for a line on standard error, or a function(done, total) to call.
        missing: "raise" for an error on a missing text, or "nan" for a score of NaN in its row.
        client: A Dask client. Its cluster does the work, so leave `workers` out.

    Returns:
        An array of scores from 0 to 1. For n rows, its shape is (n,), or (n, k) for a list of k
        measures.

    Examples:
        >>> score(["rouge-1", "word-count"], ["red fox", "owl"], ["red hen", "barn owl"]).round(2)
        array([[0.5 , 1.  ],
               [0.67, 0.5 ]])
        >>> score("exact", ["Oslo"], references=[["Kristiania", "Oslo"]])
        array([1.])
    """
    chosen, pairs = listed(measures), Paired.of(a_texts, b_texts, references, missing)
    if any(measure.needs_corpus for measure in chosen):
        corpus = sample(zip(pairs.a.texts, pairs.b.texts, strict=True))
        chosen = [learnt(measure, corpus) for measure in chosen]
    scores = score_rows(chosen, pairs.a, pairs.b, progress, {"workers": workers, "client": client})
    if references is not None or len(scores) < pairs.height:
        scores = np.column_stack(list(map(pairs.by_row, scores.T)))
    return scores if isinstance(measures, list | tuple) else scores[:, 0]


def score_rows(
    measures: list[Measure], a: Column, b: Column, progress: Progress, placement: Placement
) -> Floats:
    """For texts that are checked, and measures that are ready."""
    executor = Executor(measures, **placement, texts=(a, b))
    scores, done = np.empty((len(a.texts), len(measures))), 0
    with reporting(progress, len(scores)) as advance:
        for block in executor.run(score_chunk, measures, chunks_of(measures, a, b, executor)):
            scores[done : done + len(block)] = block
            done += len(block)
            advance(len(block))
    return scores


def listed(measures: MeasureLike | Sequence[MeasureLike]) -> list[Measure]:
    several = isinstance(measures, list | tuple)
    chosen = list(map(batch_measure, measures if several else [measures]))  # type: ignore[arg-type]
    if not chosen:
        raise InputError('The list of measures is empty. Pass at least one, such as "rouge-l".')
    return chosen


def chunks_of(measures: list[Measure], a: Column, b: Column, executor: Executor) -> Iterator[Chunk]:
    for rows in executor.cuts(measures, rough_lengths(a.texts), rough_lengths(b.texts)):
        in_ascii = a.in_ascii[rows] + b.in_ascii[rows]
        yield a.texts[rows] + b.texts[rows], in_ascii


def score_chunk(measures: Sequence[Measure], chunk: Chunk) -> Floats:
    texts, in_ascii = chunk
    batch = Batch(texts, None, in_ascii)  # made here, so that its analyses are freed before the job
    return side_by_side(measures, Pairs.halves(batch))


def side_by_side(measures: Sequence[Measure], pairs: Pairs, order: Iterable[int] = ()) -> Floats:
    """A column for each measure. A caller with many small batches keeps the `scoring_order`."""
    scores = np.empty((len(pairs), len(measures)))
    for column in (order or scoring_order(measures)) if len(pairs) else ():
        scores[:, column] = score_pairs(measures[column], pairs)
    return scores


def scoring_order(measures: Sequence[Measure]) -> list[int]:
    """The deepest count of n-grams comes first, and serves the rest."""
    return sorted(range(len(measures)), key=lambda column: -traits_of(measures[column]).depth)
