"""The pairs of documents in which one rewords or translates the other."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...alignment.passage import Passage, RewordedPassage, overlap
from ...alignment.rewording import chains
from ...alignment.rewording.leads import leads
from ...alignment.rewording.vectors import SentenceVectors, mostly_within
from ...basics.arrays import Indices
from ...measures.base import Measure
from ...scoring.execution.progress import Progress, reporting
from ...text.prose import Span
from ...text.sequences import numbered

_LEAST_UNQUOTED = 2  # sentences of a translated passage


class Rewording(NamedTuple):
    a: int
    b: int
    passages: list[RewordedPassage]

    @property
    def sentences(self) -> int:
        return sum(len(passage.sentences) for passage in self.passages)

    @property
    def strength(self) -> float:
        return max(passage.strength for passage in self.passages)

    @property
    def is_translation(self) -> bool:
        return any(passage.translated for passage in self.passages)


class Search(NamedTuple):
    texts: list[str]
    essays: int  # they come first
    authors: Indices
    shared: Mapping[tuple[int, int], Sequence[Passage]]
    embedding: Measure
    progress: Progress

    def run(
        self, apart: Sequence[Sequence[Span]], quoted: Sequence[Sequence[Span]]
    ) -> list[Rewording]:
        """The strongest first. What is `apart` in each text includes what is `quoted` in an essay.

        Other languages are searched again by themselves, since a text's own language always has
        closer sentences. A translated quotation then helps to line the sentences up.
        """
        sentences = SentenceVectors.of(self.texts, apart, self.embedding)
        found = self._found(sentences, self.authors)
        languages = numbered(sentences.language(sentences.rows(n)) for n in range(len(self.texts)))
        if languages.any():
            quotes = [*quoted, *[()] * (len(self.texts) - len(quoted))]
            if any(quotes):
                unquoted = list(map(_outside, apart, quotes))
                sentences = SentenceVectors.of(self.texts, unquoted, self.embedding)
            for (a, b), passages in self._found(sentences, languages).items():
                own = [
                    p for p in passages if p.translated and _is_unquoted(p, quotes[a], quotes[b])
                ]
                earlier = [p for p in found.get((a, b), ()) if not any(overlap(p, q) for q in own)]
                found |= {(a, b): sorted(own + earlier, key=lambda p: p.a_start)} if own else {}
        pairs = (Rewording(a, b, passages) for (a, b), passages in found.items())
        return sorted(pairs, key=lambda pair: -pair.strength)

    def _found(
        self, sentences: SentenceVectors, groups: Indices
    ) -> dict[tuple[int, int], list[RewordedPassage]]:
        """Between documents of different groups and authors."""
        by_pair, found = leads(sentences, self.essays, groups), {}
        with reporting(
            self.progress, len(by_pair), words="Searched {} pairs for rewording"
        ) as advance:
            for (a, b), places in sorted(by_pair.items()):
                if self.authors[a] != self.authors[b]:
                    found[a, b] = chains.reworded(
                        sentences, a, b, places, self.shared.get((a, b), ())
                    )
                advance(1)
        return {pair: passages for pair, passages in found.items() if passages}


def _outside(spans: Sequence[Span], quoted: Sequence[Span]) -> list[Span]:
    is_quoted = mostly_within(np.array(spans, np.int64).reshape(-1, 2), quoted)
    return [span for span, within in zip(spans, is_quoted, strict=True) if not within]


def _is_unquoted(passage: RewordedPassage, in_a: Sequence[Span], in_b: Sequence[Span]) -> bool:
    a, b = (
        np.array([(s.a_start, s.a_end, s.b_start, s.b_end) for s in passage.sentences])
        .reshape(-1, 2, 2)
        .swapaxes(0, 1)
    )
    return bool((~mostly_within(a, in_a) & ~mostly_within(b, in_b)).sum() >= _LEAST_UNQUOTED)
