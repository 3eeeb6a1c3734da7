import multiprocessing
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import textsim
from textsim.scoring.execution import chunks, progress
from textsim.text import tokenizers

MEASURES = ["rouge-2", "bleu", "ngram-cosine(n=(1, 2))", "levenshtein", "mtld", "tfidf"]


def sentences(count, seed):
    draw = random.Random(seed)
    words = ["the", "owl", "bat", "of", "barn", "é", "flies"]
    return [" ".join(draw.choices(words, k=draw.randrange(6))) for _ in range(count)]


A, B = sentences(40, 1), sentences(40, 2)


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(chunks, "_BUDGET", 200)


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize("workers", [1, 3])
def test_chunks_threads_and_company_change_no_score(workers):
    measures = [textsim.measure(spec).with_corpus(A + B) for spec in MEASURES]
    expected = [[own.similarity(a, b) for own in measures] for a, b in zip(A, B, strict=True)]
    assert_array_equal(textsim.score(MEASURES, A, B, workers=workers), expected)


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize("spec", ["rouge-1", "ngram-containment(n=1)"])
@pytest.mark.parametrize("corpus", [None, B[:25]], ids=["itself", "another"])
def test_searches_agree_with_the_matrix(spec, corpus):
    dense = textsim.matrix(spec, A, corpus)
    if corpus is None:
        np.fill_diagonal(dense, -1)
    best = np.argsort(-dense, axis=1, kind="stable")[:, :5]
    indices, scores = textsim.top_k(spec, A, corpus, k=5, workers=2)
    assert_array_equal(indices, best)
    assert_array_equal(scores, np.take_along_axis(dense, best, axis=1))
    above = [(i, j, dense[i, j]) for i, j in np.argwhere(dense >= 0.5)]
    assert textsim.pairs_above(spec, A, corpus, threshold=0.5, workers=2) == above


def test_rounding_keeps_no_pair_below_its_threshold():
    assert len(textsim.pairs_above("levenshtein", ["abcde"], ["axxxx"], threshold=0.2)) == 1


def test_no_texts():
    assert textsim.score("rouge-1", [], []).shape == (0,)
    assert textsim.score(MEASURES, [], []).shape == (0, len(MEASURES))
    assert textsim.matrix("rouge-1", A, []).shape == (len(A), 0)
    assert_array_equal(textsim.top_k("rouge-1", ["owl"], k=2)[0], [[-1, -1]])
    assert textsim.pairs_above("rouge-1", []) == []


def test_unequal_columns_are_an_error():
    with pytest.raises(ValueError, match=r"use textsim\.matrix"):
        textsim.score("rouge-1", A, B[1:])


def test_with_corpus_leaves_the_measure_as_it_was():
    plain = textsim.measure("tfidf")
    assert not plain.with_corpus(A).needs_corpus
    assert plain.needs_corpus


@pytest.mark.usefixtures("small_chunks")
def test_each_text_is_split_into_words_once(monkeypatch):
    split, words = [], tokenizers.words

    def watched(batch, lowercase):
        split.extend(batch.texts)
        return words(batch, lowercase)

    measures = [textsim.measure(spec).with_corpus(A) for spec in MEASURES]
    monkeypatch.setattr(tokenizers, "words", watched)
    textsim.score([*measures, "stopword-ngrams", "rouge-l(unit=stem)"], A, B)
    assert sorted(split) == sorted(A + B)
    split.clear()
    textsim.matrix("rouge-l", A, B)
    assert split == A + B


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize(("run", "total"), [(textsim.score, 40), (textsim.top_k, 1600)])
def test_progress_counts_up_to_the_total(run, total):
    calls = []
    run("rouge-l", A, B, progress=lambda *call: calls.append(call))
    assert len(calls) > 1
    assert calls == sorted(set(calls))
    assert calls[-1] == (total, total)


@pytest.mark.usefixtures("small_chunks")
def test_only_a_long_run_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 3600)
    textsim.score("rouge-1", A, B, progress=True)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    textsim.score("rouge-1", A, B, progress=True)
    shown = capsys.readouterr()
    assert "Scored 40 of 40 pairs (100%)" in shown.err
    assert not shown.out


@pytest.mark.usefixtures("small_chunks")
def test_an_error_stops_the_run():
    calls = []

    def failing(a, b):
        calls.append(a)
        raise KeyError(a)

    with pytest.raises(KeyError):
        textsim.score(failing, ["a"] * 1000, ["b"] * 1000, workers=2)
    assert len(calls) < 20


def scored(measure):
    return textsim.score(measure, A, B, workers=2)


@pytest.mark.usefixtures("small_chunks")
def test_one_measure_serves_threads_and_forks():
    measure = textsim.measure("tfidf(unit=stem)").with_corpus(A)
    expected = [scored(measure)] * 4
    with ThreadPoolExecutor(4) as threads:
        assert_array_equal(list(threads.map(scored, [measure] * 4)), expected)
    if "fork" in multiprocessing.get_all_start_methods():
        with multiprocessing.get_context("fork").Pool(2) as forks:
            assert_array_equal(forks.map_async(scored, [measure] * 4).get(120), expected)


@pytest.mark.parametrize("module", ["textsim", "textsim.cli"])
def test_importing_loads_nothing_heavy(module):
    program = f"import sys, {module}; textsim.score; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "numpy" in loaded
    assert {"numba", "sklearn", "scipy", "nltk", "spacy", "pandas", "torch"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("statement", "printed"),
    [
        ("print(textsim.measure('esa'))", "esa"),
        ("print(textsim.measures.ESA())", "esa"),
        ("print(textsim.available())", "'esa'"),
        ("textsim.register('esa')(max)", "'esa' is taken"),
    ],
)
def test_measures_that_load_late_are_there_from_the_start(statement, printed):
    command = [sys.executable, "-c", f"import textsim; {statement}"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert printed in done.stdout + done.stderr
    assert bool(done.returncode) == ("register" in statement)
