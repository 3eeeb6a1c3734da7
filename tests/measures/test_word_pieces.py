"""The built-in vectors and their measures, against plain Python."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose

import textsim
from textsim.measures import StaticEmbedding, WordAlignment
from textsim.resources.word_pieces import FOLDER, Pieces
from textsim.text.sequences import Sequences

NAMES = (FOLDER / "pieces.txt").read_text().split()
NUMBERS = {name: number for number, name in enumerate(NAMES)}
TABLE = np.load(FOLDER / "vectors.npy") * np.load(FOLDER / "scales.npy")[:, None]
VOCABULARY = Pieces.of("\n".join([*NAMES, ""]))

words = st.sampled_from(NAMES[:5000:7]).filter(str.isalpha) | st.text("aeinrstuz", min_size=1)
sentences = st.lists(words.map(lambda word: word[:30]), min_size=1, max_size=6)


def pieces(word, mark=""):
    if not word:
        return []
    end = max(end for end in range(1, len(word) + 1) if mark + word[:end] in NUMBERS)
    return [NUMBERS[mark + word[:end]], *pieces(word[end:], "#")]


def vectors(text):
    return np.array([TABLE[pieces(word)].sum(axis=0) for word in text])


def unit(rows):
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


@given(sentences)
def test_a_word_is_cut_into_the_longest_pieces(text):
    distinct = Sequences.from_lists([text])
    found, bounds = VOCABULARY.split(distinct)
    found = [part.tolist() for part in np.split(found, bounds[1:-1])]
    assert found == list(map(pieces, distinct.vocabulary))


@given(sentences, sentences)
def test_the_cosine_is_that_of_the_summed_pieces(a, b):
    expected = unit(vectors(a).sum(axis=0)) @ unit(vectors(b).sum(axis=0))
    assert StaticEmbedding(multilingual=False).raw(" ".join(a), " ".join(b)) == pytest.approx(
        expected, abs=0.005
    )


@given(sentences, sentences, st.sampled_from([0.8, 1.0]))
def test_the_alignment_is_a_weighted_mean_of_best_cosines(a, b, saturation):
    x, y = vectors(set(a)), vectors(set(b))
    cosines = (unit(x) @ unit(y).T / saturation).clip(0, 1)
    p = np.average(cosines.max(axis=1), weights=np.linalg.norm(x, axis=1))
    r = np.average(cosines.max(axis=0), weights=np.linalg.norm(y, axis=1))
    kinds = "precision", "recall", "mean", "f"
    measures = [
        WordAlignment(score=kind, saturation=saturation, multilingual=False) for kind in kinds
    ]
    found = textsim.score(measures, [" ".join(a)], [" ".join(b)])[0]
    assert_allclose(found, [p, r, (p + r) / 2, 2 * p * r / (p + r + 1e-12)], atol=0.005)


def test_the_files_fit_in_twelve_megabytes():
    assert sum(path.stat().st_size for path in FOLDER.glob("*.*")) < 12e6


@pytest.mark.parametrize("measure", [StaticEmbedding(), WordAlignment()], ids=str)
def test_accents_codes_and_other_scripts(measure):
    assert measure.similarity("café naïve", "cafe naive") == pytest.approx(1)
    assert measure.similarity("кошка", "кошки") > 0.4 > measure.similarity("кошка", "поезд")
    assert measure.similarity("xk4471902", "xk4471903") > 0.6
    assert measure.similarity("xk4471902", "bq8835516") < 0.25
    assert measure.similarity(["A", "well-known", "owl", "."], "a well known bird") == (
        measure.similarity("A well-known owl.", "a well known bird")
    )


def test_matches_follow_the_direction_of_the_score():
    a, b = "Doctors left", "The physicians departed"
    found = {
        score: {match[:2] for match in WordAlignment(score=score).matches(a, b)}
        for score in ("precision", "recall", "f")
    }
    assert found["precision"] == {("doctors", "physicians"), ("left", "departed")}
    assert found["precision"] < found["recall"] == found["f"]
    assert WordAlignment().matches("", b) == []


def test_a_search_by_the_cosine_is_exact(sts_pairs):
    a, b = map(list, zip(*sts_pairs[::9], strict=True))
    every = textsim.score("static-embedding", np.repeat(a[:40], len(b)), b * 40).reshape(40, -1)
    _, best = textsim.top_k("static-embedding", a[:40], b, k=5)
    assert best.tolist() == np.sort(every)[:, :-6:-1].tolist()


def test_the_measures_on_word_vectors_take_them_without_gensim():
    program = """if True:
        import sys, textsim
        sys.modules["gensim"] = None
        for spec in ("wmd(", "mean-vector(", "compositional(word=vectors, "):
            score = textsim.measure(spec + "vectors='built-in')").similarity
            speaks = "Obama speaks to the media in Illinois"  # the example of Kusner et al. (2015)
            greets = "The President greets the press in Chicago"
            assert score(speaks, greets) > score("The band gave a concert in Japan", greets), spec
    """
    subprocess.run([sys.executable, "-c", program], check=True)
