"""Short rewordings, each planted in other text on the same topic."""

import gzip
import json
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...measures.base import score_pairs
from ...measures.content.profiles import TfIdf
from ...measures.content.rouge import Rouge2
from ...text.batch import Batch, Pairs
from ...text.marking import ngrams
from ...text.prose import sentence_spans
from .dataset import Part
from .pan import AnnotatedPair
from .storage import Storage

LAYOUT = "rewrites.jsonl.gz, with an original and a rewrite on each line"

_HEAVY = 0.1  # the ROUGE-2 below which a rewording is heavy
_SENTENCES, _MOST_WORDS, _RUN = range(3, 6), 150, 7


class _Rewording(NamedTuple):
    name: str
    a: str
    b: str


def hppt(files: Storage) -> list[_Rewording]:
    """Abstracts, and what a chatbot made of them."""
    file = files.one("rewrites.jsonl.gz")
    try:
        rows = enumerate(map(json.loads, gzip.decompress(file.read()).splitlines()))
        return [_Rewording(f"hppt-{n}", row["rewrite"], row["original"]) for n, row in rows]
    except (EOFError, KeyError, OSError, TypeError, ValueError, zlib.error) as error:
        raise file.malformed(f"it is not {LAYOUT}") from error


def planted(abstracts: list[_Rewording], crowd: Part, answers: Part) -> list[AnnotatedPair]:
    """Of the kinds "ordinary" and "heavy"; and with no case, "same topic" and "independent"."""
    assert crowd.labels is not None
    assert answers.labels is not None
    rows = zip(crowd.ids, crowd.a, crowd.b, crowd.labels, strict=True)
    books = [_Rewording(f"webis-{n}", a, b) for n, a, b, label in rows if label == "yes"]
    rows = zip(answers.ids, answers.a, answers.b, answers.labels, strict=True)
    independent = [(name, a, b) for name, a, b, label in rows if label == "non"]
    return [
        *_planted(abstracts, only_heavy=False),
        *_planted(books, only_heavy=True),
        *(
            AnnotatedPair(name, "independent", n, a, b, [])
            for n, (name, a, b) in enumerate(independent)
        ),
    ]


def _planted(rewordings: list[_Rewording], only_heavy: bool) -> Iterator[AnnotatedPair]:
    """Each text stands between those of two of the four closest other originals."""
    originals = list(dict.fromkeys(own.b for own in rewordings))
    rewritten, numbers = (
        {own.b: own.a for own in rewordings},
        {b: n for n, b in enumerate(originals)},
    )
    tfidf, batch = TfIdf().with_corpus(originals), Batch(originals, False)
    every = np.arange(len(originals))
    for name, a, b in rewordings:
        spans = sentence_spans(a)
        if len(spans) < _SENTENCES.start:
            continue
        is_whole = len(spans) in _SENTENCES and len(a.split()) <= _MOST_WORDS
        is_heavy = Rouge2().similarity(a, b) < _HEAVY
        if only_heavy and not (is_heavy and is_whole):
            continue
        passage, number = a if is_whole else a[: spans[: _SENTENCES[1]][-1][1]], numbers[b]
        scores = score_pairs(tfidf, Pairs(batch, np.full(len(every), number), every))
        p, r, q, s = islice(
            _apart(b, (originals[n] for n in np.argsort(-scores, kind="stable"))), 4
        )
        before, after = f"{rewritten[p]}\n\n", f"\n\n{rewritten[q]}"
        source = f"{r}\n\n{b}\n\n{s}"
        case = len(before), len(before + passage), len(r) + 2, len(r) + 2 + len(b)
        kind = "heavy" if is_heavy else "ordinary"
        yield AnnotatedPair(name, kind, number, before + passage + after, source, [case])
        yield AnnotatedPair(name, "same topic", number, before + after, source, [])


def _apart(first: str, others: Iterator[str]) -> Iterator[str]:
    """Originals that share a run of words are excerpts of one text, and not independent."""
    seen = set(ngrams(first.lower().split(), _RUN))
    for other in others:
        if seen.isdisjoint(runs := set(ngrams(other.lower().split(), _RUN))) and other != first:
            seen |= runs
            yield other
