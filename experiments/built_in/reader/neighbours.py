"""Pairs of real sentences that are more or less alike, for a cross-encoder to rate."""

import csv
import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from random import Random

import textsim
from textsim.experiments.corpora.readers import read_dataset
from textsim.resources.folders import data_folder

from .. import corpus

Pair = tuple[str, str]


def records(name: str) -> list[dict]:
    with gzip.open(data_folder() / name, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def pairs() -> list[Pair]:
    """In a fixed random order. None is in the STS Benchmark, whose splits share sentences."""
    random, stsb = Random(0), read_dataset("stsb")
    rated, scenes = [*stsb.train[0].a, *stsb.train[0].b], records("snli-revised/train.jsonl.gz")
    with (data_folder() / "banking77/train.csv").open(encoding="utf-8") as file:
        questions = [row["text"] for row in csv.DictReader(file)]
    facts = [sentence for article in corpus.articles() for sentence in article[:10]]
    found = [
        *_near(rated, 20_000, 4, random),
        *_near(
            [row[side] for row in scenes for side in ("premise", "hypothesis")], 6000, 8, random
        ),
        *random.sample([(row["premise"], row["hypothesis"]) for row in scenes], 3000),
        *_near(facts, 10_000, 2, random),
        *_near(corpus.definitions(), 9000, 2, random),
        *_near(questions, 4000, 30, random),
    ]
    seen = {
        frozenset(pair)
        for part in (*stsb.train, *stsb.dev, *stsb.test)
        for pair in zip(part.a, part.b, strict=True)
    }
    found = [pair for pair in found if frozenset(pair) not in seen]
    return random.sample(found, len(found))


def answers() -> dict[Pair, bool]:
    """The first sentences of two answers to one question, and whether both are correct."""
    by_question, found = defaultdict(dict), {}
    for row in records("evouna/answers.jsonl.gz"):
        for sentence in textsim.Text(row["answer"]).sentences[:1]:
            if 6 <= len(sentence.split()) <= 36:
                by_question[row["question"]][sentence] = row["correct"]
    for own in by_question.values():
        found |= {(a, b): own[a] and own[b] for a, b in combinations(own, 2)}
    return found


def _near(texts: list[str], count: int, among: int, random: Random) -> Iterator[Pair]:
    """Texts with one of their `among` nearest others. The farthest third is left out."""
    texts = sorted({text for text in texts if 4 <= len(text.split()) <= 32})
    queries = random.sample(range(len(texts)), min(len(texts), 2 * count))
    near = textsim.top_k("static-embedding", [texts[n] for n in queries], texts, k=1 + among)
    found = {
        (min(query, other), max(query, other)): score
        for query, others, scores in zip(queries, *near, strict=True)
        for other, score in zip(others.tolist(), scores.tolist(), strict=True)
        if other != query and score < 0.99
    }
    closer = sorted(found, key=found.get)[-max(count, len(found) * 2 // 3) :]
    return ((texts[i], texts[j]) for i, j in random.sample(closer, min(count, len(closer))))
