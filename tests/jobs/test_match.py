"""`match`, its assignment and its threshold."""

import random

import numpy as np
import pandas
import pytest
from scipy.optimize import linear_sum_assignment

import textsim
from textsim import kernels
from textsim.searching import blocks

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


STRANGERS = [
    ("North Dakota", "South Dakota"), ("Bank of Ghana", "Bank of Guyana"), ("Iran", "Iraq"),
    ("Pixel 8 Pro 128GB", "Pixel 7 Pro 256GB"), ("Guinea", "Guyana"), ("Dominica", "Dominican"),
    ("Tern Holdings Limited", "Vale Holdings Limited"), ("9 Elm Way", "19 Elm Way"),
    ("2031-01-01", "2031-01-02"), ("北京大学", "南京大学"), ("Иван Петров", "Иван Сидоров"),
    ("Mary Jones", "Mark Jones"), ("Vitamin D 1000 IU", "Vitamin C 1000 IU"),
]  # fmt: skip
SHOPS = [
    "Harbour Books",
    "Alder Bakery",
    "Cobalt Tools",
    "Orla Joinery",
    "Fenwick Dairy",
    "Marsh Motors",
]


@pytest.mark.parametrize("pairs_beside", [0, 6])
def test_strangers_are_not_joined_even_among_true_pairs(pairs_beside):
    a, b = ([f"{shop} {form}" for shop in SHOPS[:pairs_beside]] for form in ("Limited", "Ltd"))
    expected = [(n, n) for n in range(pairs_beside)]
    for strangers in (STRANGERS, *([pair] for pair in STRANGERS)):
        left, right = zip(*strangers, strict=True)
        assert pairs(textsim.match([*a, *left], [*b, *right])) == expected


@pytest.mark.parametrize(
    ("name", "partner", "others"),
    [
        ("9 Elm Road", "9 Elm Rd", [f"{n} Elm Road" for n in range(10, 200)]),
        ("Orla Engineering Limited", "Orla Eng Ltd", ["Tarn Engineering Limited"]),
        ("Jon Smith", "SMITH, John", ["Jon Stone"]),
        ("INV-0042", "inv 42", ["INV-0142", "INV-0043"]),
        ("Phone KX-TS108W", "kxts108w phone", ["Phone KX-TS109W"]),
        ("Microsoft", "Microsft", ["Microchip"]),
        ("INV-2031-001", "INV2031001", ["INV2031002", "INV-2031-011"]),
        ("Depot 020 7946 0058", "Depot 02079460058", ["Depot 020 7946 0059"]),
        ("12 High Street Flat 2", "12 High St Flat 2", ["2 High Street Flat 12"]),
        ("Gala 2031-01-05", "Gala 05/01/2031", ["Gala 2031-05-01"]),
    ],
)
def test_the_same_thing_beats_a_closer_spelling(name, partner, others):
    assert pairs(textsim.match([name], [*others, partner])) == [(0, len(others))]


@pytest.mark.parametrize("linked", [0, 50, 450])
def test_invoice_numbers_are_joined_only_to_themselves(linked):
    numbers = random.Random(0).sample(range(3000), 1000 - linked)
    a, b = [f"INV-2031-{n:05}" for n in numbers[:500]], [f"inv 2031/{n:05}" for n in numbers[-500:]]
    assert pairs(textsim.match(a, b)) == [(500 - linked + n, n) for n in range(linked)]


@pytest.mark.parametrize("measure", [None, "levenshtein"])
def test_a_repeated_row_gets_its_twins_partner_or_none(measure):
    a, b = ["Harbour Books", "Alder Bakery", "Harbour Books"], ["Harbour Boats", *SHOPS[:2]]
    assert pairs(textsim.match(a, b, measure)) == [(0, 1), (1, 2)]
    assert pairs(textsim.match(a, b, measure, one_to_one=False)) == [(0, 1), (1, 2), (2, 1)]
    assert pairs(textsim.match(a, [*b, a[0]], measure)) == [(0, 1), (1, 2), (2, 3)]
    assert pairs(textsim.match([a[0], a[0] + "."], [a[0]] * 3, measure)) == [(0, 0), (1, 1)]
    assert pairs(textsim.match(a[:1] * 20_000, a[:1] * 20_000, measure)) == [
        (n, n) for n in range(20_000)
    ]


def test_a_mark_for_a_missing_value_names_nothing():
    a = pandas.DataFrame(
        {"name": ["N/A", "NULL", "-", "None", "Na"], "town": ["n/a"] * 4 + ["Ely"]}
    )
    for columns in ("name", ["name", "town"]):
        assert pairs(textsim.match(a, a.copy(), a=columns)) == [(4, 4)]


def test_a_doubtful_pair_is_only_suggested():
    a, b = ["Quill", "Alder Bakery"], ["Kim Park", "Quill Printing"]
    result = textsim.match(a, b)
    [(i, j, score)] = result.suggestions
    assert (pairs(result), i, j) == ([], 0, 1)
    assert list(textsim.match(a, b, threshold=score)) == result.suggestions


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


@pytest.mark.parametrize("size", [40, 500])
@pytest.mark.parametrize(
    ("files", "columns"), [(("abt", "buy"), ["name"]), (("dblp", "acm"), ["title", "authors"])]
)
def test_real_lists_in_which_few_rows_have_a_partner(data, files, columns, size):
    *tables, links = (
        pandas.read_csv(data(f"{'-'.join(files)}/{n}.csv")) for n in (*files, "links")
    )
    sides = (
        table.set_index("id").loc[links[name], columns].fillna("").agg(" ".join, axis=1)
        for table, name in zip(tables, files, strict=True)
    )
    things, draw = list(zip(*sides, strict=True)), random.Random(1)

    def joined(linked):
        found = []
        for _ in range(2000 // size):
            a, b = zip(*draw.sample(things, 2 * size - linked), strict=True)
            found += [i == j + size - linked for i, j, _ in textsim.match(a[:size], b[-size:])]
        return found

    assert len(joined(0)) <= 0.02 * 2000
    assert sum(right := joined(size // 10)) >= max(0.9 * len(right), 60)
