"""Short rewordings, each planted in other text on the same topic."""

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
from ...text.sequences import positions
from .corpus_files import CorpusFiles
from .dataset import Part
from .pan import AnnotatedPair

LAYOUT = "rewrites.jsonl.gz, with an original and a rewrite on each line"

_HEAVY = 0.1  # the ROUGE-2 below which a rewording is heavy
_SENTENCES, _MOST_WORDS, _RUN = range(3, 6), 150, 7


class _Rewording(NamedTuple):
    name: str
    a: str
    b: str


def hppt(files: CorpusFiles) -> list[_Rewording]:
    """Abstracts, and what a chatbot made of them."""
    with files.one("rewrites.jsonl.gz").json_lines(LAYOUT) as rows:
        return [_Rewording(f"hppt-{n}", r["rewrite"], r["original"]) for n, r in enumerate(rows)]


def planted(abstracts: list[_Rewording], crowd: Part, answers: Part) -> list[AnnotatedPair]:
    """Of the kinds "ordinary" and "heavy"; and with no case, "same topic" and "independent"."""
    assert crowd.labels is not None
    assert answers.labels is not None
    rows = zip(crowd.ids, crowd.a, crowd.b, crowd.labels, strict=True)
    books = [_Rewording(f"webis-{n}", a, b) for n, a, b, label in rows if label == "yes"]
    rows = zip(answers.ids, answers.a, answers.b, answers.labels, strict=True)
    own = [_Rewording(name, a, b) for name, a, b, label in rows if label == "non"]
    innocent = (AnnotatedPair(r.name, "independent", n, r.a, r.b, []) for n, r in enumerate(own))
    return [*_planted(abstracts, only_heavy=False), *_planted(books, only_heavy=True), *innocent]


def _planted(rewordings: list[_Rewording], only_heavy: bool) -> Iterator[AnnotatedPair]:
    """Each text stands between those of two of the four closest other originals."""
    rewritten = {own.b: own.a for own in rewordings}
    originals, numbers = list(rewritten), positions(rewritten)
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
        closest = (originals[n] for n in np.argsort(-scores, kind="stable"))
        p, r, q, s = islice(_apart(b, closest), 4)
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
