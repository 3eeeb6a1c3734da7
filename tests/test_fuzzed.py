"""What fuzz.py has found, and a short run of it."""

import io
import subprocess
import sys
import zipfile

import numpy as np
import pytest

import textsim
from tests.support import fuzz
from tests.support.paths import ROOT
from textsim.basics.extras import extra
from textsim.combine.predictors import Linear, Predictor
from textsim.storage import archive


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")
def test_a_short_run_finds_nothing():
    done = subprocess.run(
        [sys.executable, "-m", fuzz.__name__, "0.7"], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("path", ["absent", "", "~no-one", "x" * 5000, "\ud800"], ids=range(5))
@pytest.mark.parametrize(("name", "key"), [("random-walk", "graph"), ("wmd", "vectors")])
def test_a_path_to_nowhere_is_named(name, key, path):
    with pytest.raises((FileNotFoundError, TypeError), match=r"table of links|vectors"):
        textsim.measure(name, **{key: path}).similarity("An owl.", "A bat.")


def test_a_model_in_the_home_of_no_user_is_missing():
    with pytest.raises(FileNotFoundError):
        textsim.load("~no-one/model.textsim")


def members(name):
    content = archive.read((fuzz.FIXTURES / f"attribution-1-{name}.textsim").read_bytes())
    return {own["name"]: content | own for own in content["members"]}


@pytest.fixture
def changed(tmp_path):
    def write(seed, trail, change):
        if seed == "combiner":
            content = archive.read(
                (ROOT / "textsim/jobs/attribute/grading/overlap.textsim").read_bytes()
            )
        elif seed == "polynomial":
            content = archive.read(fuzz.BUILT_IN.read_bytes())
        else:
            content = (members("plain") | members("neural"))[seed]
        *way, last = (int(key) if key.isdigit() else key for key in trail.split("/"))
        holder = content
        for key in way:
            holder = holder[key]
        holder[last] = change(holder[last])
        (path := tmp_path / "model.textsim").write_bytes(fuzz.packed(content))
        return path

    return write


@pytest.mark.parametrize(
    ("seed", "trail", "change"),
    [
        ("combiner", "learner/parameters/children", lambda old: old.repeat(2, 1)),  # hung
        ("combiner", "learner/parameters/roots", lambda old: old[:, None]),
        ("combiner", "learner/parameters/values", lambda old: old.astype(complex)),
        ("combiner", "learner/parameters/values", lambda old: np.vstack([old[:-1], [np.nan]])),
        ("combiner", "learner/parameters/values", lambda old: old.repeat(2, 1)),
        ("combiner", "learner/shift", lambda old: old[:, None]),
        (
            "combiner",
            "measures",
            lambda old: [*old[1:], old[0] | {"spec": "lsa", "statistics": {}}],
        ),
        ("polynomial", "learner/parameters/factors", lambda old: old + 100),
        ("polynomial", "learner/parameters/factors", lambda old: old / 2),
        ("polynomial", "learner/parameters/weights", lambda old: old[1:]),
        ("polynomial", "learner/top", lambda old: "high"),
        ("gbr", "learnt/trees/offsets", lambda old: old * np.nan),
        ("gbr", "learnt/trees/features", lambda old: np.append(old[:-1], 10**6)),
        ("svr", "learnt/weights", lambda old: old[:, None]),
        ("svr", "learnt/idf", lambda old: old[1:]),
        ("svr", "learnt/idf", lambda old: old * 0),
        ("svr", "learnt/idf", lambda old: old * 1e300),
        ("length", "learnt/weights", lambda old: old * np.nan),
    ],
)
def test_arrays_that_do_not_fit_are_refused_at_load(changed, seed, trail, change):
    with pytest.raises(ValueError, match="is damaged"):
        textsim.load(changed(seed, trail, change))


def test_no_time_goes_on_ngrams_longer_than_any_sentence(changed):
    assert fuzz.check_model(changed("svr", "settings/n", lambda old: 10**9)) == "predicted"


@pytest.mark.parametrize("key", ["weights", "tokenizer", "config"])
def test_a_damaged_network_is_named_at_its_first_use(changed, key):
    extra("torch", "encoders")
    with pytest.raises(ValueError, match="cannot be restored"):
        textsim.load(changed("bert", f"learnt/{key}", lambda old: "x")).predict(["A sentence."])


@pytest.mark.parametrize("shape", [b"(3,    ", b"(9999999999999,), }"])
def test_a_damaged_header_of_an_array_is_refused(tmp_path, shape):
    np.save(saved := io.BytesIO(), np.zeros(3))
    with zipfile.ZipFile(path := tmp_path / "model.textsim", "w") as written:
        written.writestr("model.json", '{"array": "0.npy"}')
        written.writestr("0.npy", saved.getvalue().replace(b"(3,), }".ljust(len(shape)), shape))
    assert fuzz.check_model(path) == "refused"


def test_classes_that_all_have_no_share_are_as_likely():
    scorer, one = Linear(np.zeros((1, 2)), np.full(2, -1e4)), np.ones(1)
    learner = Predictor(scorer, "logistic-shares", np.arange(2), one, one)
    assert learner.predict_proba(np.ones((1, 1))).tolist() == [[0.5, 0.5]]


TABLE = 'table = { file = "ratings.csv", label = "y" }\n'
PAIRS = TABLE + '[[systems]]\nname = "mine"\nfolds = 2\n'
LCS = PAIRS + 'measures = ["lcs"]\n'
ALIGNMENT = 'task = "alignment"\n[[systems]]\nname = "mine"\n'
ARTICLES = 'task = "attribution"\n[[systems]]\nname = "svr"\n[[systems]]\nname = "context"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = " + "[" * 3000, "is not TOML"),
        (TABLE + '[systems]\nname = "mine"', "double brackets"),
        (LCS + 'learners = [{ nam = "svm" }]', "Did you mean 'name'"),
        (LCS + 'learners = [{ name = "constant", strategy = "constant" }]', "Check its parameters"),
        (LCS + "clip = [[1, 2], [3]]", "clip must be a range"),
        (LCS + f"published.pearson = {10**400}", "a published figure must be"),
        (PAIRS + 'model = "built-in"\nselect = "forward"\nlearners = ["linear"]', "with measures"),
        (PAIRS + 'model = "built-in"\neach = true', "with measures"),
        (ALIGNMENT + "published.plagdet.all = [1]", "must be a number"),
        (ALIGNMENT + "published.plagdet.al = 1", "Did you mean 'all'"),
        (ARTICLES + 'like = "svm"', "Did you mean 'svr'"),
        (ARTICLES + 'like = "svr"', "system 'context': context has no setting"),
        (ARTICLES + "settings.seed = 1", "Move it out"),
    ],
    ids=lambda given: given[-30:],
)
def test_a_mistake_in_a_setup_gets_a_message(fails, tmp_path, text, message):
    fuzz.write_corpora(tmp_path)
    (path := tmp_path / "setup.toml").write_text(text)
    data = ["--data", tmp_path / "alignment"] if "alignment" in text else []
    assert message in fails("experiment", path, "--workers", 1, *data)
