"""Vectors in and out."""

import pickle
import zlib
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics.pairwise import cosine_similarity

import textsim
from tests.searching.test_search import texts
from tests.support.shards import read_shard, write_shard
from textsim.scoring.execution import chunks

TEXTS = [text for text in texts(300, 1) if text.strip()]


def vector(text):
    return np.random.default_rng(zlib.crc32(text.encode())).normal(size=8).tolist()


class Service:
    def __init__(self):
        self.calls = []

    def __call__(self, texts):
        self.calls.append(texts)
        return list(map(vector, texts))

    @property
    def seen(self):
        return [text for call in self.calls for text in call]


@pytest.mark.parametrize("method", [None, "encode", "embed_documents"])
def test_each_distinct_text_is_asked_for_once_and_in_batches(monkeypatch, method):
    monkeypatch.setattr(chunks, "_BUDGET", 500)
    service = Service()
    measure = textsim.Embedding(SimpleNamespace(**{method: service}) if method else service, 32)
    expected = cosine_similarity(list(map(vector, TEXTS))).clip(0)
    assert_allclose(textsim.matrix(measure, TEXTS, workers=2), expected, atol=1e-12)
    assert_allclose(
        textsim.score(measure, TEXTS, TEXTS[::-1]), expected[:, ::-1].diagonal(), atol=1e-12
    )
    textsim.dedupe([*TEXTS, " "], measure)
    assert sorted(service.seen) == sorted(set(TEXTS))
    assert [len(call) for call in service.calls[:-1]] == [32] * (len(set(TEXTS)) // 32)


def test_it_keeps_the_contract():
    textsim.check_measure(textsim.Embedding(Service()))


@pytest.mark.parametrize(
    "answer", [[[1.0]], [[1.0], [1.0, 2.0]], [[np.nan], [1]], None, ["a", "b"]]
)
def test_a_wrong_answer_is_an_error(answer):
    with pytest.raises(textsim.InputError, match="row of finite numbers for each of 2 texts"):
        textsim.Embedding(lambda texts: answer).similarity("owl", "bat")


def test_a_name_is_no_function():
    with pytest.raises(TypeError, match="sbert"):
        textsim.Embedding("all-MiniLM-L6-v2")


@pytest.mark.parametrize(
    "spec", ["static-embedding", "sbert", textsim.Embedding(Service())], ids=str
)
def test_embed_gives_the_vectors_behind_the_scores(spec):
    some = ["Owls hunt at night.", "", "Taxes rose.", "Birds of prey"]
    vectors = textsim.embed(some, spec)
    assert_allclose(np.linalg.norm(vectors, axis=1), [1, 0, 1, 1], atol=1e-5)
    assert_allclose(
        (vectors[:1] @ vectors.T).clip(0), textsim.matrix(spec, some[:1], some), atol=1e-5
    )


def test_embed_needs_a_measure_with_vectors():
    with pytest.raises(textsim.InputError, match="no vector for a text"):
        textsim.embed(["owl"], "levenshtein")


def test_a_saved_index_asks_only_about_queries(tmp_path):
    corpus = [*TEXTS, ". ".join(TEXTS)]
    (index := textsim.Index(textsim.Embedding(Service()), corpus)).save(path := tmp_path / "index")
    loaded = textsim.load(path, embedding=(service := Service()))
    assert loaded.search("a query", 400) == index.search("a query", 400)
    loaded.add(["new"] * 200)
    loaded.remove(range(100))
    loaded.save(path)
    assert service.seen == ["a query", "new"]
    assert textsim.load(path).search(vector("new"), 1)[0].text == "new"
    with pytest.raises(textsim.InputError, match="embedding=function"):
        textsim.load(path).search("a query")
    with pytest.raises(textsim.InputError, match="of 2 and of 8 numbers"):
        textsim.load(path, embedding=lambda texts: [[1, 2]]).add(["owl"])


def test_given_vectors_are_not_made_again():
    vectors, asking = np.array(list(map(vector, TEXTS))), textsim.Embedding(Service())
    given = pickle.loads(pickle.dumps(textsim.Embedding().with_vectors(TEXTS, vectors)))
    assert_array_equal(textsim.top_k(given, TEXTS), textsim.top_k(asking, TEXTS))
    assert textsim.dedupe(TEXTS, vectors=vectors).kept == textsim.dedupe(TEXTS, asking).kept
    index = textsim.Index(textsim.Embedding(service := Service()), TEXTS, vectors=vectors)
    assert index.search(np.array(vector("owls"))) == textsim.Index(asking, TEXTS).search("owls")
    assert not service.seen


@pytest.mark.parametrize("name", ["in.parquet", "in.csv", "in/0.jsonl"])
def test_commands_take_a_column_of_vectors(run, fails, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    rows = {"owl": [1.0, 0.0], "tax": [0.0, 1.0], "bird": [0.99, 0.1]}
    write_shard(name, [{"text": text, "v": own} for text, own in rows.items()])
    run("dedupe", given := name.split("/")[0], "--vectors", "v", "-o", "kept.csv")
    assert [own["text"] for own in read_shard("kept.csv")] == ["owl", "tax"]
    run("search", given, "--vectors", "v", "-k", 1, "-o", "found.csv")
    assert [own["match_text"] for own in read_shard("found.csv")] == ["bird", "bird", "owl"]
    assert "list of numbers" in fails("dedupe", given, "--vectors", "text")


@pytest.mark.parametrize("text", ["a", ""])
def test_given_vectors_belong_to_rows_whatever_their_texts(tmp_path, text):
    index = textsim.Index(textsim.Embedding(), [text] * 2, vectors=[[0, 1], [1, 0]])
    index.add([text], vectors=np.array([[3, 4]], np.int8))
    index.save(tmp_path / "index")
    for own in index, textsim.load(tmp_path / "index"):
        assert [hit[:3] for hit in own.search((1, 0))] == [
            (1, 1, text),
            (2, pytest.approx(0.6), text),
            (0, 0, text),
        ]
    with pytest.raises(textsim.InputError, match="of 1 and of 2 numbers"):
        index.search([1.0])
    some, vectors = ["a", "a", "b"], [[1, 0], [0, 1], [0, 1]]
    assert [row[2] for row in textsim.search(some, vectors=vectors, k=1)] == [1, 2, 1]
    assert textsim.dedupe(some, vectors=vectors).representative == [0, 1, 1]
    with pytest.raises(textsim.InputError, match="two different vectors"):
        textsim.Embedding().with_vectors(some, vectors)


def test_a_failed_call_loses_only_its_batch():
    def failing(texts):
        if len(service.calls) == 2 and not failures:
            failures.append(texts)
            raise TimeoutError
        return service(texts)

    service, failures, some = Service(), [], [f"text {n}" for n in range(30)]
    index = textsim.Index(textsim.Embedding(failing, 10))
    with pytest.raises(TimeoutError):
        index.add(some)
    index.add(some)
    assert service.seen == list(index) == some


def test_an_unchanged_text_is_not_encoded_again(tmp_path):
    textsim.Index(textsim.Embedding(Service()), ["owl", "bat"]).save(tmp_path / "index")
    (index := textsim.load(tmp_path / "index", service := Service())).add(["owl", "fox"], [0, 1])
    assert (service.seen, list(index)) == (["fox"], ["owl", "fox"])
