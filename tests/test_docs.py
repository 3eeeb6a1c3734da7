"""The docs say what the code does."""

import doctest
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path
from types import ModuleType

import pytest

import textsim
from textsim.cli import main

ROOT = Path(__file__).parents[1]
CATALOGUE = runpy.run_path(str(ROOT / "docs" / "catalogue.py"))
# The catalogue's examples run as the docstrings that they come from.
PAGES = [p for p in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if p != CATALOGUE["PAGE"]]


def pages_with(marker):
    pages = [page for page in PAGES if marker in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def test_the_catalogue_is_current():
    assert CATALOGUE["PAGE"].read_text(encoding="utf-8") == CATALOGUE["page"](), "Run make docs."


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
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = page.read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    # In a module of their own, as a user's classes are, so that they pickle.
    monkeypatch.setitem(sys.modules, "page", ModuleType("page"))
    examples.globs = vars(sys.modules["page"])
    doctest.DebugRunner().run(examples)  # which raises, so that a missing resource skips


@pages_with(" examples/")
def test_shell_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    commands = re.findall(r"^textsim (.*)", "".join(blocks), re.MULTILINE)
    assert commands
    for command in commands:
        with pytest.raises(SystemExit) as stop:
            main(shlex.split(command, comments=True))
        assert stop.value.code == 0, command


@pages_with("](")
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#:]+)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        if name.endswith(".png"):
            assert (page.parent / name).is_file()
            continue
        headings = re.findall(r"^#+ (.*)", (page.parent / name).read_text(encoding="utf-8"), re.M)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]
