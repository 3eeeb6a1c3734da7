"""`dedupe` against going through the matrix row by row."""

import csv

import numpy as np
import pytest

import textsim
from tests.searching.test_search import texts
from textsim.jobs.dedupe import duplicates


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
    assert len(result.removed) == 25
    # One more row differs only in a hyphen, which `exact` takes for a space.
    default = textsim.dedupe(test, against=train)
    assert len((set(default.removed) - set(default.spans)) ^ set(result.removed)) == 1
    with train.open(encoding="utf-8", newline="") as file:
        intents = np.array([row["category"] for row in csv.DictReader(file)])
    result = textsim.dedupe(train)
    assert (intents == intents[result.representative])[result.removed].mean() > 0.95
