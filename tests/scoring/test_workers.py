"""Other processes: a pool for measures in Python, and a real Dask cluster on loopback.

The cluster's workers cannot import this module, as they could not import a user's script.
"""

import json
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.ensemble import RandomForestRegressor
from threadpoolctl import threadpool_info

import textsim
from tests.support.news import made_up
from tests.support.paths import EXAMPLES
from textsim.attribution import label, read_news
from textsim.basics.extras import extra
from textsim.scoring.execution import bundles as tasks, chunks, cluster
from textsim.scoring.execution.threads import cores

pytestmark = pytest.mark.usefixtures("few_trees")

NEWS = [EXAMPLES / "news" / f"{name}.jsonl" for name in ("articles", "sources")]


def sentences(count, seed):
    draw, words = np.random.default_rng(seed), ["the", "owl", "bat", "of", "barn", "é", "flies"]
    return [" ".join(draw.choice(words, draw.integers(1, 9))) + f" {seed}" for _ in range(count)]


A, B = sentences(300, 1), sentences(300, 2)


def first_letters(a, b):
    return sum(x == y for x, y in zip(a[:4], b[:4], strict=False)) / 4


class Loading(textsim.Measure):
    """Notes each process that loads it, and each that scores with it."""

    def __init__(self, folder, seconds=0.0):
        self.folder, self.seconds, self.loaded = folder, seconds, False

    def compare(self, x, y):
        if not self.loaded:
            self.loaded = True
            with open(f"{self.folder}/loads", "a") as loads:
                print(os.getpid(), file=loads)
        time.sleep(self.seconds)
        return first_letters(x.string, y.string)

    def loads(self):
        return list(map(int, Path(self.folder, "loads").read_text().split()))


EXPECTED = list(map(first_letters, A, B))


def test_a_measure_in_python_runs_in_other_processes(tmp_path):
    class UntilOthersJoin(Loading):
        def compare(self, x, y):
            score = super().compare(x, y)
            time.sleep(0.1 * (len(self.loads()) < 3))
            return score

    measure = UntilOthersJoin(tmp_path)
    assert textsim.score([measure, "rouge-1"], A, B, workers=2)[:, 0].tolist() == EXPECTED
    assert len(set(measure.loads())) == len(measure.loads()) == 3
    for pid in set(measure.loads()) - {os.getpid()}:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


SETTINGS = {}


def as_set(a, b):
    time.sleep(0.1 * (os.getpid() == SETTINGS["here"]))
    return SETTINGS["score"] * (os.getpid() != SETTINGS["here"])


def test_a_process_gets_what_was_set_in_a_module(monkeypatch):
    monkeypatch.setitem(SETTINGS, "here", os.getpid())
    monkeypatch.setitem(SETTINGS, "score", 0.25)
    assert textsim.score(as_set, A, B, workers=2)[-1] == 0.25


def per_blas_thread(a, b):
    time.sleep(0.1 * (os.getpid() == SETTINGS["here"]))
    return 1 / max(own["num_threads"] for own in threadpool_info() if own["user_api"] == "blas")


@pytest.mark.skipif(cores() < 2 or not threadpool_info(), reason="BLAS has no threads to share")
@pytest.mark.parametrize(("asked_for", "threads"), [(None, 1), ("2", 2)])
def test_processes_share_the_cores_unless_told_otherwise(monkeypatch, asked_for, threads):
    monkeypatch.setitem(SETTINGS, "here", os.getpid())
    monkeypatch.setattr("textsim.scoring.execution.processes.cores", lambda: 2)
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        monkeypatch.delenv(name, raising=False)
    if asked_for:
        monkeypatch.setenv("OMP_NUM_THREADS", asked_for)
    assert textsim.score(per_blas_thread, A, B, workers=2)[-1] == 1 / threads


def test_spans_stay_in_this_process(tmp_path):
    doc, measure = (
        extra("spacy", "spacy").blank("en")("the owl of the barn"),
        Loading(tmp_path, 0.03),
    )
    assert textsim.score(measure, [doc[:2]] * 80, ["the bat"] * 80, workers=2).tolist() == [1] * 80
    assert set(measure.loads()) == {os.getpid()}


