"""The word mover's distance against gensim, on vectors in the folder that TEXTSIM_VECTORS names."""

import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import corpora
import numpy as np
from gensim.models import KeyedVectors
from report import ours, row
from timing import race

import textsim

FILE = "word2vec-sample-44k.bin.gz"
CANDIDATES = 30


def each_pair(keyed: KeyedVectors, a: list[str], b: list[str]) -> list[float]:
    return [
        1.0 if x.lower() == y.lower() else 1 / (1 + keyed.wmdistance(x.split(), y.split()))
        for x, y in zip(a, b, strict=True)
    ]


def best_match(keyed: KeyedVectors, queries: list[str], candidates: list[str]) -> list[float]:
    return [max(each_pair(keyed, [query] * len(candidates), candidates)) for query in queries]


def path() -> Path:
    found = Path(os.environ.get("TEXTSIM_VECTORS", ""), FILE)
    if not found.exists():
        sys.exit(f"The benchmarks need {FILE} in the folder that TEXTSIM_VECTORS names.")
    return found


def wmd() -> Iterator[str]:
    measure = textsim.measure("wmd", vectors=path())
    # gensim is timed as it is used, in float32. In float64, it gives the values to agree with.
    usual, precise = (
        KeyedVectors.load_word2vec_format(path(), binary=True, datatype=kind)
        for kind in (np.float32, np.float64)
    )

    def known(text: str) -> str:
        """gensim drops unknown words, so only on known ones do the two have the same job."""
        words = text.replace(",", " ").replace(".", " ").split()
        return " ".join(word for word in words if word.isalpha() and word in usual) or "it"

    def together(queries: list[str], candidates: list[str]) -> np.ndarray:
        return textsim.top_k(measure, queries, candidates, k=1, workers=1)[1][:, 0]

    def singly(queries: list[str], candidates: list[str]) -> list[float]:
        return [together([query], candidates)[0] for query in queries]

    pairs = tuple(list(map(known, side[:15_000])) for side in corpora.sentences())
    peer, check = partial(each_pair, usual), partial(each_pair, precise)
    yield row("WMD, sentences", "gensim", race(peer, ours(measure), pairs, 7, 30, check=check))

    def on_tokens(a: list[list[str]], b: list[list[str]], keyed: object = usual) -> list[float]:
        return [1 / (1 + distance) for distance in map(keyed.wmdistance, a, b)]

    differing = [
        (x.split(), y.split()) for x, y in zip(*pairs, strict=True) if x.lower() != y.lower()
    ]
    tokens = tuple(map(list, zip(*differing, strict=True)))
    found = race(on_tokens, ours(measure), tokens, 7, 30, check=partial(on_tokens, keyed=precise))
    yield row("WMD, lists of tokens", "gensim", found)

    # Each round has 30 queries, and 30 candidates among which is each query's next sentence.
    peer, check = partial(best_match, usual), partial(best_match, precise)
    for calls, job in (("30 queries a call", together), ("one query a call", singly)):
        found = race(peer, job, pairs, 7, len(pairs[0]) // CANDIDATES, same=True, check=check)
        found = replace(found, peer=found.peer / CANDIDATES, ours=found.ours / CANDIDATES)
        yield row(f"WMD, best of {CANDIDATES} sentences, {calls}", "gensim", found)
