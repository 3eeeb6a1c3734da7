import gc
import json
import shutil
import sys

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.support.paths import lines_of, supplied
from textsim.basics.errors import MissingResource
from textsim.cli import main
from textsim.combine import learners
from textsim.measures import registry

# Seeded, and with no deadline, since an example may be the one that compiles a kernel.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or the collector would go through all the imported libraries again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """pytest-xdist cannot pass on half a surrogate pair, which some tests have logged."""
    report = yield
    report.sections = [(n, text.encode(errors="replace").decode()) for n, text in report.sections]
    return report


@pytest.fixture(scope="session")
def data():
    return lambda name: supplied("TEXTSIM_DATA", name)


@pytest.fixture(scope="session")
def reference():
    def read(name):
        path = supplied("TEXTSIM_REFERENCE", name)
        if path.suffix == ".json":
            return json.loads(path.read_text(encoding="utf-8"))
        if path.suffix == ".jsonl":
            return list(map(json.loads, lines_of(path)))
        header, *rows = (line.split("\t") for line in lines_of(path))
        return [dict(zip(header, row, strict=True)) for row in rows]

    return read


@pytest.fixture(scope="session")
def sts_pairs(data):
    """All pairs of STS 2012, training and test."""
    paths = sorted(data("sts2012").glob("*/STS.input.*.txt"))
    pairs = [tuple(line.split("\t")) for path in paths for line in lines_of(path)]
    assert len(pairs) == 2234 + 3108
    return pairs


@pytest.fixture
def run(capsys):
    def succeeding(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        assert stop.value.code == 0
        return capsys.readouterr()

    return succeeding


@pytest.fixture
def fails(capsys):
    def message(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        assert str(stop.value.code).startswith("Error: "), capsys.readouterr()
        return stop.value.code

    return message


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        raise MissingResource("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """It fails the test if a script fails, or if the page's own policy blocks something."""
    page, problems = browser.new_page(), []
    page.set_default_timeout(20_000)
    page.on("pageerror", problems.append)
    page.on("console", lambda said: "Policy" in said.text and problems.append(said.text))
    yield page
    page.close()
    assert not problems


@pytest.fixture
def few_trees(monkeypatch):
    """For tests of what `fit` does around its learners, which take most of its time."""
    monkeypatch.setitem(learners._RECIPES["forest"].defaults, "n_estimators", 10)
    monkeypatch.setitem(learners._RECIPES["boosting"].defaults, "max_iter", 20)


@pytest.fixture
def own_registry(monkeypatch):
    """Whatever the test registers is gone after it."""
    registry.available()  # or the measures that load late would be gone too
    monkeypatch.setattr(registry, "_entries", dict(registry._entries))


@pytest.fixture
def plugins(own_registry, tmp_path, monkeypatch):
    """An installed package with one measure that works and one that does not import."""
    (tmp_path / "vowel_plugin.py").write_text(
        "def vowels(a, b):\n"
        '    """Whether the [same] vowels occur."""\n'
        "    return float(set(a) & set('aeiou') == set(b) & set('aeiou'))\n"
    )
    metadata = tmp_path / "vowel_plugin-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: vowel-plugin\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(
        "[textsim.measures]\nvowels = vowel_plugin:vowels\nbroken = absent_module:measure\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("vowel_plugin", None)
