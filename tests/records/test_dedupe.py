"""`dedupe` against going through the matrix row by row."""

import csv
import random

import numpy as np
import pytest

import textsim
from tests.scoring.test_search import texts
from textsim.records import blocks, duplicates

SAME = [
    ("Please reset my password today.", "please  reset my PASSWORD today!"),
    ("How can I reset my password online?", "How can I reset my pasword online?"),
    ("I don't know where my new card is", "I dont know where my new card is"),
    ("Send the e-mail to all of the staff at once", "Send the email to all of the staff at once"),
    (
        "Order 1234 was sent to the wrong house by your courier",
        "Order 1234 was sent to the wrong house by your courier. Thanks",
    ),
    ("Größe und Farbe stimmen", "GRÖSSE und Farbe stimmen."),
    ("今天天气很好。", "今天天气很好"),
    ("?", "?"),
    ("my har\xadbour", "my harbour"),
]
LONG = "After a long talk with the whole team, we wrote that {} in the notes for the board."
DIFFERENT = [
    ("C++", "C#"), ("C++", "C"), ("O+", "O-"), ("O", "O-"), ("order 1234", "order 1235"),
    ("-500", "500"), ("1.5", "15"), ("1,5", "1.5"), ("$5", "£5"), ("5%", "5"), ("a < b", "a > b"),
    ("it works", "it never works"), ("it is safe", "it isn't safe"), ("two cars", "cars"),
    ("costs increase", "costs decrease"), ("Paris", "London"), ("Smith", "Smyth"),
    ("vitamin a", "vitamin b"), ("the horse", "the house"), ("👍", "👎"),
    ("Ann paid Bob", "Bob paid Ann"),
    ("hypertension", "hypotension"), ("10 mg", "10 g"), ("2020-01-02", "2020-02-01"),
    ("我同意", "我不同意"),
    ("it is legal", "it is illegal"), ("A-12", "A 12-"), ("3/4", "3.4"),
    ("sugar", "sugar-free"), ("5 mW", "5 MW"), ("fine :)", "fine :("), ("(ready)", "(!ready)"),
    ("jag vill", "jag vill inte"), ("charged", "charged twice"),
]  # fmt: skip


def row_by_row(measure, some, threshold):
    scores, kept = textsim.matrix(measure, some), []
    for row in range(len(some)):
        if not (scores[row, kept] >= threshold - 1e-12).any():
            kept.append(row)
    return kept, scores


@pytest.mark.parametrize(
    "spec", ["tfidf", "rouge-1(score=precision)", "levenshtein", "static-embedding", "rouge-l"]
)
@pytest.mark.parametrize("threshold", [0.3, 0.7, 1])
@pytest.mark.parametrize("crowded", [False, True])
def test_each_removed_row_reaches_an_earlier_kept_one(monkeypatch, spec, threshold, crowded):
    if crowded:
        monkeypatch.setattr(duplicates, "_SPARE_PAIRS", 0)
        monkeypatch.setattr(duplicates, "_PAIRS_A_TEXT", 1)
    some = texts(150, 5)
    measure = textsim.measure(spec).with_corpus(list(dict.fromkeys(some)))
    result, (kept, scores) = (
        textsim.dedupe(some, spec, threshold),
        row_by_row(measure, some, threshold),
    )
    assert result.kept == kept
    assert result.scores == scores[range(150), result.representative].tolist()
    assert min(result.scores) >= threshold - 1e-12
    assert all(other in kept and other <= row for row, other in enumerate(result.representative))


def test_a_chain_is_not_one_cluster():
    chain = [" ".join(f"w{n}" for n in range(start, start + 10)) for start in range(7)]
    assert textsim.dedupe(chain, "rouge-1", 0.8).representative == [0, 0, 0, 3, 3, 3, 6]


@pytest.mark.parametrize(("a", "b"), SAME)
def test_near_copies_are_removed(a, b):
    assert textsim.dedupe([a, b]).kept == textsim.dedupe([b, a]).kept == [0]
    assert textsim.dedupe([a], against=["other", b]).representative == [1]


@pytest.mark.parametrize(("a", "b"), DIFFERENT)
@pytest.mark.parametrize("frame", ["{}", LONG])
def test_what_matters_is_kept(a, b, frame):
    a, b = frame.format(a), frame.format(b)
    assert textsim.dedupe([a, b]).kept == textsim.dedupe([b, a]).kept == [0, 1]
    assert textsim.dedupe([a], against=[b]).kept == [0]


def test_a_long_text_may_have_a_word_replaced_but_not_a_number():
    text = " ".join(texts(30, 1)) + " it rose by {} in {}"
    found = textsim.dedupe([text.format(*p) for p in [(5, "spring"), (5, "autumn"), (6, "spring")]])
    assert found.representative == [0, 0, 2]


def test_blocks_of_any_size_give_the_same_rows(monkeypatch):
    draw = random.Random(0)
    some = [f"{draw.choice(['my', 'My'])} parcel {draw.randrange(9)} is late" for _ in range(80)]
    expected = textsim.dedupe(some).representative
    assert len(set(expected)) == 9
    monkeypatch.setattr(blocks, "_FEW_PAIRS", 0)
    assert textsim.dedupe(some).representative == expected


def test_which_row_wins_and_blank_rows_stay():
    some = ["red fox", "", "red fox!!", None, "Red fox", " ", ""]
    wins = {"first": 0, "longest": 2, "last": 4}
    for keep, row in wins.items():
        assert textsim.dedupe(some, keep=keep).representative == [row, 1, row, 3, row, 5, 6]
    assert textsim.dedupe([], "tfidf").kept == []
    assert textsim.dedupe(["a"], "tfidf", against=[]).kept == [0]


def test_a_large_cluster_does_not_meet_itself():
    some = [f"the parcel has left our warehouse today {n}" for n in range(30_000)]
    assert textsim.dedupe(some, "rouge-1", 0.8).kept == [0]
    assert len(textsim.dedupe(some).kept) == len(some)


def test_banking77s_test_split_overlaps_its_training_split(data):
    test, train = (data(f"banking77/{name}.csv") for name in ("test", "train"))
    result = textsim.dedupe(test, "exact(unit=word)", 1, train)
    assert len(result.removed) == textsim.dedupe(test, against=train).to_dict()["scoring_one"] == 25
    with train.open(encoding="utf-8", newline="") as file:
        intents = np.array([row["category"] for row in csv.DictReader(file)])
    result = textsim.dedupe(train)
    assert (intents == intents[result.representative])[result.removed].mean() > 0.95
