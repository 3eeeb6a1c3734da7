"""The content, structure and style scores of a scan's pairs."""

from itertools import pairwise

from ..measures.registry import batch_measure
from ..scoring.rows import score
from ..text.prose import Span
from .scan import Pair

SPECS = (
    "tfidf",
    "ngram-jaccard",
    "stopword-ngrams",
    "word-pair-order",
    "function-words",
    "sentence-length",
)


def scored(texts: list[str], pairs: list[Pair]) -> list[list[tuple[str, str, float]]]:
    """For each pair, each measure's dimension, name and score, without the discounted text."""
    if not pairs:
        return []
    measures = [batch_measure(spec).with_corpus(texts) for spec in SPECS]
    a = [_without(texts[pair.a], pair.discounted[0]) for pair in pairs]
    b = [_without(texts[pair.b], pair.discounted[1]) for pair in pairs]
    dimensions = [measure.dimension for measure in measures]
    return [
        list(zip(dimensions, SPECS, row, strict=True)) for row in score(measures, a, b).tolist()
    ]


def _without(text: str, spans: list[Span]) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return " ".join(text[start:stop] for start, stop in list(pairwise(edges))[::2])
