"""What speaks for a sentence having come from some sources.

A long source has nearly every word somewhere, so most evidence counts only near the closest match.
Saved grades weigh these kinds by name, so each must keep its meaning.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from ....alignment.cover import cover
from ....basics.arrays import Floats, Indices
from ....combine.persistence import model_file
from ....combine.predictors import logistic
from ....measures.base import Measure
from ....resources.loading import once
from ....scoring.rows import score
from ....searching import keys
from ....searching.all_pairs import matrix
from ....searching.cells import highest
from ....text import units
from ....text.batch import Batch
from ....text.edit_scores import edit_scores
from ....text.marking import in_runs, ngrams
from ....text.sequences import numbered
from ....text.units import Reading
from .support import SentenceWords, Support, support

KINDS = (
    *("fused", "nearby", "runs of 2", "runs of 4", "brevity"),
    *("overlap model", "aligned words", "closest cosine"),
)
NO_COPY, NEAR_COPY, COPY = range(3)

_LEAST_ADDED = 2  # content words, for a further source sentence to count; from afar, one more
_NEAR = 20  # sentences on either side
_USUAL_SOURCE = 30  # sentences
_NEAR_COPY_SHARE, _NEAR_COPY_WORDS = 0.8, 6
# A translation shares no words with its source. It gets the evidence of words that a mostly derived
# sentence has, times the chance that it is one, by the weights of experiments/translations.py.
_OF_A_REWORDING = {"fused": 0.65, "nearby": 0.7, "runs of 2": 0.5, "overlap model": 0.7}
_TRANSLATION = -9.1, 14.5, 19.6, -12.7  # for `support.likeness`, and an offset
_CANDIDATES, _ROWS_AT_A_TIME = 5, 200


class Evidence(NamedTuple):
    values: Floats  # a row for each sentence, and a column for each kind
    support: list[Support]  # for each sentence
    copies: Indices  # for each sentence, COPY, NEAR_COPY or NO_COPY


class _Sentence(NamedTuple):
    words: tuple[str, ...]
    stems: list[str]
    content: set[str]  # the stems of what is no stop word


class Analysed:
    """Some sentences, of which there is at least one. What is worked out from them is kept."""

    def __init__(self, texts: list[str], read: list[_Sentence], vectors: SentenceWords) -> None:
        self.texts, self.read, self.vectors = texts, read, vectors

    @classmethod
    def of(cls, sentences: list[str], language: str, multilingual: bool = True) -> "Analysed":
        batch = Batch(sentences, False)
        return cls(sentences, _read(batch, language), SentenceWords.of(batch, multilingual))

    @classmethod
    def joined(cls, parts: Sequence["Analysed"]) -> "Analysed":
        texts = [text for part in parts for text in part.texts]
        read = [sentence for part in parts for sentence in part.read]
        return cls(texts, read, SentenceWords.joined([part.vectors for part in parts]))

    @cached_property
    def as_sources(self) -> "_Sources":
        return _Sources(self.read)


def evidence(article: Analysed, others: Analysed, encoder: Measure | None) -> Evidence:
    """Of an article's sentences against those of its sources."""
    sentences, sources = article.read, others.as_sources
    contents = [own.content for own in (*sentences, *others.read)]
    stems = keys.key_sets(numbered(chain.from_iterable(contents)), np.array([*map(len, contents)]))
    found, matches, similarities, best_cosines = [], [], [], []
    rows = _by_sentence(article.texts, others.texts, keys.counts(stems, len(sentences)), encoder)
    for number, (shared, first, similarity, cosines) in enumerate(rows):
        similarities.append(similarity)
        found.append(support(article.vectors, number, others.vectors, shared, cosines))
        if cosines is not None:
            best_cosines.append(cosines.max())
            first = first if shared[first] >= _LEAST_ADDED else cosines.argmax()
        # The evidence of words keeps matches of its own, on which saved grades depend.
        matches.append(sources.matches(sentences[number], int(first), shared))
    columns: list[Any] = [list(map(sources.values, sentences, matches)), similarities]
    columns += [[(own.aligned, own.cosine) for own in found], *[best_cosines] * bool(encoder)]
    copies = np.array(list(map(sources.copying, sentences, matches)))
    values = np.column_stack(columns)
    places = list(map(KINDS.index, _OF_A_REWORDING))
    for row, own in zip(values, found, strict=True):
        if own.across is not None:
            chance = logistic(np.append(own.across, 1) @ _TRANSLATION)
            row[places] = np.maximum(row[places], chance * np.array([*_OF_A_REWORDING.values()]))
    return Evidence(values, found, copies)


