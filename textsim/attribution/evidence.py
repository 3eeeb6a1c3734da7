"""What speaks for a sentence having come from some sources.

Saved grades weigh these kinds of evidence by name, so each must keep its meaning.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Indices
from ..combine.model_file import built_in
from ..measures.base import Measure
from ..scoring.all_pairs import top_k
from ..scoring.rows import score
from ..text import units
from ..text.batch import Batch
from ..text.marking import in_runs, ngrams
from ..text.units import Reading

LEXICAL = ("fused", "anywhere", "runs of 2", "runs of 4", "built-in model")
SEMANTIC = "encoder"

_MOST_FUSED = 3
_LEAST_ADDED = 2  # content words, for a further source sentence to count
_CANDIDATES = 5


class Evidence(NamedTuple):
    values: Floats  # a row for each sentence, and a column for each kind
    matches: list[list[int]]  # for each sentence, the source sentences behind it, closest first
    copied: list[bool]  # whether a source sentence has the very same words


def evidence(own: list[str], others: list[str], encoder: Measure | None, language: str) -> Evidence:
    """Of an article's sentences against those of its sources. Neither list is empty."""
    batch = Batch(own + others, False)
    stems, content = (
        units.units(batch, Reading("stem", drop_stopwords=drop, language=language)).lists()
        for drop in (False, True)
    )
    index = _Index(content[len(own) :], len(others))
    distinct = [set(words) for words in content[: len(own)]]
    firsts, similarities = _closest(own, others, list(map(index.best, distinct)))
    columns = [similarities]
    if encoder:
        nearest, cosines = top_k(encoder, own, others, k=1)
        few = [
            index.shared(words)[first] < _LEAST_ADDED
            for words, first in zip(distinct, firsts, strict=True)
        ]
        firsts = np.where(few, nearest[:, 0], firsts)
        columns.append(cosines[:, 0])
    words = list(map(tuple, units.words(batch).lists()))
    places = {sentence: place for place, sentence in reversed(list(enumerate(words[len(own) :])))}
    copies = [places.get(sentence) for sentence in words[: len(own)]]
    covers = [
        index.cover(wanted, first) if copy is None else ([copy], len(wanted))
        for wanted, first, copy in zip(distinct, firsts.tolist(), copies, strict=True)
    ]
    # With one more in each denominator, a short sentence needs more than a chance word or two.
    sizes = np.array([1 + len(wanted) for wanted in distinct])
    shares = [
        np.array([count for _, count in covers]) / sizes,
        np.array([sum(word in index.places for word in wanted) for wanted in distinct]) / sizes,
        *(list(_in_runs(stems[: len(own)], stems[len(own) :], n)) for n in (2, 4)),
    ]
    matches, copied = [found for found, _ in covers], [copy is not None for copy in copies]
    return Evidence(np.column_stack([*shares, *columns]), matches, copied)


class _Index:
    def __init__(self, sentences: list[list[str]], count: int) -> None:
        places: dict[str, list[int]] = {}
        for place, words in enumerate(sentences):
            for word in set(words):
                places.setdefault(word, []).append(place)
        self.places = {word: np.array(own) for word, own in places.items()}
        self._sentences, self._count = sentences, count

    def shared(self, words: set[str]) -> Indices:
        """How many of the words each sentence has."""
        found = np.zeros(self._count, np.int64)
        for word in words & self.places.keys():
            found[self.places[word]] += 1
        return found

    def best(self, words: set[str]) -> Indices:
        return np.argsort(-self.shared(words), kind="stable")[:_CANDIDATES].copy()

    def cover(self, words: set[str], first: int) -> tuple[list[int], int]:
        """The sentences that in turn supply most of the words, and how many they supply."""
        chosen, left = [first], words.difference(self._sentences[first])
        while len(chosen) < _MOST_FUSED and (gains := self.shared(left)).max() >= _LEAST_ADDED:
            chosen.append(int(gains.argmax()))
            left.difference_update(self._sentences[chosen[-1]])
        return chosen, len(words) - len(left)


def _closest(
    own: list[str], others: list[str], candidates: list[Indices]
) -> tuple[Indices, Floats]:
    """Of each sentence's candidates, the best by the built-in model, and its score."""
    places = np.array(candidates)
    a = [sentence for sentence in own for _ in range(places.shape[1])]
    scores = score(built_in(), a, [others[place] for place in places.flat]).reshape(places.shape)
    return places[np.arange(len(own)), scores.argmax(axis=1)], scores.max(axis=1)


def _in_runs(own: list[list[str]], others: list[list[str]], n: int) -> Iterator[float]:
    known = {gram for words in others for gram in ngrams(words, n)}
    return (sum(in_runs(words, known, n)) / (1 + len(words)) for words in own)
