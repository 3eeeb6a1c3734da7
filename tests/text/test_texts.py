"""What counts as a text, a word, a sentence and a number."""

import unicodedata

import numpy as np
import pandas as pd
import polars as pl
import pytest
import spacy
from hypothesis import given, strategies as st
from numpy.testing import assert_array_equal
from spacy.tokens import Doc

import textsim
from textsim import Text
from textsim.combine.persistence.model_file import read_measure, written_measure
from textsim.jobs.attribute.grading.evidence import overlap_model
from textsim.text.quantities import quantities

A, B = ["red fox", "barn owl"], ["red hen", "barn owl"]


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "I saw a well-known B12 test_case",
            ["i", "saw", "a", "well", "known", "b12", "test", "case"],
        ),
        ("'It’s 1,000.5,' she said. 3. 4", ["it's", "1,000.5", "she", "said", "3", "4"]),
        ("STRASSE Straße", ["strasse", "strasse"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("今日は rain", ["今", "日", "は", "rain"]),
        ("\ud800 🐙 ?", []),
    ],
)
def test_words(text, words):
    assert Text(text).words == words


@given(st.text("aßİé\u0301ǰ 今'’.1😀\n", max_size=20))
def test_spans_index_the_string_as_given(text):
    found = Text(text)
    assert [Text(text[start:end]).words for start, end in found.word_spans] == [
        [word] for word in found.words
    ]


def test_string_is_in_nfc():
    assert Text(unicodedata.normalize("NFD", "café")).string == "café"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Dr. Owl paid $3.50. Then he left!", 2),
        ("A line\nthat wraps.", 1),
        ("下雨。天冷。", 2),
        ("…", 0),
    ],
)
def test_sentences(text, count):
    assert len(Text(text).sentences) == count


def test_a_token_list_is_taken_unsplit():
    assert Text(["New York", "well-known", "!"]).words == ["new york", "well-known", "!"]
    assert textsim.measure("rouge-1").similarity(["well-known", "owl"], "well known owl") == 0.4


def test_a_doc_supplies_tokens_sentences_and_lemmas(nlp):
    def doc(words, lemmas):
        return Doc(nlp.vocab, words, lemmas=lemmas, sent_starts=[True, False, True])

    a, b = doc(["xa", "y-y", "z"], ["x", "y", "z"]), doc(["xb", "y-y", "w"], ["x", "y", "w"])
    assert Text(a).doc is a
    assert Text(a).words == ["xa", "y-y", "z"]
    assert Text(a).sentences == ["xa y-y", "z"]
    assert textsim.score(["rouge-1", "rouge-1(unit=lemma)"], [a], [b]).tolist() == [[1 / 3, 2 / 3]]


@pytest.mark.parametrize(
    "column",
    [tuple, iter, np.array, pl.Series, lambda texts: pd.Series(texts, index=[7, 0])],
    ids=["tuple", "generator", "numpy", "polars", "pandas"],
)
def test_sequences_are_taken_by_position(column):
    assert_array_equal(textsim.score("rouge-1", column(A), pd.Series(B)), [0.5, 1])


@pytest.mark.parametrize("absent", [None, float("nan"), pd.NA])
def test_a_missing_value_is_an_error_or_nan(absent):
    texts = ["red fox", absent]
    with pytest.raises(ValueError, match=r"b_texts has a missing value .* in row 1"):
        textsim.score("rouge-1", A, texts)
    with pytest.raises(ValueError, match="Text a is missing"):
        textsim.measure("rouge-1").similarity(absent, "owl")
    assert_array_equal(textsim.score("rouge-1", B, texts, missing="nan"), [0.5, np.nan])
    assert_array_equal(textsim.matrix("rouge-1", texts, missing="nan"), [[1, np.nan], [np.nan] * 2])
    assert_array_equal(
        textsim.top_k("rouge-1", texts, texts, 2, missing="nan")[0], [[0, -1], [-1, -1]]
    )


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("red fox", "one text, but many are expected"),
        (pd.DataFrame({"a": A}), "is a table"),
        (np.array(A)[:, None], "is a table"),
        (set(A), "not an ordered sequence"),
        (["red", 7], "Row 1 of a_texts is of type int"),
        (["red", b"fox"], "Decode it first"),
    ],
)
def test_what_is_not_many_texts(texts, message):
    with pytest.raises(TypeError, match=message):
        textsim.score("rouge-1", texts, B)


