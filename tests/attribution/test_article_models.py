"""The models that see only the article, their metrics, and their experiment."""

import json
import shutil
import zipfile

import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.metrics import ndcg_score

import textsim
from tests.support.news import made_up, write_news, write_tiny_bert
from tests.support.paths import FIXTURES
from textsim.attribution import ArticleModel, label, split
from textsim.basics.extras import extra
from textsim.evaluation import sentence_ranking as analysis
from textsim.evaluation.sentence_ranking import ndcg
from textsim.experiments.article_models import checkpoints, features, neural, shallow, states
from textsim.experiments.article_models.base import Articles

TRAIN, DEV, TEST = split(label(made_up(30)))
BAG = {"n": 1, "tfidf": False, "drop_stopwords": False, "min_df": 2, "max_df": 1.0, "most": 50}
CNN = {"filter_size": 3, "feature_maps": 16, "epochs": 6, "batch": 4, "learning_rate": 0.01}
SMALL = {
    "svr": BAG | {"C": 0.1},
    "gbr": BAG | {"trees": 20, "depth": 2},
    "context": {"trees": 10},
    "bert": {"batch": 16, "learning_rate": 0.005, "epochs": 4},
    "bc": CNN,
    "bcl": CNN,
}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTSIM_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return write_tiny_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture
def small(request):
    def made(name, **more):
        encoder = {"encoder": request.getfixturevalue("tiny")} if name[0] == "b" else {}
        return ArticleModel(name, **SMALL[name] | encoder | more)

    return made


def flat(model):
    return np.concatenate(model.predict(TEST))


@pytest.mark.parametrize("name", SMALL)
def test_a_model_learns_and_saves(name, small, tmp_path):
    model = small(name).fit(TRAIN, DEV)
    assert np.abs(flat(model) - TEST.labels).mean() < 0.5 * np.abs(TEST.labels - 1.5).mean()
    model.save(tmp_path / "model")
    names = zipfile.ZipFile(tmp_path / "model").namelist()
    assert all(name.endswith((".json", ".npy")) for name in names)
    loaded = textsim.load(tmp_path / "model")
    np.testing.assert_array_equal(flat(loaded), flat(model))
    empty, alone, odd = loaded.predict(["", TEST.articles[1].text, ["\ud800", "", "said " * 300]])
    np.testing.assert_allclose(alone, model.predict(TEST)[1], atol=1e-5)
    assert (len(empty), np.isfinite(odd).sum()) == (0, 3)


def test_the_grid_is_the_papers_and_its_best_point_is_kept(small):
    assert [len(ArticleModel(name)._grid) for name in ("bert", "bcl")] == [6, 20]
    assert ArticleModel("bcl")._grid[0].encoder.endswith("bert-base-uncased")
    assert small("svr", C=[1e-6, 1, 1e-5]).fit(TRAIN, DEV).settings["C"] == 1


def test_saved_trees_predict_as_scikit_learn(small, monkeypatch):
    kept, saved_trees = [], shallow.saved_trees
    monkeypatch.setattr(shallow, "saved_trees", lambda own: kept.append(own) or saved_trees(own))
    model = small("gbr", tfidf=True).fit(TRAIN, DEV)
    table = model._chosen.recipe._table(model._chosen.learnt, Articles.of(TEST))
    np.testing.assert_allclose(flat(model), kept[0].predict(table))


def test_the_seven_features():
    sentences = ["It's the owls' barn.", "‘Go,’ she said.", "So.", 'A "big" one.', "The end."]
    found = features.seven(Articles([sentences, ["Alone."]], np.zeros(6)))
    assert found[:, :6].tolist() == [
        [4, 0, 0, 0, 1, 0],
        [3, 1, 1, 0.25, 0, 0],
        [1, 0, 2, 0.5, 0, 0],
        [3, 1, 3, 0.75, 0, 0],
        [2, 0, 4, 1, 0, 1],
        [1, 0, 0, 0, 1, 1],
    ]
    assert found[:, 6:].argmax(axis=1).tolist() == [0, 0, 1, 2, 3, 0]


def test_states_are_the_last_four_layers_of_57_pieces(tiny):
    sentences = ["said " * 80, "Balk sunny."]
    ((long, short),) = states.last_layers(Articles([sentences], np.zeros(2)), tiny, False)
    assert long.shape == (57 + 2, 4 * 16)
    library = extra("transformers", "encoders")
    given = library.AutoTokenizer.from_pretrained(tiny)(sentences[1], return_tensors="pt")
    layers = library.AutoModel.from_pretrained(tiny)(
        **given, output_hidden_states=True
    ).hidden_states
    np.testing.assert_allclose(short, np.hstack([h[0].detach() for h in layers[-4:]]), atol=3e-3)


