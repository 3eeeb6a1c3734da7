"""A cleaned and labelled corpus, with the plots of MacLaughlin et al.'s Figures 2 and 3."""

from typing import NamedTuple

import numpy as np

from ...evaluation.sentence_ranking import top_places
from ...files.news.corpus import News
from ...files.news.labels import TOP
from ...reports import plots
from .cleaning import RULES, Cleaned

_PERCENTILES = np.linspace(0, 100, 6)
_CAPTIONS = {
    "figure-2a": "The similarity of each sentence to its sources",
    "figure-2b": "The greatest similarity in each article",
    "figure-2c": "An article's sentences from least to most similar, averaged over the articles",
    "figure-3": (
        "The positions of the sentences that reach three quarters of their article's greatest "
        "similarity"
    ),
}


class Described(NamedTuple):
    removed: list[tuple[str, int]]
    parts: dict[str, dict[str, int]]
    plots: dict[str, bytes]
    captions: dict[str, str] = _CAPTIONS


def described(corpus: Cleaned, parts: dict[str, News]) -> Described:
    labelled = (article.labels[~np.isnan(article.labels)] for article in corpus.news.articles)
    scores = [labels / TOP for labels in labelled if len(labels)]
    profile = np.mean([np.percentile(row, _PERCENTILES) for row in scores], axis=0)
    drawn = [
        plots.histogram(np.concatenate(scores), "similarity", "sentences"),
        plots.histogram(np.array([row.max() for row in scores]), "greatest similarity", "articles"),
        plots.curve(_PERCENTILES, profile, "percentile within the article", "mean similarity"),
        plots.histogram(top_places(scores), "place in the article", "these sentences"),
    ]
    return Described(
        [(RULES[rule], count) for rule, count in corpus.counts.items()],
        {name: part.counts for name, part in parts.items()},
        dict(zip(_CAPTIONS, drawn, strict=True)),
    )