@pytest.mark.parametrize("count", [1, 2])
def test_sentences_are_not_taken_for_tokens(count):
    with pytest.raises(ValueError, match="looks like a list of sentences"):
        textsim.measure("rouge-1").similarity(A[:count], B[:count])


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("1,000 or 1000.0 or one thousand", "en", ["1000"] * 3),
        ("1.000,5 und 3,50", "de", ["2001/2", "7/2"]),
        ("pages 3-5, COVID-19 and -4 degrees", "en", ["3", "5", "19", "-4"]),
        ("two hundred and forty-one; five, six", "en", ["241", "5", "6"]),
        ("someone often", "en", []),
    ],
)
def test_numbers_are_read_by_value(text, language, expected):
    assert [number.values[0] for number in quantities(text, language)] == expected


@pytest.mark.parametrize(
    ("spec", "a", "b"),
    [
        ("exact(unit=stem)", "hunting owls", "hunted owl"),
        ("exact(unit=lemma)", "mice were running", "mouse is run"),
        ("exact(unit=stem, language=de)", "Häuser", "Haus"),
        ("exact(unit=soundex)", "Robert Smith", "Rupert Smyth"),
        ("exact(unit=metaphone)", "night phone", "knight fone"),
        ("exact(unit=stopword)", "The owl isn't in the barn", "the key isn't in the lock"),
        ("exact(unit=word, drop_stopwords=True)", "the owl is in a barn", "owl, barn"),
        ("exact(lowercase=True)", "Owl", "OWL"),
    ],
)
def test_each_unit_overlooks_its_own_kind_of_difference(spec, a, b):
    assert textsim.measure("exact").similarity(a, b) == 0
    assert textsim.measure(spec).similarity(a, b) == 1
    assert textsim.measure(spec).similarity(a, f"{b} of bats") == 0


def test_the_dimension_follows_the_unit():
    assert textsim.measure("lcs(unit=stopword)").dimension == "structure"
    assert textsim.measure("stopword-ngrams(unit=word)").dimension == "content"
    assert textsim.measure("ttr(unit=stopword)").dimension == "style"


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("£3m", "£3 million", True),
        ("$2bn", "$2,000,000,000", True),
        ("5m", "five million", True),
        ("5m", "5", True),  # metres
        ("two thirds", "two-thirds", True),
        ("£3m", "£3bn", False),
        ("£3m", "£3", False),
        ("half", "a third", False),
        ("half-pay in the first half", "pay", True),
    ],
)
def test_the_measure_and_the_flags_read_numbers_alike(a, b, same):
    x, y = (f"The council said that the new harbour takes {n} each year." for n in (a, b))
    assert textsim.measure("numbers").similarity(x, y) == same
    assert bool(textsim.attribute(x, [y])[0].flags) != same


@pytest.mark.parametrize(
    ("a", "b", "score"),
    [
        ("4/3", "3/4", 0),
        ("3/4", "0.75", 1),
        ("6/8", "three quarters", 1),
        ("1/1000", "0.001", 1),
        ("-1/2", "-0.5", 1),
        ("-1/2", "1/2", 0),
        ("¾", "3⁄4", 1),
        ("1 1/2", "1.5", 1),
        ("1½", "1-1/2", 1),
        ("1 1/2", "one and a half", 1),
        ("1/2-3/4", "0.5 to 0.75", 1),
        ("11/2", "5.5", 1),
        ("3/4 with 3 or 4", "4/3 with 3 or 4", 0.5),
        ("12/20", "12 of 20", 1),
        ("24/7", "24 hours, 7 days", 1),
        ("5 24/7", "5 for 24/7", 1),
        ("120/80", "90/60", 0),
        ("50/50", "1", 0),
        ("1/2/2024", "2024-01-02", 1),
        ("1/2/2024", "2/4/2024", 0.5),
        ("03/04", "0.75", 0),
        ("2023/24", "2023", 0.5),
        ("1.5/2", "1.5", 0.5),
        ("1/0", "1", 0.5),
    ],
)
def test_a_fraction_is_one_number(a, b, score):
    x, y = (f"It takes {number} in all." for number in (a, b))
    assert textsim.score("numbers", [x, y], [y, x]).ravel().tolist() == [score, score]


def test_saved_models_read_fractions_as_when_they_were_fitted():
    pair = "Add 4/3 of a cup.", "Add 3/4 of a cup."
    assert overlap_model().measures["numbers"].similarity(*pair) == 1
    assert read_measure(written_measure(textsim.measure("numbers"))).similarity(*pair) == 0


def test_measures_and_attribution_find_the_same_sentences():
    text = 'Owls at dusk\nShe said: "They hunt. They\nsleep by day." We left.'
    sentences = [sentence.text for sentence in textsim.attribute(text, ["Hi."])]
    assert textsim.Text(text).sentences == sentences
    assert textsim.measure("sentence-count").statistic(text) == len(sentences) == 4
