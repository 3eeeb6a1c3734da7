"""How often a search is right, and how fast an index follows a change."""

import csv
import gzip
import json
import random
from collections.abc import Iterator
from functools import partial

import corpora
import numpy as np
from records import with_near_copies
from timing import seconds

import textsim

Labelled = tuple[list[str], np.ndarray]  # a hit is right if it has the query's label


def _wice() -> tuple[Labelled, Labelled]:
    with gzip.open(corpora.path("wice/dev.jsonl.gz"), "rt", encoding="utf-8") as lines:
        claims = list(map(json.loads, lines))
    pages = ["\n".join(own["evidence"]) for own in claims]
    distinct = list(dict.fromkeys(pages))
    asked = [own["claim"] for own in claims], np.array(list(map(distinct.index, pages)))
    return asked, (distinct, np.arange(len(distinct)))


def _banking(split: str) -> Labelled:
    with corpora.path(f"banking77/{split}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [own["text"] for own in rows], np.array([own["category"] for own in rows])


def first_hits() -> Iterator[str]:
    def right(spec: str, asked: Labelled, searched: Labelled) -> np.ndarray:
        return searched[1][textsim.top_k(spec, asked[0], searched[0], 1)[0][:, 0]] == asked[1]

    yield "\n| Measure | WiCE | Its odd rows | Banking77 |\n|---|--:|--:|--:|"
    for spec in "hybrid", "bm25(unit=stem)", "static-embedding", "tfidf":
        wice, banking = right(spec, *_wice()), right(spec, _banking("test"), _banking("train"))
        yield f"| `{spec}` | {wice.mean():.3f} | {wice[1::2].mean():.3f} | {banking.mean():.3f} |"


def changing_index() -> Iterator[str]:
    texts, draw = with_near_copies(1_002_000), random.Random(0)
    yield "\n| A million sentences | Build, s | Replace, ms | Search, ms | After a change, ms |"
    yield "|---|--:|--:|--:|--:|"
    for spec in "hybrid", "bm25", "tfidf":
        index = textsim.Index(spec)
        built, queries = seconds(partial(index.add, texts[:-2000])), texts[-100:]
        index.search(queries[0])
        before = np.mean([seconds(partial(index.search, query)) for query in queries])
        replacing, after = [], []
        for number, text in enumerate(texts[-2000:]):
            replacing.append(seconds(partial(index.add, [text], [draw.randrange(1_000_000)])))
            if number >= 1900:
                after.append(seconds(partial(index.search, text)))
        assert len(index) == 1_000_000
        cells = " | ".join(f"{1000 * np.mean(own):.1f}" for own in (replacing, before, after))
        yield f"| `{spec}` | {built:.0f} | {cells} |"
