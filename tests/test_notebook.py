"""The example notebook runs, and its results are what its text says."""

import json
import shutil

import nbformat
import pytest
from nbclient import NotebookClient

import textsim
from tests.support.paths import ROOT

LAST_CELL = """
import json

print(json.dumps({
    "scores": scored[measures].to_dict("list"),
    "winners": leaderboard.loc[leaderboard["chosen"], "measures"].tolist(),
    "predictions": int(checked["prediction"].count()),
    "adds": explanation.measures,
    "explained": explanation.value,
    "new_pairs": new_pairs,
    "ratings": ratings.tolist(),
}))
"""


def test_the_notebook_fits_explains_and_saves_a_model(tmp_path):
    shutil.copy(ROOT / "examples" / "pairs.csv", tmp_path)
    notebook = nbformat.read(ROOT / "examples" / "fit-a-model.ipynb", as_version=4)
    nbformat.validate(notebook)
    notebook.cells.append(nbformat.v4.new_code_cell(LAST_CELL))
    NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    found = json.loads("".join(output.text for output in notebook.cells[-1].outputs))

    scores, adds = found["scores"], found["adds"]
    assert min(scores["rouge-1"][2:4]) > 0.8
    assert scores["numbers"][2] == scores["negation"][3] == 0
    assert found["winners"] == [list(scores)]
    assert found["predictions"] == 16
    assert adds["static-embedding"] > 0 > max(adds["negation"], adds["rouge-1"])
    paraphrase, denial, unrelated = found["ratings"]
    assert 5 >= paraphrase > denial > unrelated >= 0
    assert found["explained"] == pytest.approx(denial)
    saved = textsim.load(tmp_path / "model.textsim")
    assert saved.predict(found["new_pairs"]).tolist() == pytest.approx(found["ratings"])
