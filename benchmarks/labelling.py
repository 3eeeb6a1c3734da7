"""Labelling a corpus with TF-IDF: against scikit-learn, and once at the size of the paper's."""

import json
import random
import re
import tempfile
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path

import corpora
import numpy as np
from report import row
from sklearn.feature_extraction.text import TfidfVectorizer
from timing import in_turns, new_process

from textsim.attribution import News, label
from textsim.text.marking import words_of

_ARTICLES, _SOURCES = (64_784, 31), (23_068, 31)  # how many, and the sentences of each
_LONG_WORD = re.compile(r"[a-z]{9,}")


def with_scikit_learn(news: News, **options: object) -> np.ndarray:
    """One product for each source, with all its articles: far faster than one for each article."""
    documents = [*news.articles, *news.sources.values()]
    sentences = [sentence for document in documents for sentence in document.sentences]
    vectors = TfidfVectorizer(ngram_range=(1, 2), **options).fit_transform(sentences)
    rows = np.split(np.arange(len(sentences)), np.cumsum([len(d.spans) for d in documents])[:-1])
    by_source = {name: [] for name in news.sources}
    for article, own in zip(news.articles, rows, strict=False):
        by_source[article.source_ids[0]].append(own)
    labels = np.zeros(news.sizes.sum())
    for parts, others in zip(by_source.values(), rows[len(news.articles) :], strict=True):
        if parts:
            own = np.concatenate(parts)
            labels[own] = 3 * (vectors[own] @ vectors[others].T).toarray().max(axis=1)
    return labels


def labels() -> Iterator[str]:
    news = corpora.insciout()
    # The peer is timed with its own pattern for words, which is faster than textsim's rule.
    expected = with_scikit_learn(news, tokenizer=words_of, token_pattern=None, lowercase=False)
    np.testing.assert_allclose(label(news).labels, expected, rtol=0, atol=1e-9)
    found = in_turns(lambda: with_scikit_learn(news), lambda: label(news), 9, len(expected))
    yield row("Labelling InSciOut with TF-IDF, a sentence", "scikit-learn", found)


def large_corpus() -> Iterator[str]:
    yield "\n| `textsim label`, file to file | Sentences | Seconds | Peak MB |"
    yield "|---|--:|--:|--:|"
    with tempfile.TemporaryDirectory() as folder:
        paths = _write_varied(corpora.insciout(), Path(folder))
        for flag in ("--no-clean", "--clean"):
            output = "-o", f"{folder}/labels.csv", "--json"
            seconds, peak, printed = new_process("-m", "textsim", "label", *paths, *output, flag)
            read = json.loads(printed)["read"]["sentences"]
            yield f"| `{flag}` | {read:,} | {seconds:.0f} | {peak:,.0f} |"


def _write_varied(news: News, folder: Path) -> list[Path]:
    """Each round through the sources respells long words, so that the vocabulary grows."""
    draw, pools = random.Random(0), {}
    for article in news.articles:
        pools.setdefault(article.source_ids[0], []).extend(article.sentences)
    copies = list(islice(((turn, name) for turn in count() for name in pools), _SOURCES[0]))

    def text(pool: list[str], size: int, turn: int) -> str:
        sentences = islice(cycle(draw.sample(pool, min(size, len(pool)))), size)
        return _LONG_WORD.sub(rf"\g<0>{turn}x", "\n\n".join(sentences))

    paths = [folder / "articles.jsonl", folder / "sources.jsonl"]
    with paths[0].open("w") as articles, paths[1].open("w") as sources:
        for number, (turn, name) in enumerate(copies):
            own = text(news.sources[name].sentences, _SOURCES[1], turn)
            print(json.dumps({"id": number, "text": own}), file=sources)
        for number, (source, (turn, name)) in zip(range(_ARTICLES[0]), cycle(enumerate(copies))):
            own = text(pools[name], _ARTICLES[1], turn)
            print(json.dumps({"id": number, "source_ids": [source], "text": own}), file=articles)
    return paths
