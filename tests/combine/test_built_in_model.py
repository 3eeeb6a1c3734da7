import json

import numpy as np
import pytest
from scipy import sparse, special, stats

import textsim
from experiments.built_in import model, vectors
from tests.support.paths import FIXTURES
from textsim.experiments.corpora.readers import read_dataset


def test_it_keeps_the_contract():
    textsim.check_measure(textsim.load())
    assert textsim.load().symmetric
    a, b = ["The ferry is late.", ""], ["A ferry runs late.", "owl"]
    assert textsim.score(textsim.similarity, a, b).tolist() == [textsim.similarity(a[0], b[0]), 0]


@pytest.mark.parametrize(
    ("text", "close", "far"),
    [
        ("The cat is on the sofa.", "Cats on a sofa.", "The tax is on the rise."),
        ("Die Katze ist auf dem Sofa.", "Katzen auf einem Sofa.", "Die Steuer ist auf dem Weg."),
        ("Кошка спит на диване.", "На диване спала кошка.", "Завтра на бирже будет рост."),
        ("정부는 새 정책을 발표했다", "정부가 새 정책도 발표한다", "아이들은 공원에서 축구를 했다"),
        ("猫在沙发上睡觉", "沙发上有一只猫在睡觉", "明天的股市会上涨"),
        ("القطة تنام على الأريكة", "على الأريكة تنام قطة", "الأسعار ترتفع على الفور"),
    ],
)
def test_it_works_in_any_script(text, close, far):
    assert textsim.similarity(text, close) > 0.55
    assert textsim.similarity(text, far) < 0.25


def test_in_another_language_content_counts_for_more_than_function_words():
    content, function_words = "Katzen auf einem Sofa.", "Die Steuer ist auf dem Weg."
    scores = textsim.matrix(
        textsim.load(), ["Die Katze ist auf dem Sofa."], [content, function_words]
    )
    assert scores[0, 0] > scores[0, 1] + 0.1


PARAPHRASES = [
    ("I bought a car", "She purchased an automobile"),
    ("The doctor was very tired", "That physician felt exhausted"),
    ("The film was great", "An excellent movie"),
    ("The baby is sleeping", "An infant naps"),
    ("Police arrested the thief", "Officers detained a robber"),
    ("Prices went up sharply", "Costs rose steeply"),
    ("The food tasted delicious", "That meal was tasty"),
]


def test_a_paraphrase_needs_no_shared_word():
    scores = textsim.matrix(textsim.load(), *zip(*PARAPHRASES, strict=True))
    assert np.median(scores.diagonal()) > 0.6
    assert scores[~np.eye(len(scores), dtype=bool)].max() < 0.25


def test_length_alone_makes_no_texts_alike(data):
    (news,), (videos,) = (
        read_dataset("msrp", data("msrp")).train,
        read_dataset("stsb", data("stsb")).test,
    )
    a, b = (" ".join(texts)[:100_000] for texts in (news.a, videos.a[:600] * 5))
    assert textsim.similarity(a, b) < 0.25
    assert textsim.similarity(a, a[:90_000]) > 0.75


def test_codes_are_judged_by_their_form():
    assert textsim.similarity("AB-1234", "AB-1235") > 0.6
    assert textsim.similarity("AB-1234", "ZX-9871") < 0.15


def test_the_matched_words_are_shown(run, tmp_path):
    texts = "I bought a car", "I purchased an automobile"
    explanation = textsim.load().explain(*texts)
    assert ("car", "automobile") in [match[:2] for match in explanation.matches]
    assert "bought ~ purchased" in str(explanation)
    assert (
        "bought ~ purchased" in run("compare", "--text", *texts, "--html", tmp_path / "p.html").out
    )
    assert "<bdi>bought</bdi> ~ <bdi>purchased</bdi>" in (tmp_path / "p.html").read_text("utf-8")


def test_it_agrees_with_people(data):
    (test,) = read_dataset("stsb", data("stsb")).test
    assert stats.spearmanr(textsim.score(textsim.load(), test.a, test.b), test.labels)[0] > 0.79


@pytest.mark.parametrize("name", ["format-1-word-pieces", "format-1-reader", "format-1-languages"])
def test_a_model_saved_on_the_built_in_weights_keeps_its_values(name):
    expected = json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))
    saved = textsim.load(FIXTURES / f"{name}.textsim")
    assert [saved.similarity(a, b) for a, b, _ in expected] == pytest.approx(
        [score for _, _, score in expected], abs=1e-6
    )


def test_the_fit_recovers_a_curve_for_each_corner():
    random = np.random.default_rng(0)
    scores = random.random((2000, len(model.SIMILARITIES) + 3))
    familiar, long = scores[:, -2:].T
    logits = 3 * familiar * scores[:, 0] + 2 * (1 - familiar) * scores[:, 3] - 1 - long
    fitted = model.fitted(scores, model.TOP * special.expit(logits))
    assert np.abs(fitted.outputs(scores)[:, 0] - logits).max() < 0.05


def test_a_conflict_pulls_the_log_odds_as_in_training():
    scores = np.random.default_rng(0).random((200, len(model.SIMILARITIES) + 4))
    curves = model.fitted(scores[:, :-1], model.TOP * scores[:, 0])
    expected = model.after_conflict(curves.outputs(scores[:, :-1])[:, 0], scores[:, -1])
    assert model.with_conflicts(curves).outputs(scores)[:, 0] == pytest.approx(expected)


def test_distilling_recovers_a_teacher_that_sums_its_pieces():
    random = np.random.default_rng(0)
    counts = sparse.csr_array(random.poisson(0.02, (6000, 300)).astype(np.float32))
    counts = counts[np.diff(counts.indptr) > 0]
    wanted = vectors.unit(counts @ random.normal(size=(300, 16)).astype(np.float32))
    table = vectors.distilled(counts[:5000], wanted[:5000])
    assert (vectors.unit(counts[5000:] @ table) * wanted[5000:]).sum(axis=1).mean() > 0.98
