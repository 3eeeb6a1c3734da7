"""`align`, and PAN's measures."""

import json
import random
from dataclasses import astuple
from itertools import pairwise
from unicodedata import normalize

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import textsim
from tests.support.essays import essay
from tests.support.paths import EXAMPLES
from textsim.evaluation import plagdet
from textsim.kernels import places
from textsim.text.placed import NO_STEM, placed
from textsim.text.word_lists import ENGLISH_STOP_WORDS

COPIED = "“The barn owl finds its prey by ear, even under deep winter snow, and rarely misses.”"
ALPHABET = "ab1 .,'\n\xadéİß猫。🦉\u0301\ud800"


def texts_of(a, b, **options):
    found = textsim.align(a, b, **options)
    return [(a[p.a_start : p.a_end], b[p.b_start : p.b_end]) for p in found]


def around(middle, seed):
    return " ".join([*essay(seed, 20), middle, *essay(seed + 1, 20)])


def test_a_copy_has_its_exact_edges():
    assert texts_of(around(COPIED, 0), around(COPIED, 2)) == [(COPIED, COPIED)]
    assert textsim.align(around(COPIED, 0), around(COPIED, 2))[0].score == 1
    assert textsim.align(around("", 0), around("", 2)) == []


@pytest.mark.parametrize("seed", range(8))
def test_twelve_words_within_other_sentences_are_found(seed):
    run = " ".join(random.Random(seed).sample(sorted(filter(str.isalpha, ENGLISH_STOP_WORDS)), 12))
    a, b = (around(f"{'Xq ' * 20}{x} {run} {x}.", n) for x, n in (("one", seed), ("two", 50)))
    assert texts_of(a.replace("Xq", "Yz"), b) == [(run, run)]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("change", ["words", "order"])
def test_edited_and_reordered_text_is_one_passage(change, seed):
    draw, sentences = random.Random(seed), essay(seed + 100, 8)
    words = " ".join(sentences).split()
    if change == "words":
        changed = [f"new{n}" if n % 4 == 2 and w[-1] != "." else w for n, w in enumerate(words)]
    else:
        changed = draw.sample(sentences, 8)
    a, b = around(" ".join(changed), seed), around(" ".join(sentences), 50)
    assert texts_of(a, b) == [(" ".join(changed), " ".join(sentences))]
    assert 0.4 < textsim.align(a, b)[0].score < 1


def test_own_words_between_two_copies_are_left_out():
    first, second = (" ".join(essay(seed, 3)) for seed in (100, 101))
    a, b = " ".join([first, *essay(1, 5), second]), around(f"{first} {second}", 50)
    assert texts_of(a, b) == [(first, first), (second, second)]


def test_the_examples_paraphrase_is_found():
    a, b = ((EXAMPLES / name).read_text() for name in ("rewritten.txt", "source.txt"))
    assert sum(len(own) for own, _ in texts_of(a, b)) > 0.6 * len(a)


@pytest.mark.parametrize(
    "disguised",
    [
        lambda text: normalize("NFD", text).upper().replace(" ", "\n"),
        lambda text: text.replace("e", "е").replace("n", "n\u200b").replace("fi", "ﬁ"),
    ],
)
def test_offsets_hold_through_a_disguise(disguised):
    text = "The café finds fine ground coffee for every weary traveller in the great northern town."
    a = f"🦉 İ ß \ud800. {disguised(text)} Done."
    assert texts_of(a, around(text, 2)) == [(disguised(text), text)]
    assert textsim.align(a, text)[0].score == 1


def test_unspaced_scripts():
    copied = "仓鸮依靠听觉在深厚的积雪下寻找猎物而且很少失手。"
    assert texts_of(f"今天天气不错。{copied}我们回家。", f"鸟类研究。{copied}") == [
        (copied, copied)
    ]


def test_one_thai_word_is_no_passage():
    assert texts_of("ฉันอยู่ที่กรุงเทพมหานคร และชอบแมว", "น้ำท่วมในกรุงเทพมหานคร เมื่อวาน") == []


def test_a_shorter_match_does_not_hide_a_run():
    run = "at the end of the day it was not what we had hoped"
    a, b = f"Owls hunt. I know that {run}", f"I know that at the end of the week. {around(run, 0)}"
    assert [own.rstrip(".") for own, _ in texts_of(a, b)] == [run]


@given(st.lists(st.text(ALPHABET.replace("\xad", "")), min_size=1, max_size=3))
def test_placed_words_are_textsims(texts):
    found, offsets = placed(texts)
    assert [found.spans[p:q].tolist() for p, q in pairwise(offsets)] == [
        list(map(list, textsim.Text(text).word_spans)) for text in texts
    ]
    words = [word for text in texts for word in textsim.Text(text).words]
    assert (
        len(set(zip(words, found.words, strict=True))) == len(set(words)) == len(set(found.words))
    )


