"""Sentences with a rating against a longer text: CLSS, or a user's labelled articles."""

from pathlib import Path

import numpy as np

from ...basics.errors import InputError
from ...files.news.corpus import News
from .corpus_files import CorpusFiles
from .dataset import Dataset, Part


def clss(files: CorpusFiles) -> Dataset:
    return Dataset("clss", [_split(files, "test")], [_split(files, "train")])


def _split(files: CorpusFiles, name: str) -> Part:
    texts, gold = (files.one(f"paragraph2sentence.{name}.{kind}.tsv") for kind in ("input", "gs"))
    rows = texts.rows(3)
    paragraphs, sentences, _ = map(list, zip(*rows.values(), strict=True))
    return Part("clss", sentences, paragraphs, gold.ratings(len(rows), texts), list(map(str, rows)))


def labelled_sentences(news: News, groups: list[int], labels: Path) -> Dataset:
    """Each labelled sentence beside its article's sources. `groups` has a number an article."""
    rows = [
        (sentence, sources, value, f"{article.id}:{start}", str(group))
        for article, group in zip(news.articles, groups, strict=True)
        for sources in ["\n\n".join(source.text for source in news.sources_of(article))]
        for sentence, value, (start, _) in zip(
            article.sentences, article.labels, article.spans, strict=True
        )
        if not np.isnan(value)
    ]
    a, b, values, ids, row_groups = map(list, zip(*rows, strict=True))
    if len(set(groups)) < 2:
        raise InputError(
            f"All the articles in {labels} share a source, so none can be held out for testing. "
            "Label some articles that have other sources."
        )
    return Dataset(labels.stem, [Part(labels.stem, a, b, np.array(values), ids, row_groups)])
