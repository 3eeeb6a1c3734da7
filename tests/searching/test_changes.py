"""An index that has been changed, against a search of its present texts."""

import pickle
import random
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import textsim
from tests.searching.test_search import texts
from textsim.text.passages import passage_spans

LEARNING = [
    *("hybrid", "bm25", "tfidf", "tfidf(n=(1, 3))", "char-ngrams", "normalized(measure=tfidf)"),
    *("weighted-overlap", "hybrid(measure=tfidf)", "best-sentence"),
]
FIXED = ["ngram-jaccard(n=2)", "rouge-1", "static-embedding", "levenshtein"]
OWLS = "Barn owls hunt voles over rough grass at dusk, and find them by their sound alone."
FILLER = [
    f"On day {n}, the harbour board discussed the {thing} and agreed to wait for the report."
    for n, thing in enumerate(["pier", "ferry", "crane", "budget", "dredger"] * 8)
]
LONG = " ".join([*FILLER[:25], OWLS, *FILLER[25:]])


def changes(index, seed, steps):
    """Makes random changes, and gives after each what the index should hold."""
    draw, held = random.Random(seed), {}
    pool = [
        *texts(150, seed),
        "",
        "THE OWL",
        "the owl",
        *(f"new{n} w1 new{n // 3}" for n in range(30)),
    ]
    for step in range(steps):
        if len(held) > 2 and draw.random() < 0.3:
            gone = draw.sample(sorted(held), draw.choice([1, 1, 2, len(held) * (step == 20)]))
            index.remove(gone)
            held = {name: text for name, text in held.items() if name not in gone}
        else:
            names = [
                f"t{n}"
                for n in draw.sample(range(200), 120 if step == 5 else draw.choice([1, 1, 4]))
            ]
            new = draw.choices(pool, k=len(names))
            index.add(new, ids=names)
            held |= zip(names, new, strict=True)
        yield held, draw.choices(pool, k=6)


@pytest.mark.parametrize("spec", LEARNING + FIXED)
@pytest.mark.parametrize("seed", [1, 2])
def test_after_any_changes_it_equals_a_new_search(tmp_path, spec, seed):
    index = textsim.Index(spec)
    for step, (held, queries) in enumerate(changes(index, seed, 45)):
        present = list(held.values())
        assert (index.ids, list(index), len(index)) == (list(held), present, len(held))
        if not held or step % 2:
            continue
        for k in (1, 5):
            assert_array_equal(index.top_k(queries, k), textsim.top_k(spec, queries, present, k))
        assert index.pairs_above(queries, 0.3) == textsim.pairs_above(spec, queries, present, 0.3)
        assert [index[n] for n in range(len(held))] == present
    index.save(tmp_path / "index")
    expected = textsim.Index(spec, present, list(held))
    for again in index, textsim.load(tmp_path / "index"), pickle.loads(pickle.dumps(index)):
        assert again.search(queries[0]) == expected.search(queries[0])
        assert again.measure.similarity("w1 w2", "w2") == expected.measure.similarity("w1 w2", "w2")
        again.add(["w1 w1 unseen"], ids=[next(iter(held))])
        assert_array_equal(
            again.top_k(queries), textsim.top_k(spec, queries, ["w1 w1 unseen", *present[1:]])
        )


@pytest.mark.parametrize("spec", ["bm25", "tfidf", "hybrid"])
def test_one_change_leaves_the_analysis_of_the_others(spec):
    index = textsim.Index(spec, texts(2000, 1))
    [large] = index._contents.wholes
    for number in range(20):
        index.add([f"w1 word{number}"], ids=[number])
        assert index.search(f"w1 word{number}", 1)[0].id == number
    assert index._contents.wholes[0].part is large.part


def test_a_measure_that_was_given_a_corpus_keeps_it():
    measure = textsim.measure("tfidf").with_corpus(["the owl", "the bat"])
    index = textsim.Index(measure, ["the owl"])
    index.add(["hunts"] * 50)
    assert index.search("the owl hunts", 60)[-1].score == measure.similarity(
        "the owl hunts", "the owl"
    )


