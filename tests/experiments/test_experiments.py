import csv
import json

import numpy as np
import openpyxl
import pytest
from scipy import stats

import textsim
from tests.support.rewrites import classes, rewrites, write_pairs
from textsim.cli import main
from textsim.combine import learners, score_cache
from textsim.experiments.corpora.readers import read_dataset
from textsim.jobs.experiment.reading import read_setup, shipped
from textsim.jobs.experiment.tasks.alignment import AlignmentSetup
from textsim.jobs.experiment.tasks.articles import ArticleSetup

PAIRS, RATINGS = rewrites(60)
TABLE = '[table]\nfile = "pairs.csv"\nlabel = "y"\n'
SYSTEM = '[[systems]]\nname = "mine"\nmeasures = ["rouge-1", "tfidf"]\nlearners = ["linear"]\n'


@pytest.fixture
def setup(tmp_path):
    def written(text, pairs=PAIRS, labels=RATINGS):
        write_pairs(tmp_path / "pairs.csv", pairs, labels)
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return tmp_path / "mine.toml"

    return written


@pytest.fixture(autouse=True)
def own_step_cache(tmp_path, monkeypatch):
    """Results start uncached, but WordNet need not be compiled again."""
    stored = score_cache.stored
    monkeypatch.setattr(
        score_cache, "stored", lambda name, *rest, **more: stored(tmp_path / name, *rest, **more)
    )


@pytest.fixture
def rows(run):
    def by_name(*arguments):
        found = json.loads(run("experiment", *arguments, "--json").out)["rows"]
        return {(row["system"], row["dataset"], row["metric"]): row for row in found}

    return by_name


@pytest.mark.parametrize("name", shipped())
def test_a_shipped_setup_is_sound_and_copies(name, run, tmp_path):
    (tmp_path / "copy.toml").write_text(run("experiment", name, "--show").out, encoding="utf-8")
    copy = read_setup(str(tmp_path / "copy.toml"))
    assert copy.systems == read_setup(name).systems
    assert name in run("experiment").out
    if isinstance(copy, AlignmentSetup) or name in ("rewording", "wice"):  # other tests run these
        return
    if isinstance(copy, ArticleSetup):
        copy._check()
        return
    for system in copy.systems:
        assert all(map(textsim.measure, system.measures))
        for learner in system.learners:
            classifies = name in ("evouna", "meter", "msrp", "webis", "wikipedia-rewrite")
            learners.make(learner.name, classifies, **learner.parameters)


def test_a_table_has_keys_for_its_layout(setup, rows, fails, tmp_path):
    clean = rows(setup(TABLE + SYSTEM))["mine", "pairs", "pearson"]
    cells = [[*pair, float(rating)] for pair, rating in zip(PAIRS, RATINGS, strict=True)]
    with (tmp_path / "pairs.txt").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter="^").writerows(cells)
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Rated")
    for row in cells:
        sheet.append(row)
    book.save(tmp_path / "pairs.xlsx")
    text, workbook = (f'[table]\nfile = "pairs.{kind}"\nlabel = "3"\n' for kind in ("txt", "xlsx"))
    for table in (text + 'delimiter = "^"\n', workbook + 'sheet = "rated"\nheader = false\n'):
        assert rows(setup(table + SYSTEM))["mine", "pairs", "pearson"] == pytest.approx(clean)
    assert "with delimiter in [table]" in fails("experiment", setup(text + SYSTEM))
    assert "one character" in fails("experiment", setup(text + 'delimiter = "^^"\n' + SYSTEM))
    assert "true or false" in fails("experiment", setup(text + 'header = "no"\n' + SYSTEM))


def test_the_folder_holds_predictions_that_give_the_figures(setup, run, tmp_path):
    given = setup(TABLE + SYSTEM + 'note = "<b> stands in."\npublished = { pearson = 0.5 }')
    shown = run("experiment", given, "-o", tmp_path / "out").out
    assert all(part in shown for part in ("0.500", "(1) <b> stands in.", "Signature: mine setup="))
    with (tmp_path / "out" / "predictions.csv").open(encoding="utf-8") as stream:
        found = np.array(
            [(row["label"], row["prediction"]) for row in csv.DictReader(stream)], float
        )
    _, row = json.loads((tmp_path / "out" / "results.json").read_text())["rows"]
    assert found[:, 0].tolist() == RATINGS.tolist()
    assert (row["metric"], row["published"]) == ("pearson", 0.5)
    assert row["low"] < row["value"] == pytest.approx(stats.pearsonr(*found.T).statistic)
    assert "&lt;b&gt; stands in." in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "published" in (tmp_path / "out" / "pearson.svg").read_text(encoding="utf-8")


