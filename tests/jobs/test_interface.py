"""A name, a list and a table mean the same wherever they are given."""

import csv
import io
import json
import subprocess
import sys
from importlib import import_module

import dask.dataframe as dd
import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import sacrebleu
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.feature_extraction.text import TfidfVectorizer

import textsim
from tests.support.paths import EXAMPLES, ROOT
from textsim import attribution
from textsim.basics.extras import extra
from textsim.cli.commands import COMMANDS
from textsim.jobs.commands import Writes

PAIRS = pd.read_csv(EXAMPLES / "pairs.csv")
ANSWERS = {
    "answer": ["Oslo", "Bergen", "the fjord", "Tromsø"],
    "references": [["Kristiania", "Oslo"], ["Oslo"], ["a fjord", "it's 'the' fjord"], ["Tromsø"]],
    "right": [1, 0, 0, 1],
}
FRAMES = {
    "pandas": pd.DataFrame,
    "polars": pl.DataFrame,
    "arrow": pa.table,
    "stream": lambda columns: pa.table(columns).to_reader(),
    "duckdb": lambda columns: duckdb.from_arrow(pa.table(columns)),
    "hugging-face": lambda columns: extra("datasets", "test-neural").Dataset.from_dict(columns),
}
every_frame = pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)


def column(printed, name):
    return [float(row[name]) for row in csv.DictReader(io.StringIO(printed))]


@pytest.mark.parametrize("name", ["bleu", "chrf", "chrf++", "ter", "wer", "cer", "rouge-l"])
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("The Tide turns, early; don't wait.", "the tide turns early don't wait"),
        ("潮水很早就退了", "潮水很晚就退了"),
    ],
)
def test_a_name_is_the_same_measure_everywhere(name, a, b):
    measure = textsim.measure(name)
    by_name, by_measure = (textsim.corpus_score(own, [a], [b]) for own in (name, measure))
    assert by_name.signature == by_measure.signature
    assert by_name.score == by_measure.score == pytest.approx(measure.similarity(a, b))


def test_bleu_is_sacrebleus_with_or_without_spaces():
    bleu, a, b = (
        textsim.measure("bleu"),
        "The tide turns, as it must.",
        "the tide turns, as it may.",
    )
    assert 100 * bleu.similarity(a, b) == pytest.approx(sacrebleu.sentence_bleu(a, [b]).score)
    a, b = "潮水很早就退了，船走了。", "潮水很晚就退了，船走了。"
    expected = sacrebleu.sentence_bleu(a, [b], tokenize="zh").score
    assert 100 * bleu.similarity(a, b) == pytest.approx(expected)
    assert bleu.similarity(["new york", "U.S."], ["new", "york", "U", "S"]) == 0


def test_error_rates_are_the_peers_with_or_without_spaces():
    a, b = "the Fußball \u200bmatch ends", "the FUSSBALL match ends"
    ter = textsim.measure("ter")
    assert 100 * ter.raw(a, b) == pytest.approx(sacrebleu.sentence_ter(a, [b]).score)
    assert ter.raw("潮水很早就退了", "潮水很晚就退了") == pytest.approx(1 / 7)
    assert textsim.measure("wer").raw("潮水很早就退了", "潮水很晚就退了") == pytest.approx(1 / 7)


def test_the_built_in_model_is_a_measure(run):
    expected = [textsim.similarity(a, b) for a, b in zip(PAIRS.a, PAIRS.b, strict=True)]
    assert_allclose(textsim.score("built-in", PAIRS.a, PAIRS.b), expected)
    assert_allclose(column(run("score", EXAMPLES / "pairs.csv").out, "built-in"), expected)
    for given in ("built-in", textsim.load(), textsim.similarity):
        assert textsim.score_frame([given], PAIRS).columns[-1] == "built-in"
    assert "built-in" in textsim.available("content")


