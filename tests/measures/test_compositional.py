"""Aggregates and the measures that are built from a collection."""

import math
import random
from collections import Counter
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

import textsim
from textsim.measures.meaning import aggregates, tables
from textsim.measures.meaning.aggregates import AGGREGATES
from textsim.measures.meaning.compositional import WORD_MEASURES
from textsim.measures.meaning.words import strings
from textsim.resources import collection

TABLE = {"xp": 0.9, "xq": 0.8, "yp": 0.7, "yq": 0.1}
UNSHARED = 1 + math.log(3 / 2)
rng = random.Random(0)
TEXTS = [
    " ".join(rng.choices(["ab", "abc", "bc", "cd", "cde", "e", "ef", "fab"], k=rng.randrange(9)))
    for _ in range(12)
]


def listed(x, y):
    return TABLE.get(x + y, TABLE.get(y + x, 0))


def composed(aggregate, word=listed, **options):
    return textsim.measure("compositional", word=word, aggregate=aggregate, **options)


@pytest.mark.parametrize(
    ("aggregate", "a", "b", "expected"),
    [
        ("max", "x y", "p q", 0.9),
        ("mean", "x x y", "p q", (2 * 1.7 + 0.8) / 6),
        ("mihalcea", "x y", "p q", ((0.9 + 0.7) / 2 + (0.9 + 0.8) / 2) / 2),
        ("mihalcea", "x s", "p s", (0.9 * UNSHARED + 1) / (UNSHARED + 1)),
        ("islam-inkpen", "x y s", "p q s s", (1 + 0.9 + 0.1) * 7 / 24),
        ("ho", "x x y", "p q", (0.9 + 0.8) * 5 / 12),
        ("islam-trigrams", "x y", "p q z z z", (0.85 + 0.7) * 7 / 20),  # x's bound is 0.758
        ("tsatsaronis", "x x y", "p", ((0.9 + 0.7 * 2 / 3) / 1.5 + 0.9) / 2),
        # Over (x, y, p): meanings (1, 1, .9) and (.9, .7, 1), places (1, 2, 1) and (1, 1, 1).
        ("li", "x y", "p", 0.85 * 2.5 / math.sqrt(2.81 * 2.3) + 0.15 * (1 - 1 / math.sqrt(17))),
    ],
)
def test_aggregates_by_hand(aggregate, a, b, expected):
    assert composed(aggregate).similarity(a, b) == pytest.approx(expected)


def test_greedy_matching_is_that_of_taking_one_best_cell_at_a_time():
    def word(x, y):
        return random.Random(f"{x} {y}").random()

    for a, b in product(filter(None, TEXTS), repeat=2):
        x, y = Counter(a.split()), Counter(b.split())
        free_a, free_b, matched = [*(x - y).elements()], [*(y - x).elements()], (x & y).total()
        while free_a and free_b:
            best = max(product(free_a, free_b), key=lambda pair: word(*pair))
            matched += word(*best)
            free_a.remove(best[0])
            free_b.remove(best[1])
        expected = matched * (1 / x.total() + 1 / y.total()) / 2
        assert composed("islam-inkpen", word).similarity(a, b) == pytest.approx(expected)


@pytest.mark.parametrize("aggregate", AGGREGATES)
def test_blocks_change_no_score(aggregate, monkeypatch):
    measure = composed(aggregate, "levenshtein").with_corpus(TEXTS[:5])
    expected = [[measure.similarity(a, b) for b in TEXTS] for a in TEXTS]
    monkeypatch.setattr(tables, "_CELLS_AT_A_TIME", 5)
    assert_allclose(textsim.matrix(measure, TEXTS), expected, atol=1e-12)


