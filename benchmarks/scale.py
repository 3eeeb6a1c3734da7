"""More pairs than memory holds, and more processes than one."""

import difflib
import logging
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import corpora
import dask.dataframe as dd
import numpy as np
from distributed import Client
from report import ours, row
from timing import in_turns, new_process, race

import textsim
from textsim.files.output.target import Output
from textsim.files.tables.writing import write_table

TEN = [
    *("rouge-1", "rouge-l", "bleu", "chrf", "tfidf", "levenshtein", "ngram-jaccard"),
    *("greedy-string-tiling", "stopword-ngrams", "ttr"),
]


def _pairs(count: int) -> Iterator[tuple[str, str]]:
    """The sentences, paired anew in each round through them."""
    a, b = corpora.sentences()
    return ((a[n % len(a)], b[(n + n // len(a)) % len(b)]) for n in range(count))


def _write(path: Path, count: int) -> None:
    write_table(Output(path), ["a", "b"], _pairs(count))


def streaming() -> Iterator[str]:
    yield "\n| Ten measures | 500,000 pairs | 5 million | Memory | Time a pair |"
    yield "|---|--:|--:|--:|--:|"
    flags = [part for spec in TEN for part in ("-m", spec)]
    for suffix in ("csv", "jsonl", "parquet"):
        runs = []
        for count in (100, 500_000, 5_000_000):  # the first only compiles
            with tempfile.TemporaryDirectory() as folder:
                given, output = (Path(folder, f"{name}.{suffix}") for name in ("pairs", "scores"))
                _write(given, count)
                runs.append(new_process("-m", "textsim", "score", given, *flags, "-o", output)[:2])
        time, memory = np.divide(runs[2], runs[1]) / [10, 1]
        cells = " | ".join(f"{seconds:.0f} s, {peak:,.0f} MB" for seconds, peak in runs[1:])
        yield f"| {suffix} | {cells} | {memory:.2f}x | {time:.2f}x |"


def _in_python(a: str, b: str) -> float:
    return difflib.SequenceMatcher(None, a, b).ratio()


def workers() -> Iterator[str]:
    a, b = map(list, zip(*_pairs(200_000), strict=True))
    measures = [textsim.measure(spec).with_corpus(a[:20_000]) for spec in TEN]
    options = {
        "threads_per_worker": 1,
        "dashboard_address": "127.0.0.1:0",
        "silence_logs": logging.ERROR,
    }
    with (
        Client(n_workers=1, set_as_default=False, **options) as one,
        Client(n_workers=2, set_as_default=False, **options) as two,
        tempfile.TemporaryDirectory() as folder,
    ):
        jobs = [partial(textsim.score, measures, client=client) for client in (one, two)]
        for job in jobs:
            np.testing.assert_array_equal(
                job(a[:50_000], b[:50_000]), textsim.score(measures, a[:50_000], b[:50_000])
            )
        found = race(*jobs, (a, b), 7)
        yield row("Ten measures, two Dask workers, `client=`", "one worker", found)

        for number in range(16):
            _write(Path(folder, f"{number}.parquet"), len(a) // 16)
        scored = textsim.score_frame(measures, dd.read_parquet(folder))
        stored = scored.to_parquet(Path(folder, "scores"), compute=False)
        on_each = [partial(client.compute, stored, sync=True) for client in (one, two)]
        found = in_turns(*on_each, 5, len(a))
        yield row("Ten measures, two Dask workers, Parquet to Parquet", "one worker", found)
    found = race(ours(_in_python), ours(_in_python, workers=2), (a[:30_000], b[:30_000]), 3)
    yield row("difflib as a user's measure, `workers=2`", "one worker", found)
