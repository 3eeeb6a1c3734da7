"""Compiling ahead, by doing each kind of work once on a few short texts."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ...basics.errors import MissingResource
from ...combine.built_in import similarity
from ...files.news.corpus import News, NewsItem
from ...kernels.jit import Kernel
from ...measures import registry
from ...scoring.rows import score
from ...searching.all_pairs import matrix, pairs_above, top_k
from ...searching.index.index import Index
from ..attribute.job import attribute
from ..corpus_score.job import corpus_score
from ..dedupe import jaccard
from ..dedupe.job import dedupe
from ..label.job import label
from ..match.job import match
from ..scan.job import scan

_TEXTS = [
    "The ferry left the north pier at nine, and it did not come back until noon.",
    "Storms had closed the harbour for a week, so the queue of cars was very long.",
    "The ferry left the north pier at ten, and it did not come back until noon.",
    "Owls hunt at night.",
]
# Between them, these reach the kernels of every measure.
_SEARCHED = [
    "tfidf",
    "bm25",
    "ngram-jaccard",
    "static-embedding",
    "hybrid",
    "wmd(vectors=built-in)",
]
_SCORED = [
    *_SEARCHED,
    *("bleu", "chrf", "ter", "rouge-l", "rouge-lsum", "greedy-string-tiling", "monge-elkan"),
    *("bleu(tokenizer=13a)", "keselj", "longest-substring", "mean-vector(vectors=built-in)"),
    *("rouge-1(drop_stopwords=True)", "word-pair-distance", "word-pair-order", "mtld", "ttr"),
    *("lsa", "token-monge-elkan", "meteor", "mihalcea", "random-walk", "wordnet-projection"),
]


def compile_kernels() -> None:
    """Compiles textsim's inner loops now, so that no later call waits for the compiler.

    This takes a minute or two the first time, and the code is saved on disk. After that, it takes
    a few seconds to load the code. Call it while you build a container image, or when a service
    starts. Scores are the same without it.
    """
    Kernel.always_compiled = True
    for spec in _SCORED:
        with suppress(MissingResource):  # without WordNet, its measures cannot be used either
            score(registry.measure(spec).with_corpus(_TEXTS), _TEXTS, _TEXTS[::-1])
    list(each_kind_of_work())
    many_words = [" ".join(map(str, range(n, n + 40))) for n in (0, 40)]  # for wmd's other solver
    registry.measure("wmd(vectors=built-in)").similarity(*many_words)


def each_kind_of_work() -> Iterator[object]:
    """The results of everything that has kernels, apart from scoring pairs by a named measure."""
    texts, article = _TEXTS, " ".join(_TEXTS)
    yield similarity(*texts[::2])
    yield similarity("Die Fähre kam nicht um neun.", "Die Fähre kam um neun.")
    yield similarity(article * 2, " ".join(texts[1:] * 2))
    for spec in _SEARCHED:
        measure = registry.measure(spec).with_corpus(texts)
        yield matrix(measure, texts, texts)
        yield top_k(measure, texts, texts, k=1)
        yield pairs_above(measure, texts, texts, threshold=0.5)
        yield Index(measure, texts).top_k(texts, k=1)
    yield Index("hybrid", [article * 3]).search(texts[0])
    yield dedupe([article * 2, article * 2 + " Share this page."]).to_dict()
    yield dedupe(texts, against=[article]).to_dict()
    yield jaccard.Keys(registry.measure("ngram-jaccard"), 0.8, np.ones(2, np.uint8)).of([article])[
        0
    ]
    yield match([*texts, "KX-108 Ltd"], [*texts[::-1], "KX108 Limited"]).to_dict()
    yield corpus_score("bleu", texts, zip(texts, texts[::-1], strict=True)).score
    yield scan({"a": article * 3, "b": article * 2}).to_dict()
    yield list(attribute(article, texts[:2]))
    articles = [NewsItem.of("a", article, source_ids=("b",))]
    yield label(News(articles, {"b": NewsItem.of("b", " ".join(texts[:2]))})).articles[0].labels
