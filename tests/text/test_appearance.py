"""Words and sentences are what a reader sees."""

import pytest

import textsim
from textsim.text.appearance import mixed_words


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("the old har\xadbour wa\u200bll", "the old harbour wall"),
        ("\u0430 h\u0430rb\u03bfur \u0441\u043e\u0440 waits", "a harbour cop waits"),
        ("cтapый пopт y peки", "старый порт у реки"),
        ("İzmir için iyi", "izmir için iyi"),
        ("كَتَبَ الـولـد درسا", "كتب الولد درسا"),
        ("ＵＳＢ３ ｹｰﾌﾞﾙ ⽔ 𝐛𝐨𝐥𝐝", "USB3 ケーブル 水 bold"),
    ],
)
def test_what_looks_the_same_is_the_same(written, seen):
    text = textsim.Text(written)
    assert text.words == textsim.Text(seen).words
    assert len(text.word_spans) == len(text.words)
    assert textsim.score(["rouge-2", "char-ngrams"], [written], [seen]).tolist() == [[1, 1]]
    assert [passage.score for passage in textsim.align(written, seen)] == [1]
    assert textsim.measure("levenshtein").similarity(written, seen) < 1


@pytest.mark.parametrize("text", ["TNFα and 5 μg of β2", "сор and cop", "купил iPhoneы и IT-отдел"])
def test_honest_mixing_is_left_alone(text):
    assert mixed_words(text) == []
    assert " ".join(textsim.Text(text).words) == text.casefold().replace("-", " ")


def test_signs_that_end_a_name_are_part_of_it():
    words = textsim.Text("C++, C# or O+; a+b, 65+ and #tag").words
    assert words == ["c++", "c#", "or", "o+", "a", "b", "65", "and", "tag"]


@pytest.mark.parametrize("k", [1, 2])
def test_the_very_same_text_wins_a_tie(k):
    found = textsim.search(["pay -500"], ["pay 500", "other", "pay -500"], k=k)
    assert [row[2] for row in found] == [2, 0][:k]


def test_khmer_is_split_as_thai_is():
    assert textsim.measure("rouge-1").similarity("សត្វទីទុយរកចំណីពេលយប់", "សត្វទីទុយរកចំណីពេលថ្ងៃ") > 0.6


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Owls hunt.1 Bats fly.[2] Hens lay.³", ["Owls hunt.", "Bats fly.", "Hens lay."]),
        ("It is 2.5 Mb in Fig.1 Above.", ["It is 2.5 Mb in Fig.1 Above."]),
        (
            "We met at 9 a.m. Monday. Li et al. [1998] agree.",
            ["We met at 9 a.m. Monday.", "Li et al. [1998] agree."],
        ),
        (
            "שלום\nהינשוף צד בלילה ובבוקר הוא חוזר אל האסם הישן\nשליד הנהר.",
            ["שלום", "הינשוף צד בלילה ובבוקר הוא חוזר אל האסם הישן\nשליד הנהר."],
        ),
    ],
)
def test_sentences(text, sentences):
    assert textsim.Text(text).sentences == sentences