def test_tfidf_learns_from_the_input_everywhere(run):
    a, b = ["the owl", "the bat hunts", "an owl"], ["the bat", "the owl hunts", "the hen"]
    vectors = TfidfVectorizer().fit_transform(a + b)
    expected = (vectors[:3] @ vectors[3:].T).diagonal()
    frame = pd.DataFrame({"a": a, "b": b})
    assert_allclose(textsim.score("tfidf", a, b), expected)
    assert_allclose(textsim.score_frame("tfidf", frame)["tfidf"], expected)
    lazy = textsim.score_frame("tfidf", dd.from_pandas(frame, npartitions=3))
    assert_allclose(lazy.compute()["tfidf"], expected)
    scored = run("score", EXAMPLES / "pairs.csv", "-m", "tfidf").out
    assert_array_equal(column(scored, "tfidf"), textsim.score("tfidf", PAIRS.a, PAIRS.b))
    fitted = textsim.measure("tfidf").with_corpus(b)
    assert_array_equal(textsim.matrix("tfidf", a, b), textsim.matrix(fitted, a, b))
    assert_array_equal(textsim.top_k("tfidf", a, b, 2), textsim.Index("tfidf", b).top_k(a, 2))
    assert textsim.pairs_above("tfidf", a, b, 0.1) == textsim.pairs_above(fitted, a, b, 0.1)


def test_each_row_gets_its_best_reference():
    specs, answers, lists = ["exact", "levenshtein"], ANSWERS["answer"], ANSWERS["references"]
    expected = [
        [max(textsim.measure(spec).similarity(a, b) for b in own) for spec in specs]
        for a, own in zip(answers, lists, strict=True)
    ]
    assert_array_equal(textsim.score(specs, answers, references=lists), expected)
    gaps = {"references": [["Oslo"], [], [None, "Oslo"], "Oslo"], "missing": "nan"}
    found = textsim.score("exact", [None, "Oslo", "Oslo", "Oslo"], **gaps)
    assert_array_equal(found, [np.nan, np.nan, 1, 1])
    with pytest.raises(ValueError, match="Row 0, counting from 0, has no reference"):
        textsim.score("exact", ["Oslo"], references=[[]])
    with pytest.raises(TypeError, match="either b_texts"):
        textsim.score("exact", ["Oslo"], ["Oslo"], references=["Oslo"])


def test_a_string_against_a_list_is_refused_with_both_ways(fails, tmp_path):
    both_ways = r"(?s)references=.*For tokens"
    with pytest.raises(textsim.InputError, match=both_ways):
        textsim.score("exact", ["Oslo"], [["Oslo", "Kristiania"]])
    with pytest.raises(textsim.InputError, match=both_ways):
        textsim.similarity("Oslo", ["Oslo", "Kristiania"])
    with pytest.raises(textsim.InputError, match=both_ways):
        textsim.score_frame("exact", pd.DataFrame(ANSWERS), "answer", "references")
    assert textsim.score("exact", [["Oslo"]], [["Oslo"]]) == 1
    pd.DataFrame(ANSWERS).to_json(path := tmp_path / "t.jsonl", orient="records", lines=True)
    assert "--references references" in fails("score", path, "--a", "answer", "--b", "references")


@pytest.mark.parametrize(
    "form", ["jsonl", "parquet", "csv", "numpy.csv", "json.csv", "tuple.csv", "gaps.csv", "xlsx"]
)
def test_references_in_a_table_as_people_save_it(run, tmp_path, form):
    frame, path = pd.DataFrame(ANSWERS), tmp_path / f"answers.{form}"
    forms = {"numpy.csv": np.array, "json.csv": json.dumps, "tuple.csv": tuple}
    forms["gaps.csv"] = lambda own: [None, *map(np.str_, own), 1945, np.nan]
    written = forms.get(form, list)
    frame["references"] = frame["references"].map(written)
    if form == "jsonl":
        frame.to_json(path, orient="records", lines=True)
    else:
        getattr(frame, {"parquet": "to_parquet", "xlsx": "to_excel"}.get(form, "to_csv"))(path)
    flags = "-m", "levenshtein", "-r", "references"
    expected = textsim.score("levenshtein", ANSWERS["answer"], references=ANSWERS["references"])
    assert_array_equal(column(run("score", path, *flags).out, "levenshtein"), expected)
    [judged] = json.loads(run("evaluate", path, "--label", "right", *flags, "--json").out)[
        "measures"
    ]
    assert judged["pearson"]["value"] == pytest.approx(np.corrcoef(expected, frame.right)[0, 1])