@pytest.mark.parametrize("size", [1, 3, 10])
@pytest.mark.filterwarnings("ignore:Using padding='same'")
def test_the_convolution_is_torchs(size):
    torch, random = extra("torch", "encoders"), np.random.default_rng(0)
    layer = torch.nn.Conv1d(6, 4, size, padding="same")
    sentences = [random.normal(size=(length, 6)).astype("f4") for length in (2, 13, 5)]
    found = neural.convolved(layer.weight.permute(2, 0, 1).flatten(0, 1), layer.bias, sentences)
    expected = [layer(torch.tensor(own.T)).relu().amax(dim=1) for own in sentences]
    torch.testing.assert_close(found, torch.stack(expected))


@pytest.mark.parametrize(("name", "has_context"), [("bc", False), ("bcl", True)])
def test_only_bcl_sees_the_neighbours(name, has_context, small):
    model = small(name, epochs=1).fit(TRAIN, DEV)
    one, other = model.predict([["Balk said.", "Box sunny."], ["Balk said.", "Tux said."]])
    assert (abs(one[0] - other[0]) > 1e-5) == has_context


@pytest.mark.parametrize("name", ["bert", "bcl"])
def test_an_interrupted_training_goes_on_to_the_same_model(name, small, monkeypatch):
    expected = flat(small(name, epochs=3).fit(TRAIN, DEV, checkpoints=False))
    write, written = checkpoints.write, []

    def interrupting(path, state):
        write(path, state)
        written.append(path.suffix)
        if len(written) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoints, "write", interrupting)
    with pytest.raises(KeyboardInterrupt):
        small(name, epochs=3).fit(TRAIN, DEV)
    for _ in range(2):
        np.testing.assert_array_equal(flat(small(name, epochs=3).fit(TRAIN, DEV)), expected)
    assert written == [".epoch"] * 3 + [""]
    assert (flat(small(name, epochs=3, seed=1).fit(TRAIN, DEV)) != expected).any()


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="Did you mean 'filter_size'"):
        ArticleModel("bcl", filtersize=3)
    with pytest.raises(ValueError, match="epochs must be from 1"):
        ArticleModel("bert", epochs=[2, 0])
    with pytest.raises(ValueError, match="is not fitted"):
        ArticleModel("svr").predict(["Owls hunt."])
    with pytest.raises(ValueError, match="train has no labels"):
        ArticleModel("svr").fit(made_up(2), DEV)


@pytest.mark.parametrize("name", ["plain", "neural", "grades"])
def test_files_of_format_1_still_open(name):
    expected = json.loads((FIXTURES / "attribution-1.json").read_text(encoding="utf-8"))
    path = FIXTURES / f"attribution-1-{name}.textsim"
    given = (
        {"sources": [expected["source"]], "grades": path} if name == "grades" else {"model": path}
    )
    scores = [sentence.score for sentence in textsim.attribute(expected["article"], **given)]
    assert scores == pytest.approx(expected[name], abs=1e-4)


@pytest.mark.parametrize("k", [1, 3, 5, None])
def test_ndcg_is_scikit_learns(k):
    for labels, scores in np.random.default_rng(0).integers(4, size=(20, 2, 9)):
        assert ndcg(labels, scores, k) == pytest.approx(ndcg_score([labels], [scores], k=k))


def test_figures_by_article_and_the_error_analysis():
    labels = np.array([[3, 0, 0], [0, 2, 1], [0, 0, 0], [0, 0, 1], [3, 2, 0]], float).ravel()
    articles = np.arange(5).repeat(3)
    tested = analysis.Tested(labels, np.tile([3.0, 2, 1], 5), articles, articles)
    assert analysis.estimate("ndcg@1", tested).value == 0.5
    found = analysis.errors(tested)
    assert list(found["worst quarter"].values()) == pytest.approx([1, 1 / 3, 1 / 3, 0, 0])
    assert list(found["the rest"].values()) == pytest.approx([3, 5 / 9, 11 / 9, 1, 2 / 3])
    assert (found["top labels"]["first"], found["top scores"]["first"]) == (0.5, 1)


