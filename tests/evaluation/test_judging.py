"""The figures of `evaluate`, `fit` and setups, against scipy and scikit-learn."""

import csv
import json
import re
from base64 import b64decode

import numpy as np
import pandas
import polars
import pytest
from scipy import stats
from sklearn import metrics as peer

import textsim
from textsim.evaluation import calibration, correlation
from textsim.evaluation.metrics import Judged
from textsim.evaluation.resampling import resampled

pytestmark = pytest.mark.usefixtures("few_trees")


@pytest.fixture
def random():
    return np.random.default_rng(0)


def given(a, b):
    """A measure whose score is written in the text."""
    return float(a.split()[0]) if a[0].isdigit() else 0


def other(a, b):
    return float(a.split()[1]) if a[0].isdigit() else 0


def table(scores, others=None, **columns):
    others = scores if others is None else others
    a = [f"{x} {y} a{n}" for n, (x, y) in enumerate(zip(scores, others, strict=True))]
    return {"a": a, "b": [f"b{n}" for n in range(len(a))], **columns}


def saved(path, columns):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([list(columns), *zip(*columns.values(), strict=True)])
    return path


@pytest.mark.parametrize("count", [12, 300])
def test_metrics_agree_with_their_peers(count, random):
    x, y = random.integers(0, 4, count).astype(float), random.random(count).round(1)
    y += x * 0.7
    judged, rounded = Judged(x, y), np.floor(y + 0.4999).clip(0, 3)
    assert judged.value("kendall") == pytest.approx(stats.kendalltau(x, y).statistic)
    assert judged.value("spearman") == pytest.approx(stats.spearmanr(x, y).statistic)
    assert judged.value("rmse") == pytest.approx(peer.root_mean_squared_error(x, y))
    kappa = peer.cohen_kappa_score(x, rounded, weights="quadratic")
    assert Judged(x, y - 1e-6).value("qwk") == pytest.approx(kappa)
    truth, said = (np.where(side > 1.2, "yes", "no") for side in (x, y))
    judged = Judged(truth, said, "yes", y)
    expected = peer.precision_recall_fscore_support(truth, said, pos_label="yes", average="binary")
    assert list(map(judged.value, ("precision", "recall", "f1"))) == pytest.approx(expected[:3])
    expected = peer.average_precision_score(truth == "yes", y)
    assert judged.value("average-precision") == pytest.approx(expected)
    tied = Judged(truth, said, "yes", y.round())
    assert tied.value("auc") == pytest.approx(peer.roc_auc_score(truth == "yes", y.round()))


def test_the_threshold_has_the_best_f1(random):
    scores = random.random(200).round(2)
    truth = scores + random.normal(0, 0.3, 200) > 0.7
    best = max(peer.f1_score(truth, scores >= least) for least in set(scores))
    assert peer.f1_score(truth, scores >= calibration.best_threshold(scores, truth)) == best


@pytest.mark.parametrize("levels", [2, 1000])
def test_kendalls_interval_covers_as_it_should(levels):
    draws = (np.random.default_rng(n).integers(levels, size=(2, 80)) for n in range(400))
    covered = [found.low < 0 < found.high for found in (correlation.kendall(*xy) for xy in draws)]
    assert 0.92 < np.mean(covered) < 0.98


def test_small_samples_of_a_large_table_give_its_interval(random):
    values = random.normal(size=40_000)
    [found] = resampled([lambda rows: values[rows].mean()], np.arange(40_000), quick=True)
    assert found.estimate()[1:] == pytest.approx(values.mean() + np.r_[-0.0098, 0.0098], abs=0.0015)


def test_a_threshold_is_never_tried_on_the_pairs_that_chose_it():
    scores = np.linspace(0.1, 0.9, 10)
    found = textsim.evaluate(table(scores), ["no"] * 9 + ["yes"], given, a="a", b="b")
    figures = found.figures["given"]
    assert scores[-2] < found.thresholds["given"] < scores[-1]
    assert (figures["average-precision"].value, figures["recall"].value) == (1, 0)


