"""The content, structure and style scores of a scan's pairs."""

from itertools import pairwise

from ...measures.registry import batch_measure
from ...scoring.rows import score
from ...text.prose import Span
from .findings import Pair

SPECS = (
    "tfidf",
    "ngram-jaccard",
    "stopword-ngrams",
    "word-pair-order",
    "function-words",
    "sentence-length",
)
_LONG = 50_000  # characters


def scored(texts: list[str], pairs: list[Pair]) -> list[list[tuple[str, str, float]]]:
    """For each pair, each measure's dimension, name and score, without the discounted text.

    Of long documents only the passages are compared, or the time would grow with the pairs.
    """
    if not pairs:
        return []
    measures = [batch_measure(spec).with_corpus(texts) for spec in SPECS]
    a, b = zip(*(_compared(texts[pair.a], texts[pair.b], pair) for pair in pairs), strict=True)
    dimensions = [measure.dimension for measure in measures]
    return [
        list(zip(dimensions, SPECS, row, strict=True)) for row in score(measures, a, b).tolist()
    ]


def _compared(a: str, b: str, pair: Pair) -> tuple[str, str]:
    if max(len(a), len(b)) <= _LONG:
        return _without(a, pair.discounted[0]), _without(b, pair.discounted[1])
    in_a = " ".join(a[passage.a_start : passage.a_end] for passage in pair.passages)
    return in_a, " ".join(b[passage.b_start : passage.b_end] for passage in pair.passages)


def _without(text: str, spans: list[Span]) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return " ".join(text[start:stop] for start, stop in list(pairwise(edges))[::2])
