"""Prints the tables of docs/results/performance.md. Arguments name the groups to run."""

import hashlib
import os
import platform
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from unittest import mock

import attribution
import built_in
import corpora
import encoders
import fast_rouge
import fitting
import labelling
import languages
import meaning
import numpy as np
import peers
import records
import retrieval
import reuse
import scale
import searching
import shards
import start_up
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
    yield row(work, "rouge-score", race(rouge_score(*ROUGE), three, pairs, 15, every=50))
    yield row(work, "rouge-rust", race(rust, three, pairs, 15))
    found = race(rouge_score("rougeL"), ours([ROUGE["rougeL"]]), corpora.webis(), 7, 50, same=True)
    yield row("ROUGE-L, Webis documents", "rouge-score", found)


def one_call() -> Iterator[str]:
    def calls(a: list[str], b: list[str]) -> object:
        return [[score] for score in map(ROUGE["rouge1"].similarity, a, b)]

    found = race(rouge_score("rouge1"), calls, corpora.sentences(), 25, every=100, same=True)
    yield row("ROUGE-1, one call a pair", "rouge-score", found)

    ours, peer = (
        textsim.measure("levenshtein").similarity,
        distance.Levenshtein.normalized_similarity,
    )
    pairs = tuple([textsim.Text(text).string for text in side] for side in corpora.sentences())
    found = race(built_in.singly(peer), built_in.singly(ours), pairs, 15, every=10, same=True)
    yield row("Levenshtein, one call a pair", "rapidfuzz", found)


def translation() -> Iterator[str]:
    for name, metric in (("BLEU", BLEU(effective_order=True)), ("chrF", CHRF())):

        def peer(a: list[str], b: list[str], metric: BLEU | CHRF = metric) -> list[float]:
            return [metric.sentence_score(x, [y]).score / 100 for x, y in zip(a, b, strict=True)]

        measure = textsim.measure(name.lower(), tokenizer="13a")
        found = race(peer, ours(measure), corpora.sentences(), 11, every=50)
        yield row(f"{name}, sentences", "sacreBLEU", found)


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
    yield row("Tiling by character, Wikipedia Rewrite", "gst-calculation", found)


def edits() -> Iterator[str]:
    # A few of the sentences are not in NFC, where the values would differ.
    pairs = tuple([textsim.Text(text).string for text in side] for side in corpora.sentences())
    metrics = {"Levenshtein": distance.Levenshtein, "Jaro": distance.Jaro, "LCS": distance.Indel}
    for name, metric in metrics.items():
        peer = partial(process.cpdist, scorer=metric.normalized_similarity, dtype=np.float64)
        found = race(peer, ours(name.lower()), pairs, 51)
        yield row(f"{name}, sentences", "rapidfuzz's cpdist", found)


def sharing() -> Iterator[str]:
    def separately(a: list[str], b: list[str]) -> np.ndarray:
        return np.transpose([ours(spec)(a, b) for spec in specs])

    kinds = ("jaccard", "containment", "dice", "overlap", "cosine")
    specs = [f"ngram-{kind}(n={n})" for kind in kinds for n in range(1, 7)]
    found = race(separately, ours(specs), corpora.sentences(), 5, every=5, same=True)
    yield row("30 word n-gram measures in one call", "30 calls", found)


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
        yield row(f"{work}, two threads", "one thread", found)

    def hashing(workers: int, blocks: list[bytes], _: object) -> list[int]:
        with ThreadPoolExecutor(workers) as pool:
            return [found.digest()[0] for found in pool.map(hashlib.sha256, blocks)]

    blocks = [bytes(16 << 20)] * 8
    found = race(partial(hashing, 1), partial(hashing, 2), (blocks, blocks), 21)
    yield f"| The machine's own gain from two threads, on SHA-256 | | | | {found.ratio:.3g}x |"


GROUPS = (
    *(rouge, one_call, translation, tiling, edits, sharing, systems.corpus_scores),
    *(meaning.wordnet_measures, vectors.wmd, encoders.sbert, built_in.built_in),
    languages.other_languages,
    *(labelling.labels, reuse.aligning, searching.searches, searching.plugin),
    *(records.kept_index, records.semantic_dedupe, records.match, threads, scale.workers),
    # These print tables of their own.
    *(peers.trade_off, start_up.start_up, records.dedupe, records.match_quality),
    *(searching.memory, searching.recall, built_in.accuracy, built_in.changes),
    *(languages.by_language, languages.unknown_languages),
    *(retrieval.first_hits, retrieval.changing_index),
    *(shards.sharded_dedupe, shards.sharded_jaccard, shards.leakage, shards.sharded_workers),
    *(scale.streaming, meaning.documents),
    *(
        labelling.large_corpus,
        reuse.scanning,
        reuse.index,
        reuse.rewording,
        reuse.theses,
        reuse.reading,
    ),
    *(attribution.study, attribution.sources, attribution.flags, fitting.many_classes),
)
LIBRARIES = "numba rapidfuzz rouge-score rouge-rust sacrebleu gst-calculation nltk gensim"
LIBRARIES += " sentence-transformers scikit-learn text-matcher sparse-dot-topn datasketch dask"
LIBRARIES += " model2vec onnxruntime bm25s semhash string-grouper datatrove"


def main() -> None:
    groups = {group.__name__: group for group in GROUPS}
    if not groups.keys() >= set(sys.argv[1:]):
        sys.exit(f"The groups are: {', '.join(groups)}.")
    versions = ", ".join(f"{name} {version(name)}" for name in LIBRARIES.split())
    print(f"Python {platform.python_version()}, {versions}.\n")
    print("| Work | Against | Its µs a pair | textsim's | Speed |\n|---|---|--:|--:|--:|")
    textsim.compile_kernels()
    for name in sys.argv[1:] or groups:
        for line in groups[name]():
            print(line, flush=True)


if __name__ == "__main__":
    main()
