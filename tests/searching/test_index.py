"""A kept index against `top_k` and `pairs_above`, to the last bit."""

import json
import os
import pickle
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array

import textsim
from tests.searching.test_search import INDEXED, ODD, VECTORS, WORDS, texts
from tests.support.fuzz import FIXTURES
from textsim.scoring.execution import chunks
from textsim.searching.index import file
from textsim.storage import archive


class Counts(textsim.VectorMeasure):
    seen = 0

    def __init__(self, kind="dense"):
        self.kind = kind

    def vectors(self, texts):
        Counts.seen += len(texts)
        rows = np.array([[text.words.count(word) for word in WORDS] for text in texts], float)
        rows[:, 0] *= -1 if self.kind == "signed" else 1
        return rows if self.kind == "dense" else csr_array(rows)


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    from textsim.measures import registry

    monkeypatch.setattr(registry, "_entries", dict(registry._entries))
    textsim.register("counts", replace=True)(Counts)


CORPUS = [*texts(60, 2), *ODD[:-1], *texts(9, 2), "THE OWL", "w1"]
QUERIES = [*texts(25, 1), *ODD, *texts(3, 2), "the owl", "unseen words", "W1 unseen"]
OTHERS = [
    "hybrid",
    "static-embedding",
    "levenshtein",
    "rouge-l",
    "normalized(measure=static-embedding)",
]
OWN = ["counts(kind=dense)", "counts(kind=sparse)", "counts(kind=signed)"]


def check(index, corpus, queries=QUERIES, exactly=True, **options):
    same, options = assert_array_equal if exactly else assert_allclose, {"missing": "nan"} | options
    for k in (1, 4, len(corpus) + 1):
        found = index.top_k(queries, k, **options)
        expected = textsim.top_k(index.measure, queries, corpus, k, missing="nan")
        same(found[1], expected[1], **({} if exactly else {"atol": 1e-6}))
        assert not exactly or (found[0] == expected[0]).all()
    for threshold in (0, 0.3, 1) if exactly else ():
        expected = textsim.pairs_above(index.measure, queries, corpus, threshold, missing="nan")
        assert index.pairs_above(queries, threshold, **options) == expected


@pytest.mark.parametrize("spec", [*INDEXED, *OTHERS, *OWN])
def test_built_added_to_saved_and_loaded(tmp_path, monkeypatch, spec):
    exactly = spec != "counts(kind=signed)"  # which route it takes depends on the texts
    index = textsim.Index(spec, CORPUS[:60])
    assert index.measure.state().keys() == textsim.measure(spec).with_corpus(CORPUS).state().keys()
    for part in (CORPUS[60:62], CORPUS[62:80], CORPUS[80:]):
        index.add(part)
    assert len(index._contents.wholes) > 1
    check(index, CORPUS, exactly=exactly)
    index.save(tmp_path / "index")
    loaded = textsim.load(tmp_path / "index")
    assert list(loaded) == CORPUS
    loaded.add(["the owl"])
    monkeypatch.setattr(chunks, "_BUDGET", 50 if spec != "rouge-l" else 6000)
    check(loaded, [*CORPUS, "the owl"], exactly=exactly)


@pytest.mark.parametrize(
    "spec", ["sbert", textsim.measure("mean-vector", vectors=VECTORS)], ids=str
)
def test_other_vectors(spec):
    check(pickle.loads(pickle.dumps(textsim.Index(spec, CORPUS))), CORPUS, exactly=spec != "sbert")


def test_an_encoder_does_not_see_the_texts_again(tmp_path, monkeypatch):
    from textsim.measures.meaning import encoders

    textsim.Index("sbert", ["A barn owl hunts.", "Taxes rose.", "🦉"]).save(tmp_path / "index")
    seen, embeddings = [], encoders.embeddings
    monkeypatch.setattr(
        encoders, "embeddings", lambda *given: seen.extend(given[1]) or embeddings(*given)
    )
    assert textsim.load(tmp_path / "index").top_k(["Birds of prey"], 1)[0].tolist() == [[0]]
    assert seen == ["Birds of prey"]


def test_a_users_vectors_are_made_once():
    index = textsim.Index(Counts(), CORPUS)
    Counts.seen = 0
    index.top_k(["the owl"]), index.add(["of"]), index.top_k(["a"])
    assert Counts.seen == 3


def test_token_lists_are_saved(tmp_path):
    given = [["new york", "owl"], ["new", "york", "owl"], "new york owl", ["owl"], []]
    textsim.Index("ngram-jaccard(n=1)", given).save(tmp_path / "index")
    check(textsim.load(tmp_path / "index"), given, given)


def test_empty_indexes_and_queries(tmp_path):
    textsim.Index("rouge-1", []).save(tmp_path / "index")
    index = textsim.load(tmp_path / "index")
    assert index.top_k(["owl"], 2)[0].tolist() == [[-1, -1]]
    index.add([""])
    check(index, [""])
    assert index.pairs_above([]) == []
    with pytest.raises(IndexError, match="no text -1"):
        index[-1]


def test_threads_search_while_one_adds():
    index = textsim.Index("tfidf", corpus := texts(300, 4))
    expected = index.top_k(corpus, 1)

    def job(number):
        index.add([f"z{number}"] * 3)
        return index.top_k(corpus, 1)

    with ThreadPoolExecutor(6) as pool:
        for found in pool.map(job, range(24)):
            assert_array_equal(found, expected)
    assert sorted(list(index)[300:]) == sorted([f"z{n}" for n in range(24)] * 3)


