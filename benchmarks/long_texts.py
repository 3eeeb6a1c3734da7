"""Prints the table of docs/reference/limits.md: processor time and memory on long texts, in Linux.

Arguments are the rows to run instead of the usual ones.
"""

import contextlib
import gzip
import json
import os
import random
import resource
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import textsim
from textsim.cli import main

SAMPLE = Path(os.environ.get("TEXTSIM_VECTORS", ""), "word2vec-sample-44k.bin.gz")
ARTICLES = Path(os.environ.get("TEXTSIM_DATA", ""), "simplewiki", "articles.jsonl.gz")
SIZE, SECONDS, BYTES = 1_000_000, 120, 4 << 30
COLUMNS = ("Two novels", "Edited copy", "One character", "One word", "Tiny sentences")
WITH_A_MODEL = ("back-translated", "bertscore", "cross-encoder", "entailment", "pos-ngrams")
WITH_A_MODEL += ("sbert", "use")
TENTH = ", a tenth"  # after a row's name, for texts of a tenth of the length
BY_TENTHS = ("best-sentence", "jaro", "jaro-winkler", "lcs", "levenshtein")

Job = Callable[[str, str], object]


@cache
def prose() -> str:
    with gzip.open(ARTICLES, "rt", encoding="utf-8") as articles:
        return "\n\n".join(json.loads(line)["text"] for line in articles)[: 2 * SIZE]


def edited(text: str, chance: random.Random) -> str:
    """One word in twenty is another of the text's, and one paragraph in ten is missing."""
    words = text.split(" ")
    text = " ".join(chance.choice(words) if chance.random() < 0.05 else word for word in words)
    return "\n".join(line for line in text.split("\n") if chance.random() > 0.1)


def repeats(unit: str, other: str, count: int) -> tuple[str, str]:
    """They differ at both ends, or a common beginning and end would settle most of the work."""
    half = unit * (count // 2 - 1)
    return unit * count, other + half + other + half + other


@cache
def pairs(size: int) -> list[tuple[str, str]]:
    """One for each column."""
    chance, novel = random.Random(0), prose()[:size]
    words = [word for word in novel.split() if word.isalpha()]

    def tiny() -> str:
        twos = (chance.sample(words, 2) for _ in range(size // 5))
        return " ".join(f"{first.title()} {second}." for first, second in twos)

    return [
        (novel, prose()[size : 2 * size]),
        (edited(novel, chance), novel),
        repeats("a", "b", size),
        repeats("owl ", "bat ", size),
        (tiny(), tiny()),
    ]


def command(line: str) -> Job:
    def run(a: str, b: str) -> None:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            Path("texts").mkdir()
            Path("texts/a.txt").write_text(a, encoding="utf-8")
            Path("texts/b.txt").write_text(b, encoding="utf-8")
            with (
                open(os.devnull, "w") as nowhere,
                contextlib.redirect_stdout(nowhere),
                contextlib.redirect_stderr(nowhere),
            ):
                try:
                    main(line.split())
                except SystemExit as stop:
                    if stop.code:
                        raise ValueError(stop.code) from None

    return run


JOBS: dict[str, Job] = {
    "similarity": textsim.similarity,
    "align": textsim.align,
    "attribute": lambda a, b: textsim.attribute(a, [b]),
    "compare --html": command("compare texts/a.txt texts/b.txt --html page.html"),
    "scan": command("scan texts"),
}


def job(name: str) -> Job:
    if name in ("wmd", "mean-vector"):
        return textsim.measure(name, vectors=SAMPLE).similarity
    return JOBS.get(name) or textsim.measure(name).similarity


def in_bytes(field: str) -> int:
    status = Path("/proc/self/status").read_text()
    return 1024 * int(status.partition(f"{field}:")[2].split()[0])


def capped(run: Job, a: str, b: str) -> str:
    """For a process of its own, which the timer ends even within a kernel."""
    most, before = in_bytes("VmSize") + BYTES, in_bytes("VmRSS")
    resource.setrlimit(resource.RLIMIT_AS, (most, most))
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    start = time.process_time()
    try:
        run(a, b)
    except MemoryError:
        return f"over {BYTES >> 30} GB"
    except ValueError as error:
        if "its limit is" not in str(error):
            raise
        return f"refused, {time.process_time() - start:.1f} s"
    return f"{time.process_time() - start:.1f} s, {(in_bytes('VmHWM') - before) / 1e6:,.0f} MB"


def forked(run: Job, a: str, b: str) -> str:
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.write(writing, capped(run, a, b).encode())
        except Exception as error:
            os.write(writing, f"failed: {error!r}".encode())
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading) as stream:
        said = stream.read()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return said or (f"over {SECONDS} s" if code == -signal.SIGPROF else f"failed: {code}")


def measured(row: str) -> str:
    name, tenth, _ = row.partition(TENTH)
    run = job(name)
    for a, b in pairs(1000):  # loads and compiles
        run(a, b)
    cells = [forked(run, a, b) for a, b in pairs(SIZE // 10 if tenth else SIZE)]
    return f"| `{name}`{tenth} | {' | '.join(cells)} |"


if __name__ == "__main__":
    names = [name for name in [*JOBS, *textsim.available()] if name not in WITH_A_MODEL]
    print(f"| | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    for row in sys.argv[1:] or [name + TENTH * (name in BY_TENTHS) for name in names]:
        print(measured(row), flush=True)
