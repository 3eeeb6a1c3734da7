"""Concept spaces, latent spaces, walks, tags and the cache."""

import bz2
import gzip
import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import spacy
from numpy.testing import assert_allclose
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize
from spacy.tokens import Doc

import textsim
from textsim.basics.errors import MissingResource
from textsim.resources import store
from textsim.resources.taggers import Tagger

WORDS = [f"word{letter}" for letter in "abcdefghijklmnopqrst"]
PLAIN = {"lemmas": False, "drop_stopwords": False}


def texts(count, seed):
    draw = random.Random(seed)
    return [" ".join(draw.choices(WORDS, k=draw.randrange(2, 9))) for _ in range(count)]


DOCUMENTS, TEXTS = texts(60, 0), texts(8, 1)
COUNTS, QUERIES = (
    CountVectorizer(vocabulary=WORDS).transform(t).toarray() for t in (DOCUMENTS, TEXTS)
)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTSIM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize("idf", [False, True])
def test_esa_is_its_formula(idf):
    weights = 1 + np.log(61 / (1 + (COUNTS > 0).sum(0))) if idf else 1
    expected = cosine_similarity(QUERIES * weights @ normalize(np.log1p(COUNTS.T)))
    measure = textsim.measure("esa", collection=DOCUMENTS, idf=idf, **PLAIN)
    assert_allclose(textsim.matrix(measure, TEXTS), expected, atol=1e-9)


@pytest.mark.parametrize("dimensions", [3, 300])
def test_lsa_is_its_formula(dimensions):
    shares = COUNTS / COUNTS.sum(0)
    weights = 1 + (shares * np.log(np.where(shares > 0, shares, 1))).sum(0) / np.log(61)
    axes = np.linalg.svd(np.log1p(COUNTS) * weights)[2][:dimensions]
    expected = cosine_similarity(np.log1p(QUERIES) * weights @ axes.T).clip(0)
    measure = textsim.measure("lsa", dimensions=dimensions, **PLAIN).with_corpus(DOCUMENTS)
    assert_allclose(textsim.matrix(measure, TEXTS), expected, atol=1e-7)


def test_a_walk_is_personalised_pagerank(tmp_path, cache):
    links = np.random.default_rng(0).random((20, 20)) < 0.15
    links[3] = False  # a dead end
    steps = normalize(links.astype(float), norm="l1")
    visits = normalize(np.linalg.inv(np.eye(20) - 0.85 * steps))
    path = tmp_path / "links.tsv"
    path.write_text("".join(f"{WORDS[i].title()}\t{WORDS[j]}\n" for i, j in np.argwhere(links)))
    expected = cosine_similarity(QUERIES @ visits)
    for tolerance, error in ((1e-12, 1e-8), (1e-4, 0.01)):
        measure = textsim.measure("random-walk", graph=path, tolerance=tolerance, **PLAIN)
        assert_allclose(textsim.matrix(measure, TEXTS), expected, atol=error)


@pytest.mark.parametrize(
    "measure",
    [
        textsim.measure("esa", collection=DOCUMENTS),
        textsim.measure("lsa").with_corpus(DOCUMENTS),
        textsim.measure("random-walk", graph=[("worda", "wordb")]),
    ],
    ids=["esa", "lsa", "random-walk"],
)
def test_an_unknown_word_matches_only_itself(measure):
    assert measure.similarity("zork", "quux") == 0
    assert measure.similarity("zork quux", "zork") == pytest.approx(0.5**0.5)
    assert measure.similarity("worda zork", "worda quux") < 0.99


def test_a_walk_starts_from_titles_of_several_or_inflected_words():
    graph = [("New York", "USA"), ("Boston", "USA"), ("Windows", "Software"), ("Linux", "Software")]
    walk = textsim.measure("random-walk", graph=graph, restart=0.5)
    found = textsim.score(walk, ["in New York", "Windows", "York"], ["Boston", "Linux", "Boston"])
    assert_allclose(found, [0.2, 0.2, 0])


