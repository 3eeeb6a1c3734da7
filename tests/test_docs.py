"""The docs say what the code does."""

import doctest
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path
from types import ModuleType
from unittest.mock import Mock

import pytest
import requests

import textsim
from tests.support.paths import ROOT
from textsim.basics.errors import MissingResource
from textsim.jobs.annotate.server import Server
from textsim.resources.wordnet.database import wordnet

CATALOGUE = runpy.run_path(str(ROOT / "docs" / "catalogue.py"))
# The catalogue's examples run as the docstrings that they come from.
PAGES = [ROOT / "README.md", *sorted({*ROOT.glob("docs/**/*.md")} - {*CATALOGUE["PAGES"]})]


def pages_with(marker):
    pages = [page for page in PAGES if marker in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize(
        "page", pages, ids=lambda page: f"{page.parent.name}/{page.name}"
    )


def test_the_catalogue_is_current():
    for path, page in CATALOGUE["PAGES"].items():
        assert path.read_text(encoding="utf-8") == page(), "Run make pages."


def test_the_api_page_has_every_public_name():
    listed = re.findall(r"^::: textsim\.(.+)", (ROOT / "docs/reference/api.md").read_text(), re.M)
    inner = {f"attribution.{name}" for name in textsim.attribution.__all__}
    assert {*listed} == {*textsim.__all__, *inner} - {"attribution", "measures"}


def test_every_measure_is_exported_and_fully_described():
    described = CATALOGUE["built_in"]()
    assert sorted(found.name for found in described) == textsim.available()
    for found in described:
        assert list(found.fields) == ["Formula", "Cost", "Source"]
        assert found.example
        measure = textsim.measure(found.name)
        assert (found.dimension, found.symmetric) == (measure.dimension, measure.symmetric)


@pages_with(">>> ")
@pytest.mark.usefixtures("own_registry")
def test_python_examples(page, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    # In a module of their own, as a user's classes are, so that they pickle.
    monkeypatch.setitem(sys.modules, "page", ModuleType("page"))
    examples.globs = vars(sys.modules["page"])
    doctest.DebugRunner().run(examples)  # which raises, so that a missing resource skips


# The corpus that a page's commands would otherwise download.
CORPORA = {
    "article-models.md": ["insciout"],
    "experiments.md": ["wikipedia-rewrite", "stsb"],
    "fetch.md": ["stsb"],
}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def in_a_clone(tmp_path, monkeypatch):
    """Offline, and `annotate` is stopped as soon as it serves."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        requests.Session, "send", Mock(side_effect=MissingResource("needs a download"))
    )
    monkeypatch.setattr(Server, "serve_forever", Mock(side_effect=KeyboardInterrupt))


def squeezed(text):
    return " ".join(text.split())


@pages_with("```sh\n")
@pytest.mark.usefixtures("in_a_clone")
def test_shell_examples(page, run, data):
    """Each line of an `output` block is part of what the `sh` block before it printed."""
    for name in CORPORA.get(page.name, []):
        data(name)
    if page.name == "fetch.md":
        wordnet()
    printed = ""
    for kind, block in re.findall(r"```(sh|output)\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        lines = block.replace("\\\n", " ").splitlines()
        if kind == "sh":
            printed = squeezed(" ".join(printed_by(line, run) for line in lines))
        else:
            assert [line for line in lines if squeezed(line.strip(". ")) not in printed] == []


@pytest.mark.usefixtures("in_a_clone")
def test_the_readmes_table_of_commands(run):
    commands = re.findall(r"\| `(textsim .+)` \|", (ROOT / "README.md").read_text("utf-8"))
    assert len(commands) > 5
    assert all(printed_by(command, run).strip() for command in commands)


def printed_by(line, run):
    words = shlex.split(line, comments=True)
    if words[:1] == ["cat"]:
        return Path(words[1]).read_text(encoding="utf-8-sig")
    if words[:1] != ["textsim"] or words[1] == "compile":  # CI or other tests run these
        assert not words or words[0] in ("pip", "make", "git", "cd", "textsim") or "make" in words
        return ""
    if words[-2] == ">":
        Path(words[-1]).write_text(run(*words[1:-2]).out)
        return ""
    return " ".join(run(*words[1:]))


@pytest.mark.usefixtures("in_a_clone")
def test_the_example_of_a_setup(run):
    (setup,) = blocks(ROOT / "docs/guides/experiments.md", "toml")
    Path("examples/mine.toml").write_text(setup)
    assert "with style" in run("experiment", "examples/mine.toml").out


def test_the_example_of_an_entry_point_is_the_tested_one():
    (declared,) = blocks(ROOT / "docs/guides/writing-a-measure.md", "toml")
    assert declared in (ROOT / "examples" / "plugin" / "pyproject.toml").read_text()


def test_no_example_is_in_a_block_that_nothing_runs():
    kinds = {
        (p.name, kind) for p in PAGES for kind in re.findall(r"```(\w+)", p.read_text("utf-8"))
    }
    assert {found for found in kinds if found[1] not in ("sh", "output", "pycon")} == {
        ("experiments.md", "toml"),
        ("writing-a-measure.md", "toml"),
        ("datasets.md", "text"),  # a file's layout, as in test_datasets.py
        ("scale.md", "text"),  # with a host to fill in, as in test_workers.py
    }


def test_the_readmes_links_lead_somewhere():
    """`make docs` checks those of the other pages."""
    linked = re.findall(r"\]\(([^)#:]+)[^):]*\)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert linked
    assert [name for name in linked if not (ROOT / name).is_file()] == []
