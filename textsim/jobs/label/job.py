"""Labelling each sentence by its closest sentence in the article's sources."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...basics.arrays import Indices
from ...files.news.corpus import News
from ...files.news.labels import TOP
from ...measures.registry import MeasureLike, batch_measure
from ...scoring.execution.executor import Executor
from ...scoring.execution.progress import Progress
from ...searching.best_in_blocks import Block, best_scores
from ...text.sequences import offsets_of

PAPERS_HEURISTIC = "tfidf(n=(1, 2))"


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
    texts, blocks, places = blocks_of(news)
    scores = best_scores(chosen, texts, blocks, executor, progress)[places]
    by_article = np.split(TOP * scores, offsets_of(news.sizes)[1:-1])
    labelled = [replace(a, labels=part) for a, part in zip(news.articles, by_article, strict=True)]
    return replace(news, articles=labelled)


def blocks_of(news: News) -> tuple[list[str], list[Block], Indices]:
    """All the sentences; a block for the articles with the same sources; and the place, among the
    blocks' rows, of each sentence of the articles."""
    documents = [*news.articles, *news.sources.values()]
    starts = offsets_of(len(document.spans) for document in documents)
    numbers = list(map(np.arange, starts[:-1], starts[1:]))
    of_source = dict(zip(news.sources, numbers[len(news.articles) :], strict=True))
    members: dict[tuple[str, ...], list[Indices]] = {}
    for article, own in zip(news.articles, numbers, strict=False):
        members.setdefault(article.source_ids, []).append(own)
    blocks = [
        (np.concatenate(rows), np.concatenate([of_source[name] for name in names]))
        for names, rows in members.items()
    ]
    texts = [sentence for document in documents for sentence in document.sentences]
    return texts, blocks, np.concatenate([rows for rows, _ in blocks]).argsort(kind="stable")
