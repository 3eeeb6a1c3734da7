"""The measures for names and for search, against their peers."""

import random

import numpy as np
import pytest
from rapidfuzz import distance, fuzz, utils

import textsim
from textsim.measures.registry import batch_measure
from textsim.text.marking import words_of


@pytest.mark.parametrize("name", ["token-sort-ratio", "token-set-ratio", "partial-ratio"])
def test_ratios_are_rapidfuzzs(sts_pairs, name):
    a, b = zip(*(pair for pair in sts_pairs[::9] if "".join(pair).isascii()), strict=True)
    peer = getattr(fuzz, name.replace("-", "_"))
    np.testing.assert_allclose(100 * textsim.score(name, a, b), list(map(peer, a, b)), atol=1e-9)
    loose = textsim.measure("normalized", measure=name).similarity("John Smith", "SMITH Jon.")
    assert 100 * loose == pytest.approx(
        peer("John Smith", "SMITH Jon.", processor=utils.default_process)
    )


def test_token_monge_elkan_by_its_formula(sts_pairs):
    for a, b in sts_pairs[::300]:
        best = [
            max(distance.JaroWinkler.similarity(x, y) for y in words_of(b)) for x in words_of(a)
        ]
        assert textsim.measure("token-monge-elkan").similarity(a, b) == pytest.approx(np.mean(best))


def test_bm25_gives_the_scores_of_bm25s():
    """From bm25s 0.3.17 with its defaults, on these words."""
    corpus = ["the owl hunts the bat", "a bat", "the barn owl is an owl of barns", "hens lay eggs"]
    bm25 = textsim.measure("bm25").with_corpus(corpus)
    found = [bm25.raw("the owl owl eats a bat", text) for text in corpus]
    assert found == pytest.approx([1.174594, 1.011797, 0.839112, 0.0], abs=1e-6)
    assert (
        np.argsort(found).tolist()
        == textsim.matrix(bm25, ["the owl owl eats a bat"], corpus)[0].argsort().tolist()
    )


@pytest.mark.parametrize(
    ("options", "a", "b", "equal"),
    [
        ("", "Łódź, São Tomé", "lodz sao  tome", True),
        ("", "كَتَبَ", "كتب", True),
        ("", "कि", "कु", False),
        ("", "が", "か", False),
        ("", "C++", "C", False),
        ("", "C#", "C", False),
        ("", "1.5m", "15m", False),
        ("", "?", "!", False),
        ("", "KX TS108W", "kx-ts108w", False),
        ("spaces=True", "KX TS108W", "kx-ts108w", True),
        ("accents=False", "é", "e", False),
        ("case=False", "E", "e", False),
        ("punctuation=False", "a.", "a", False),
    ],
)
def test_what_normalized_ignores(options, a, b, equal):
    assert (
        textsim.measure(f"normalized(measure=levenshtein, {options})").similarity(a, b) == 1
    ) is equal


@pytest.mark.parametrize("name", ["levenshtein", "damerau-levenshtein", "jaro-winkler", "lcs"])
@pytest.mark.parametrize("settings", [{}, {"lowercase": True}, {"unit": "word"}])
def test_one_call_of_an_edit_distance_gives_what_a_batch_does(name, settings):
    draw, measure = random.Random(0), textsim.measure(name, **settings)
    parts = ["a", "A", "b", " ", "é", "e\u0301", "-"]
    a, b = (["".join(draw.choices(parts, k=draw.randrange(5))) for _ in range(500)] for _ in "ab")
    assert list(map(measure.similarity, a, b)) == textsim.score(measure, a, b).tolist()
    assert batch_measure(measure) is measure  # or a batch would be scored pair by pair