def test_an_interrupted_run_resumes_and_other_pairs_do_not(setup, run, monkeypatch):
    scored, stop_after = [], [4]

    def counted(measure, *texts, **options):
        if not texts[0]:
            return textsim.score(measure, *texts)
        if len(scored) == stop_after[0]:
            raise KeyboardInterrupt
        scored.append(measure)
        return textsim.score(measure, *texts, **options)

    monkeypatch.setattr(score_cache, "score", counted)
    given = setup(TABLE + SYSTEM)
    with pytest.raises(SystemExit, match="130"):
        main(["experiment", str(given)])
    stop_after[0] = None
    first = run("experiment", given, "--json").out
    assert len(scored) == 1 + 10  # rouge-1 once, and tfidf for each fold
    assert run("experiment", given, "--json").out == first
    assert len(scored) == 11
    other = run("experiment", setup(TABLE + SYSTEM, *rewrites(60, seed=1)), "--json").out
    assert len(scored) == 22
    assert json.loads(other)["signature"] != json.loads(first)["signature"]


def test_only_a_choice_on_the_test_folds_finds_something_in_noise(setup, rows):
    specs = [f"{m}(unit=char, n={n})" for m in ("ngram-dice", "rouge-n") for n in range(1, 7)]
    specs += ["ttr", "word-length", "word-count", "jaro", "word-pair-order", "word-pair-distance"]
    text = f'{TABLE}[defaults]\nmeasures = {specs}\nlearners = ["tree"]\nfolds = 3\nmost = 2\n'
    text += "".join(f'[[systems]]\nname = "{s}"\nselect = "{s}"\n' for s in ("forward", "on-test"))
    found = rows(setup(text, labels=np.random.default_rng(0).random(60)))
    nested, flattered = (found[s, "pairs", "spearman"]["value"] for s in ("forward", "on-test"))
    assert nested < 0.1 < flattered


def test_the_top_class_is_not_taken_from_the_alphabet(setup, rows):
    pairs, labels = [*PAIRS, ("owl", "owl!")], [*classes(RATINGS), "copied"]
    rule = SYSTEM + "top_if_equal = true"
    with pytest.raises(SystemExit, match="needs order"):
        main(["experiment", str(setup(TABLE + rule, pairs, labels))])
    given = setup(TABLE + 'order = ["new", "edited", "copied"]\n' + rule, pairs, labels)
    rows(given, "-o", given.parent / "out")
    written = (given.parent / "out" / "predictions.csv").read_text(encoding="utf-8")
    assert list(csv.DictReader(written.splitlines()))[-1]["prediction"] == "copied"


def test_a_learner_that_learns_nothing_is_not_reported_as_contrary(setup, rows):
    found = rows(setup(TABLE + SYSTEM.replace("linear", "constant")))
    assert abs(found["mine", "pairs", "pearson"]["value"]) < 0.1


def test_a_corpus_beside_the_setup_is_part_of_the_signature(setup, run):
    given, signatures = setup(TABLE + SYSTEM + 'corpus = "idf.txt"'), set()
    for texts in ("too\nowl\n", "too\ntoo few\n", "too\nowl\n"):
        (given.parent / "idf.txt").write_text(texts, encoding="utf-8")
        signatures.add(json.loads(run("experiment", given, "--json").out)["signature"])
    assert len(signatures) == 2


def test_rows_with_an_empty_text_can_be_left_out(setup, rows):
    clean = rows(setup(TABLE + SYSTEM))
    given = setup(TABLE + "skip_missing = true\n" + SYSTEM, [("", "owl"), *PAIRS], [5, *RATINGS])
    assert rows(given) == clean