@pytest.mark.parametrize(
    ("end", "error"), [(lambda: 1 / 0, ZeroDivisionError), (lambda: os._exit(1), ChildProcessError)]
)
def test_what_goes_wrong_in_a_process_comes_back(end, error):
    here = os.getpid()

    def failing(a, b):
        return end() if os.getpid() != here else time.sleep(0.1) or 0.5

    with pytest.raises(error):
        textsim.matrix(failing, A[:30], B[:30], workers=2)


def test_a_measure_that_cannot_be_sent_runs_on_threads(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("textsim"), "propagate", True)
    lock = threading.Lock()
    scores = textsim.score(lambda a, b: lock and first_letters(a, b), A, B, workers=2)
    assert scores.tolist() == EXPECTED
    assert "Using threads" in caplog.text


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    dask = [sys.executable, "-m", "dask"]
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    shared += ["--scheduler-file", str(folder / "scheduler.json")]
    commands = [
        [*dask, "scheduler", "--port", "0", *shared],
        [*dask, "worker", "--nworkers", "2", "--nthreads", "1", *shared],
    ]
    processes = [subprocess.Popen(own, cwd=folder, start_new_session=True) for own in commands]
    try:
        with Client(scheduler_file=shared[-1], set_as_default=False, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            yield client
    finally:
        for process in processes:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@pytest.fixture(autouse=True)
def small_jobs(monkeypatch):
    monkeypatch.setattr(chunks, "_BUDGET", 5000)


@pytest.fixture
def sent(monkeypatch):
    """The bundles that went to the cluster."""
    bundles = []

    def in_bundles(submit, *others):
        return tasks.in_bundles(lambda bundle: bundles.append(1) or submit(bundle), *others)

    monkeypatch.setattr(cluster, "in_bundles", in_bundles)
    return bundles


@pytest.mark.usefixtures("own_registry")
@pytest.mark.parametrize("kind", ["tfidf", "levenshtein", "rouge-l", "first-letters", "combiner"])
def test_a_cluster_gives_the_local_values(client, sent, kind):
    textsim.register("first-letters")(first_letters)
    if kind == "combiner":
        forest = RandomForestRegressor(3, random_state=0)
        measure = textsim.Combiner(["tfidf", "first-letters"], forest)
        measure.fit(list(zip(A, B, strict=True)), np.arange(300) % 5)
    else:
        measure = textsim.measure(kind).with_corpus(A)
    a, b = [*A[:20], None, ["red", "fox"]], B[:22]
    for function in (textsim.score, textsim.matrix, textsim.top_k, textsim.pairs_above):
        for others in [b] if function is textsim.score else [b, None]:
            sent.clear()
            found = function(measure, a, others, missing="nan", client=client)
            assert_array_equal(found, function(measure, a, others, missing="nan"))
            assert sent


@pytest.mark.parametrize("spec", ["tfidf", "static-embedding"])
def test_an_index_dedupe_and_match_run_on_a_cluster(client, sent, spec):
    index = textsim.Index(spec, B)
    for call in (
        lambda **where: index.pairs_above(A, 0.5, **where),
        lambda **where: textsim.dedupe(A, spec, 0.6, **where).representative,
        lambda **where: textsim.dedupe(A, **where).representative,
        lambda **where: list(textsim.match(A, B, spec, **where)),
    ):
        sent.clear()
        assert call(client=client) == call()
        assert sent


def test_a_study_runs_on_a_cluster(client, sent):
    news = made_up(3)
    articles = {own.id: own.text for own in news.articles}
    sources = {name: own.text for name, own in news.sources.items()}
    there = textsim.attribute_all(articles, sources, client=client)
    assert there.articles == textsim.attribute_all(articles, sources, workers=1).articles
    assert sent


def test_each_text_is_encoded_on_one_worker(client):
    expected = textsim.top_k("sbert", A[:40], B[:40], k=3)
    assert_allclose(
        textsim.top_k("sbert", A[:40], B[:40], k=3, client=client)[1], expected[1], atol=1e-5
    )

    def encoded():
        from textsim.resources.encoders.cache import memory

        return len(memory._entries)

    assert len({*A[:40], *B[:40]}) <= sum(client.run(encoded).values()) <= 80


def test_a_measure_loads_once_a_worker(client, tmp_path):
    measure = Loading(tmp_path, 0.002)
    assert textsim.score(measure, A, B, client=client).tolist() == EXPECTED
    assert sorted(measure.loads()) == sorted(client.run(os.getpid).values())


def test_a_frame_stays_on_the_workers(client, tmp_path):
    pairs = pd.DataFrame({"left": [*A, None], "right": [*B, "x"], "chrf": 7})
    dd.from_pandas(pairs, npartitions=6).to_parquet(
        tmp_path / "pairs", compute_kwargs={"scheduler": "sync"}
    )
    frame, measure = dd.read_parquet(tmp_path / "pairs"), Loading(tmp_path)
    scored = textsim.score_frame(["chrf", measure], frame, "left", "right", missing="nan")
    assert not (tmp_path / "loads").exists()
    found = client.compute(scored).result()
    assert list(found.columns[:4]) == ["left", "right", "chrf", "chrf_"]
    assert len(set(measure.loads()) - {os.getpid()}) == len(measure.loads())
    expected = textsim.score(["chrf", measure], pairs.left, pairs.right, missing="nan")
    assert_array_equal(found.iloc[:, 3:], expected)
    with pytest.raises(ValueError, match="'left' has a missing value at the index 300"):
        client.compute(textsim.score_frame("chrf", frame, "left", "right")).result()
    with pytest.raises(ValueError, match="Did you mean 'left'"):
        textsim.score_frame("chrf", frame, "lfet", "right")
    with pytest.raises(TypeError, match=r"textsim\.score\b"):
        textsim.score_frame("chrf", A)


@pytest.mark.parametrize("spec", ["tfidf(n=(1, 2))", "rouge-l"])
def test_labelling(client, sent, spec):
    news = read_news(*NEWS)
    assert_array_equal(label(news, spec, client=client).labels, label(news, spec).labels)
    assert sent


@pytest.mark.parametrize(
    "command",
    [
        ["score", EXAMPLES / "pairs.csv", "-m", "tfidf", "--model", "built-in"],
        ["evaluate", EXAMPLES / "pairs.csv", "--label", "similarity", "-m", "chrf"],
        ["search", EXAMPLES / "article.txt", EXAMPLES / "release.txt", "--candidates", "rouge-1"],
        ["label", *NEWS, "-o", "labels.csv"],
        [
            "fit",
            EXAMPLES / "pairs.csv",
            "--label",
            "similarity",
            "-m",
            "tfidf",
            "-o",
            "m",
            "--json",
        ],
    ],
    ids=lambda command: command[0],
)
def test_commands(client, sent, run, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    there, here = run(*command, "--scheduler", client.scheduler.address).out, run(*command).out
    if command[0] == "fit":  # which also prints times
        there, here = ([e["pearson"] for e in json.loads(own)["entries"]] for own in (there, here))
    assert there == here
    assert sent


def test_mistakes(client, fails):
    with pytest.raises(TypeError, match=r"Client\(address\)"):
        textsim.score("chrf", A, B, client=client.scheduler.address)
    with pytest.raises(ValueError, match="Leave workers out"):
        textsim.score("chrf", A, B, client=client, workers=2)
    with pytest.raises(ValueError, match="a score is a number from 0 to 1"):
        textsim.score(lambda a, b: 2, A, B, client=client)
    lock = threading.Lock()
    with pytest.raises(ValueError, match="on first use"):
        textsim.score(lambda a, b: lock and 1, A, B, client=client)
    assert "Cannot reach" in fails("score", EXAMPLES / "pairs.csv", "--scheduler", "none://")


@pytest.mark.parametrize("killed", [1, 2])
def test_workers_are_killed_midway(client, tmp_path, killed):
    client.wait_for_workers(2, timeout=120)
    victims = list(client.run(os.getpid).values())[:killed]

    def kill(done, total):
        while victims and done > total / 4:
            os.kill(victims.pop(), signal.SIGKILL)

    measure = Loading(tmp_path, 0.005)
    assert textsim.score(measure, A, B, client=client, progress=kill).tolist() == EXPECTED
    assert not victims
