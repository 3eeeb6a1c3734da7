"""`match`, its assignment and its threshold."""

import random

import numpy as np
import pandas
import pytest
from scipy.optimize import linear_sum_assignment

import textsim
from textsim import kernels
from textsim.records import blocks

LEFT = pandas.DataFrame(
    {"name": ["José Smith", "Ada Byron", "Ada Byron", None, "Li Wei"], "town": list("xxyxx")}
)
RIGHT = pandas.DataFrame(
    {"name": ["BYRON, Ada", "SMITH, Jose", "Kim Park"], "city": ["Y ", "x", "x"]}
)


def pairs(result):
    return [(i, j) for i, j, _ in result]


@pytest.mark.parametrize("seed", range(40))
def test_the_assignment_is_as_good_as_scipys(seed):
    random = np.random.default_rng(seed)
    shape = random.integers(1, 25, 2)
    gains = random.integers(1, random.choice([3, 1000]), shape) * (random.random(shape) < 0.3)
    rows, columns = gains.nonzero()
    bounds = rows.searchsorted(np.arange(shape[0] + 1))
    chosen = kernels.assignment.best_cells(
        bounds, columns.copy(), gains[rows, columns] * 1.0, shape[1]
    )
    assert (rows[chosen[chosen >= 0]] == np.flatnonzero(chosen >= 0)).all()
    chosen = chosen[chosen >= 0]
    assert len(set(columns[chosen])) == len(chosen)
    assert gains[rows, columns][chosen].sum() == gains[linear_sum_assignment(gains, True)].sum()


def test_the_joined_table_has_every_row_of_both_sides():
    result = textsim.match(LEFT, RIGHT)
    assert pairs(result) == [(0, 1), (1, 0)]
    table = result.to_pandas().astype(object).where(lambda cells: cells.notna(), None)
    assert table.left_name.tolist() == [
        *LEFT.name.astype(object).where(LEFT.name.notna(), None),
        None,
    ]
    assert table.right_city.tolist() == ["x", "Y ", None, None, None, "x"]
    assert table.runner_up_text[2] == "BYRON, Ada"
    assert table.runner_up_score[2] == table.score[1]


@pytest.mark.parametrize("few", [0, 600])
def test_blocks_many_to_one_and_several_columns(monkeypatch, few):
    monkeypatch.setattr(blocks, "_FEW_PAIRS", few)
    assert pairs(textsim.match(LEFT, RIGHT, block=["town", "city"])) == [(0, 1), (2, 0)]
    assert pairs(textsim.match(LEFT, RIGHT, one_to_one=False)) == [(0, 1), (1, 0), (2, 0)]
    found = textsim.match(LEFT, RIGHT, "rouge-1", 0.9, a=["name", "town"], b=["name", "city"])
    assert list(found) == [(2, 0, 1.0)]


def test_many_copies_all_find_a_partner():
    found = textsim.match(["Ada Byron"] * 70, ["ada byron"] * 60 + ["Li Wei"], threshold=0.9)
    assert sorted(j for _, j, _ in found) == list(range(60))


def test_equal_texts_are_not_parted_for_a_better_sum():
    found = textsim.match(
        ["abcdefghij", "Xbcdefghij"], ["abcdefghij", "abcdefghiY"], "levenshtein", 0.85
    )
    assert pairs(found) == [(0, 0)]


def test_a_model_scores_the_pairs():
    a, b = ["The ferry is late.", "Taxes went up."], ["Taxes rose.", "Our ferry runs late."]
    found = textsim.match(a, b, model="built-in", threshold=0.1)
    assert [score for *_, score in found] == pytest.approx(
        list(map(textsim.similarity, a, b[::-1]))
    )


def test_nothing_to_match():
    assert pairs(textsim.match([], ["a"])) == pairs(textsim.match(["", None], [""])) == []
    assert pairs(textsim.match(["owl"], ["bat"], threshold=0)) == []


def test_links_give_precision_and_recall():
    counts = textsim.match(LEFT, RIGHT, links=[(0, 1), (2, 0), (4, 2)]).to_dict()
    assert (counts["precision"], counts["recall"], counts["f1"]) == (1 / 2, 1 / 3, 2 / 5)
    with pytest.raises(textsim.InputError, match="'7', which is not an id on the right"):
        textsim.match(LEFT, RIGHT, links=[(0, 7)])


@pytest.mark.parametrize(
    ("files", "columns", "least"),
    [(("abt", "buy"), "name", 0.95), (("dblp", "acm"), ["title", "authors"], 0.98)],
)
def test_real_lists_need_no_threshold(data, files, columns, least):
    left, right, links = (data(f"{'-'.join(files)}/{name}.csv") for name in (*files, "links"))
    result = textsim.match(left, right, a=columns, links=links)
    assert result.to_dict()["f1"] > least
    assert list(textsim.match(left, right, None, result.threshold, a=columns)) == list(result)
    assert textsim.match(right, left, a=columns, links=links).to_dict()["f1"] > least - 0.01

    right, links = pandas.read_csv(right), pandas.read_csv(links)
    gone = random.Random(3).sample(list(links[files[1]]), len(links) // 2)
    right, links = right[~right.id.isin(gone)], links[~links[files[1]].isin(gone)]
    f1 = [
        textsim.match(left, right, None, threshold, a=columns, links=links).to_dict()["f1"]
        for threshold in (None, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
    ]
    assert f1[0] > max(f1) - 0.03
