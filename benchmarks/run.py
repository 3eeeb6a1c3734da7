"""Prints the tables of docs/results/performance.md. Arguments name the groups to run."""

import compileall
import hashlib
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path
from unittest import mock

import attribution
import built_in
import corpora
import encoders
import fast_rouge
import fitting
import labelling
import meaning
import numpy as np
import records
import reuse
import scale
import searching
import systems
import vectors
from gst_calculation import gst
from rapidfuzz import distance, process
from report import ours, row
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics import BLEU, CHRF
from timing import Job, race

import textsim

os.environ["RAYON_NUM_THREADS"] = "1"  # rouge-rust and tokenizers read it on their first call

ROUGE = {f"rouge{n}": textsim.measure(f"rouge-{n.lower()}", tokenizer="rouge") for n in "12L"}


def rouge_score(*names: str) -> Job:
    score = RougeScorer(list(names)).score
    return lambda a, b: [[s.fmeasure for s in found.values()] for found in map(score, b, a)]


def rouge() -> Iterator[str]:
    def rust(a: list[str], b: list[str]) -> np.ndarray:
        found = fast_rouge.score_batch_flat(b, a)
        return np.transpose([getattr(found, f"{name}_fmeasure") for name in ROUGE])

    work, three, pairs = (
        "ROUGE-1, -2 and -L, sentences",
        ours([*ROUGE.values()]),
        corpora.sentences(),
    )
    yield row(work, "rouge-score", race(rouge_score(*ROUGE), three, pairs, 15, every=50), 100)
    yield row(work, "rouge-rust", race(rust, three, pairs, 15), 1)
    found = race(rouge_score("rougeL"), ours([ROUGE["rougeL"]]), corpora.webis(), 7, 50, same=True)
    yield row("ROUGE-L, Webis documents", "rouge-score", found, 1000)


def one_call() -> Iterator[str]:
    def calls(a: list[str], b: list[str]) -> object:
        return [[score] for score in map(ROUGE["rouge1"].similarity, a, b)]

    found = race(rouge_score("rouge1"), calls, corpora.sentences(), 25, every=100, same=True)
    yield row("ROUGE-1, one call a pair", "rouge-score", found, 3)


def translation() -> Iterator[str]:
    for name, metric in (("BLEU", BLEU(effective_order=True)), ("chrF", CHRF())):

        def peer(a: list[str], b: list[str], metric: BLEU | CHRF = metric) -> list[float]:
            return [metric.sentence_score(x, [y]).score / 100 for x, y in zip(a, b, strict=True)]

        measure = textsim.measure(name.lower(), tokenizer="13a")
        found = race(peer, ours(measure), corpora.sentences(), 11, every=50)
        yield row(f"{name}, sentences", "sacreBLEU", found, 50)


def tiling() -> Iterator[str]:
    def peer(a: list[str], b: list[str]) -> list[float]:
        return [gst.calculate(x, y, 3)[1] / len(x) for x, y in zip(a, b, strict=True)]

    def leaves_room(matches: list[list[int]], in_a: int, in_b: int) -> bool:
        return all(min(abs(in_a - i), abs(in_b - j)) >= length for i, j, length in matches)

    # The peer lets two tiles overlap in b, and so counts some characters twice.
    mended = mock.patch.object(gst, "check_same_length_match", leaves_room)(peer)
    # It keeps case, and settles ties by the shorter text.
    ordered = [
        sorted(map(str.lower, pair), key=len)
        for pair in zip(*corpora.wikipedia_rewrite(), strict=True)
    ]
    pairs = [pair[0] for pair in ordered], [pair[1] for pair in ordered]
    found = race(peer, ours("greedy-string-tiling"), pairs, 5, every=24, same=True, check=mended)
    yield row("Tiling by character, Wikipedia Rewrite", "gst-calculation", found, 20_000)


def edits() -> Iterator[str]:
    # A few of the sentences are not in NFC, where the values would differ.
    pairs = tuple([textsim.Text(text).string for text in side] for side in corpora.sentences())
    metrics = {"Levenshtein": distance.Levenshtein, "Jaro": distance.Jaro, "LCS": distance.Indel}
    for name, metric in metrics.items():
        peer = partial(process.cpdist, scorer=metric.normalized_similarity, dtype=np.float64)
        found = race(peer, ours(name.lower()), pairs, 51)
        yield row(f"{name}, sentences", "rapidfuzz's cpdist", found, 1 / 1.3)