def test_references_in_columns_or_in_files(run, tmp_path):
    (path := tmp_path / "t.csv").write_text("answer,one,other\nOslo,Bergen,Oslo\nBergen,Oslo,\n")
    assert column(run("score", path, "-mexact", "-r", "one", "-r", "other").out, "exact") == [1, 0]
    for name, lines in {"a": "Oslo\nBergen", "one": "Bergen\nOslo", "two": "Oslo\nOslo"}.items():
        (tmp_path / name).write_text(lines)
    printed = run(
        "score", tmp_path / "a", "-mexact", "-r", tmp_path / "one", "-r", tmp_path / "two"
    )
    assert column(printed.out, "exact") == [1, 0]


def test_a_models_prediction_is_that_for_its_best_reference():
    model = textsim.Combiner(["rouge-1"]).fit(PAIRS[["a", "b"]], PAIRS.similarity > 2.5)
    scored = textsim.score_frame(None, pd.DataFrame(ANSWERS), model=model, references="references")
    assert scored["prediction"].tolist()[:2] == [True, False]
    assert scored["model"].tolist()[0] == 1


def test_evaluate_takes_the_references_themselves():
    answers = {"answer": ANSWERS["answer"]}
    found = textsim.evaluate(answers, ANSWERS["right"], "exact", references=ANSWERS["references"])
    assert found.pearson["exact"].value == pytest.approx(1)
    columns = pd.DataFrame(ANSWERS["references"])
    for given in (list(map(tuple, ANSWERS["references"])), columns):
        assert str(textsim.evaluate(answers, ANSWERS["right"], "exact", references=given)) == str(
            found
        )


def test_a_frames_other_columns_and_its_index_do_not_matter():
    frame = pd.DataFrame([["owl", "owl", 1, 2]] * 3, [0.3, 0.1, np.nan], [*"abcc"])
    assert textsim.score_frame("exact", frame)["exact"].tolist() == [1, 1, 1]
    with pytest.raises(TypeError, match="collect it first"):
        textsim.score_frame("exact", pl.DataFrame(ANSWERS).lazy())


def test_an_empty_cell_is_no_reference():
    frame = pd.DataFrame({"a": ["", "owl"], "one": ["bat", ""], "other": ["", ""]})
    scored = textsim.score_frame("exact", frame, "a", references=["one", "other"])
    assert scored["exact"].tolist() == [0, 0]


def test_news_labels_and_a_corpus_may_be_frames():
    paths = [EXAMPLES / "news" / name for name in ("articles.jsonl", "sources.jsonl")]
    labels = EXAMPLES / "news/labels.csv"
    news = attribution.read_news(*map(pl.read_ndjson, paths))
    expected = attribution.with_labels(attribution.read_news(*paths), labels).labels
    assert_array_equal(attribution.with_labels(news, pd.read_csv(labels)).labels, expected)
    assert attribution.agreement(labels, pd.read_csv(labels))["macro-f1"] == 1
    texts = "The ferry is late.", "The bus is late."
    by_frame, by_file = (
        textsim.compare(*texts, "tfidf", corpus=own) for own in (PAIRS, EXAMPLES / "pairs.csv")
    )
    assert by_frame.scores == by_file.scores


