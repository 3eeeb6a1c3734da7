"""Each text's highest score among a few others, for very many small blocks of texts.

TF-IDF has a path of its own here, which splits each text once, for the idf and for its vector.
It is five times as fast as a search of each block.
"""

from collections.abc import Sequence

import numpy as np

from .. import kernels
from ..basics.arrays import Array, Floats, Indices
from ..measures.base import Measure
from ..measures.content.profiles import TfIdf
from ..measures.counting import span
from ..scoring.corpus import learnt
from ..scoring.execution import chunks
from ..scoring.execution.executor import Executor
from ..scoring.execution.progress import Progress, reporting
from ..text import units
from ..text.batch import Batch
from ..text.profiles import idf
from ..text.sequences import Sequences, offsets_of
from ..text.units import Reading
from .all_pairs import top_k

_AT_A_TIME = 100_000  # texts

# The numbers of some texts, and of those that they are compared with.
Block = tuple[Indices, Indices]


def best_scores(
    measure: Measure,
    texts: list[str],
    blocks: Sequence[Block],
    executor: Executor,
    progress: Progress,
) -> Floats:
    """For the first texts of each block in turn. All the texts are the measure's corpus."""
    # Not where equal texts may have no n-gram in common, and must still score 1.
    if type(measure) is TfIdf and measure.needs_corpus and span(measure.n)[0] == 1:
        by_words = measure.unit in ("word", "stem", "lemma")
        if by_words and not measure.drop_stopwords:
            return best_cosines(measure, texts, blocks, executor)
    jobs = ([[texts[n] for n in side.tolist()] for side in block] for block in blocks)
    found, sizes = [], [len(rows) * len(columns) for rows, columns in blocks]
    with reporting(progress, sum(sizes)) as advance:
        for size, best in zip(
            sizes, executor.run(_best, learnt(measure, texts), jobs), strict=True
        ):
            found.append(best)
            advance(size)
    return np.concatenate(found)


def _best(measure: Measure, sides: list[list[str]]) -> Floats:
    return np.nan_to_num(top_k(measure, sides[0], sides[1], 1, workers=1)[1][:, 0])


def best_cosines(
    measure: TfIdf, texts: list[str], blocks: Sequence[Block], executor: Executor
) -> Floats:
    """The measure's orders start at 1. A text with no n-gram scores 0, even against itself."""
    lowercase = measure.lowercase is not False
    reading = Reading(measure.unit, lowercase, measure.drop_stopwords, measure.language)
    parts = (texts[start : start + _AT_A_TIME] for start in range(0, len(texts), _AT_A_TIME))
    words = Sequences.joined(units.units(Batch(part, False), reading) for part in parts)
    grams, size = _numbered_grams(words, span(measure.n)[1])
    frequencies = kernels.blocks.document_frequencies(grams, words.offsets, size)
    squares = idf(frequencies, len(texts)) ** 2
    vectors = grams, words.offsets, squares, kernels.blocks.lengths(grams, words.offsets, squares)
    sizes = np.array([len(rows) for rows, _ in blocks])
    jobs = (blocks[cut] for cut in chunks.runs(sizes, 1 + int(sizes.sum()) // _AT_A_TIME))
    cosines = np.concatenate(list(executor.run(_cosines, vectors, jobs)))
    return cosines.round(14).clip(max=1)  # so that every copy ties at 1


def _cosines(vectors: tuple[Array, Array, Floats, Floats], blocks: Sequence[Block]) -> Floats:
    left, right = (
        (np.concatenate(side), offsets_of(map(len, side))) for side in zip(*blocks, strict=True)
    )
    return kernels.blocks.best_cosines(*vectors, *left, *right)


def _numbered_grams(words: Sequences, depth: int) -> tuple[Array, int]:
    grams = np.tile(words.ids, (depth, 1))
    size = words.size
    for order in range(1, depth):
        grams[order] = grams[order - 1]
        count = len(kernels.profiles.extend(*words.arrays, order + 1, grams[order]))
        grams[order] += np.uint32(size)
        size += count
    return grams, size
