"""The contract, as properties of every registered measure."""

import inspect
import pickle
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from numpy.testing import assert_array_equal

import textsim
from tests.support.contract import ALL_NAMES, NAMES, fitted, texts
from textsim.text.units import UNITS

WITH_UNITS = [n for n in NAMES if "unit" in inspect.signature(type(textsim.measure(n))).parameters]
VARIANTS = [
    "lcs(normalize=a)",
    "lcs(normalize=b, unit=word)",
    "levenshtein(drop_stopwords=True)",
    "jaro(unit=stopword)",
    "exact(unit=stem, drop_stopwords=True)",
    "longest-substring(normalize=max, unit=lemma)",
    "tfidf(n=(1, 3), unit=soundex)",
    "ngram-dice(n=1, unit=metaphone, lowercase=False)",
    "rouge-l(score=recall, language=de, drop_stopwords=True)",
    "chrf(word_order=2, lowercase=True)",
    "numbers(language=de)",
]
every_measure = pytest.mark.parametrize(
    "measure", [*map(textsim.measure, NAMES + VARIANTS)], ids=str
)
every_default = pytest.mark.parametrize("measure", [*map(textsim.measure, NAMES)], ids=str)
quick = settings(max_examples=25)

sentences = st.lists(st.text("abcde", min_size=1, max_size=3), min_size=1, max_size=9).map(" ".join)


def nfc(text):
    return unicodedata.normalize("NFC", text)


@every_measure
def test_check_measure(measure):
    textsim.check_measure(measure)


@pytest.mark.parametrize("unit", sorted({*UNITS} - {"pos"}))
@pytest.mark.parametrize("name", WITH_UNITS)
def test_any_unit_goes_with_any_measure(name, unit):
    textsim.check_measure(textsim.measure(name, unit=unit))


@pytest.mark.parametrize("name", WITH_UNITS)
def test_tags_go_with_any_measure(name):
    """In a few calls, since check_measure would tag a thousand texts for each."""
    measure, text = textsim.measure(name, unit="pos"), "The old man sold a very big boat"
    alike = measure.similarity("A young girl bought the rather small house", text)
    assert alike == pytest.approx(1) or name == "bm25"  # whose scores are low
    assert measure.similarity("Go, go, go!", text) < alike


@every_measure
@quick
@given(texts, texts)
def test_scores_are_in_range_and_as_symmetric_as_declared(measure, a, b):
    found = measure.similarity(a, b)
    assert type(found) is float
    assert 0 <= found <= 1
    if measure.symmetric:
        assert found == measure.similarity(b, a)


@every_measure
@quick
@given(texts, texts)
def test_equal_texts_score_one_and_normal_form_is_no_matter(measure, a, b):
    decomposed = unicodedata.normalize("NFD", a)
    assert measure.similarity(a, a) == measure.similarity(decomposed, nfc(a)) == 1
    assert measure.similarity(decomposed, b) == measure.similarity(nfc(a), b)


@every_measure
@quick
@given(texts.filter(bool))
def test_an_empty_text_matches_nothing_else(measure, text):
    assert measure.similarity("", text) == measure.similarity(text, "") == 0


@every_measure
@quick
@given(st.lists(texts, min_size=1, max_size=5), st.lists(texts, max_size=3))
def test_a_score_does_not_depend_on_the_batch(measure, some, others):
    measure = fitted(measure)
    everything = some + others
    expected = np.array([[measure.similarity(a, b) for b in everything] for a in everything])
    assert_array_equal(textsim.matrix(measure, everything), expected)
    assert_array_equal(textsim.matrix(measure, others, some), expected[len(some) :, : len(some)])
    by_row = textsim.score(measure, everything, everything[::-1])
    assert_array_equal(by_row, expected[:, ::-1].diagonal())


@pytest.mark.parametrize("spec", ALL_NAMES + VARIANTS)
def test_spec_and_pickle_rebuild_the_measure(spec):
    measure = textsim.measure(spec)
    assert textsim.measure(str(measure)) == measure
    assert pickle.loads(pickle.dumps(measure)) == measure
    assert hash(textsim.measure(str(measure))) == hash(measure)


@every_default
@quick
@given(
    sentences, sentences, st.sampled_from(["бвгдж", "βγδζκ", "אבגדה", "कखगघच", "𐐨𐐩𐐪𐐫𐐬", "ðñöþž"])
)
def test_every_alphabet_is_treated_alike(measure, a, b, alphabet):
    def spelt_in(letters):
        table = str.maketrans("abcde", letters)
        return measure.similarity(a.translate(table), b.translate(table))

    assert spelt_in(alphabet) == spelt_in("kqwxz")


@pytest.mark.parametrize(
    "name", sorted({*textsim.available("content")} & {*NAMES} - {"numbers", "negation"})
)
@quick
@given(st.lists(st.sampled_from("cd39äöя今😀"), min_size=2, max_size=2, unique=True), st.booleans())
def test_one_changed_character_is_never_a_perfect_score(name, changed, with_corpus):
    measure = fitted(textsim.measure(name)) if with_corpus else textsim.measure(name)
    a, b = (f"take vitamin {character} daily" for character in changed)
    assert measure.similarity(a, b) < 1


@pytest.mark.parametrize("name", sorted({*NAMES} - {"numbers", "negation"}))
def test_nothing_in_common_is_never_a_match(name):
    measure = textsim.measure(name)
    assert measure.similarity("🐙", "🚜") == measure.similarity(" ", "\t") == 0
    if measure.dimension != "style":
        assert measure.similarity("Owls", "Bird") == 0 or name == "monge-elkan"


@pytest.mark.parametrize(
    "name", [n for n in WITH_UNITS if textsim.measure(n).unit not in ("char", "token")]
)
@quick
@given(sentences)
def test_the_same_words_are_equal_texts(name, text):
    measure = textsim.measure(name, **({"tokenizer": None} if name == "bleu" else {}))  # its words
    assert measure.similarity(text, f"({text.upper()})!") == 1
    assert measure.similarity(text.split(), text) == 1


@every_default
@pytest.mark.parametrize("piece", ["a", "no ", "Ab. "])
def test_long_repetitive_texts(measure, piece):
    assert 0 <= measure.similarity(piece * 3000, piece * 2000 + "z") <= 1


def test_known_faults_of_other_libraries(reference):
    for case in reference("cases.jsonl"):
        found = textsim.measure(case["measure"]).similarity(case["a"], case["b"])
        assert found == pytest.approx(case["expected"], abs=1e-12), case