def test_groups_and_systems(random):
    groups, systems = np.arange(30).repeat(8), np.tile(np.arange(8), 30)
    scores = (random.random(30)[groups] * 6 + systems / 8 + random.random(240)) / 8
    labels = (scores * 8 + random.normal(size=30)[groups] * 2 + random.normal(size=240)).round()
    labels[groups == 0] = 3  # so that this group has no correlation
    pairs = table(scores, doc=[f"The doc {n}" for n in groups], system=systems)
    found = textsim.evaluate(pairs, labels, given, a="a", b="b", group="doc", system="system")
    figures, x, y = found.figures["given"], scores.reshape(30, 8), labels.reshape(30, 8)
    for name, of in (("pearson", stats.pearsonr), ("kendall", stats.kendalltau)):
        within = np.mean([of(*row).statistic for row in zip(x[1:], y[1:], strict=True)])
        assert figures[f"{name}-within-groups"].value == pytest.approx(within)
        between = of(x.mean(axis=0), y.mean(axis=0)).statistic
        assert figures[f"{name}-between-systems"].value == pytest.approx(between)
    alone = textsim.evaluate(pairs, labels, given, a="a", b="b").pearson["given"]
    assert figures["pearson"].value == pytest.approx(alone.value)
    assert figures["pearson"].high - figures["pearson"].low > 1.5 * (alone.high - alone.low)
    assert "spearman-within-groups" in found.to_pandas()


@pytest.mark.parametrize(
    ("noise", "words"), [(1, "and significantly so"), (0.21, "but not signif")]
)
def test_one_measure_against_another(noise, words):
    random = np.random.default_rng(1)
    labels = random.random(200)
    x, y = (stats.rankdata(labels + random.normal(0, sd, 200)) / 200 for sd in (0.2, noise))
    found = textsim.evaluate(table(x, y), labels, [given, other], a="a", b="b")
    assert words in str(found)
    assert found.p["given"]["other"] == found.p["other"]["given"]
    assert (found.p["given"]["other"] < 0.05) == (noise == 1)


def test_summeval(run, data):
    flags = (
        "--label",
        "relevance",
        "--group",
        "doc",
        "--json",
        "-mrouge-1(unit=stem,tokenizer=rouge)",
    )
    found = json.loads(run("evaluate", data("summeval") / "summaries.jsonl.gz", *flags).out)
    assert found["pairs"] == 1600
    assert found["measures"][0]["spearman-within-groups"]["value"] == pytest.approx(0.33, abs=0.01)


def test_a_group_must_be_filled_in_and_vary(fails, tmp_path):
    for groups, message in ((["x", "", "y"], "line 3 of"), (["x"] * 3, "one value for all")):
        path = saved(tmp_path / "pairs.csv", table([0, 0.5, 1], y=[1, 2, 3], g=groups))
        assert message in fails("evaluate", path, "--label", "y", "--group", "g")


def test_fit_keeps_groups_apart_and_writes_its_predictions(run, tmp_path, random):
    groups, words = np.arange(15).repeat(8), random.integers(1, 9, 120)
    labels = np.where(words + random.normal(size=120) > 5, "same", "different").tolist()
    labels[3] = ""
    a = [f"{'owl ' * count}{row}" for row, count in enumerate(words)]
    path = saved(
        tmp_path / "pairs.csv", {"a": a, "b": ["owl " * 8] * 120, "y": labels, "g": groups}
    )
    flags = "--label", "y", "--group", "g", "-mrouge-1", "-mttr", "-o", tmp_path / "m.textsim"
    printed = run("fit", path, *flags, "--predictions", tmp_path / "out.csv", "--json").out
    [chosen] = (entry for entry in json.loads(printed)["entries"] if entry["chosen"])
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert rows.pop(3)["prediction"] == ""
    assert len({(row["g"], row["fold"]) for row in rows}) == 15
    truth, said = ([row[key] == "same" for row in rows] for key in ("y", "prediction"))
    assert chosen["f1"]["value"] == pytest.approx(peer.f1_score(truth, said))
    expected = peer.average_precision_score(truth, [float(row["probability"]) for row in rows])
    assert chosen["average-precision"]["value"] == pytest.approx(expected)