def _by_sentence(
    article: list[str], others: list[str], counts: Iterator[Floats], encoder: Measure | None
) -> Iterator[tuple[Floats, Any, float, Floats | None]]:
    """The stems that it shares with each source sentence; of those that share most, the best by the
    model of overlaps, with its score; and the encoder's cosines."""
    for start in range(0, len(article), _ROWS_AT_A_TIME):
        some = article[start : start + _ROWS_AT_A_TIME]
        shared = list(islice(counts, len(some)))
        places = np.array([highest(row, _CANDIDATES) for row in shared])
        a = [sentence for sentence in some for _ in places[0]]
        scores = score(overlap_model(), a, [others[n] for n in places.flat]).reshape(places.shape)
        firsts = places[np.arange(len(some)), scores.argmax(axis=1)]
        cosines = matrix(encoder, some, others) if encoder else [None] * len(some)
        yield from zip(shared, firsts, scores.max(axis=1), cosines, strict=True)


class _Sources:
    def __init__(self, sentences: list[_Sentence]) -> None:
        self._sentences = sentences
        self._by_words = {s.words: place for place, s in reversed(list(enumerate(sentences)))}
        self._runs = {gram for sentence in sentences for gram in ngrams(sentence.stems, 4)}
        self._around = lru_cache(64)(self._stems_around)

    def matches(self, sentence: _Sentence, first: int, shared: Floats) -> list[int]:
        """`shared` counts the content stems that each source sentence has in common with it."""
        if sentence.words in self._by_words:
            return [self._by_words[sentence.words]]
        places = np.append(first, np.flatnonzero(shared >= _LEAST_ADDED))
        left = sentence.content - self._sentences[first].content
        if len(left) < _LEAST_ADDED:
            return [first]
        others = [self._sentences[place].content for place in places.tolist()]
        supply = np.array([[stem in other for other in others] for stem in left], float)
        far = abs(places - first) > _NEAR
        return list(places[cover(supply, np.ones(len(left)), 0, -1.0 * far, _LEAST_ADDED - 0.5)])

    def values(self, sentence: _Sentence, matches: list[int]) -> list[float]:
        """With one more in each denominator, a short sentence needs more than a word or two."""
        (_, stems, content), (nearby, pairs) = sentence, self._around(matches[0])
        fused = set().union(*(content & self._sentences[place].content for place in matches))
        return [
            len(fused) / (1 + len(content)),
            len(content & nearby) / (1 + len(content)),
            sum(in_runs(stems, pairs, 2)) / (1 + len(stems)),
            sum(in_runs(stems, self._runs, 4)) / (1 + len(stems)),
            min(0, math.log(_USUAL_SOURCE / len(self._sentences))),
        ]

    def copying(self, sentence: _Sentence, matches: list[int]) -> int:
        closest = self._sentences[matches[0]]
        if sentence.words == closest.words:
            return COPY
        least = max(_NEAR_COPY_WORDS, _NEAR_COPY_SHARE * len(sentence.stems))
        [shared] = edit_scores(LCSseq.similarity, [sentence.stems], [closest.stems])
        return NEAR_COPY if shared >= least else NO_COPY

    def _stems_around(self, place: int) -> tuple[set[str], set[tuple[str, ...]]]:
        """The content stems, and the pairs of neighbouring stems."""
        near = self._sentences[max(0, place - _NEAR) : place + _NEAR + 1]
        pairs = {gram for sentence in near for gram in ngrams(sentence.stems, 2)}
        return set().union(*(sentence.content for sentence in near)), pairs


def _read(batch: Batch, language: str) -> list[_Sentence]:
    stems, content = (
        units.units(batch, Reading("stem", drop_stopwords=drop, language=language)).lists()
        for drop in (False, True)
    )
    return list(map(_Sentence, map(tuple, units.words(batch).lists()), stems, map(set, content)))


@once
def overlap_model() -> Measure:
    """Saved grades weigh it, so it never changes.

    Boosted trees over weighted overlaps of stems and subwords, and `numbers`, fitted on the STS
    Benchmark's training split.
    """
    return model_file.load(Path(__file__).with_name("overlap.textsim"))
