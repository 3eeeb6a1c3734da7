"""Dividing articles so that no source, study or text is on both sides."""

from collections.abc import Hashable
from itertools import chain

import numpy as np

from ...basics.arrays import Floats, Indices
from ...basics.errors import InputError
from ...basics.validation import real_number, whole_number
from ...evaluation import splits
from ...files.news.corpus import News, NewsItem


def split(
    news: News, dev: float = 0.15, test: float = 0.15, seed: int = 0
) -> tuple[News, News, News]:
    """Splits the articles into three parts, so that no source, study or text is in two of them.

    Articles that are linked in those ways stay together, so the shares are approximate.

    Args:
        news: The articles and their sources.
        dev: The share of the articles for development, from 0 to 1.
        test: The share for testing. `dev` and `test` must add up to less than 1.
        seed: The seed of the random choice.

    Returns:
        The training, development and test articles, each with their sources.
    """
    shares = np.array([0, real_number("dev", dev, 0, 1), real_number("test", test, 0, 1)])
    shares[0] = 1 - shares.sum()
    if shares[0] <= 0:
        raise InputError(
            "The shares for dev and test leave nothing to train on. Make their sum less than 1."
        )
    owners = groups(news)
    sizes, wanted = np.bincount(owners), np.count_nonzero(shares)
    if len(sizes) < wanted:
        raise InputError(
            f"A split needs {wanted} groups of articles that share no source or study, and there "
            f"are {len(sizes)}. Add articles from other sources."
        )
    parts = _dealt(sizes, shares, whole_number("seed", seed, 0))[owners].tolist()
    first, second, third = (
        news.only(a for a, dealt in zip(news.articles, parts, strict=True) if dealt == part)
        for part in range(3)
    )
    return first, second, third


def groups(news: News) -> Indices:
    """A number for each article, shared with all that a chain of sources or studies links to it."""

    def keys(document: NewsItem) -> list[Hashable]:
        text = splits.folded(document.text)
        return [*topics_of(document), hash(text)] if text else topics_of(document)

    of_source = {name: keys(source) for name, source in news.sources.items()}
    return splits.sharing(
        chain(keys(article), *(of_source[name] for name in article.source_ids))
        for article in news.articles
    )


def _dealt(sizes: Indices, shares: Floats, seed: int) -> Indices:
    """Each group's part: in random order, the one that is least full."""
    targets, filled, part_of = shares * sizes.sum(), np.zeros(3), np.zeros(len(sizes), np.int64)
    large = sizes > targets[shares > 0].min() / 2
    order = sorted(np.random.default_rng(seed).permutation(len(sizes)), key=lambda g: not large[g])
    for done, group in enumerate(order):
        fullness = np.divide(filled, shares, out=np.full(3, np.inf), where=shares > 0)
        # One that would swamp a small part takes the most room, unless a part would stay empty.
        spare = len(order) - done > np.count_nonzero(fullness == 0)
        keys = (filled - targets,) if large[group] and spare else (-shares, fullness)
        part_of[group] = np.lexsort(keys)[0]
        filled[part_of[group]] += sizes[group]
    return part_of


def topics_of(document: NewsItem) -> list[Hashable]:
    sources = [("source", name) for name in document.source_ids]
    return [*sources, *(("study", name) for name in document.study_ids)]