def test_ids_by_default_are_never_used_twice(tmp_path):
    index = textsim.Index("rouge-1", ["a", "b", "c"])
    index.remove([0, np.int64(2)])
    index.save(tmp_path / "index")
    for own in index, textsim.load(tmp_path / "index"):
        own.add(["d"])
        own.add(["e", "B"], ids=[10, "1"])
        own.add(["f"])
        assert list(zip(own.ids, own, strict=True)) == [("1", "B"), (3, "d"), (10, "e"), (11, "f")]


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        (lambda index: index.add(["x", "y"], ids=["a"]), textsim.InputError, "2 texts, but 1 ids"),
        (lambda index: index.add(["x", "y"], ids=["a", "a"]), textsim.InputError, "the id 'a'"),
        (lambda index: index.add(["x"], ids=[None]), textsim.InputError, "string or a whole"),
        (lambda index: index.add([None], ids=["a"]), textsim.InputError, "missing"),
        (lambda index: index.add(["x"], vectors=[[1.0]]), textsim.InputError, "own analysis"),
        (lambda index: index.remove(["a", "z"]), textsim.InputError, "id 'z'"),
        (lambda index: index.remove("a"), TypeError, "in a list"),
    ],
)
def test_a_refused_change_changes_nothing(change, error, words):
    index = textsim.Index("bm25", ["owl", "bat"], ["a", "b"])
    before = index.search("owl")
    with pytest.raises(error, match=words):
        change(index)
    assert index.search("owl") == before


@pytest.mark.parametrize("spec", ["hybrid", "tfidf", "static-embedding"])
@pytest.mark.parametrize("others", [[], ["owl"] * 30], ids=len)
def test_a_file_has_no_trace_of_a_removed_text(tmp_path, spec, others):
    index = textsim.Index(spec, [f"{LONG} secret", *others])
    index.remove([0])
    index.save(tmp_path / "index")
    with zipfile.ZipFile(tmp_path / "index") as file:
        assert not any(b"secret" in file.read(name) for name in file.namelist())
    (loaded := textsim.load(tmp_path / "index")).add(["barn owl"], ids=["new"])
    assert loaded.search("barn", 1)[0].id == "new"


RIVALS = ["Tawny owls nest in trees.", "Voles eat grass.", *FILLER[:3]]
ASKED = "barn owls hunt voles at dusk and find them by sound"
DILUTED = pytest.mark.xfail(strict=True, reason="a passage's vector has four other sentences too")


@pytest.mark.parametrize(
    "spec", ["hybrid", "bm25", "tfidf", "rouge-l", pytest.param("static-embedding", marks=DILUTED)]
)
def test_a_long_text_is_found_by_its_best_passage(spec):
    assert textsim.Index(spec, [*RIVALS, LONG]).search(ASKED)[0].text == LONG


@pytest.mark.parametrize("spec", ["hybrid", "bm25", "tfidf", "static-embedding", "rouge-l"])
def test_a_hit_says_where_its_best_passage_is(tmp_path, spec):
    index = textsim.Index(spec, [*RIVALS, f"Earlier. {LONG}"], [*"abcde", "long"])
    index.add([LONG], ids=["long"])
    index.save(tmp_path / "index")
    for own in index, textsim.load(tmp_path / "index"):
        *others, hit = sorted(own.search(ASKED))
        assert (hit.id, hit.text) == ("long", LONG)
        assert OWLS in LONG[hit.start : hit.stop]
        if spec != "hybrid":  # which may take its words and its meaning from different pieces
            assert hit.score == own.measure.similarity(ASKED, LONG[hit.start : hit.stop])
        assert [(short.start, short.stop) for short in others] == [
            (0, len(text)) for text in RIVALS
        ]
        own.remove(["long"])
        assert "long" not in [hit.id for hit in own.search(OWLS)]