SETUP = """task = "attribution"
[corpus]
clean = false
[[systems]]
name = "in-order"
[[systems]]
name = "length"
[[systems]]
name = "context"
settings = { trees = [5, 10] }
[[systems]]
name = "bc"
settings = { encoder = "./absent" }
[[systems]]
name = "a/b"
members = ["length", "context"]
"""


def test_the_experiment_on_a_users_corpus(run, tmp_path):
    write_news(tmp_path, made_up(30))
    (tmp_path / "mine.toml").write_text(SETUP)
    command = "experiment", tmp_path / "mine.toml", "--data", tmp_path
    shown = run(*command, "-o", tmp_path / "out").out
    assert all(part in shown for part in ("of [5, 10]", "Not run: bc", "worst quarter"))
    assert "too few to trust" in (tmp_path / "out" / "report.html").read_text()
    found = json.loads((tmp_path / "out" / "results.json").read_text())
    rows = {(r["system"], r["metric"]): r for r in found["rows"] if r["dataset"] == tmp_path.name}
    assert ("in-order", "spearman") not in rows
    model = textsim.load(tmp_path / "out" / "a%2Fb.textsim")
    assert rows["a/b", "spearman"]["value"] == pytest.approx(spearmanr(flat(model), TEST.labels)[0])
    assert rows["context", "ndcg@3"]["value"] == 1 > rows["in-order", "ndcg@3"]["value"]
    assert (tmp_path / "out" / "figure-3.svg").exists()

    article = tmp_path / "article.txt"
    article.write_text(TEST.articles[0].text)
    guessed = run(
        "attribute", article, "--model", tmp_path / "out" / "context.textsim", "--json"
    ).out
    assert all((s["grade"] > 1) == ("said" in s["text"]) for s in json.loads(guessed)["sentences"])

    judged = TRAIN.articles[0]
    (tmp_path / "own.csv").write_text(f"article,text,label\n{judged.id},{judged.sentences[0]},2\n")
    found = json.loads(
        run(*command, "--labels", tmp_path / "own.csv", "--system", "a/b", "--json").out
    )
    assert found["parts"]["training"]["articles"] == len(TRAIN.articles) - 2
    assert {row["dataset"] for row in found["rows"]} >= {"own.csv"}


def test_training_on_a_users_labels(run, tmp_path):
    run("label", *write_news(tmp_path, made_up(9)), "-o", tmp_path / "own.csv", "--no-clean")
    (tmp_path / "mine.toml").write_text(SETUP.replace("clean = false", "train_on_labels = true"))
    given = "--data", tmp_path, "--labels", tmp_path / "own.csv", "--system", "context", "--json"
    row = json.loads(run("experiment", tmp_path / "mine.toml", *given).out)["rows"][0]
    assert (row["dataset"], row["value"] > 0.7) == ("own", True)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("trees =", "tree =", "system 'context': context has no setting 'tree'"),
        ('["length",', '["svr",', "not a system above it"),
        ("clean =", "cleen =", "Did you mean 'clean'"),
        ('name = "length"', 'name = "length"\npublished = { f1 = 1 }', "a metric must be"),
    ],
)
def test_a_mistake_in_a_setup_shows_before_any_work(old, new, message, fails, tmp_path):
    (tmp_path / "mine.toml").write_text(SETUP.replace(old, new))
    assert message in fails("experiment", tmp_path / "mine.toml")


def test_a_fine_tuned_model_needs_no_encoder(small, tiny, tmp_path):
    model = small("bert", epochs=1, encoder=str(shutil.copytree(tiny, tmp_path / "bert")))
    model.fit(TRAIN, DEV).save(tmp_path / "model")
    shutil.rmtree(tmp_path / "bert")
    np.testing.assert_array_equal(flat(textsim.load(tmp_path / "model")), flat(model))


def test_a_shipped_setup_on_other_data_does_not_name_its_own_corpus(run, tmp_path):
    write_news(tmp_path, made_up(30))
    shipped = run("experiment", "napr-attribution", "--show").out
    (tmp_path / "copy.toml").write_text(shipped.replace("clean = true", "clean = false"))
    command = "experiment", tmp_path / "copy.toml", "--data", tmp_path, "--system", "length"
    run(*command, "-o", tmp_path / "out")
    page = (tmp_path / "out" / "report.html").read_text()
    assert f"on the corpus in {tmp_path.name}" in page
    assert "insciout" not in page.lower().split("<h2>setup</h2>")[0]  # the file is shown as it is
