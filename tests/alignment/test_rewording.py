"""Passages whose sentences follow a source's in other words. The texts are model-written."""

import gzip
import json
from itertools import islice, pairwise

import numpy as np
import pytest

import textsim
from tests.support.essays import essay
from textsim import kernels
from textsim.alignment.rewording import chains
from textsim.experiments.corpora.readers import read_dataset, read_planted

SOURCE = [
    "The harbour filled with mud over three hundred years, so the merchants moved downstream.",
    "Weavers rented the empty warehouses because the upper floors had plenty of daylight.",
    "Printers came later, since the strong floors could carry their heavy machines.",
    "When the railway finally arrived, the town had forgotten that it was once a port.",
]
REWORDED = [
    "Across three centuries silt choked the harbor, and traders relocated down the river.",
    "Cloth makers leased those vacant storehouses, as their top storeys were very bright.",
    "Afterwards printing firms followed, for such sturdy flooring supported weighty machinery.",
    "By the time trains reached the city, nobody remembered its days as a seaport.",
]
GERMAN = [
    "Der Hafen verschlammte über dreihundert Jahre, also zogen die Kaufleute flussabwärts.",
    "Weber mieteten die leeren Lagerhäuser, weil die oberen Stockwerke viel Tageslicht hatten.",
    "Drucker kamen später, da die starken Böden ihre schweren Maschinen tragen konnten.",
    "Als die Eisenbahn endlich ankam, hatte die Stadt vergessen, dass sie einmal ein Hafen war.",
]
OTHER = [
    "A sourdough starter needs feeding twice a day in a warm kitchen.",
    "Bakers discard half of it each time to keep the acid in check.",
    "Barn owls find their prey by ear, even under deep winter snow.",
    "Most of their young starve before the end of the first year.",
]
A, B = " ".join([*OTHER[:2], *REWORDED]), " ".join([*SOURCE, *OTHER[2:]])


def lined_up(a, b, passage):
    return [(a[s.a_start : s.a_end], b[s.b_start : s.b_end]) for s in passage.sentences]


def test_a_rewording_is_found_with_its_sentences_lined_up():
    assert textsim.align(A, B) == []
    [found] = passages = textsim.align(A, B, reworded=True)
    assert lined_up(A, B, found) == list(zip(REWORDED, SOURCE, strict=True))
    assert passages.to_pandas().reworded.tolist() == [True]


def test_the_same_facts_in_another_order_or_one_sentence_are_not():
    assert textsim.align(" ".join(REWORDED[::-1]), B, reworded=True) == []
    assert textsim.align(" ".join([*OTHER[:2], REWORDED[0]]), B, reworded=True) == []
    assert textsim.align("", B, reworded=True) == textsim.align("", "", reworded=True) == []


def test_shared_wording_is_not_also_reworded():
    copied = " ".join(essay(0, 4))
    found = textsim.align(f"{copied} {A}", f"{copied} {B}", reworded=True)
    assert [type(passage) for passage in found] == [textsim.Passage, textsim.RewordedPassage]
    assert all(one.a_end <= other.a_start for one, other in pairwise(found))


def test_a_multilingual_encoder_finds_a_translation():
    pytest.importorskip("sentence_transformers")
    a, model = " ".join(GERMAN), "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    [(_, _, [found])] = textsim.scan({"a": a, "b": B}, encoder=model).reworded
    assert lined_up(a, B, found) == list(zip(GERMAN, SOURCE, strict=True))


@pytest.mark.parametrize(
    ("count", "sentences", "exact"), [(3, 9, 1), (90, 9, 1), (90, 9, 0), (3, 250, 1)]
)
def test_a_scan_finds_it_among_many_and_in_long_texts(monkeypatch, count, sentences, exact):
    monkeypatch.setattr(chains, "_BY_CLOSENESS", 0)  # to the vectors, these essays have one topic
    if not exact:
        monkeypatch.setattr("textsim.searching.clusters._EXACT_UP_TO", 0)
        monkeypatch.setattr("textsim.searching.clusters._CLUSTER", 100)
    texts = {str(n): " ".join(essay(n, sentences)) for n in range(count)}
    found = textsim.scan(texts | {"1": f"{texts['1']} {A}", "2": f"{B} {texts['2']}"})
    [listed] = found.to_dict()["reworded"]
    assert (listed["a"], listed["b"], found.pairs) == ("1", "2", [])
    assert REWORDED[1] in [own["a_text"] for own in listed["passages"][0]["sentences"]]
    assert textsim.scan({"1": A, "2": B}, reworded=False).reworded == []


@pytest.mark.parametrize("seed", range(10))
def test_the_best_chain_is_the_best_of_all_paths(seed):
    gains = np.random.default_rng(seed).normal(-0.3, 0.5, (3, 4, 4))
    gains[1, :, 0] = gains[2, 0] = -np.inf

    def ending_at(i, j):
        if min(i, j) < 0:
            return 0
        added = [*gains[:, i, j], -0.2, -0.2]
        steps = zip(added, kernels.chains.STEPS, strict=True)
        return max(0, *(gain + ending_at(i - p, j - q) for gain, (p, q) in steps))

    gain, chain = kernels.chains.best_chain(gains, 0.2)
    assert gain == pytest.approx(max(ending_at(i, j) for i in range(4) for j in range(4)))
    assert gains[(*chain.T,)].sum() >= gain - 1e-9


def test_planted_rewordings_are_found_and_independent_answers_are_not_accused(data):
    found = {}
    for _, kind, number, a, b, cases in read_planted(data("hppt").parent):
        if kind == "independent" or number % (2 if kind == "heavy" else 16) == 1:
            p, q = cases[0][:2] if cases else (0, len(a))
            passages = textsim.align(a, b, reworded=True)
            found.setdefault(kind, []).append(any(x.a_start < q and p < x.a_end for x in passages))
    assert np.mean(found["ordinary"]) > 0.95
    assert np.mean(found["heavy"]) > 0.4
    assert sum(found["independent"]) <= 2


def test_a_class_that_answers_one_question_is_seldom_accused(data):
    (part,) = read_dataset("wikipedia-rewrite", data("wikipedia-rewrite")).test
    own = {
        name: a
        for name, a, label in zip(part.ids, part.a, part.labels, strict=True)
        if label == "non"
    }
    # Among some 130 pairs that answer the same question.
    assert len(textsim.scan(own).reworded) <= 1


def test_different_articles_are_not_accused_and_a_rewording_among_them_is_found(data):
    with gzip.open(data("simplewiki/articles.jsonl.gz"), "rt", encoding="utf-8") as file:
        articles = (own["text"] for own in map(json.loads, file) if len(own["text"]) > 3000)
        texts = {str(n): text[:6000] for n, text in enumerate(islice(articles, 500, 620))}
    assert len(textsim.scan(texts).reworded) <= 2  # of 7,140 pairs
    texts["0"], texts["1"] = f"{texts['0']}\n{A}", f"{texts['1']}\n{B}"
    assert textsim.scan(texts).reworded[0][:2] == ("0", "1")


def test_the_more_pairs_a_scan_compares_the_more_strength_it_needs():
    found = textsim.scan({"a": A, "b": B})
    strength = found.to_dict()["reworded"][0]["strength"]
    assert f"strength {strength:.1f}" in str(found)
    assert f">{strength:.1f}" in found.to_html()
    assert chains.least_strength(1) < chains.least_strength(10**4) < strength
    assert chains.least_strength(10**7) > strength
