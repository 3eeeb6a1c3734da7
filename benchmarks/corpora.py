"""The benchmarks' texts, from the folder that TEXTSIM_DATA names."""

import csv
import gzip
import json
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

import textsim
from experiments.built_in.reader.templates import is_held_out
from textsim.experiments.corpora.dataset import Dataset, Part
from textsim.experiments.corpora.pan import AnnotatedPair
from textsim.experiments.corpora.readers import read_dataset, read_named_news, read_pan
from textsim.files.news.corpus import News
from textsim.text.marking import ngrams

Pairs = tuple[list[str], list[str]]
Rated = tuple[Pairs, np.ndarray]


def path(name: str) -> Path:
    found = Path(os.environ.get("TEXTSIM_DATA", ""), name)
    if not found.exists():
        sys.exit(f"The benchmarks need {name} in the folder that TEXTSIM_DATA names.")
    return found


def _read(name: str) -> Dataset:
    return read_dataset(name, path(name))  # with a path, so that nothing is downloaded


def insciout() -> News:
    return read_named_news("insciout", path("insciout"))


def wmt22() -> tuple[list[Path], list[Path]]:
    """The files of the German-to-English systems, and those of the references."""
    return sorted(path("wmt22").glob("de-en.hyp.*")), sorted(path("wmt22").glob("de-en.ref.*"))


def pan() -> list[AnnotatedPair]:
    return read_pan("pan13", path("pan13"))


def articles() -> Iterator[str]:
    with gzip.open(path("simplewiki/articles.jsonl.gz"), "rt", encoding="utf-8") as lines:
        yield from (json.loads(line)["text"] for line in lines)


def essays(count: int, words: int) -> list[list[str]]:
    """The first sentences of articles of Simple English Wikipedia, up to so many words.

    Many articles are copies of one another, so one that shares ten words in a row is passed over.
    """
    found, seen = [], set()
    with gzip.open(path("simplewiki/articles.jsonl.gz"), "rt", encoding="utf-8") as articles:
        for text in (json.loads(line)["text"] for line in articles):
            if len(text.split()) >= words and len(found) < count:
                sentences = textsim.Text(text).sentences
                lengths = np.cumsum([len(sentence.split()) for sentence in sentences])
                sentences = sentences[: lengths.searchsorted(words) + 1]
                runs = set(ngrams(" ".join(sentences).lower().split(), 10))
                if seen.isdisjoint(runs):
                    found.append(sentences)
                    seen |= runs
    if len(found) < count:
        sys.exit(f"Only {len(found):,} articles have {words} words.")
    return found


def _rated(part: Part) -> Rated:
    return (part.a, part.b), part.labels


@cache
def sentences() -> Pairs:
    """100,000 pairs of neighbouring sentences of Simple English Wikipedia."""
    found: dict[str, None] = {}
    with gzip.open(path("simplewiki/articles.jsonl.gz"), "rt", encoding="utf-8") as articles:
        for line in articles:
            split = textsim.Text(json.loads(line)["text"]).sentences
            found |= dict.fromkeys(s for s in split if "\n" not in s and 40 <= len(s) <= 400)
            if len(found) >= 200_000:
                break
    texts = list(found)[:200_000]
    assert len(texts) == 200_000
    # A fresh copy, laid out in memory as texts read from a file are.
    return tuple(json.loads(json.dumps([texts[0::2], texts[1::2]])))


def all_of_webis() -> Pairs:
    """Webis-CPC-11's paraphrases and their originals."""
    (part,) = _read("webis-cpc-11").test
    return part.a, part.b


@cache
def webis() -> Pairs:
    """Those in which no text repeats."""
    a, b, seen = [], [], {""}
    for paraphrase, original in zip(*all_of_webis(), strict=True):
        if paraphrase != original and seen.isdisjoint([paraphrase, original]):
            seen |= {paraphrase, original}
            a.append(paraphrase)
            b.append(original)
    return a, b


@cache
def wikipedia_rewrite() -> Pairs:
    """The 95 answers, each with its source. There are five sources, so these do repeat."""
    (part,) = _read("wikipedia-rewrite").test
    return part.a, part.b


def sts2012_sets(part: str) -> dict[str, Rated]:
    corpus = _read("sts2012")
    sets = {"train": corpus.train, "test-gold": corpus.test}[part]
    return {found.name: _rated(found) for found in sets}


def sts2012() -> Pairs:
    """All 5,342 pairs. Some texts do repeat."""
    sets = [pairs for part in ("train", "test-gold") for pairs, _ in sts2012_sets(part).values()]
    return tuple([text for pairs in sets for text in pairs[side]] for side in (0, 1))


def sts_benchmark() -> Rated:
    return _rated(_read("stsb").test[0])


def lee() -> Rated:
    return _rated(_read("lee2005").test[0])


def other_english() -> dict[str, Rated]:
    """Rated sets that the STS Benchmark does not draw on."""
    sts, rewrite = sts2012_sets("test-gold"), _read("wikipedia-rewrite")
    levels = list(map(rewrite.order.index, rewrite.test[0].labels))
    return {f"STS 2012, {name}": sts[name] for name in ("SMTeuroparl", "OnWN", "SMTnews")} | {
        "CLSS, test": _rated(_read("clss").test[0]),
        "Lee": lee(),
        "Mohler": _table(path("mohler/pairs.csv"), "answer", "reference", "score"),
        "Wikipedia Rewrite": (wikipedia_rewrite(), np.array(levels)),
    }


def demetr() -> list[list[str]]:
    """Texts, the same in other words, and with a small change of meaning."""
    return _columns("demetr/dev.jsonl.gz", "text", "same", "changed")


def unseen_paws() -> list[list]:
    """The pairs that the reader was not trained on, and their labels."""
    rows = zip(*_columns("paws/dev.jsonl.gz", "a", "b", "label"), strict=True)
    return [*map(list, zip(*(row for row in rows if is_held_out(row[0], 6)), strict=True))]


def _columns(name: str, *keys: str) -> list[list]:
    with gzip.open(path(name), "rt", encoding="utf-8") as lines:
        rows = list(map(json.loads, lines))
    return [[row[key] for row in rows] for key in keys]


def semrel() -> dict[str, Rated]:
    files = sorted(path("semrel-dev").glob("*.csv"))
    return {file.stem: _table(file, "a", "b", "relatedness") for file in files}


def _table(path: Path, *columns: str) -> Rated:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    a, b, ratings = ([row[column] for row in rows] for column in columns)
    return (a, b), np.array(ratings, float)
