"""The source sentences that best support a sentence, by the built-in word vectors."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from .... import kernels
from ....alignment.cover import cover
from ....basics.arrays import Array, Floats, Indices
from ....resources.meanings import languages_within, meanings
from ....searching.cells import highest
from ....text.batch import Batch
from ....text.numerals import ENGLISH
from ....text.sequences import offsets_of

SUPPORTING = 0.5  # the cosine from which one word can stand for another
TELLING = 0.35  # the length of a vector from which a word is more than grammar

_SHARPNESS = 3  # a cosine's power, so that only a near synonym counts much
_BY_SENTENCE, _BY_ENCODER = 0.3, 0.5  # what the sentences' own cosines add
# A further sentence must add this share of the first one's score, with a part of its own score.
_LEAST_ADDED, _OWN_SCORE = 0.27, 0.15
_MOST_SHARED = 0.5  # of its words, that a translation has in common with its source
_SHORTLIST, _MOST_MATCHED = 300, 2000  # sentences; words


class SentenceWords(NamedTuple):
    """Of some sentences. Sentence s has the words `ids[offsets[s]:offsets[s + 1]]`."""

    ids: Indices
    offsets: Indices
    vectors: Array  # of unit length, by id
    weights: Floats
    directions: Array  # by sentence
    languages: Array

    @classmethod
    def of(cls, batch: Batch, multilingual: bool = True) -> Self:
        found = meanings(batch, multilingual)
        languages = languages_within(batch) if multilingual else [ENGLISH] * len(batch.texts)
        ids, offsets, rows, norms, weights = found.arrays
        by_sentence = kernels.word_pieces.directions(*found.arrays), np.array(languages)
        vectors = (rows / norms[:, None]).astype(np.float32)
        return cls(ids.astype(np.int64), offsets, vectors, weights, *by_sentence)

    @classmethod
    def joined(cls, parts: Sequence["SentenceWords"]) -> "SentenceWords":
        if len(parts) == 1:
            return parts[0]
        firsts = offsets_of(len(part.vectors) for part in parts)
        ids = np.concatenate([part.ids + first for part, first in zip(parts, firsts, strict=False)])
        offsets = offsets_of(np.concatenate([np.diff(part.offsets) for part in parts]))
        _, _, *others = map(np.concatenate, zip(*parts, strict=True))
        return cls(ids, offsets, *others)

    def of_sentence(self, number: int) -> Indices:
        return self.ids[self.offsets[number] : self.offsets[number + 1]]


class Support(NamedTuple):
    closest: list[int]  # source sentences, the best first
    by_word: Floats  # each word's best cosine in those and their neighbours
    aligned: float  # the mean of those in the closest alone, by the words' weights
    cosine: float  # with the closest one, or with all of them together
    across: Floats | None  # what `likeness` gives, if the closest one is in another language


def support(
    article: SentenceWords,
    number: int,
    sources: SentenceWords,
    shared: Floats,
    encoded: Floats | None,
) -> Support:
    """Of one sentence. For each source sentence, `shared` counts the stems in common, and `encoded`
    is an encoder's cosine."""
    ids, order = np.unique(article.of_sentence(number), return_inverse=True)
    cosines = sources.directions @ article.directions[number]
    own = _BY_SENTENCE * cosines + (0 if encoded is None else _BY_ENCODER * encoded)
    places = np.arange(len(own))
    if len(own) > _SHORTLIST:
        rough = own + _BY_SENTENCE * shared / max(1, shared.max())
        places = np.sort(highest(rough, _SHORTLIST))
    best = _best_cosines(article.vectors[ids], sources, places)
    # As in BM25, a word counts less the more source sentences have it.
    sharp = best**_SHARPNESS
    weights = (
        np.log((len(places) + 1) / (sharp.sum(axis=1) + 0.5)).clip(0.05) * article.weights[ids]
    )
    weights /= max(weights.sum(), 1e-9)
    scores = weights @ sharp + own[places]
    first = int(scores.argmax())
    chosen = cover(sharp, weights, first, _OWN_SCORE * scores, _LEAST_ADDED * scores[first])
    near = (abs(places[:, None] - places[chosen]) <= 1).any(axis=1)
    together = sources.directions[places[chosen]].sum(axis=0)
    joint = together @ article.directions[number] / max(np.linalg.norm(together), 1e-9)
    aligned = article.weights[ids] @ best[:, chosen].max(axis=1) / (1 + article.weights[ids].sum())
    cosine = max(cosines[places[chosen[0]]], joint)
    by_word = best[:, near].max(axis=1)[order]
    closest = places[chosen].tolist()
    is_across = article.languages[number] != sources.languages[closest[0]]
    # A name or a short sentence may only seem to be in another language.
    is_across = is_across and shared[closest[0]] < _MOST_SHARED * len(ids)
    across = likeness(article, number, sources, closest[0]) if is_across else None
    return Support(closest, by_word, float(aligned), float(cosine), across)


def likeness(a: SentenceWords, x: int, b: SentenceWords, y: int) -> Floats:
    """Of two sentences: their cosine, and how well each one's words are matched in the other."""
    ours, theirs = (
        np.unique(side.of_sentence(at))[:_MOST_MATCHED] for side, at in ((a, x), (b, y))
    )
    cosines = a.vectors[ours] @ b.vectors[theirs].T
    sides = (a.weights[ours], cosines), (b.weights[theirs], cosines.T)
    matched = [own @ table.max(axis=1, initial=0) / max(own.sum(), 1e-9) for own, table in sides]
    return np.array([a.directions[x] @ b.directions[y], *matched])


def _best_cosines(vectors: Array, sources: SentenceWords, places: Indices) -> Floats:
    """A row for each vector, with its greatest cosine in each of these sentences."""
    starts, lengths = sources.offsets[places], np.diff(sources.offsets)[places]
    bounds = offsets_of(lengths)
    ids = sources.ids[np.arange(bounds[-1]) + (starts - bounds[:-1]).repeat(lengths)]
    used, columns = np.unique(ids, return_inverse=True)
    cosines = np.column_stack(
        [(vectors @ sources.vectors[used].T)[:, columns], np.zeros(len(vectors))]
    )
    return np.asarray(np.maximum.reduceat(cosines, bounds[:-1], axis=1).clip(0, 1) * (lengths > 0))