@pytest.mark.parametrize("aggregate", AGGREGATES)
@pytest.mark.parametrize("word", [*WORD_MEASURES, "jaro"])
def test_any_word_measure_goes_with_any_aggregate(word, aggregate):
    words = ["the owl hunts mice", "an owl hunts voles", "hawks hunt mice", "owl", "the", "", "?"]
    options = {
        "vectors": {"vectors": {"owl": [1, 0], "hawks": [1, 1], "mice": [-1, 0]}},
        "thesaurus": {"collection": words},
    }.get(word, {})
    measure = composed(aggregate, word, **options).with_corpus(words)
    found = textsim.matrix(measure, words, words)
    assert ((found >= 0) & (found <= 1)).all()
    assert (found.diagonal() == 1).all()
    assert found[0, 1] == pytest.approx(measure.similarity(*words[:2]))
    assert found[0, 1] > 0
    if measure.symmetric:
        assert_allclose(found, found.T, atol=1e-12)


def test_a_pair_of_words_is_scored_once_in_a_batch():
    seen = []
    textsim.score(composed("mean", lambda *w: seen.append(w) or 0), ["x y x"] * 50, ["p q"] * 50)
    assert sorted(seen) == list(product("xy", "pq"))


def test_matching_refuses_what_would_not_fit(monkeypatch):
    for name, own in aggregates.AGGREGATES.items():
        if own.limit is aggregates._HELD_WHOLE:
            lowered = own._replace(limit=own.limit._replace(most=3))
            monkeypatch.setitem(aggregates.AGGREGATES, name, lowered)
    with pytest.raises(ValueError, match='use aggregate="mihalcea"'):
        composed("ho").similarity("x y", "p q")


def test_spelling():
    # "albastr" in order, the prefix "al", and the substring "bast".
    found = strings.spelling(["albastru", "alabaster"])(np.array([0]), np.array([1]))
    assert found == pytest.approx((49 + 4 + 16) / 72 / 3)


def test_pos_keeps_one_word_class():
    assert composed("mean", pos="number").similarity("x 12 five", "12 p") == 0.5


DOCUMENTS = ["owl hunts mouse", "hawk hunts mouse", "ship sails home"]


@pytest.mark.parametrize(
    ("word", "x", "y", "expected"),
    [
        # 18 meetings, counted from both ends; "hunts" and "mouse" have 4 each, 2 of them together.
        ("pmi", "hunts", "mouse", math.log(2 * 18 / 16) / math.log(18 / 2)),
        ("pmi", "owl", "ship", 0),
        # Each has one nearest neighbour, "hunts", with a PMI of log2(1 * 9 / (1 * 2)).
        ("soc-pmi", "owl", "hawk", 2 * math.log2(4.5) ** 3 / 500),
        ("thesaurus", "owl", "hawk", 1),
        ("thesaurus", "owl", "mouse", 2 * math.log2(2.25) / (5 * math.log2(2.25))),
        # The mean count is 1/2, the greatest frequency 2: log(1/2 * 4 / (1 * 1 * 1)) / -2 log(1/2).
        ("trigrams", "ship", "home", 0.5),
        ("trigrams", "ship", "sails", 0),
    ],
)
def test_words_by_their_company(word, x, y, expected, monkeypatch):
    monkeypatch.setattr(collection, "_DOCUMENTS_AT_A_TIME", 1)
    expected = pytest.approx(min(1, expected))
    assert composed("max", word, collection=DOCUMENTS).similarity(x, y) == expected
    if word != "thesaurus":
        assert composed("max", word).with_corpus(DOCUMENTS).similarity(y, x) == expected


def test_vectors():
    measure = composed("mean", "vectors", vectors={"x": [1, 0], "p": [3, 4], "q": [-1, 0]})
    assert measure.similarity("x", "p q z") == pytest.approx(0.6 / 3)
    cased = composed("max", "vectors", vectors={"Rome": [1, 0], "größe": [3, 4]})
    assert cased.similarity("Rome", "Größe") == pytest.approx(0.6)
    assert cased.similarity("Zork x", "zork y") == 1
    with pytest.raises(ValueError, match='works only with word="vectors"'):
        composed("max", "path", vectors="glove.txt")


def test_a_misspelt_word_measure():
    with pytest.raises(ValueError, match="Did you mean 'resnik'"):
        composed("mean", "resnick")
