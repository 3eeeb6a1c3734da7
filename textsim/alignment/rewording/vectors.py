"""The sentences of some documents, each with a vector."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from ...basics.arrays import Array, Floats, Indices
from ...measures.base import Measure, traits_of
from ...measures.registry import batch_measure, measure
from ...measures.traits import Embedded
from ...resources.encoders.names import Encoder, encoder_name
from ...resources.meanings import languages_of
from ...text import units
from ...text.batch import Batch
from ...text.numerals import ENGLISH
from ...text.prose import Span, sentence_spans
from ...text.sequences import offsets_of
from ...text.tokenizers import is_unspaced

_AT_A_TIME = 20_000  # sentences
_UNSPACED_SIZE = 0.5  # of a word, for a character of a script without spaces


def sentence_measure(encoder: Encoder) -> Measure:
    name = encoder_name(encoder)
    return batch_measure("static-embedding" if name is None else measure("sbert", model=name))


class SentenceVectors(NamedTuple):
    """Document d has the rows from `offsets[d]` to `offsets[d + 1]`."""

    vectors: Array  # of unit length
    words: Floats
    languages: Array
    spans: Indices
    offsets: Indices
    topics: Array  # for each document, the direction of its sentences' mean

    @classmethod
    def of(cls, texts: list[str], apart: Sequence[Sequence[Span]], embedding: Measure) -> Self:
        """Without the sentences that lie mostly in the spans that each text has set apart."""
        spans = [np.array(sentence_spans(text), np.int64).reshape(-1, 2) for text in texts]
        spans = [own[~mostly_within(own, aside)] for own, aside in zip(spans, apart, strict=True)]
        sentences = [t[p:q] for t, own in zip(texts, spans, strict=True) for p, q in own.tolist()]
        route, parts, words, languages = traits_of(embedding).route, [], [], []
        assert isinstance(route, Embedded)
        for start in range(0, len(sentences), _AT_A_TIME):
            batch = Batch(sentences[start : start + _AT_A_TIME], tokenised=False)
            parts.append(route.vectors(batch))
            languages += languages_of(batch)
            split = units.words(batch)
            unspaced = split.totals(np.array(list(map(is_unspaced, split.vocabulary)), np.int64))
            words.append(split.lengths - (1 - _UNSPACED_SIZE) * unspaced)
        vectors = np.concatenate(parts) if parts else np.zeros((0, 1), np.float32)
        offsets = offsets_of(map(len, spans))
        topics = unit(np.array([own.sum(axis=0) for own in np.split(vectors, offsets[1:-1])]))
        by_sentence = vectors, np.concatenate([[], *words]), np.array(languages, str)
        return cls(*by_sentence, np.concatenate(spans), offsets, topics)

    def language(self, rows: slice) -> str:
        """That of most of the words of these sentences."""
        codes, places = np.unique(self.languages[rows], return_inverse=True)
        return str(codes[np.bincount(places, self.words[rows]).argmax()]) if len(codes) else ENGLISH

    def rows(self, document: int) -> slice:
        return slice(*self.offsets[document : document + 2].tolist())


def mostly_within(sentences: Indices, spans: Sequence[Span]) -> Array:
    covered = np.zeros(len(sentences))
    for start, stop in spans:
        near = slice(sentences[:, 1].searchsorted(start), sentences[:, 0].searchsorted(stop))
        covered[near] += np.diff(sentences[near].clip(start, stop)).ravel()
    return np.asarray(2 * covered > sentences[:, 1] - sentences[:, 0])


def unit(vectors: Array) -> Array:
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return np.asarray(vectors / np.maximum(lengths, 1e-9))


def without(vectors: Array, direction: Array) -> Array:
    return np.asarray(vectors - np.outer(vectors @ direction, direction))