@pytest.mark.parametrize("spec", ["bm25", "ngram-jaccard(n=1)", "static-embedding"])
def test_a_search_by_passage_is_exact(spec):
    draw = random.Random(0)
    corpus = [
        ". ".join(draw.choices(texts(200, 1), k=draw.choice([1, 40, 300]))) for _ in range(25)
    ]
    index = textsim.Index(spec, corpus)
    for query in texts(8, 2):
        pieces = [[text, *(text[p:q] for p, q in passage_spans(text))] for text in corpus]
        best = np.array([textsim.matrix(index.measure, [query], own).max() for own in pieces])
        order = np.argsort(-best, kind="stable")[:4]
        assert [hit[:2] for hit in index.search(query, 4)] == list(
            zip(order, best[order], strict=True)
        )


@pytest.mark.parametrize(
    "text", [LONG, "字" * 999, "x" * 999, "line\n" * 300, " a" * 700 + " " * 900]
)
def test_passages_cover_the_text(text):
    spans = passage_spans(text)
    assert "".join(text[p:q] for p, q in spans).replace(" ", "").replace("\n", "") == "".join(
        text.split()
    )
    assert all(50 < q - p <= 601 for p, q in spans)


@pytest.mark.parametrize("spec", ["tfidf", "levenshtein", "built-in"])
def test_reranking_is_a_search_with_candidates(spec):
    corpus = texts(200, 1)
    index = textsim.Index("bm25", corpus)
    for query in texts(5, 2):
        found, scores = textsim.top_k(spec, [query], corpus, 3, candidates="bm25", shortlist=20)
        hits = index.search(query, 3, rerank=spec, shortlist=20)
        assert [hit[:2] for hit in hits] == list(zip(found[0], scores[0], strict=True))


def test_a_search_sees_one_version_while_another_thread_replaces():
    index = textsim.Index("tfidf", texts(200, 1))
    index.add(["barn owl 0"], ids=["owl"])

    def job(number):
        index.add([f"barn owl {number}"], ids=["owl"])
        return [
            hit.id for hit in index.search("barn owl") if "barn owl " in hit.text or hit.id == "owl"
        ]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(job, range(60))) == [["owl"]] * 60


def test_the_default_finds_words_and_meaning():
    corpus = [
        "Recette du gâteau basque",
        "Physicians purchase automobiles",
        "Order KX-108",
        "Order KX-180",
    ]
    index = textsim.Index(texts=corpus)
    for number, query in enumerate(["gateau", "doctors buy cars", "kx 108"]):
        assert index.search(query)[0].id == number == next(iter(textsim.search([query], corpus)))[2]


@pytest.mark.parametrize("spec", ["hybrid", "hybrid(measure=tfidf)", "bm25"])
def test_long_texts_after_changes_give_the_hits_of_a_new_index(spec):
    draw, index, held = random.Random(0), textsim.Index(spec), {}
    for step in range(40):
        names = range(30) if not step else [draw.randrange(40)]
        new = [". ".join(draw.choices(texts(200, 1), k=draw.choice([1, 40, 120]))) for _ in names]
        index.add(new, names)
        held |= zip(names, new, strict=True)
        present, queries = list(held.values()), [*texts(2, step), new[0]]
        if step % 4 == 0:
            fresh, scores = (
                textsim.Index(spec, present, list(held)),
                textsim.matrix(spec, queries, present),
            )
            assert [index.search(query, 3) for query in queries] == [
                fresh.search(query, 3) for query in queries
            ]
            for found in index.top_k(queries, 3), textsim.top_k(spec, queries, present, 3):
                assert_array_equal(found[1], -np.sort(-scores)[:, :3])


def test_the_default_finds_a_quotation_in_a_long_text_among_short_ones():
    long = " ".join([*FILLER * 9, "The zebrafish regenerates its heart after injury.", *FILLER])
    corpus = ["The heart of the city was closed after an injury.", *texts(300, 1), long]
    assert (
        textsim.top_k("hybrid", ["zebrafish regenerates its heart after injury"], corpus, 1)[0]
        == 301
    )