def sharing() -> Iterator[str]:
    def separately(a: list[str], b: list[str]) -> np.ndarray:
        return np.transpose([ours(spec)(a, b) for spec in specs])

    kinds = ("jaccard", "containment", "dice", "overlap", "cosine")
    specs = [f"ngram-{kind}(n={n})" for kind in kinds for n in range(1, 7)]
    found = race(separately, ours(specs), corpora.sentences(), 5, every=5, same=True)
    yield row("30 word n-gram measures in one call", "30 calls", found, 3)


def threads() -> Iterator[str]:
    jobs = {
        "ROUGE-1, -2 and -L, sentences": ([*ROUGE.values()], corpora.sentences()),
        "chrF, sentences": ("chrf", corpora.sentences()),
        "Tiling, sentences": ("greedy-string-tiling", corpora.sentences()),
        "ROUGE-L, Webis documents": ("rouge-l", corpora.webis()),
        "Levenshtein, Webis documents": ("levenshtein", corpora.webis()),
        "Tiling, Webis documents": ("greedy-string-tiling", corpora.webis()),
    }
    for work, (measures, pairs) in jobs.items():
        found = race(ours(measures), ours(measures, workers=2), pairs, 21)
        yield row(f"{work}, two threads", "one thread", found, 1.7)

    def hashing(workers: int, blocks: list[bytes], _: object) -> list[int]:
        with ThreadPoolExecutor(workers) as pool:
            return [found.digest()[0] for found in pool.map(hashlib.sha256, blocks)]

    blocks = [bytes(16 << 20)] * 8
    found = race(partial(hashing, 1), partial(hashing, 2), (blocks, blocks), 21)
    yield f"| The machine's own gain from two threads, on SHA-256 | | | | {found.ratio:.3g}x | |"


def start_up() -> Iterator[str]:
    def seconds(cache: str, *arguments: object) -> float:
        start, environment = time.perf_counter(), os.environ | {"NUMBA_CACHE_DIR": cache}
        subprocess.run(
            [sys.executable, *arguments], env=environment, check=True, capture_output=True
        )
        return time.perf_counter() - start

    # As pip does on installing: with PYTHONDONTWRITEBYTECODE, a checkout never gets bytecode.
    compileall.compile_dir(Path(textsim.__file__).parent, quiet=1)
    examples = Path(__file__).parents[1] / "examples"
    compare = ["-m", "textsim", "compare", examples / "rewritten.txt", examples / "source.txt"]
    with tempfile.TemporaryDirectory() as caches:
        runs = [
            ("`import textsim`", 0.3, [seconds(caches, "-c", "import textsim") for _ in range(11)]),
            ("First `compare`", 20, [seconds(f"{caches}/{n}", *compare) for n in range(3)]),
            ("Later `compare`", 2.5, [seconds(f"{caches}/0", *compare) for _ in range(7)]),
        ]
    yield "\n| A new process, Python's start included | Seconds | Target |\n|---|--:|---|"
    for work, target, times in runs:
        median = statistics.median(times)
        yield f"| {work} | {median:.2f} | {target}, {'met' if median < target else 'missed'} |"


GROUPS = (rouge, one_call, translation, tiling, edits, sharing, threads)
GROUPS += (systems.corpus_scores,)
GROUPS += (meaning.wordnet_measures, vectors.wmd, encoders.sbert, labelling.labels, reuse.aligning)
GROUPS += (built_in.built_in, searching.searches, searching.plugin, scale.workers)
GROUPS += (records.kept_index, records.semantic_dedupe, records.match)
GROUPS += (
    records.dedupe,
    records.match_quality,
    searching.memory,
    built_in.accuracy,
    searching.recall,
    scale.streaming,
)
GROUPS += (meaning.documents, labelling.large_corpus, reuse.scanning, reuse.index)
GROUPS += (reuse.theses, reuse.reading, attribution.study, attribution.sources)
GROUPS += (fitting.many_classes, start_up)
LIBRARIES = "numba rapidfuzz rouge-score rouge-rust sacrebleu gst-calculation nltk gensim"
LIBRARIES += " sentence-transformers scikit-learn text-matcher sparse-dot-topn datasketch dask"
LIBRARIES += " model2vec onnxruntime bm25s semhash string-grouper"


def main() -> None:
    groups = {group.__name__: group for group in GROUPS}
    if not groups.keys() >= set(sys.argv[1:]):
        sys.exit(f"The groups are: {', '.join(groups)}.")
    versions = ", ".join(f"{name} {version(name)}" for name in LIBRARIES.split())
    print(f"Python {platform.python_version()}, {versions}.\n")
    print(
        "| Work | Against | Its µs a pair | textsim's | Speed | Target |\n|---|---|--:|--:|--:|---|"
    )
    for name in sys.argv[1:] or groups:
        for line in groups[name]():
            print(line, flush=True)


if __name__ == "__main__":
    main()