def test_arrays_are_mapped_and_no_pickle_is_held(tmp_path):
    textsim.Index("static-embedding", CORPUS).save(tmp_path / "index")
    vectors = textsim.load(tmp_path / "index")._contents.wholes[0].part.analysis.vectors
    assert type(vectors.base.base.obj).__name__ == "mmap"
    assert vectors.ctypes.data % 64 == 0
    with zipfile.ZipFile(tmp_path / "index") as zipped:
        for name in zipped.namelist()[1:]:
            np.load(zipped.open(name), allow_pickle=False)


def test_a_kill_while_saving_leaves_the_old_file(tmp_path):
    textsim.Index("rouge-1", ["old"]).save(path := tmp_path / "index")
    script = f"""import os, numpy, textsim
index = textsim.Index("rouge-1", ["new"])
numpy.save = lambda *given, **options: os._exit(9)
index.save({str(path)!r})"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert list(textsim.load(path)) == ["old"]


def two_files(folder, spec, others):
    for name, corpus in ("open", CORPUS), ("other", others):
        textsim.Index(spec, corpus).save(folder / name)
    return folder / "open", folder / "other"


@pytest.mark.parametrize("spec", ["tfidf", "static-embedding"])
@pytest.mark.parametrize("others", [["owl"], CORPUS[::-1], texts(400, 5)], ids=len)
def test_copying_over_an_open_file_is_an_error(tmp_path, spec, others):
    path, other = two_files(tmp_path, spec, others)
    index, before = textsim.load(path), path.stat()
    found, score = textsim.search(["the owl"], index), index.measure.similarity("the owl", "owl")
    rows = list(found)
    shutil.copyfile(other, path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    for use in (
        lambda: index.top_k(["owl"]),
        lambda: index.pairs_above(["owl"]),
        lambda: index.add(CORPUS),
        lambda: index.save(other),
        lambda: pickle.dumps(index),
        lambda: textsim.search(["owl"], index),
    ):
        with pytest.raises(textsim.InputError, match="overwritten while it was open"):
            use()
    assert (list(index), list(found)) == (CORPUS, rows)
    assert index.measure.similarity("the owl", "owl") == score
    assert list(textsim.load(path)) == others


def test_renaming_over_an_open_file_is_harmless(tmp_path):
    path, other = two_files(tmp_path, "tfidf", ["owl"])
    index = textsim.load(path)
    other.replace(path)
    check(index, CORPUS)
    check(pickle.loads(pickle.dumps(index)), CORPUS)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has leases")
def test_a_copy_waits_for_the_searches_under_way(tmp_path):
    path, other = two_files(tmp_path, "static-embedding", ["owl"])
    index, copying = textsim.load(path), []
    expected = index.top_k(CORPUS)

    def copy(done, total):
        if not copying:
            copying.append(pool.submit(shutil.copyfile, other, path))
            assert not wait(copying, 0.2).done

    with ThreadPoolExecutor(1) as pool:
        assert_array_equal(index.top_k(CORPUS, progress=copy), expected)
    assert path.read_bytes() == other.read_bytes()


def test_a_damaged_file_is_refused_or_is_whole(tmp_path):
    (index := textsim.Index("tfidf", CORPUS)).save(path := tmp_path / "index")
    whole, expected, refused = path.read_bytes(), index.top_k(CORPUS), 0
    for place in range(0, len(whole), 97):
        damaged = tmp_path / str(place)
        damaged.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            assert_array_equal(textsim.load(damaged).top_k(CORPUS), expected)
        except textsim.InputError:
            refused += 1
    assert refused > len(whole) / 97 / 2


def test_keys_out_of_range_never_reach_a_kernel(tmp_path):
    textsim.Index("tfidf", CORPUS).save(path := tmp_path / "index")
    content = archive.read(path.read_bytes())
    content["kept"]["analysis"]["postings"][0][0] = 10**9
    with path.open("wb") as stream:
        archive.write(stream, content, mapped=True)
    with pytest.raises(textsim.InputError, match="damaged"):
        textsim.load(path)


@pytest.mark.parametrize("name", ["keys", "vectors"])
@pytest.mark.parametrize("later", [0, 1])
def test_format_1_opens_also_once_texts_are_analysed_otherwise(monkeypatch, name, later):
    """If the last line fails, raise `ANALYSIS`."""
    monkeypatch.setattr(file, "ANALYSIS", file.ANALYSIS + later)
    expected = json.loads((FIXTURES / "index-1.json").read_text("utf-8"))
    path = FIXTURES / f"index-1-{name}.index"
    found = textsim.search(expected["queries"], path, k=2, all_columns=True)
    assert found.columns[-1] == "match_kind"
    assert [[*row[:3], *row[4:]] for row in found] == expected[name]
    index = textsim.load(path)
    check(index, list(index), list(index))


@pytest.mark.parametrize("name", ["hybrid", "passages", "embedding"])
@pytest.mark.parametrize("later", [0, 1])
def test_format_1_opens_with_ids_passages_and_given_vectors(monkeypatch, name, later):
    def vowels(texts):
        return [[text.count(vowel) for vowel in "aeiou"] for text in texts]

    monkeypatch.setattr(file, "ANALYSIS", file.ANALYSIS + later)
    expected = json.loads((FIXTURES / "index-1-changing.json").read_text("utf-8"))
    index = textsim.load(
        FIXTURES / f"index-1-{name}.index", vowels if name == "embedding" else None
    )
    hits = [[hit.id, pytest.approx(hit.score), *hit[3:]] for hit in index.search(expected["query"])]
    assert hits == expected[name]
    index.add(["owls"])
    assert index.ids[-1] == 10
    assert_array_equal(index.top_k(["owls"])[1][0, :1], 1)


def test_an_index_of_an_earlier_release_keeps_its_weights():
    index = textsim.load(FIXTURES / "index-1-keys.index")
    before = index.search("barn owl", 1)
    index.add(["a barn"] * 20)
    assert index.search("barn owl", 1) == before
