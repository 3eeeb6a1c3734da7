import pytest
from hypothesis import given, strategies as st

import textsim
from textsim.measures import specs

literals = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.floats(-1e300, 1e300),
    lambda inner: st.lists(inner, max_size=3).map(tuple),
    max_leaves=6,
)


@pytest.mark.parametrize(
    "spec",
    [
        'tfidf(n=(1, 2), unit="stem")',
        "tfidf(unit='stem', n=[1,2],)",
        " tfidf ( n = (1,2) , unit = stem ) ",
    ],
)
def test_spellings_of_one_measure(spec):
    assert textsim.measure(spec) == textsim.measures.TfIdf(n=(1, 2), unit="stem")


def test_keywords_override_the_spec():
    assert textsim.measure("tfidf(n=2, unit=stem)", n=3) == textsim.measure("tfidf(n=3, unit=stem)")


@given(st.dictionaries(st.sampled_from(["n", "unit", "model"]), literals))
def test_what_is_written_is_read_back(parameters):
    assert specs.parse(specs.write("mine", parameters)) == ("mine", parameters)


@given(
    st.lists(st.sampled_from([*"()[]=,'\"\\ -.", "n", "tfidf", "1", "1e999", "\0"]), max_size=12)
)
def test_any_string_gives_a_measure_or_a_plain_error(pieces):
    try:
        found = textsim.measure("tfidf" + "".join(pieces))
    except (ValueError, TypeError) as error:
        message = str(error)
    else:
        message = f"{found}."
    assert message.endswith(".")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("ngram-jacard", "Did you mean 'ngram-jaccard'"),
        ("ROUGE_L", "Did you mean 'rouge-l'"),
        ("tfidf(units=stem)", "Did you mean 'unit'"),
        ("tfidf(unit=stems)", "Did you mean 'stem'"),
        ("tfidf(3)", "a parameter's name, as in n=3"),
        ("tfidf(n=2", "at character 10, but found the end"),
        ("tfidf(n=1, n=2)", "gives n twice"),
        ("tfidf(n=0)", "from 1 to 100"),
        ("tfidf(n=(2, 1))", "a lowest and a highest"),
        ("tfidf(unit=stem, language=xx)", "no stemmer"),
        ("tfidf(n=" + "(" * 5000, "may be nested at most 20 levels deep"),
        ("", "a measure's name"),
    ],
)
def test_errors_name_the_cause(spec, message):
    with pytest.raises(ValueError, match=message):
        textsim.measure(spec)


def test_a_spec_is_never_evaluated(tmp_path):
    with pytest.raises(ValueError, match="Cannot read the spec"):
        textsim.measure(f"tfidf(n=open('{tmp_path}/made', 'w'))")
    assert not (tmp_path / "made").exists()
