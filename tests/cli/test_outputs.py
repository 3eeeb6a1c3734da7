"""The rule for every file that a command writes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.paths import EXAMPLES
from textsim.basics.errors import InputError
from textsim.jobs.outputs import Claims

pytestmark = pytest.mark.usefixtures("few_trees")

PAIRS, TEXT, SOURCE = (EXAMPLES / name for name in ("pairs.csv", "article.txt", "release.txt"))
NEWS = EXAMPLES / "news/articles.jsonl", EXAMPLES / "news/sources.jsonl"
FIT = "fit", PAIRS, "--label", "similarity", "-m", "rouge-1"
SETUP = f"""[table]
file = {json.dumps(str(PAIRS))}
label = "similarity"
[[systems]]
name = "words"
measures = ["rouge-1"]
"""
# Each ends with the file that it names.
NAMING = {
    "score": ("score", PAIRS, "-m", "rouge-1", "-o", "out.csv"),
    "score-xlsx": ("score", PAIRS, "-m", "rouge-1", "-o", "out.xlsx"),
    "search": ("search", TEXT, SOURCE, "-o", "out.jsonl"),
    "compare": ("compare", TEXT, SOURCE, "-m", "rouge-1", "--html", "essay.docx"),
    "scan": ("scan", EXAMPLES / "essays", "-o", "out.html"),
    "attribute": ("attribute", TEXT, "-s", SOURCE, "-o", "out.csv"),
    "attribute-page": ("attribute", TEXT, "-s", SOURCE, "--html", "out.html"),
    "calibrate": ("calibrate", *NEWS, EXAMPLES / "news/labels.csv", "-o", "grades"),
    "fit": (*FIT, "-o", "model.textsim"),
    "label": ("label", *NEWS, "-o", "labels.csv"),
}
NOT_NAMING = {
    "model.html": (*FIT, "-o", "model.textsim", "--overwrite"),
    "labels.html": ("label", *NEWS, "-o", "labels.csv", "--overwrite"),
    "report.html": ("scan", EXAMPLES / "essays", "--overwrite"),
    "results.json": ("experiment", "setup.toml", "-o", "."),
    "predictions.csv": ("experiment", "setup.toml", "-o", "."),
}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("setup.toml").write_text(SETUP)


@pytest.fixture
def forget(tmp_path_factory, monkeypatch):
    """As on another machine."""
    return lambda: monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("command", NAMING.values(), ids=NAMING)
def test_a_users_file_is_replaced_only_with_their_say(run, fails, command):
    file = Path(command[-1])
    file.write_text("My own work.")
    before = contents()
    assert "--overwrite" in fails(*command)
    assert contents() == before
    run(*command, "--overwrite")
    assert file.read_bytes() != b"My own work."
    names = contents().keys()
    run(*command)  # its own output needs no say
    assert contents().keys() == names
    file.write_bytes(file.read_bytes() + b"An edit.")
    before = contents()
    assert "has changed since textsim wrote it" in fails(*command)
    assert contents() == before


@pytest.mark.parametrize(("name", "command"), NOT_NAMING.items(), ids=NOT_NAMING)
def test_a_file_that_is_not_named_is_never_replaced(fails, name, command):
    Path(name).write_text("My own work.")
    before = contents()
    assert name in fails(*command)
    assert contents() == before


def test_an_experiment_keeps_a_users_plot_and_refreshes_its_own_files(run, fails, forget):
    command = "experiment", "setup.toml", "-o", "."
    Path("pearson.svg").write_text("Mine.")
    for _ in range(2):
        told = run(*command).err
        assert "pearson.svg exists" in told
        assert "spearman.svg" not in told
    assert Path("pearson.svg").read_text() == "Mine."
    forget()
    assert "--overwrite" in fails(*command)
    run(*command, "--overwrite")


@pytest.mark.parametrize("command", NAMING.values(), ids=NAMING)
def test_an_output_that_is_not_on_record_needs_the_users_say(run, fails, forget, command):
    run(*command)
    forget()
    before = contents()
    assert "no record of writing it" in (told := fails(*command))
    assert "--overwrite" in told
    assert contents() == before


def test_a_file_that_is_edited_during_a_run_stays_and_so_does_the_result():
    with Claims("test", []) as claims:
        page = claims.file(Path("page.html"))
        Path("page.html").write_text("Mine.")
        with pytest.raises(InputError, match="changed during the run") as refusal:
            page.write_text("New.")
    [new] = Path().glob("page.new-*.html")
    assert (Path("page.html").read_text(), new.read_text()) == ("Mine.", "New.")
    assert new.name in str(refusal.value)


def test_an_empty_file_and_an_unwritable_record_are_no_obstacle(run, monkeypatch):
    Path("out.csv").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(Path("setup.toml").absolute()))
    run(*NAMING["score"])
    run(*NAMING["score"], "--overwrite")
    assert contents().keys() == {"setup.toml", "out.csv"}


def test_overwrite_never_takes_a_document_that_is_scanned(fails):
    shutil.copytree(EXAMPLES / "essays", "essays")
    assert "is an input" in fails("scan", "essays", "-o", "essays/late/essay-3.html", "--overwrite")


def test_a_second_score_is_refused_and_the_first_ends_well(fails):
    os.mkfifo("pairs.csv")
    command = [sys.executable, "-m", "textsim", "score", "pairs.csv", "-m", "jaro", "-o", "out.csv"]
    with subprocess.Popen(command) as first, open("pairs.csv", "w") as pipe:
        assert "Another run" in fails(*NAMING["score"], "--overwrite")
        pipe.write("a,b\nowl,owl\n")
    assert first.returncode == 0
    assert Path("out.csv").read_text() == "a,b,jaro\nowl,owl,1.0\n"
    assert sorted(os.listdir()) == ["out.csv", "pairs.csv", "setup.toml"]


def test_one_annotate_at_a_time_and_a_killed_one_frees_its_file(fails):
    arguments = "annotate", *NEWS, "-o", "labels.csv"
    Path("alias.csv").symlink_to("labels.csv")
    with subprocess.Popen([sys.executable, "-m", "textsim", *arguments], stdout=-1) as server:
        try:
            server.stdout.readline()
            assert "Another run" in fails(*arguments[:-1], "alias.csv")
            assert "Another run" in fails(*NAMING["label"], "--overwrite")
        finally:
            server.kill()
    with Claims("test", [], overwrite=True) as claims:
        claims.file(Path("labels.csv"))
        with pytest.raises(InputError, match="Another run"), Claims("test", []) as second:
            second.file(Path("labels.csv"))


def test_overwrite_does_not_reach_a_report_that_is_not_on_record(run, fails, forget):
    run(*NAMING["label"])
    Path("labels.html").write_text(edited := Path("labels.html").read_text() + "<p>My notes")
    forget()
    assert "name it with --html and pass --overwrite" in fails(*NAMING["label"], "--overwrite")
    assert Path("labels.html").read_text() == edited
    run(*NAMING["label"], "--html", "labels.html", "--overwrite")


def test_another_commands_page_is_replaced_only_if_it_is_named(run, fails):
    run("scan", EXAMPLES / "essays", "-o", "labels.html")
    assert "an output of `textsim scan`" in fails(*NAMING["label"])
    run(*NAMING["label"], "--html", "labels.html")
