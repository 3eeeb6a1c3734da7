import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy import stats
from sklearn.metrics import accuracy_score, f1_score

from textsim.combine import selection
from textsim.evaluation import metrics, splits
from textsim.evaluation.correlation import pearson

letters = st.sampled_from("abcd")
texts = st.integers(0, 40).map(lambda n: f"text {n}")


@given(st.lists(st.tuples(letters, letters), min_size=1))
def test_metrics_of_classes_are_scikit_learns(rows):
    labels, predictions = np.array(rows).T
    expected = f1_score(labels, predictions, average="macro")
    assert metrics.value("macro-f1", labels, predictions) == pytest.approx(expected)
    assert metrics.value("accuracy", labels, predictions) == accuracy_score(labels, predictions)


def test_semevals_metrics():
    random = np.random.default_rng(0)
    labels, parts = random.random(30), np.repeat([0, 1], [10, 20])
    shifted = labels * (1 + parts) + 3 * parts
    judged = metrics.Judged(labels, shifted, parts=parts)
    assert judged.value("ALLnrm") == pytest.approx(1)
    assert judged.value("ALL") == pytest.approx(stats.pearsonr(labels, shifted).statistic)
    judged = metrics.Judged(labels, labels * (2 * parts - 1), parts=parts)
    assert judged.value("Mean") == pytest.approx(1 / 3)


def test_an_interval_is_near_fishers_and_copies_in_a_group_do_not_narrow_it():
    x, noise = np.random.default_rng(0).normal(size=(2, 300))
    expected, y = pearson(x, x + noise), x + noise
    assert metrics.estimate("pearson", x, y) == pytest.approx(expected, abs=0.015)
    copied = metrics.estimate("pearson", x.repeat(9), y.repeat(9), np.arange(300).repeat(9))
    assert copied == pytest.approx(expected, abs=0.015)


@given(st.lists(st.tuples(texts, texts), min_size=20, max_size=120, unique=True), st.integers(0, 9))
def test_each_pair_is_tested_once_and_no_text_is_on_both_sides(pairs, seed):
    a, b = map(list, zip(*pairs, strict=True))
    try:
        folds = splits.by_text([f" {text.upper()}" for text in a], b, None, 5, seed)
    except splits.Inseparable:
        return
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(len(pairs)))
    for fold in folds:
        train, test = ({text for row in side for text in pairs[row]} for side in fold)
        assert train
        assert not train & test


def test_all_against_all_splits_but_all_against_one_does_not():
    a, b = zip(*[(str(i), str(j)) for i in range(12) for j in range(i)], strict=True)
    assert min(len(fold.train) for fold in splits.by_text(a, b, None, 5)) >= 15
    with pytest.raises(splits.Inseparable):
        splits.by_text(list("abcdefghij"), ["source"] * 10, None, 5)


def test_folds_share_out_each_class():
    classes = np.repeat(["rare", "common"], [5, 45])
    for fold in splits.by_group(np.arange(50), classes, 5):
        assert (len(fold.test), list(classes[fold.test]).count("rare")) == (10, 1)


def test_selection_finds_a_bend_and_skips_noise_and_copies():
    x = np.random.default_rng(0).random((600, 4))
    x[:, 3] = x[:, 0]
    labels = 2 * x[:, 0] - 3 * np.abs(x[:, 2] - 0.5)
    judge = selection.additive_judge(x, labels, False, splits.by_group(np.arange(600), None, 5))
    assert selection.forward(judge, 4, least_gain=0.001) == [0, 2]


def test_a_budget_prefers_two_cheap_columns_to_one_dear():
    worth, costs = np.array([0.5, 0.4, 0.3]), np.array([10.0, 2.0, 2.0])
    assert selection.forward(lambda some: worth[some].sum(), 3, costs=costs, budget=10) == [1, 2]
