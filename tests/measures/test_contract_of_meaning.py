"""The contract, as properties of every measure that needs a resource."""

import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from numpy.testing import assert_allclose

import textsim
from tests.support.contract import ALL_NAMES, NAMES, fitted, texts
from tests.support.paths import EXAMPLES

VECTORS = {"owl": [1, 0, 0], "bat": [1, 1, 0], "the": [0, 1, 1], "ferry": [-1, 0, 1]}
LIGHT = {
    "wmd": {"vectors": VECTORS},
    "mean-vector": {"vectors": VECTORS},
    "back-translated": {"translator": str.swapcase},
}
# Too slow for random examples. test_encoders.py holds each to check_measure.
ENCODERS = {"sbert", "use", "bertscore", "cross-encoder", "entailment"}
every_measure = pytest.mark.parametrize(
    "measure",
    [textsim.measure(n, **LIGHT.get(n, {})) for n in sorted({*ALL_NAMES} - {*NAMES} - ENCODERS)],
    ids=lambda measure: type(measure).__name__,
)


@every_measure
def test_check_measure(measure):
    textsim.check_measure(measure)


@every_measure
@settings(max_examples=12)
@given(st.lists(texts, min_size=1, max_size=4))
def test_any_texts_in_any_company(measure, some):
    measure, some = fitted(measure), [*some, ""]
    found = np.array([[measure.similarity(a, b) for b in some] for a in some])
    assert ((found >= 0) & (found <= 1)).all()
    assert not found[-1, list(map(bool, some))].any()
    assert not measure.reflexive or (found.diagonal() == 1).all()
    decomposed = [unicodedata.normalize("NFD", text) for text in some]
    assert_allclose(textsim.matrix(measure, decomposed, some), found, atol=1e-12)
    if measure.symmetric:
        assert_allclose(found, found.T, atol=1e-12)


@every_measure
@pytest.mark.parametrize("with_corpus", [False, True])
def test_unknown_words_give_no_false_match(measure, with_corpus):
    measure = fitted(measure) if with_corpus else measure
    assert measure.similarity("🐙", "🚜") == 0
    if measure.dimension == "content":
        assert measure.similarity("zorks", "кошка") < 0.2
        assert measure.similarity("the owl zorks", "the owl quuxes") < 0.99


@every_measure
def test_long_repetitive_texts(measure):
    assert 0 <= measure.similarity("no owl " * 3000, "no owl " * 2000 + "bat") <= 1


LONG = " ".join((EXAMPLES / f"{name}.txt").read_text() for name in ("source", "release", "article"))
UNLIKE = "Uncharacteristically, photosynthesising microorganisms never outperform 99 microorganisms"
FOR_LONG_TEXTS = LIGHT | {
    "bertscore": {"model": "sentence-transformers/all-MiniLM-L6-v2"},
    "cross-encoder": {"model": "cross-encoder/ms-marco-MiniLM-L6-v2"},
    "entailment": None,  # a word more is a claim more, which b does not support
    "bm25": None,  # it ranks, and its scores are low
    "exact": None,  # any change is a 0
    "use": None,  # its real weights are not to be had
}


@pytest.mark.parametrize("with_corpus", [False, True])
@pytest.mark.parametrize("name", [n for n in ALL_NAMES if FOR_LONG_TEXTS.get(n, {}) is not None])
def test_one_more_word_leaves_a_long_text_far_closer_than_an_unrelated_one(name, with_corpus):
    measure = textsim.measure(name, **FOR_LONG_TEXTS.get(name, {}))
    if with_corpus:
        measure = measure.with_corpus([*LONG.split("."), UNLIKE])
    # This one scores a against a single sentence of b.
    long = LONG.replace(".", ",").replace("\n", " ") if name == "best-sentence" else LONG
    near, far = (measure.similarity(text, long) for text in (f"{long} owl", UNLIKE))
    assert near > max(0.8, far + 0.25)
