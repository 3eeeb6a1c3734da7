import json
import os
import random
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import ensemble, linear_model, svm, tree
from sklearn.base import is_classifier
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures, StandardScaler

import textsim
from tests.support.paths import FIXTURES
from tests.support.rewrites import CLASSES, classes, rewrites
from textsim import Combiner
from textsim.storage import archive

PAIRS, RATINGS = rewrites(80)
UNSEEN, _ = rewrites(40, seed=1)
SPECS = ["rouge-1", "tfidf(n=(1, 2))", "word-length"]
FEW = {"n_estimators": 8, "random_state": 0}
REGRESSORS = [
    linear_model.LinearRegression(),
    linear_model.PoissonRegressor(),
    make_pipeline(StandardScaler(), linear_model.Lasso(0.01)),
    GridSearchCV(linear_model.Ridge(), {"alpha": [0.1, 1]}),
    svm.SVR(),
    svm.SVR(kernel="linear"),
    tree.DecisionTreeRegressor(random_state=0),
    ensemble.RandomForestRegressor(**FEW),
    ensemble.ExtraTreesRegressor(**FEW),
    ensemble.BaggingRegressor(max_features=2, **FEW),
    ensemble.AdaBoostRegressor(**FEW),
    ensemble.GradientBoostingRegressor(**FEW),
    ensemble.HistGradientBoostingRegressor(max_iter=8),
]
CLASSIFIERS = [
    linear_model.LogisticRegression(),
    linear_model.RidgeClassifier(),
    linear_model.SGDClassifier("log_loss", random_state=0),
    GaussianNB(),
    make_pipeline(MinMaxScaler(), svm.SVC()),
    svm.LinearSVC(),
    tree.DecisionTreeClassifier(random_state=0),
    ensemble.RandomForestClassifier(n_estimators=7, random_state=0),
    ensemble.AdaBoostClassifier(**FEW),
    ensemble.GradientBoostingClassifier(**FEW),
    ensemble.HistGradientBoostingClassifier(max_iter=8),
]
CASES = [(learner, RATINGS) for learner in REGRESSORS] + [
    (learner, labels) for learner in CLASSIFIERS for labels in (RATINGS > 2, classes(RATINGS))
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.textsim"


@pytest.fixture
def saved(path):
    Combiner(SPECS, ensemble.RandomForestRegressor(**FEW)).fit(PAIRS, RATINGS).save(path)
    return path


def scores(measure):
    return textsim.score(measure, *zip(*UNSEEN, strict=True))


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["model.json"])
    change(manifest)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | {"model.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)


@pytest.mark.parametrize(("learner", "labels"), CASES, ids=lambda case: type(case).__name__)
def test_a_loaded_model_predicts_as_scikit_learn_does(learner, labels, path):
    order = CLASSES if labels.dtype.kind == "U" else None
    combiner = Combiner(SPECS, learner, log=True, order=order).fit(PAIRS, labels)
    combiner.save(path)
    model = textsim.load(path)
    same = assert_array_equal if is_classifier(learner) else assert_allclose
    same(model.predict(UNSEEN), combiner.predict(UNSEEN))
    assert_allclose(scores(model), scores(combiner), atol=1e-9)
    assert hasattr(model, "predict_proba") == hasattr(combiner, "predict_proba")
    if hasattr(model, "predict_proba"):
        assert_allclose(model.predict_proba(UNSEEN), combiner.predict_proba(UNSEEN), atol=1e-9)


NEEDING_DOWNLOADS = {"back-translated", "bertscore", "cross-encoder", "sbert", "use"}
NEEDING_DOWNLOADS |= {"mean-vector", "wmd", "pos-ngrams", "random-walk"}
VARIANTS = ["mihalcea(word=pmi)", "mihalcea(word=soc-pmi)", "substituted(measure=tfidf())"]


@pytest.mark.parametrize("spec", [*sorted({*textsim.available()} - NEEDING_DOWNLOADS), *VARIANTS])
def test_every_measure_keeps_its_parameters_and_statistics(spec, path):
    texts = [
        "The owl hunts 2 mice.",
        "A barn owl is not a bird of the sea.",
        "The ship hunts whales.",
    ]
    pairs = [(a, b) for a in texts for b in texts]
    combiner = Combiner([spec]).fit(pairs, range(9))
    combiner.save(path)
    pair = "The owl hunts a ship at sea.", "The bird hunts whales and mice."
    assert textsim.load(path).explain(*pair).scores == combiner.explain(*pair).scores


def test_a_model_nests_and_saves_again_to_the_same_bytes(saved, tmp_path):
    outer = Combiner([textsim.load(saved), "lcs"], clip=True, top_if_equal=True).fit(PAIRS, RATINGS)
    outer.save(first := tmp_path / "first")
    textsim.load(first).save(second := tmp_path / "second")
    assert first.read_bytes() == second.read_bytes()
    assert_allclose(scores(textsim.load(second)), scores(outer))


def test_a_file_of_format_1_opens_without_scikit_learn():
    expected = json.loads((FIXTURES / "format-1.json").read_text(encoding="utf-8"))
    program = (
        "import json, sys, textsim; model = textsim.load(sys.argv[1]); "
        "found = model.predict_proba(json.load(sys.stdin)); "
        "print(json.dumps([model.classes_.tolist(), found.tolist(), 'sklearn' in sys.modules]))"
    )
    command = [sys.executable, "-c", program, FIXTURES / "format-1.textsim"]
    output = subprocess.check_output(command, input=json.dumps(expected["pairs"]).encode())
    names, probabilities, imported = json.loads(output)
    assert (names, imported) == (expected["classes"], False)
    assert_allclose(probabilities, expected["probabilities"], atol=1e-9)


def test_the_file_spells_out_defaults_and_holds_no_pickle(saved):
    with zipfile.ZipFile(saved) as archive:
        manifest = json.loads(archive.read("model.json"))
        for name in set(archive.namelist()) - {"model.json"}:
            assert np.load(archive.open(name), allow_pickle=False).dtype.kind in "iuf"
    assert "drop_stopwords=False" in manifest["measures"][0]["spec"]


def test_damage_is_an_error_or_changes_nothing(saved):
    whole, expected, draw = saved.read_bytes(), scores(textsim.load(saved)), random.Random(0)
    refused = 0
    for _ in range(150):
        at = draw.randrange(len(whole))
        saved.write_bytes(whole[:at] + draw.choice([b"", bytes([whole[at] ^ 4]) + whole[at + 1 :]]))
        try:
            assert_array_equal(scores(textsim.load(saved)), expected)
        except ValueError as error:
            refused += "is damaged" in str(error)
    assert refused > 120


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda found: found.update(format=2), "newer textsim.*Upgrade"),
        (lambda found: found.pop("learner"), "damaged"),
        (lambda found: found["measures"].pop(), "damaged"),
        (lambda found: found["measures"][0].update(spec="vowels()"), "install or register"),
        (lambda found: found["measures"][0].update(spec="__import__('os')"), "cannot be made"),
        (lambda found: found["measures"][0].update(spec="wmd(vectors='x.kv')"), "runs code"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(saved, change, message):
    rewrite(saved, change)
    with pytest.raises(ValueError, match=message):
        textsim.load(saved)


@pytest.mark.parametrize(
    ("measures", "learner", "message"),
    [
        (SPECS, KNeighborsRegressor(), "Cannot save KNeighborsRegressor.*pickle"),
        (SPECS, svm.SVR(kernel="poly"), "Cannot save SVR"),
        (SPECS, make_pipeline(PolynomialFeatures(), linear_model.Ridge()), "PolynomialFeatures"),
        ([lambda a, b: 0.5], None, "textsim.register"),
    ],
)
def test_a_refusal_to_save_leaves_the_old_file(saved, measures, learner, message):
    before = saved.read_bytes()
    with pytest.raises(ValueError, match=message):
        Combiner(measures, learner).fit(PAIRS, RATINGS).save(saved)
    assert saved.read_bytes() == before


def test_a_full_disk_leaves_the_old_file(saved, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        Combiner(["lcs"]).fit(PAIRS, RATINGS).save(saved)
    assert [file.read_bytes() for file in saved.parent.iterdir()] == [before]


def test_a_plugin_is_saved_by_name(plugins, path):
    combiner = Combiner(["vowels", "lcs"]).fit(PAIRS, RATINGS)
    combiner.save(path)
    assert_allclose(scores(textsim.load(path)), scores(combiner))


def test_the_stored_hashes_of_training_pairs_keep_their_meaning():
    model = textsim.load(FIXTURES / "format-1-training-pairs.textsim")
    assert model._combination.count_seen(["Red  hen", "red fox"], ["red fox", "red owl"]) == 1


@pytest.mark.parametrize(
    ("name", "layer"), [("FacebookAI/roberta-base", None), ("microsoft/deberta-xlarge-mnli", -1)]
)
def test_an_early_file_keeps_the_layer_that_it_was_fitted_on(tmp_path, name, layer):
    content = archive.read((FIXTURES / "format-1-training-pairs.textsim").read_bytes())
    del content["training_pairs"]
    content["measures"][0]["spec"] = f'bertscore(model="{name}", layer=None, score="f")'
    with open(tmp_path / "m", "wb") as stream:
        archive.write(stream, content)
    assert textsim.load(tmp_path / "m")._combination.measures["rouge-1"].layer == layer
