"""Each command's function gives what the command does, from what a notebook has."""

import csv
import io
import json
import re
import subprocess
import sys

import pandas as pd
import polars as pl
import pytest
from lxml import html

import textsim
from tests.support.paths import EXAMPLES

PAIRS, SPECS = EXAMPLES / "pairs.csv", ["rouge-1", "tfidf"]
FLAGS = "-m", "rouge-1", "-m", "tfidf"
ARTICLE, RELEASE = EXAMPLES / "article.txt", EXAMPLES / "release.txt"
FRAME = pd.read_csv(PAIRS)
MARKUP = "<img src=x> The barn owl finds its prey by ear, even under deep winter snow, at $5 a $."


@pytest.fixture(scope="module")
def fitted():
    return textsim.fit(FRAME, "similarity", SPECS)


def assert_same(result, run, *command):
    assert result.to_dict() == json.loads(run(*command, "--json").out)
    as_flags = re.sub(r"\b(common|ignore)=", r"--\1", str(result))
    assert as_flags.split() == run(*command).out.split()


def test_compare(run):
    result = textsim.compare(textsim.read(ARTICLE).strip(), textsim.read(RELEASE).strip(), SPECS)
    assert_same(result, run, "compare", ARTICLE, RELEASE, *FLAGS)
    assert result.to_pandas().score.tolist() == list(result.scores.values())


@pytest.mark.parametrize(
    "pairs",
    [PAIRS, str(PAIRS), FRAME, pl.read_csv(PAIRS), FRAME.to_dict("list"), FRAME.to_dict("records")],
    ids=["path", "string", "pandas", "polars", "columns", "records"],
)
def test_evaluate(run, pairs):
    result = textsim.evaluate(pairs, "similarity", SPECS, model="built-in")
    assert_same(
        result, run, "evaluate", PAIRS, "--label", "similarity", *FLAGS, "--model", "built-in"
    )
    assert result.to_pandas().spearman.tolist() == [e.value for e in result.spearman.values()]


def test_evaluate_takes_pairs_with_their_labels_and_any_measure():
    pairs, expected = (
        list(zip(FRAME.a, FRAME.b, strict=True)),
        textsim.evaluate(PAIRS, "similarity", "lcs"),
    )
    mine = {"mine": textsim.measure("lcs").similarity}
    assert (
        textsim.evaluate(pairs, FRAME.similarity, mine).pearson["mine"] == expected.pearson["lcs"]
    )
    with pytest.raises(textsim.InputError, match="16 pairs, but 2 labels"):
        textsim.evaluate(pairs, [1, 2])
    with pytest.raises(TypeError, match="not a table"):
        textsim.evaluate(FRAME.a, FRAME.similarity)


def test_advice_names_a_keyword_in_python_and_a_flag_in_the_shell(fails, tmp_path):
    frame = FRAME.assign(a=FRAME.a.astype("string").mask(FRAME.index == 2))
    with pytest.raises(textsim.InputError, match=r"record 3 .* with skip_missing=True"):
        textsim.evaluate(frame, "similarity", "jaro")
    assert textsim.evaluate(frame, "similarity", "jaro", skip_missing=True).pairs == 15
    frame.to_json(tmp_path / "pairs.json", orient="records")
    assert "with --skip-missing" in fails(
        "evaluate", tmp_path / "pairs.json", "--label", "similarity"
    )


def test_fit(run, fitted, tmp_path):
    shown = run("fit", PAIRS, "--label", "similarity", *FLAGS, "-o", tmp_path / "m", "--json")
    assert [e["spearman"]["value"] for e in json.loads(shown.out)["entries"]] == list(
        fitted.to_pandas().spearman
    )
    pairs = FRAME[["a", "b"]]
    assert textsim.load(tmp_path / "m").predict(pairs) == pytest.approx(fitted.model.predict(pairs))
    assert "Leaderboard" in fitted.to_html()
    assert textsim.compare("owl", "owls", model=fitted.model).prediction == fitted.model.raw(
        "owl", "owls"
    )


