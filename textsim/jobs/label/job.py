"""Labelling each sentence by its closest sentence in the article's sources."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Floats, Indices
from ...files.news.corpus import News, NewsItem
from ...files.news.labels import TOP
from ...measures.base import Measure, score_pairs
from ...measures.content.profiles import TfIdf
from ...measures.counting import span
from ...measures.registry import MeasureLike, batch_measure
from ...measures.routes import Tile
from ...scoring.execution import chunks
from ...scoring.execution.executor import Executor
from ...scoring.execution.progress import Progress, reporting
from ...text import units
from ...text.batch import Batch, Pairs
from ...text.profiles import idf
from ...text.sequences import Sequences, offsets_of
from ...text.units import Reading

PAPERS_HEURISTIC = "tfidf(n=(1, 2))"

_SENTENCES_AT_A_TIME = 100_000
_PAIRS_AT_A_TIME = 1 << 16


class _Block(NamedTuple):
    """The articles that have the same sources."""

    source_ids: tuple[str, ...]
    articles: list[NewsItem]
    rows: Indices  # of their sentences, among those of all the articles


def label(
    news: News,
    measure: MeasureLike = PAPERS_HEURISTIC,
    *,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
) -> News:
    """Labels each sentence with three times its greatest similarity to a sentence of its sources.

    Args:
        news: The articles and their sources. This object is left as it is.
        measure: A spec or a measure. One that needs a corpus takes the sentences of all the
            articles and sources.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.

    Returns:
        The same articles and sources, with a label from 0 to 3 for each sentence of an article.
    """
    chosen = batch_measure(measure)
    executor = Executor([chosen], workers, client)
    if not news.sizes.sum():
        return news
    if _suits_the_index(chosen):
        scores = best_cosines(news, chosen, executor)  # type: ignore[arg-type]
    else:
        scores = _best_scores(news, chosen, executor, progress)
    by_article = np.split(TOP * scores, offsets_of(news.sizes)[1:-1])
    labelled = [replace(a, labels=part) for a, part in zip(news.articles, by_article, strict=True)]
    return replace(news, articles=labelled)


def best_cosines(news: News, measure: TfIdf, executor: Executor) -> Floats:
    """The measure's orders start at 1. Each sentence is split once, for the idf and its vector."""
    sentences = _sentences(news)
    parts = iter(lambda: list(islice(sentences, _SENTENCES_AT_A_TIME)), [])
    lowercase = measure.lowercase is not False
    reading = Reading(measure.unit, lowercase, measure.drop_stopwords, measure.language)
    words = Sequences.joined(units.units(Batch(part, False), reading) for part in parts)
    grams, size = _numbered_grams(words, span(measure.n)[1])
    frequencies = kernels.blocks.document_frequencies(grams, words.offsets, size)
    squares = idf(frequencies, len(words.offsets) - 1) ** 2
    norms = kernels.blocks.lengths(grams, words.offsets, squares)

    starts = news.sizes.sum() + offsets_of(len(s.spans) for s in news.sources.values())
    of_source = dict(zip(news.sources, map(np.arange, starts[:-1], starts[1:]), strict=True))
    blocks = _blocks(news)
    left = [block.rows for block in blocks]
    right = [np.concatenate([of_source[name] for name in block.source_ids]) for block in blocks]
    sizes = np.fromiter(map(len, left), np.int64)
    jobs = (
        [
            x
            for side in (left[cut], right[cut])
            for x in (np.concatenate(side), offsets_of(map(len, side)))
        ]
        for cut in chunks.runs(sizes, 1 + int(sizes.sum()) // _SENTENCES_AT_A_TIME)
    )
    cosines = executor.run(_cosines_of, (grams, words.offsets, squares, norms), jobs)
    scores = np.empty(sizes.sum())
    scores[np.concatenate(left)] = np.concatenate(list(cosines))
    return scores.round(14).clip(max=1)  # so that every copy ties at 1


def _cosines_of(vectors: tuple[Array, ...], sides: list[Indices]) -> Floats:
    return kernels.blocks.best_cosines(*vectors, *sides)


def _suits_the_index(measure: Measure) -> bool:
    """Not where equal sentences may have no n-gram in common, and must still score 1."""
    return (
        type(measure) is TfIdf
        and measure.needs_corpus
        and span(measure.n)[0] == 1
        and measure.unit in ("word", "stem", "lemma")
        and not measure.drop_stopwords
    )


def _numbered_grams(words: Sequences, depth: int) -> tuple[Array, int]:
    grams = np.tile(words.ids, (depth, 1))
    size = words.size
    for order in range(1, depth):
        grams[order] = grams[order - 1]
        count = len(kernels.profiles.extend(*words.arrays, order + 1, grams[order]))
        grams[order] += np.uint32(size)
        size += count
    return grams, size


def _best_scores(news: News, measure: Measure, executor: Executor, progress: Progress) -> Floats:
    if measure.needs_corpus:
        measure = measure.with_corpus(list(_sentences(news)))
    scores, blocks = np.zeros(news.sizes.sum()), _blocks(news)
    jobs = (
        ([s for a in block.articles for s in a.sentences], news.source_sentences(block.articles[0]))
        for block in blocks
    )
    total = sum(len(a.spans) * len(s.spans) for a in news.articles for s in news.sources_of(a))
    with reporting(progress, total) as advance:
        for block, (best, count) in zip(blocks, executor.run(_best_of, measure, jobs), strict=True):
            scores[block.rows] = best
            advance(count)
    return scores


def _best_of(measure: Measure, job: tuple[list[str], list[str]]) -> tuple[Floats, int]:
    """For each sentence of the first list; and how many pairs that took."""
    sentences, others = job
    best, batch = np.zeros(len(sentences)), Batch(sentences + others, False)
    step = 1 + _PAIRS_AT_A_TIME // (1 + len(others))
    for start in range(0, len(sentences) if others else 0, step):
        rows = slice(start, min(len(sentences), start + step))
        tile = Tile(batch, rows, slice(len(sentences), len(batch.texts)))
        scores = score_pairs(measure, Pairs(batch, *tile.pairs()))
        best[rows] = scores.reshape(-1, len(others)).max(1)
    return best, len(sentences) * len(others)


def _sentences(news: News) -> Iterator[str]:
    return chain.from_iterable(d.sentences for d in (*news.articles, *news.sources.values()))


def _blocks(news: News) -> list[_Block]:
    members: dict[tuple[str, ...], list[int]] = {}
    for number, article in enumerate(news.articles):
        members.setdefault(article.source_ids, []).append(number)
    starts = offsets_of(news.sizes).tolist()
    return [
        _Block(
            names,
            [news.articles[number] for number in numbers],
            np.concatenate([np.arange(starts[number], starts[number + 1]) for number in numbers]),
        )
        for names, numbers in members.items()
    ]
