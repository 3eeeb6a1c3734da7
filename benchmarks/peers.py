"""Agreement with people beside the time a pair, for textsim and for the usual alternatives."""

import difflib
import statistics
import time
from collections.abc import Iterator

import built_in
import corpora
import numpy as np
import vectors
from gensim.models import KeyedVectors
from rapidfuzz import fuzz, process, utils
from report import ours
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics import CHRF
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer
from threadpoolctl import threadpool_limits
from timing import Job

import textsim
from textsim.resources.encoders import cache as embedding_cache


def _with_corpus(spec: str) -> Job:
    return lambda a, b: ours(textsim.measure(spec).with_corpus(a + b))(a, b)


def _scikit_learn(a: list[str], b: list[str]) -> np.ndarray:
    rows = TfidfVectorizer().fit_transform(a + b)
    return rows[: len(a)].multiply(rows[len(a) :]).sum(axis=1).A1


def _rapidfuzz(a: list[str], b: list[str]) -> np.ndarray:
    return process.cpdist(a, b, scorer=fuzz.token_set_ratio, processor=utils.default_process)


def _jobs() -> dict[tuple[str, str], Job]:
    rouge, chrf, singly = RougeScorer(["rougeL"]).score, CHRF().sentence_score, built_in.singly
    keyed = KeyedVectors.load_word2vec_format(vectors.path(), binary=True)

    def wmd(a: str, b: str) -> float:
        return -keyed.wmdistance(*(text.rstrip(".").split() for text in (a, b)))

    return {
        ("textsim", "built-in model"): ours(textsim.load()),
        ("textsim", "static-embedding"): ours("static-embedding"),
        ("textsim", "char-ngrams"): _with_corpus("char-ngrams"),
        ("textsim", "tfidf"): _with_corpus("tfidf"),
        ("textsim", "rouge-l"): ours("rouge-l"),
        ("sentence-transformers", "MiniLM"): built_in.minilm(),
        **{("cross-encoder", name): ours(spec) for name, spec in built_in.CROSS_ENCODERS.items()},
        ("scikit-learn", "TF-IDF"): _scikit_learn,
        ("rapidfuzz", "token set ratio"): _rapidfuzz,
        ("rouge-score", "ROUGE-L"): singly(lambda a, b: rouge(b, a)["rougeL"].fmeasure),
        ("sacreBLEU", "chrF"): singly(lambda a, b: chrf(a, [b]).score),
        ("gensim", "WMD"): singly(wmd),
        ("difflib", "ratio"): singly(lambda a, b: difflib.SequenceMatcher(None, a, b).ratio()),
    }


def trade_off() -> Iterator[str]:
    (a, b), ratings = corpora.sts_benchmark()
    yield "\n| Library | Measure | Spearman | µs a pair |\n|---|---|--:|--:|"
    for (library, name), job in _jobs().items():
        times = []
        with threadpool_limits(1):
            job(a[:200], b[:200])  # loads
            while len(times) < 3 and sum(times) * len(a) < 30:  # one round of the slowest
                embedding_cache.memory.clear()
                start, scores = time.perf_counter(), job(a, b)
                times.append((time.perf_counter() - start) / len(a))
        taken = float(f"{statistics.median(times) * 1e6:.2g}")
        yield f"| {library} | {name} | {spearmanr(scores, ratings).statistic:.3f} | {taken:,g} |"
