"""A sentence against a whole document."""

from dataclasses import field
from typing import NamedTuple

import numpy as np

from ...basics.arrays import Floats, Indices
from ...text.batch import Batch, Pairs
from ...text.inputs import Tokenised
from ...text.prose import sentence_spans
from ...text.sentences import sentences
from ...text.sequences import offsets_of
from ..base import score_pairs
from ..builtin import BuiltInMeasure
from ..limits import Limit
from ..registry import MeasureLike, built_in
from ..wrapper import Wrapper

_LIMIT = Limit(
    2 * 10**10, "It is meant for a short text a. Split a into sentences, or use textsim.align."
)


class _Split(NamedTuple):
    batch: Batch  # each distinct text and sentence once
    wholes: Indices  # for each text, its number in that batch
    parts: Indices  # text t's distinct sentences are `parts[offsets[t]:offsets[t + 1]]`
    offsets: Indices


@built_in("best-sentence")
class BestSentence(Wrapper):
    """Applies another measure to a and each sentence of b, and takes the best score.

    Formula: the maximum of `measure` over the sentences of b. A line break ends a sentence, unless
    the sentence only wraps onto the next line. A corpus is split into sentences too.
    Cost: that of `measure`, for each sentence of b.
    Source: MacLaughlin, Wihbey, Bajak and Smith (2020).

    >>> BestSentence(measure="rouge-1").similarity("Owls hunt.", "Hens lay eggs. Bats hunt.")
    0.5
    """

    measure: MeasureLike = field(default="tfidf(n=(1, 2))", compare=False)

    def _inner_corpus(self, corpus: Batch) -> list[str]:
        return [sentence for text in corpus.texts for sentence in _sentences(text)]

    def _compare(self, pairs: Pairs) -> Floats:
        batch, wholes, parts, offsets = pairs.batch.analysis(_split)
        counts = np.diff(offsets)[pairs.right]
        lengths = np.fromiter(map(len, pairs.batch.texts), np.int64)[pairs.left]
        _LIMIT.check(self, "a character and a distinct sentence", lengths, counts)
        if isinstance(self._inner, BuiltInMeasure):  # the sentences together cost what b would
            self._inner._check_lengths(pairs)  # noqa: SLF001
        starts = offsets_of(counts)
        places = np.arange(starts[-1]) + (offsets[pairs.right] - starts[:-1]).repeat(counts)
        sentence_pairs = Pairs(batch, wholes[pairs.left].repeat(counts), parts[places])
        return np.maximum.reduceat(score_pairs(self._inner, sentence_pairs), starts[:-1])


def _split(batch: Batch) -> _Split:
    distinct: dict[object, tuple[int, str]] = {}

    def number(text: str) -> int:
        key = id(text) if isinstance(text, Tokenised) else text  # its words may be its own
        return distinct.setdefault(key, (len(distinct), text))[0]

    wholes = list(map(number, batch.texts))
    split = {n: [*{*map(number, _sentences(text))}] for n, text in list(distinct.values())}
    parts = [split[whole] for whole in wholes]
    return _Split(
        Batch([text for _, text in distinct.values()], batch.tokenised),
        np.array(wholes, np.int64),
        np.concatenate(parts),
        offsets_of(map(len, parts)),
    )


def _sentences(text: str) -> list[str]:
    """A text with none stands for itself."""
    if isinstance(text, Tokenised):
        return sentences(Batch([text], True)).batch.texts or [text]
    return [text[start:stop] for start, stop in sentence_spans(text)] or [text]
