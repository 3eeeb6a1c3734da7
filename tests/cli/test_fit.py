"""`textsim fit`, and the commands that take its model."""

import base64
import csv
import io
import json
import re
import time
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.metrics import f1_score

import textsim
from tests.support.rewrites import CLASSES, classes, rewrites, write_pairs
from textsim.cli import main
from textsim.storage import archive

pytestmark = pytest.mark.usefixtures("few_trees")

PAIRS, RATINGS = rewrites(60)
MEASURES = "-m", "tfidf", "-m", "word-pair-order", "-m", "word-length"


@pytest.fixture
def fit(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def fitted(pairs, labels, *flags):
        write_pairs(tmp_path / "pairs.csv", pairs, labels)
        return run("fit", "pairs.csv", "--label", "y", "-o", "m.textsim", *flags)

    return fitted


def entries(shown):
    return json.loads(shown.out)["entries"]


def chosen(shown):
    (found,) = [entry for entry in entries(shown) if entry["chosen"]]
    return found


def test_the_leaderboard_and_the_model_for_ratings(fit, run):
    shown = fit(PAIRS, RATINGS, *MEASURES, "--json")
    found = {entry["name"]: entry for entry in entries(shown)}
    assert found["best single measure"]["measures"] == ["tfidf"]
    assert sum(entry["kind"] == "dimensions" for entry in found.values()) == 7
    assert found["content"]["spearman"]["low"] > 0.9 > found["style"]["spearman"]["high"]
    assert all(entry["seconds"] > 0 for entry in found.values())
    assert "word-length" not in chosen(shown)["measures"]

    unseen, ratings = rewrites(40, seed=1)
    assert np.abs(textsim.load("m.textsim").predict(unseen) - ratings).mean() < 0.5
    compared = json.loads(
        run("compare", "--text", *unseen[0], "--model", "m.textsim", "--json").out
    )
    assert compared["prediction"] == textsim.load("m.textsim").predict(unseen[:1])[0]
    assert "baseline" in run("compare", "--text", *unseen[0], "--model", "m.textsim").out


def test_named_classes_from_fit_to_evaluate(fit, run, tmp_path):
    shown = fit(PAIRS, classes(RATINGS), *MEASURES)
    assert "seem to be new, edited, copied" in shown.err
    assert "Macro-F1" in shown.out
    unseen, ratings = rewrites(40, seed=1)
    model, labels = textsim.load("m.textsim"), classes(ratings)
    write_pairs(tmp_path / "new.csv", [*unseen, ("", "owl")], [*np.char.upper(labels), "new"])
    flags = "new.csv", "--model", "m.textsim", "--skip-missing"

    *rows, skipped = csv.DictReader(io.StringIO(run("score", *flags).out))
    assert [row["prediction"] for row in rows] == model.predict(unseen).tolist()
    assert [float(row["m.textsim"]) for row in rows] == [model.similarity(*p) for p in unseen]
    assert list(skipped.values()) == ["", "owl", "new", "", ""]

    found = json.loads(run("evaluate", *flags, "--label", "y", "-m", "lcs", "--json").out)
    expected = f1_score(labels, model.predict(unseen), average="macro")
    assert found["macro-f1"]["value"] == pytest.approx(expected)
    assert [row["measure"] for row in found["measures"]] == ["m.textsim", "lcs"]
    assert min(row["spearman"]["value"] for row in found["measures"]) > 0.7


def test_a_model_whose_classes_have_no_order_still_predicts(run, tmp_path):
    table, model = write_pairs(tmp_path / "p.csv", PAIRS, classes(RATINGS)), tmp_path / "m"
    textsim.Combiner(["rouge-1"]).fit(PAIRS, classes(RATINGS)).save(model)
    assert run("score", table, "--model", model).out.startswith("a,b,y,prediction\n")
    assert "accuracy" in run("evaluate", table, "--label", "y", "--model", model).out
    assert "Prediction: new" in run("compare", "--text", "owl", "bat", "--model", model).out
    write_pairs(table, PAIRS[:2], ["new", "stolen"])
    with pytest.raises(SystemExit, match=r"line 3 .*'stolen', but the model's classes are"):
        main(["evaluate", str(table), "--label", "y", "--model", str(model)])


@pytest.mark.parametrize(
    ("labels", "flags", "task"),
    [
        (1 * (RATINGS > 2), (), "classes"),
        (RATINGS.round(), (), "scores"),
        (RATINGS.round() // 2, ("--task", "classes"), "classes"),
    ],
)
def test_it_tells_scores_from_classes(fit, labels, flags, task):
    assert json.loads(fit(PAIRS, labels, "-m", "rouge-1", "--json", *flags).out)["task"] == task


@pytest.mark.parametrize(
    ("labels", "warning"),
    [
        (RATINGS, "60 pairs are few"),
        (5 - RATINGS, "The labels are lower for more similar"),
        ((RATINGS < 2.5).astype(int), "The labels are lower for more similar"),
        (["copeid", *classes(RATINGS[1:])], "has the class 'copeid'"),
    ],
)
def test_doubtful_labels_get_a_warning(fit, labels, warning):
    said = fit(PAIRS, labels, "-m", "tfidf").err
    assert warning in " ".join(said.split())
    assert ("fall" in said) == ("fall" in warning)


def test_repeated_pairs_with_random_labels_teach_nothing(fit):
    labels = np.random.default_rng(0).random(len(PAIRS)).tolist() * 4
    flags = "-m", "jaro", "-m", "word-length", "--no-select", "--json"
    assert chosen(fit(PAIRS * 4, labels, *flags))["pearson"]["value"] < 0.35
    assert chosen(fit(PAIRS * 4, labels, *flags, "--split", "rows"))["pearson"]["value"] > 0.7


@pytest.mark.usefixtures("own_registry")
def test_a_budget_keeps_out_the_best_measure(fit):
    answers = dict(zip(PAIRS, RATINGS / 5, strict=True))

    @textsim.register("oracle")
    def oracle(a, b):
        time.sleep(0.02)
        return answers.get((a, b), 0)

    flags = "-m", "oracle", "-m", "jaro", "--json"
    assert chosen(fit(PAIRS, RATINGS, *flags))["measures"] == ["oracle"]
    assert chosen(fit(PAIRS, RATINGS, *flags, "--budget", "15ms"))["measures"] == ["jaro"]


def test_the_report_shows_a_wrong_label_first_and_text_stays_text(fit, tmp_path):
    names = dict(zip(CLASSES, ["<i>new", "$x^$ 今", "copied"], strict=True))
    text = "<script>alert(1)</script> & more"
    labels = [*map(names.get, classes(RATINGS)), "<i>new"]
    fit([*PAIRS, (text, text + "!")], labels, "-m", "rouge-1", "--order", ",".join(names.values()))
    page = (tmp_path / "m.html").read_text(encoding="utf-8")
    assert not re.search("<script|<i>", page)
    errors = page.split("Worst errors")[1]
    assert re.search(r"Line (\d+)", errors)[1] == "62"
    assert "&lt;script&gt;alert(1)&lt;/script&gt; &amp; more" in errors
    plots = [base64.b64decode(found) for found in re.findall(r"base64,([^\"]+)", page)]
    assert len(plots) == 3
    assert set(names.values()) <= set(ElementTree.fromstring(plots[2]).itertext())


@pytest.mark.parametrize(
    ("pairs", "labels", "flags", "message"),
    [
        (PAIRS[:5], RATINGS[:5], (), "needs at least 10 labelled pairs, but there are 5"),
        (PAIRS, [1] * 60, (), "two different labels"),
        (*rewrites(30, sources=1), (), "--split rows"),
        (PAIRS, classes(RATINGS), ("--order", "new,edted,copied"), "Did you mean 'edited'"),
        (PAIRS, RATINGS, ("-o", "pairs.csv"), "is an input"),
        (PAIRS, RATINGS, ("-o", "m.html"), "cannot both be"),
        (PAIRS, RATINGS, ("--budget", "0.0001us"), "Nothing fits a budget"),
    ],
)
def test_a_mistake_gets_a_message_and_no_model(
    pairs, labels, flags, message, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    write_pairs(tmp_path / "pairs.csv", pairs, labels)
    with pytest.raises(SystemExit, match=f"^Error: .*{message}"):
        main(["fit", "pairs.csv", "--label", "y", "-o", "m", "-m", "lcs", *flags])
    assert [path.name for path in tmp_path.iterdir()] == ["pairs.csv"]


@pytest.mark.parametrize("early", [False, True])
def test_evaluating_on_the_training_pairs_gets_a_warning(fit, run, tmp_path, early):
    fit(PAIRS[:40], RATINGS[:40], *MEASURES)
    if early:  # such files have no hashes
        content = archive.read((tmp_path / "m.textsim").read_bytes())
        del content["training_pairs"]
        with open("m.textsim", "wb") as stream:
            archive.write(stream, content)

    def notices(rows):
        write_pairs(tmp_path / "test.csv", PAIRS[rows], RATINGS[rows])
        return run("evaluate", "test.csv", "--label", "y", "--model", "m.textsim").err

    assert "fitted on 40 of these 40 pairs" in notices(slice(40))
    assert "fitted on" not in notices(slice(40, 60))
    assert early or "fitted on 10 of these 30 pairs" in notices(slice(30, 60))
    (tmp_path / "s.toml").write_text(
        'table = {file = "pairs.csv", label = "y"}\nsystems = [{name = "m", model = "m.textsim"}]'
    )
    assert "fitted on 40 of these 40 pairs" in run("experiment", "s.toml").err


def test_a_model_among_the_measures_gets_that_warning_too(caplog):
    model = textsim.Combiner(["rouge-1"]).fit(PAIRS[:40], RATINGS[:40])
    textsim.evaluate(PAIRS[30:60], RATINGS[30:60], ["chrf", model])
    assert "fitted on 10 of these 30 pairs" in caplog.text