@pytest.mark.parametrize(("share", "words"), [(1, "Combining beat"), (0, "Combining did not")])
def test_fit_says_whether_combining_helped(share, words):
    x, y, noise = np.random.default_rng(2).random((3, 150))
    labels = x + share * y + noise / 5
    found = textsim.fit(table(x, y), labels, [given, other], a="a", b="b")
    assert words in str(found)
    [chosen] = (entry for entry in found.to_dict()["entries"] if entry["chosen"])
    expected = peer.root_mean_squared_error(labels, found.predictions)
    assert chosen["rmse"]["value"] == pytest.approx(expected)


def test_long_class_names_stay_apart_in_the_plot(random):
    scores = random.random(120)
    labels = [f"a customer asks about the delivery of card number {int(x * 12)}" for x in scores]
    page = textsim.fit(table(scores), labels, given, a="a", b="b").to_html()
    plot = b64decode(re.findall(r'base64,([^"]+)', page)[-1]).decode()
    assert all(f"number {n}<" in plot for n in range(12))


def test_a_setup_has_the_same_figures(tmp_path, random):
    words, groups = random.integers(1, 9, 80), np.arange(10).repeat(8)
    marks = words + random.normal(0, 2, 80).round()
    columns = {"a": ["owl " * n for n in words], "b": ["owl " * 9] * 80, "g": groups}
    columns |= {"s": np.arange(80) % 4, "mark": marks, "yes": np.where(marks > 4, "yes", "no")}
    path = saved(tmp_path / "pairs.csv", columns)
    for label, names in (
        ("mark", ["kendall", "spearman-within-groups", "pearson-between-systems"]),
        ("yes", ["f1", "precision", "recall", "average-precision"]),
    ):
        (setup := tmp_path / "mine.toml").write_text(
            f'format = 1\n[table]\nfile = "pairs.csv"\nlabel = "{label}"\n'
            'group = "g"\nsystem = "s"\n'
            f'[[systems]]\nname = "one"\nmeasures = ["rouge-1"]\nfolds = 5\nmetrics = {names}\n'
            f'[[systems]]\nname = "two"\nmeasures = ["rouge-1", "ttr"]\nmetrics = {names}\n'
            'learners = ["linear", "svm"]'
        )
        rows = textsim.experiment(setup).to_dict()["rows"]
        expected = textsim.evaluate(path, label, "rouge-1", group="g", system="s").figures[
            "rouge-1"
        ]
        for row in rows[: len(names)]:
            assert row["value"] == pytest.approx(expected[row["metric"]].value, abs=1e-9)
        assert rows[len(names)]["value"] > 0.3


def test_a_few_groups_prove_nothing(random, caplog):
    labels, groups = random.random(60), np.arange(60) % 3
    pairs = table(labels, random.random(60))
    found = textsim.evaluate(pairs, labels, [given, other], a="a", b="b", group=groups)
    assert np.isnan(found.p["given"]["other"])
    assert "too few to tell" in str(found)
    assert "only 3 groups" in caplog.text


def test_lists_of_references_in_any_frame():
    columns = {"summary": ["owls hunt", "bats fly", "a cat"], "y": [3, 2, 1]}
    columns["references"] = [["owls hunt", "owls fly"], ["bats sleep"], ["the dog", "a big dog"]]
    expected = stats.pearsonr([0.75, 0.5, 0.2], columns["y"]).statistic
    arrays = columns | {"references": list(map(np.array, columns["references"]))}
    for frame in (columns, polars.DataFrame(columns), pandas.DataFrame(arrays)):
        found = textsim.evaluate(frame, "y", "rouge-1", a="summary")
        assert found.pearson["rouge-1"].value == pytest.approx(expected)
