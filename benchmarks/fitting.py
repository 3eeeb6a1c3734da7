"""The time of `textsim fit` where it is slowest: with many classes."""

import csv
import tempfile
from collections.abc import Iterator
from pathlib import Path

import corpora
from scipy.stats import rankdata
from timing import new_process

_CLASSES, _PAIRS = 30, 2000


def many_classes() -> Iterator[str]:
    """The classes are bands of the ratings of STS 2012's training pairs."""
    sets = corpora.sts2012_sets("train").values()
    rows = [row for (a, b), ratings in sets for row in zip(a, b, ratings, strict=True)][:_PAIRS]
    bands = (rankdata([row[2] for row in rows], "ordinal") - 1) * _CLASSES // _PAIRS
    labelled = [(a, b, f"band {band}") for (a, b, _), band in zip(rows, bands, strict=True)]
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "pairs.csv")).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("a", "b", "label"), *labelled])
        command = "-m", "textsim", "fit", path, "--label", "label", "-o", Path(folder, "m.textsim")
        taken = [new_process(*command)[0] for _ in range(2)][-1]  # the first may compile
    yield "\n| `textsim fit`, in a new process | Seconds |\n|---|--:|"
    yield f"| {_PAIRS:,} pairs in {_CLASSES} classes | {taken:.0f} |"
