"""Compiling ahead, by doing each kind of work once on a few short texts."""

from ..attribution import attribute, label
from ..datasets.news import Document, News
from ..kernels.jit import Kernel
from ..loading import similarity
from ..measures import registry
from ..retrieval.index import Index
from ..scoring.rows import score
from ..scoring.search.all_pairs import matrix, pairs_above, top_k
from .corpus_score import corpus_score
from .dedupe import dedupe
from .match import match
from .scan import scan

_SENTENCES = [
    "The ferry left the north pier at nine, and it did not come back until noon.",
    "Storms had closed the harbour for a week, so the queue of cars was very long.",
    "The ferry left the north pier at ten, and it did not come back until noon.",
    "Owls hunt at night.",
]
# Between them, these reach the kernels of every measure, and need no download.
_SEARCHED = ["tfidf", "bm25", "ngram-jaccard", "static-embedding", "wmd(vectors=built-in)"]
_SCORED = [
    *_SEARCHED,
    *("bleu", "chrf", "ter", "rouge-l", "rouge-lsum", "greedy-string-tiling", "monge-elkan"),
    *("bleu(tokenizer=13a)", "keselj", "longest-substring", "mean-vector(vectors=built-in)"),
    *("meteor(synonyms=False)", "esa", "random-walk", "rouge-1(drop_stopwords=True)"),
    *("word-pair-distance", "word-pair-order", "mtld", "ttr"),
]


def compile_kernels() -> None:
    """Compiles textsim's inner loops now, so that no later call waits for the compiler.

    This takes a minute or two the first time, and the code is saved on disk. After that, it takes
    a few seconds to load the code. Call it while you build a container image, or when a service
    starts. Scores are the same without it.
    """
    Kernel.always_compiled = True
    texts, article = _SENTENCES, " ".join(_SENTENCES)
    similarity(*texts[:2])
    for spec in _SCORED:
        score(registry.measure(spec).with_corpus(texts), texts, texts[::-1])
    for spec in _SEARCHED:
        measure = registry.measure(spec).with_corpus(texts)
        matrix(measure, texts, texts)
        top_k(measure, texts, texts, k=1)
        pairs_above(measure, texts, texts, threshold=0.5)
        Index(measure, texts).top_k(texts, k=1)
    dedupe(texts)
    match(texts, texts[::-1])
    corpus_score("bleu", texts, [texts, texts[::-1]])
    scan({"a": article * 3, "b": article * 2, "c": texts[-1]})
    attribute(article, texts[:2])
    label(News([Document.of("a", article, source_ids=("b",))], {"b": Document.of("b", article)}))