def test_scan(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = textsim.scan(EXAMPLES / "essays", ignore=EXAMPLES / "prompt.txt")
    assert_same(result, run, "scan", EXAMPLES / "essays", "--ignore", EXAMPLES / "prompt.txt")
    assert result.to_html() == (tmp_path / "report.html").read_text()
    assert textsim.scan(result.texts, ignore=EXAMPLES / "prompt.txt").pairs == result.pairs
    pair = result.pairs[0]
    passage, shown = pair.passages[0], result.to_dict()["pairs"][0]["passages"][0]
    assert result.texts[pair.b][passage.b_start : passage.b_end] == shown["b_text"]


def test_search(run):
    rows = list(csv.reader(io.StringIO(run("search", ARTICLE, RELEASE, "-k", 2).out)))
    result = textsim.search(ARTICLE, RELEASE, k=2)
    assert [list(result.to_pandas()), *([*map(str, row)] for row in result)] == rows
    indices, _ = textsim.top_k("jaro", FRAME.a, k=1)
    assert list(textsim.search(FRAME.a, measure="jaro", k=1).to_pandas().match) == list(
        indices.flat
    )


def test_score_file(run, tmp_path):
    textsim.score_file(PAIRS, tmp_path / "out.csv", SPECS, a="b", b="a")
    assert (tmp_path / "out.csv").read_text() == run(
        "score", PAIRS, *FLAGS, "--a", "b", "--b", "a"
    ).out
    (tmp_path / "out.csv").write_text("Mine.")
    with pytest.raises(textsim.InputError, match="overwrite=True"):
        textsim.score_file(PAIRS, tmp_path / "out.csv")


@pytest.mark.parametrize(
    "frame", [FRAME.set_index("id")[::-1], pl.read_csv(PAIRS)], ids=["pandas", "polars"]
)
def test_score_frame(frame):
    before = list(frame.columns)
    scored = textsim.score_frame(["jaro", "lcs"], frame)
    assert (type(scored), list(scored.columns)) == (type(frame), [*before, "jaro", "lcs"])
    assert list(scored["lcs"]) == list(textsim.score("lcs", frame["a"], frame["b"]))
    assert list(frame.columns) == before


def test_experiment(run, tmp_path):
    setup = tmp_path / "mine.toml"
    table = f"[table]\nfile = '{PAIRS}'\nlabel = 'similarity'\n"
    setup.write_text(f"{table}[[systems]]\nmeasures = {SPECS}\neach = true\n")
    result = textsim.experiment(setup, systems="tfidf", output=tmp_path / "out")
    assert_same(result, run, "experiment", setup, "--system", "tfidf")
    assert json.loads((tmp_path / "out/results.json").read_text()) == result.to_dict()
    assert list(result.to_pandas().metric) == ["spearman", "pearson"]


def test_every_result_is_a_table_in_which_text_stays_text(fitted):
    attribution, passages = textsim.attribute(MARKUP, [MARKUP]), textsim.align(MARKUP, MARKUP)
    named = {MARKUP: "jaro"}
    model = textsim.Combiner(named).fit(FRAME[["a", "b"]], FRAME.similarity).model_
    with_text = {
        textsim.Attribution: attribution,
        textsim.Sentence: attribution[0],
        textsim.Model: model,
        textsim.Explanation: model.explain("owl", "owls"),
        textsim.Comparison: textsim.compare("owl", "owls", named),
        textsim.Evaluation: textsim.evaluate(FRAME, "similarity", named),
        textsim.SearchResult: textsim.search([MARKUP], [MARKUP]),
        textsim.Scan: textsim.scan({MARKUP: MARKUP * 3, "other": MARKUP * 3}),
    }
    others = {textsim.Passages: passages, textsim.Passage: passages[0], textsim.Fit: fitted}
    for kind, result in (with_text | others).items():
        assert isinstance(result, kind)
        table = html.fromstring(result._repr_html_())
        assert len(table.xpath("//tr")) == 1 + len(result.to_pandas()) > 1
        assert not table.xpath("//img")
        assert (MARKUP in table.text_content()) == (kind in with_text)


def test_labelled_news_is_a_label_file(tmp_path):
    news = textsim.attribution.read_news(
        *(EXAMPLES / f"news/{n}.jsonl" for n in ("articles", "sources"))
    )
    labelled = textsim.attribution.label(news)
    labelled.to_pandas().to_csv(tmp_path / "labels.csv", index=False)
    restored = textsim.attribution.with_labels(news, tmp_path / "labels.csv")
    assert restored.labels == pytest.approx(labelled.labels, abs=1e-6)


def test_a_plain_import_reaches_everything_and_needs_no_pandas():
    program = """import sys; sys.modules["pandas"] = None
import textsim
textsim.attribution.label, [getattr(textsim, name) for name in dir(textsim)]
print(textsim.compare("owl", "owls", "jaro"))
textsim.align("", "").to_pandas()"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "jaro" in done.stdout
    assert "textsim[pandas]" in done.stderr
