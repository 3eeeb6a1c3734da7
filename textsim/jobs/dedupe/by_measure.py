"""The rows that a measure finds close to earlier ones, or to those of another corpus."""

from collections.abc import Sequence

import numpy as np

from ...basics.arrays import Indices
from ...combine.features import corpus_of
from ...measures.base import Measure
from ...scoring.corpus import learnt
from ...searching.blocks import Searcher
from ...searching.repeats import Repeats
from ...text.inputs import many_texts
from . import duplicates, jaccard
from .corpus.corpus import Corpus
from .corpus.selection import Selection
from .corpus.shards import Part
from .duplicates import Duplicates


def find(
    measure: Measure,
    own: Corpus,
    others: Corpus | None,
    keep: str,
    threshold: float,
    aliases: Sequence[str] = (),
) -> Duplicates:
    """Any `aliases` stand for the texts of all its own rows, and then for those of the others."""
    for corpus in filter(None, (own, others)):
        corpus.divide(by_column=False)
        corpus.survey()
    rows = own.in_order(keep)
    selection, columns = Selection.of(own, rows), others.in_order() if others else rows
    if not (len(rows) and len(columns)):
        return Duplicates.none(len(own.facts))
    given = len(columns) if others else 0
    if others:
        selection = Selection.of(others, columns).followed_by(selection)
    searcher: duplicates.Searching
    if jaccard.can_stream(measure, threshold, selection):
        searcher = jaccard.StreamedSearcher.of(measure, selection, threshold)
        originals = selection.originals()
    else:
        first = _texts(others, columns, aliases[len(own.facts) :]) if others else []
        texts = many_texts(first + _texts(own, rows, aliases), "texts")
        measure = learnt(measure, corpus_of(texts.texts[given:], texts.texts[:given]))
        searcher = Searcher(measure, texts, texts, own.progress, own.placement)
        originals = Repeats.among(texts).originals
    if others:
        found = duplicates.against(searcher, originals, given, threshold)
    else:
        found = duplicates.within(searcher, originals, threshold)
    return found.spread(rows, columns, len(own.facts))


def _texts(corpus: Corpus, rows: Indices, aliases: Sequence[str]) -> list[str]:
    if held := aliases or (corpus.held and corpus.held.texts):
        return list(map(held.__getitem__, rows.tolist()))
    texts = np.empty(len(rows), object)
    for places, own in Selection.of(corpus, rows).scan(_with_places):
        texts[places] = own
    return list(texts)


def _with_places(_: None, part: Part) -> tuple[Indices, list[str]]:
    return part.places, part.texts