def test_score_frame_takes_what_score_file_takes(tmp_path):
    frame = PAIRS.rename(columns={"a": "rewrite", "b": "original"})[["original", "rewrite"]]
    frame.loc[1, "rewrite"] = " "
    frame.to_csv(tmp_path / "in.csv", index=False)
    given = {"model": "built-in", "corpus": list(PAIRS.b), "skip_missing": True, "workers": 1}
    measures = {"words": "tfidf", "part": "ngram-containment(n=1)"}
    textsim.score_file(tmp_path / "in.csv", tmp_path / "out.csv", measures, **given)
    scored = textsim.score_frame(measures, frame, **given)
    pd.testing.assert_frame_equal(scored, pd.read_csv(tmp_path / "out.csv"))
    assert scored.iloc[1, 2:].isna().all()


@every_frame
def test_any_frame_is_scored(frame):
    scored = textsim.score_frame("exact", frame(ANSWERS), references="references")
    assert list(map(float, np.array(scored["exact"]))) == [1, 0, 0, 1]


@every_frame
def test_any_frame_is_a_table(frame):
    pairs, names = PAIRS.to_dict("list"), {"id": [7, 8, 9], "text": ["Owl", "owl!", "bat"]}
    both, rated = {key: pairs[key] for key in "ab"}, ("similarity", "rouge-1")
    assert str(textsim.evaluate(frame(pairs), *rated)) == str(textsim.evaluate(PAIRS, *rated))
    assert_array_equal(textsim.load().predict(frame(both)), textsim.load().predict(PAIRS[[*"ab"]]))
    assert textsim.dedupe(frame(names)).kept == [0, 2]
    assert [row[2] for row in textsim.search(["bat"], frame(names), k=1)] == [9]
    links = frame({"left": [9], "right": [0]})
    assert textsim.match(frame(names), ["Bat"], links=links).to_dict()["f1"] == 1
    ranking = textsim.rank_systems(frame(both), frame({"reference": pairs["b"]}), "chrf")
    assert ranking.scores["b"]["chrf"].score == 1
    assert [own.name for own in textsim.attribute_all(frame(names), {"r": "Bats."}).articles] == [
        *"789"
    ]


def test_a_corpus_is_never_taken_for_the_texts_to_search(run, fails):
    queries, texts = EXAMPLES / "article.txt", EXAMPLES / "release.txt"
    assert "textsim search QUERIES FILE" in fails("search", queries, "--corpus", texts)
    among_themselves = run("search", queries, queries, "--corpus", texts, "-k", 1).out
    assert all(
        row["query"] != row["match"] for row in csv.DictReader(io.StringIO(among_themselves))
    )
    with pytest.raises(textsim.InputError, match="texts="):
        textsim.search(["owl"], corpus=["owl"])


def test_a_type_checker_catches_a_slip(tmp_path):
    calls = [
        'dedupe(["a"], keep="first", threshold=0.5, sheet="Names")',
        'dedupe(["a"], keep="frist")',
        'dedupe(["a"], treshold=0.5)',
        'score("exact", ["a"], ["b"], missing="NaN")',
        'fit("pairs.csv", "label", split="text")',
        'evaluate("pairs.csv", "label", skip_mising=True)',
    ]
    (tmp_path / "slips.py").write_text("\ntextsim.".join(["import textsim", *calls]))
    command = sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "slips.py"
    told = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.splitlines()
    assert {line.partition("slips.py:")[2][0] for line in told if ": error:" in line} == {*"34567"}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_option_has_help_and_somewhere_to_go(run, name):
    command = import_module(f"textsim.jobs.{name.replace('-', '_')}.command").COMMAND
    takes_others = any(own.kind is own.VAR_KEYWORD for own in command.parameters.values())
    for key, option in command.options.items():
        is_shared = isinstance(option, Writes) or key in ("as_json", "overwrite")
        assert key in command.parameters or is_shared or takes_others, key
        assert option.help or f"\n        {key}: " in command.function.__doc__, key
    assert run(name, "--help").out.startswith(f"Usage: textsim {name}")


@pytest.mark.parametrize("module", [textsim, textsim.measures, textsim.attribution])
def test_each_public_name_is_there(module):
    assert {*module.__all__} <= {*dir(module)}
    assert all(getattr(module, name) for name in module.__all__)
    assert dir(textsim.measures) == sorted(textsim.measures.__all__)