def test_stems_and_breaks():
    found, _ = placed(["The owls hunted 3.5 owl\nHunter.\nÜbergänge\n\nübergab", "it"])
    assert found.stems[[0, -1]].tolist() == [NO_STEM] * 2
    assert found.stems[[1, 2, 6]].tolist() == found.stems[[4, 5, 7]].tolist()
    assert found.breaks.tolist() == [
        places.SENTENCE,
        0,
        0,
        0,
        0,
        places.LINE,
        *[places.SENTENCE] * 3,
    ]


@settings(max_examples=150)
@given(
    st.lists(st.lists(st.integers(0, 5), max_size=14), min_size=2, max_size=2), st.text(ALPHABET)
)
def test_passages_are_in_order_and_within_the_texts(choices, noise):
    parts = [*essay(0, 3), "so " * 9, noise, " ".join(essay(1, 4))]
    a, b = (" ".join(parts[n] for n in own) for own in choices)
    found = textsim.align(a, b)
    assert all(one.a_end <= other.a_start for one, other in pairwise(found))
    for p, q, r, s, score in map(astuple, found):
        assert 0 <= p < q <= len(a)
        assert 0 <= r < s <= len(b)
        assert 0 < score <= 1
    assert len(textsim.align(a, a)) == bool(textsim.Text(a).words)


def test_a_word_repeated_is_one_passage():
    a = "word " * 200_000
    assert [(p.a_start, p.a_end) for p in textsim.align(a, a + "end")] == [(0, len(a) - 1)]


def test_any_measure_matches_the_sentences():
    def first_letters(a, b):
        return float(a[0] == b[0])

    a, b = "Xylo. Ants run. Bees fly. Yes. Fish swim.", "Bats sleep. Apes sit. C. Do. Eels. Fox."
    expected = [("Ants run. Bees fly.", "Bats sleep. Apes sit."), ("Fish swim.", "Fox.")]
    assert texts_of(a, b, measure=first_letters) == expected
    assert texts_of(around(COPIED, 0), around(COPIED, 2), measure="tfidf") == [(COPIED, COPIED)]
    assert texts_of(a, "", measure="tfidf") == []
    with pytest.raises(ValueError, match="Give a measure"):
        textsim.align(a, b, threshold=0.5)


def test_an_encoder_finds_a_paraphrase_with_other_words():
    a, b = "It rained. The film was great.", "Taxes rose. I loved the movie."
    assert texts_of(a, b, measure="sbert") == [("The film was great.", "I loved the movie.")]


@pytest.mark.parametrize("seed", range(5))
def test_plagdet_is_its_definition_on_sets_of_characters(seed):
    boxes = (
        np.sort(np.random.default_rng(seed).permutation(80)[:32].reshape(16, 2))
        .reshape(8, 4)
        .tolist()
    )
    cases, found = boxes[:3], boxes[3:]

    def characters(box):
        return {("a", n) for n in range(*box[:2])} | {("b", n) for n in range(*box[2:])}

    def shared(one, other):
        both = characters(one) & characters(other)
        return both if len({side for side, _ in both}) == 2 else set()

    def mean_share(own, others):
        return np.mean(
            [len(set().union(*(shared(x, y) for y in others))) / len(characters(x)) for x in own]
        )

    precision, recall = mean_share(found, cases), mean_share(cases, found)
    granularity = np.mean([n for case in cases if (n := sum(bool(shared(case, f)) for f in found))])
    f1 = 2 * precision * recall / (precision + recall)
    figures = [plagdet.value(metric, plagdet.tally(cases, found)) for metric in plagdet.METRICS]
    assert figures == pytest.approx([f1 / np.log2(1 + granularity), precision, recall, granularity])


def test_the_experiment_on_a_corpus_in_pans_layout(run, tmp_path):
    a, b = around(COPIED, 0).replace(". ", ".\r\n"), around(COPIED, 2)
    case = f'this_offset="{a.index(COPIED)}" source_offset="{b.index(COPIED)}"'
    case += f' this_length="{len(COPIED)}" source_length="{len(COPIED)}"'
    files = {
        "susp/suspicious-document00001.txt": a,
        "src/source-document00002.txt": b,
        "02-no-obfuscation/suspicious-document00001-source-document00002.xml": "<document>"
        f'<feature name="about"/><feature name="plagiarism" {case}/></document>',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(text.encode())
    shown = run("experiment", "pan13", "--data", tmp_path, "--json", "-o", tmp_path / "out").out
    rows = json.loads(shown)["rows"]
    assert [row["dataset"] for row in rows[::4]] == ["pan13 none", "pan13 held-out", "pan13"]
    assert {row["value"] for row in rows} == {1}
    assert f",{a.index(COPIED)}," in (tmp_path / "out" / "predictions.csv").read_text()


def test_pan13_reaches_its_target_on_the_held_out_documents(run, data):
    rows = json.loads(run("experiment", "pan13", "--data", data("pan13"), "--json").out)["rows"]
    assert {r["dataset"]: r["value"] for r in rows if r["metric"] == "plagdet"}[
        "pan13 held-out"
    ] > 0.89
