"""A batch's sentences, as a batch of their own."""

import re
from itertools import pairwise
from typing import NamedTuple

from ..basics.arrays import Indices
from .batch import Batch
from .inputs import Tokenised
from .prose import WORD_CHARACTER, sentence_spans
from .sequences import offsets_of

_FINAL_TOKEN = re.compile("[.!?。！？।؟]+")


class Sentences(NamedTuple):
    """Text t's sentences are texts `offsets[t]` up to `offsets[t + 1]` of `batch`."""

    batch: Batch
    offsets: Indices


def sentences(batch: Batch, language: str = "en", by_line: bool = False) -> Sentences:
    """With `by_line`, even a line break that only wraps a sentence ends it."""
    return batch.analysis(_sentences, language, by_line)


def lines(batch: Batch) -> Sentences:
    """rouge-score's sentences."""
    return batch.analysis(_lines)


def _lines(batch: Batch) -> Sentences:
    return _gathered([text.split("\n") for text in batch.texts], tokenised=False)


def _sentences(batch: Batch, language: str, by_line: bool) -> Sentences:
    by_text = []
    for text, string in zip(batch.texts, batch.strings, strict=True):
        if isinstance(text, Tokenised):
            parts = _of_tokenised(text)
        else:
            lines = string.splitlines() if by_line else [string]
            parts = [line[a:b] for line in lines for a, b in sentence_spans(line, language)]
        by_text.append([part for part in parts if WORD_CHARACTER.search(part)])
    return _gathered(by_text, batch.tokenised)


def _gathered(by_text: list[list[str]], tokenised: bool) -> Sentences:
    flat = [sentence for sentences in by_text for sentence in sentences]
    return Sentences(Batch(flat, tokenised), offsets_of(map(len, by_text)))


def _of_tokenised(text: Tokenised) -> list[str]:
    doc = text.doc
    if doc is not None and len(doc) and doc[0].doc.has_annotation("SENT_START"):
        starts = [i for i, token in enumerate(doc) if i and token.is_sent_start]
    else:
        tokens = text.words if doc is None else [token.text for token in doc]
        starts = [i + 1 for i, token in enumerate(tokens) if _FINAL_TOKEN.fullmatch(token)]
    if doc is None:
        bounds = pairwise([0, *starts, len(text.words)])
        return [Tokenised.from_tokens(text.words[start:stop]) for start, stop in bounds]
    return [Tokenised.from_doc(doc[start:stop]) for start, stop in pairwise([0, *starts, len(doc)])]
