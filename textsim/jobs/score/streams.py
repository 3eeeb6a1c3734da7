"""Scores for pairs that come in parts, of which only a few are in memory at a time."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

import numpy as np

from ...basics.arrays import Floats
from ...measures.base import Measure
from ...scoring.execution.executor import Executor
from ...scoring.rows import Chunk, chunks_of, score_chunk
from ...text.inputs import many_texts
from .journal import Journal

Part = TypeVar("Part")

_NO_PAIRS: Chunk = [], bytearray()


def scored_parts(
    measures: list[Measure],
    parts: Iterable[tuple[Part, list[str], list[str]]],
    executor: Executor,
    journal: Journal | None,
    advance: Callable[[int], None],
) -> Generator[tuple[Part, Floats], None, None]:
    """Each part with the scores of its a and b texts. Reading and writing overlap with scoring."""
    begun: deque[tuple[Part, Floats, list[Chunk]]] = deque()
    none = np.zeros((0, len(measures)))
    recalled = ((part, a, b, journal.recall(a, b) if journal else none) for part, a, b in parts)
    for part, a, b, known in recalled:
        if len(known) < len(a):
            unfinished = chain([(part, a, b, known)], recalled)
            break
        advance(len(known))
        yield part, known
    else:
        return

    def jobs() -> Iterator[Chunk]:
        for part, a, b, known in unfinished:
            new_a, new_b = (many_texts(side[len(known) :], "The texts") for side in (a, b))
            # Even a part with nothing to score has a job, or all such would be read at once.
            chunks = list(chunks_of(measures, new_a, new_b, executor)) or [_NO_PAIRS]
            begun.append((part, known, chunks))
            yield from chunks

    results = executor.run(score_chunk, measures, jobs())
    for first in results:
        part, known, chunks = begun.popleft()
        blocks = [known]
        advance(len(known))
        computed = chain([first], islice(results, len(chunks) - 1))
        for (texts, _), scores in zip(chunks, computed, strict=True):
            if journal and texts:
                journal.add(texts[: len(scores)], texts[len(scores) :], scores)
            blocks.append(scores)
            advance(len(scores))
        yield part, np.concatenate(blocks)