def test_a_system_that_lacks_a_resource_is_listed_and_the_rest_run(setup, run):
    lacking = '[[systems]]\nname = "big"\nmeasures = ["esa(collection=absent)"]\n'
    found = json.loads(run("experiment", setup(TABLE + lacking + SYSTEM), "--json").out)
    assert (list(found["not_run"]), found["rows"][0]["system"]) == (["big"], "mine")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dataset = ", "is not TOML"),
        ("format = 2\n" + TABLE + SYSTEM, "Upgrade"),
        (SYSTEM, "name the pairs once"),
        ('dataset = "sts-b"\n' + SYSTEM, "Did you mean 'stsb'"),
        (TABLE + SYSTEM + "fold = 3", "Did you mean 'folds'"),
        (TABLE + SYSTEM + 'folds = "3"', "folds must be a whole number"),
        (TABLE + SYSTEM + 'corpus = "train"', "Did you mean 'training'"),
        (TABLE + SYSTEM + 'split = "groups"', "has no groups"),
        (TABLE + SYSTEM + 'train_on = { a = ["b"] }', "has no training split"),
        (TABLE + SYSTEM.replace('"linear"', '{ name = "svm", C = "ten" }'), "system 'mine'.*'ten'"),
        (TABLE + SYSTEM + SYSTEM, "two systems are called 'mine'"),
        (TABLE + SYSTEM + 'metrics = ["accuracy"]', "a metric for these labels"),
        (TABLE + SYSTEM.replace("tfidf", "tf-idf"), "system 'mine'.*Did you mean 'tfidf'"),
        (TABLE + SYSTEM.replace("tfidf", "@more"), "no set 'more'"),
        (TABLE + SYSTEM.replace('"linear"', '{ name = "svm", c = 1 }'), "no parameter 'c'"),
    ],
)
def test_a_mistake_in_a_setup_gets_a_message(setup, text, message):
    with pytest.raises(SystemExit, match=f"^Error: .*{message}"):
        main(["experiment", str(setup(text))])


def test_meter_runs_on_a_made_up_corpus_and_asks_for_its_labels(rows, tmp_path):
    pairs, ratings = rewrites(40, sources=20)
    lists = {"new": "non", "edited": "partially", "copied": "wholly"}
    files, index = {}, dict.fromkeys(lists.values(), "")
    for number, ((a, b), label) in enumerate(zip(pairs, classes(ratings), strict=True)):
        story = f"rawtexts/courts/01.02.03/story{number % 20}"
        files[f"meter_corpus/PA/{story}/wire.txt"] = b
        files[article := f"meter_corpus/newspapers/{story}/{number}_sun.txt"] = a
        index[lists[label]] += article + "\n"

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    write(files)
    with pytest.raises(SystemExit, match=r"nlp\.shef\.ac\.uk/meter"):
        main(["experiment", "meter", "--data", str(tmp_path)])
    write({f"meter_corpus/file_index/courts/{name}_derived.txt": s for name, s in index.items()})
    systems = [flag for name in ("majority", "clough", "paper") for flag in ("--system", name)]
    found = rows("meter", "--data", tmp_path, *systems)
    majority, clough, paper = (found[name, "meter", "accuracy"] for name in systems[1::2])
    assert majority["value"] == pytest.approx(np.mean(ratings >= 1.7))
    assert min(clough["value"], paper["value"]) > majority["value"]
    assert paper["published"] == 0.802


def test_li2006_runs_on_a_users_ratings(rows, data, tmp_path):
    (part,) = read_dataset("li2006", data("li2006")).test
    ratings = [textsim.similarity(*pair) for pair in zip(part.a, part.b, strict=True)]
    lines = [f"{name},{rating}\n" for name, rating in zip(part.ids, ratings, strict=True)]
    (tmp_path / "ratings.csv").write_text("".join(lines))
    found = rows("li2006", "--labels", tmp_path / "ratings.csv", "--system", "built-in")
    assert found["built-in", "li2006", "pearson"]["value"] == pytest.approx(1)


def test_the_published_baselines_are_reproduced(rows, data):
    found = rows("sts2012", "--data", data("sts2012"), "--system", "baseline")
    assert [metric for _, _, metric in found] == ["pearson"] * 5 + ["ALL", "ALLnrm", "Mean"]
    given = data("wikipedia-rewrite")
    found |= rows("wikipedia-rewrite", "--data", given, "--system", "majority")
    for row in found.values():
        assert row["value"] == pytest.approx(row["published"], abs=0.001)


def test_the_closest_sentences_are_better_evidence_than_bm25s(rows, data):
    found = {key: row["value"] for key, row in rows("wice", "--data", data("wice")).items()}
    assert found["closest", "wice held-out", "first right"] > 0.86
    assert found["closest", "wice held-out", "f1"] > found["bm25", "wice held-out", "f1"] + 0.05
