"""`dedupe` on corpora in many files, from file to file."""

import csv
import json
import logging
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import corpora
import numpy as np
import psutil
import pyarrow
import pyarrow.parquet
from distributed import Client

import textsim

_SHARDS = 50
# With its default settings, which aim at a Jaccard score of 0.72 on 5-grams, and on both cores.
_DATATROVE = """import sys
from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.dedup import minhash
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.writers import JsonlWriter
given, work = sys.argv[1:]
kept = JsonlWriter(f"{work}/kept", compression=None)
for number, (tasks, *steps) in enumerate([
    (2, JsonlReader(given), minhash.MinhashDedupSignature(f"{work}/signatures")),
    (14, minhash.MinhashDedupBuckets(f"{work}/signatures", f"{work}/buckets")),
    (1, minhash.MinhashDedupCluster(f"{work}/buckets", f"{work}/removed")),
    (2, JsonlReader(given), minhash.MinhashDedupFilter(f"{work}/removed"), kept),
]):
    LocalPipelineExecutor(steps, tasks, 2, f"{work}/logs{number}", start_method="fork").run()"""


@cache
def _phrases() -> np.ndarray:
    words = [word for text in corpora.articles() for word in text.split()]
    return np.array([" ".join(words[n : n + 3]) for n in range(len(words) - 2)], object)


def documents(seed: int = 0) -> Iterator[str]:
    """Of about 4,000 characters, from real phrases. One in ten repeats one of many earlier ones.

    A repeat is as often an exact copy, in capitals, with a footer, or with 2% of its words changed.
    """
    draw, numbers, earlier = random.Random(seed), np.random.default_rng(seed), []

    def edited(text: str) -> str:
        return " ".join("owl" if draw.random() < 0.02 else word for word in text.split(" "))

    while True:
        if earlier and draw.random() < 0.1:
            yield draw.choice([str, str.upper, "{}\nShare this page".format, edited])(
                draw.choice(earlier)
            )
            continue
        text = (
            " ".join(_phrases()[numbers.integers(len(_phrases()), size=draw.randrange(30, 410))])
            + "."
        )
        if len(earlier) < 50_000:
            earlier.append(text)
        elif draw.random() < 0.3:
            earlier[draw.randrange(len(earlier))] = text
        yield text


def write(folder: Path, texts: Iterator[str], size: float, suffix: str) -> int:
    """About so many bytes of text. Gives the number of documents."""
    folder.mkdir()
    for shard in range(_SHARDS):
        count = int(size / _SHARDS / 4000)
        records = [{"id": f"{shard}-{n}", "text": t} for n, t in enumerate(islice(texts, count))]
        path = folder / f"{shard:02}{suffix}"
        if suffix == ".parquet":
            pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), path)
        else:
            path.write_text("".join(json.dumps(own) + "\n" for own in records), "utf-8")
    return count * _SHARDS


