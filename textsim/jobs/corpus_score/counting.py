"""The counts behind corpus scores, for each segment of one or more systems."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Unpack

import numpy as np

from ...basics.arrays import Floats, Indices
from ...measures.base import Measure, score_pairs, traits_of
from ...measures.pooling import Pooling, Segments, for_mean, mean
from ...scoring.execution.chunks import rough_lengths
from ...scoring.execution.executor import Executor, Placement
from ...scoring.execution.progress import Progress, reporting
from ...text.batch import Batch, Pairs
from ...text.inputs import Column
from ...text.paired import References
from ...text.sequences import offsets_of


class _Chunk(NamedTuple):
    texts: list[str]  # some segments' references, and then each system's hypotheses
    tokenised: bool
    bounds: Indices


def pooling_of(measure: Measure) -> Pooling:
    return traits_of(measure).pooling or Pooling(partial(_best_scores, measure), mean)


def _best_scores(measure: Measure, segments: Segments) -> Floats:
    scores = score_pairs(measure, segments.pairs)
    return for_mean(scores[segments.best(scores)])


def segment_counts(
    measures: Sequence[Measure],
    systems: Sequence[Column],
    references: References,
    progress: Progress,
    **placement: Unpack[Placement],
) -> list[Floats]:
    """For each measure, an array of systems by kinds of count by segments."""
    (column, bounds), blocks = references, []
    executor = Executor(measures, **placement, texts=[column, *systems])
    tokenised = any(side.tokenised for side in (column, *systems))
    lengths = np.add.reduceat(rough_lengths(column.texts), bounds[:-1]) * len(systems)
    chunks = (
        _Chunk(
            column.texts[bounds[rows.start] : bounds[rows.stop]]
            + [text for system in systems for text in system.texts[rows]],
            tokenised,
            bounds[rows.start : rows.stop + 1] - bounds[rows.start],
        )
        for rows in executor.cuts(measures, lengths, lengths // np.diff(bounds))
    )
    with reporting(progress, len(lengths) * len(systems)) as advance:
        for block in executor.run(_count, measures, chunks):
            blocks.append(block)
            advance(len(systems) * block[0].shape[-1])
    return [np.concatenate(parts, axis=-1, dtype=float) for parts in zip(*blocks, strict=True)]


def _count(measures: Sequence[Measure], chunk: _Chunk) -> list[Floats]:
    texts, tokenised, bounds = chunk
    references, count = np.arange(bounds[-1]), len(bounds) - 1
    systems = (len(texts) - len(references)) // count
    sizes = np.tile(np.diff(bounds), systems)
    hypotheses = np.arange(len(references), len(texts)).repeat(sizes)
    pairs = Pairs(Batch(texts, tokenised), hypotheses, np.tile(references, systems))
    by_measure = (pooling_of(m).counts(Segments(pairs, offsets_of(sizes))) for m in measures)
    return [counts.reshape(-1, systems, count).swapaxes(0, 1) for counts in by_measure]