def test_each_form_of_collection_is_built_once(tmp_path, cache):
    pages = {"Owl": "bird night", "Bat": "mammal night"}
    lines = "\n".join(json.dumps({"title": k, "text": v}) for k, v in pages.items())
    (tmp_path / "wiki").mkdir()
    (tmp_path / "wiki" / "pages.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    entries = ({"word": k, "senses": [{"glosses": [v]}, {}]} for k, v in pages.items())
    (tmp_path / "wiktionary.jsonl").write_text("\n".join(map(json.dumps, entries)))
    (tmp_path / "lines.txt").write_text("Owl bird night\nBat mammal night\n")
    (tmp_path / "table.csv").write_text("id,title,text\n1,Owl,bird night\n2,Bat,mammal night\n")
    (tmp_path / "dump" / "AA").mkdir(parents=True)
    (tmp_path / "dump" / "AA" / "wiki_00.bz2").write_bytes(bz2.compress(lines.encode()))
    names = "wiki", "wiktionary.jsonl", "table.csv", "dump", "lines.txt"
    for source in (pages, *(tmp_path / name for name in names)):
        found = textsim.score(
            textsim.measure("esa", collection=source), ["owl"] * 2, ["bird", "night"]
        )
        assert_allclose(found, [1, 0.5**0.5])
    assert len(list(cache.iterdir())) == len(names)
    source.write_text("Owl\nbird\n")
    os.utime(source, (0, 0))
    assert textsim.measure("esa", collection=source).similarity("owl", "bird") == 0


def test_a_bad_collection_is_named(tmp_path, cache):
    (tmp_path / "bad.jsonl").write_text('{"text": "owl"}\n{"body": "bat"}\n')
    with pytest.raises(ValueError, match=r"Line 2 of .* is not a document"):
        textsim.measure("esa", collection=tmp_path / "bad.jsonl").similarity("owl", "bat")
    (tmp_path / "cut.jsonl.gz").write_bytes(gzip.compress(b'{"text": "owl"}\n' * 99)[:-9])
    with pytest.raises(ValueError, match="is cut short"):
        textsim.measure("esa", collection=tmp_path / "cut.jsonl.gz").similarity("owl", "bat")
    with pytest.raises(FileNotFoundError, match="no collection at"):
        textsim.measure("esa", collection=tmp_path / "absent").similarity("owl", "bat")
    assert not cache.exists()


def test_the_store_builds_again_only_when_a_source_changes(tmp_path, cache):
    source, builds = tmp_path / "source", []

    def load(_=None):
        return store.stored(
            "x", [source], lambda: builds.append(1) or {"n": np.array([len(source.read_text())])}
        )

    source.write_text("a")
    with ThreadPoolExecutor(4) as threads:
        assert [found["n"][0] for found in threads.map(load, range(4))] == [1] * 4
    builds.clear()
    assert (load()["n"], builds) == ([1], [])
    source.write_text("ab")
    assert (load()["n"], builds) == ([2], [1])
    assert len(list(cache.iterdir())) == 2
    for file in cache.glob("*/n.npy"):
        file.write_bytes(b"")
    built = len(builds)
    load(), load()
    assert len(builds) == built + 1


def test_the_store_does_without_a_writable_cache(cache):
    cache.write_text("a file in its place")
    assert store.stored("x", [], lambda: {"n": np.array([7])})["n"] == [7]


def test_a_doc_keeps_its_own_tags():
    vocabulary = spacy.blank("xx").vocab
    a = Doc(vocabulary, ["x", "y", "!", "z"], tags=["A", "B", "P", "C"])
    b = Doc(vocabulary, ["p", "q", "r"], tags=["A", "B", "B"])
    assert textsim.measure("pos-ngrams(n=2, language=xx)").similarity(a, b) == 0.5
    with pytest.raises(MissingResource, match="python -m spacy download xx_core_news_sm"):
        textsim.measure("pos-ngrams(language=xx)").similarity(a, "untagged")


def test_a_long_text_gets_the_tags_that_spacy_gives_it_whole():
    sentence = "They can't fish , so we'll book the light show and watch it fly ."
    words = [*sentence.split(), "\n\n"]
    draw = random.Random(0)
    texts = [" ".join(draw.choices(words, k=count)) for count in (3000, 0, 5)]
    texts += ["fish " * count for count in (128, 129, 256)]  # at the ends of a piece
    found = [[token.tag_ for token in doc] for doc in Tagger("en")(texts)]
    whole = spacy.load("en_core_web_sm").pipe(texts)
    assert found == [[token.tag_ for token in doc] for doc in whole]


def test_strings_token_lists_and_bare_docs_are_tagged():
    measure, text = textsim.measure("exact(unit=pos)"), "The old man sold a boat"
    for same in (text, text.split(), spacy.blank("en")(text)):
        assert measure.similarity(same, "A young girl bought the house.") == 1
        assert measure.similarity(same, "A young girl buys the house.") == 0