def measured(*arguments: object) -> tuple[float, float, str]:
    """Python's seconds; the peak megabytes of all its processes together; and its output."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as output:
        run = psutil.Popen(
            [sys.executable, *map(str, arguments)], stdout=output, stderr=subprocess.DEVNULL
        )
        while run.poll() is None:
            try:
                peak = max(peak, sum(own.memory_info().rss for own in [run, *run.children(True)]))
            except psutil.NoSuchProcess:
                continue
            time.sleep(0.05)
        assert run.returncode == 0, arguments
        output.seek(0)
        return time.perf_counter() - start, peak / 1e6, output.read()


def _dedupe(given: Path, output: str, *options: object) -> tuple[float, float, int]:
    command = "-m", "textsim", "dedupe", given, "-o", given.with_name(output), "--json", *options
    taken, peak, printed = measured(*command)
    return taken, peak, json.loads(printed)["removed"]


def sharded_dedupe() -> Iterator[str]:
    yield "\n| 50 shards, two cores | Documents | Removed | Seconds | Peak MB |"
    yield "|---|--:|--:|--:|--:|"
    for suffix, name in (".parquet", "Parquet"), (".jsonl", "JSONL"):
        for size in 5e8, 5e9:
            with tempfile.TemporaryDirectory() as folder:
                count = write(given := Path(folder, "given"), documents(), size, suffix)
                taken, peak, removed = _dedupe(given, "kept")
            cells = f"{count:,} | {removed:,} | {taken:.0f} | {peak:,.0f}"
            yield f"| {size / 1e9:g} GB in {name} | {cells} |"


def sharded_jaccard() -> Iterator[str]:
    spec, threshold = "ngram-jaccard(n=5)", 0.72
    with tempfile.TemporaryDirectory() as folder:
        count = write(given := Path(folder, "given"), documents(), 2e8, ".jsonl")
        runs = {
            "datatrove's MinHash": (
                measured("-c", _DATATROVE, given, Path(folder, "peer")),
                "peer/kept",
            ),
            f"`{spec}`": (_dedupe(given, "kept", "-m", spec, "--threshold", threshold), "kept"),
        }
        texts = list(islice(documents(), count))
        names = [f"{n // (count // _SHARDS)}-{n % (count // _SHARDS)}" for n in range(count)]
        exact = textsim.pairs_above(spec, texts, threshold=threshold)
        yield "\n| 200 MB in 50 shards | Removed | Close pairs left | Seconds | Peak MB |"
        yield "|---|--:|--:|--:|--:|"
        for name, ((taken, peak, _), kept) in runs.items():
            lines = (line for own in Path(folder, kept).iterdir() for line in own.open("rb"))
            ids = {json.loads(line)["id"] for line in lines}
            left = sum(i < j and names[i] in ids and names[j] in ids for i, j, _ in exact)
            yield f"| {name} | {count - len(ids):,} | {left:,} | {taken:.0f} | {peak:,.0f} |"


def leakage() -> Iterator[str]:
    """One test item in ten is planted. None stands within another."""
    draw, items = random.Random(0), []
    with corpora.path("banking77/train.csv").open(encoding="utf-8", newline="") as file:
        openings = [own["text"].split()[:4] for own in csv.DictReader(file)]
    for opening in openings[:10_000]:
        items.append(" ".join([*opening, *draw.choices(_phrases(), k=draw.randint(2, 6))]) + "?")
    planted = dict(
        zip(draw.sample(range(250_000), 1000), draw.sample(range(10_000), 1000), strict=True)
    )

    def texts() -> Iterator[str]:
        for number, text in enumerate(documents()):
            item = (
                draw.choice([str, str.upper])(items[planted[number]]) if number in planted else ""
            )
            yield text.replace(" ", f" {item} ", bool(item))

    yield "\n| 10,000 items against 1 GB | Found | Others | MB a second, one core | Two cores |"
    yield "|---|--:|--:|--:|--:|"
    for suffix, name in (".parquet", "Parquet"), (".jsonl", "JSONL"):
        with tempfile.TemporaryDirectory() as folder:
            write(train := Path(folder, "train"), texts(), 1e9, suffix)
            size = sum(len(text.encode()) for text in islice(documents(), 250_000)) / 1e6
            (test := Path(folder, "test.txt")).write_text("\n".join(items), "utf-8")
            times = [
                _dedupe(test, "clean.txt", "--against", train, "--workers", n)[0] for n in (1, 2)
            ]
            with Path(folder, "clean.removed.csv").open(encoding="utf-8", newline="") as file:
                found = {int(own["row"]) - 1 for own in csv.DictReader(file)}
        right = len(found & {*planted.values()})
        speeds = " | ".join(f"{size / taken:.0f}" for taken in times)
        yield f"| {name} | {right:,} of 1,000 | {len(found) - right} | {speeds} |"


def sharded_workers() -> Iterator[str]:
    options = {
        "threads_per_worker": 1,
        "dashboard_address": "127.0.0.1:0",
        "silence_logs": logging.ERROR,
    }
    times = []
    with tempfile.TemporaryDirectory() as folder:
        write(given := Path(folder, "given"), documents(), 2e9, ".parquet")
        for workers in 1, 2:
            with Client(n_workers=workers, set_as_default=False, **options) as client:
                times.append(
                    _dedupe(given, f"kept{workers}", "--scheduler", client.scheduler.address)[0]
                )
    yield "\n| `dedupe` on a Dask cluster | One worker | Two workers | Speed |\n|---|--:|--:|--:|"
    yield f"| 2 GB in Parquet | {times[0]:.0f} s | {times[1]:.0f} s | {times[0] / times[1]:.2f}x |"
