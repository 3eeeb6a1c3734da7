"""Meaning in other languages, and across them. The short texts are model-written."""

import csv
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy.stats import spearmanr

import textsim
from experiments.built_in.languages import parallel
from tests.support.paths import FIXTURES
from textsim.jobs.attribute.grading.grades import built_in as built_in_grades
from textsim.resources import lexicon
from textsim.resources.meanings import in_one_script, languages_of, meanings, split_words
from textsim.text.batch import Batch

SIX = "de", "es", "pl", "ru", "zh", "ja"
CLAIMS = {  # a claim, its denial and its opposite
    "de": (
        "Die Mieten sind gestiegen.",
        "Die Mieten sind nicht gestiegen.",
        "Die Mieten sind gesunken.",
    ),
    "es": ("El club ganó la final.", "El club no ganó la final.", "El club perdió la final."),
    "cs": ("Lék snižuje krevní tlak.", "Lék nesnižuje krevní tlak.", "Lék zvyšuje krevní tlak."),
    "zh": ("这种药对儿童很安全。", "这种药对儿童不安全。", "这种药对儿童很危险。"),
    "ja": (
        "この薬は子供に安全です。",
        "この薬は子供に安全ではありません。",
        "この薬は子供に危険です。",
    ),
    "ar": ("هذا الدواء آمن للأطفال.", "هذا الدواء غير آمن للأطفال.", "هذا الدواء خطير للأطفال."),
}
ENGLISH = [
    "The harbour filled with mud, so the merchants moved down the river.",
    "Weavers rented the empty warehouses because the upper floors had plenty of daylight.",
    "Printers came later, since the strong floors could carry their heavy machines.",
    "When the railway finally arrived, the town had forgotten that it was once a port.",
]
TRANSLATED = {
    "de": "Der Hafen füllte sich mit Schlamm, also zogen die Händler den Fluss hinunter. Weber "
    "mieteten die leeren Lagerhäuser, weil die oberen Stockwerke viel Tageslicht hatten. Drucker "
    "kamen später, da die starken Böden ihre schweren Maschinen tragen konnten. Als endlich die "
    "Eisenbahn kam, hatte die Stadt vergessen, dass sie einst ein Hafen war.",
    "zh": "港口被泥沙填满，于是商人们搬到了河的下游。织工租下了空置的仓库，因为上层光线充足。"
    "印刷商后来才到，因为坚固的地板能承受他们沉重的机器。铁路终于通车时，小镇已经忘记自己曾是港口。",
}


RARE_VERB = pytest.mark.xfail(reason='the teachers do not know "erwarb"', strict=True)


@pytest.mark.parametrize(
    ("other", "margin"),
    [
        ("I bought a car", 0.2),
        ("Ich erwarb einen Wagen", 0),
        pytest.param("Ich erwarb einen Wagen", 0.2, marks=RARE_VERB),
    ],
)
def test_meaning_counts_for_more_than_spelling(other, margin):
    text = "Ich habe ein Auto gekauft"
    unrelated = textsim.similarity(text, "Ich habe ein Kind geschlagen")
    assert textsim.similarity(text, other) > unrelated + margin


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Der Staat zahlt 3 Millionen Euro.", "Der Staat zahlt 3 Billionen Euro."),
        ("政府去年花了300万元。", "政府去年花了300亿元。"),
        ("El estado pagó 3 millones de euros.", "The state paid 3 billion euros."),
    ],
)
def test_another_scale_is_a_change(a, b):
    assert textsim.similarity(a, b) < 0.55
    assert [change.a[0] for change in textsim.load().explain(a, b).changes] == ["3"]


def test_a_name_matches_itself_whatever_language_it_seems_to_be():
    precision = textsim.measure("word-alignment(score=precision)").similarity
    assert precision("Dos Passos", "This is the first novel that Dos Passos wrote") > 0.7


def test_a_word_is_read_in_the_language_around_it():
    matches = textsim.measure("word-alignment").matches
    assert ("gift", "poison") in [
        own[:2] for own in matches("Das Gift ist tödlich", "a gift of poison")
    ]
    assert ("gift", "gift") in [own[:2] for own in matches("The gift is nice", "a gift of poison")]


def test_a_text_may_mix_languages():
    mixed = "The meeting is over. Wir müssen jetzt nach Hause gehen. 明天会下雨。"
    english = "The meeting is over. We must go home now. It will rain tomorrow."
    assert textsim.measure("word-alignment").similarity(mixed, english) > 0.75


def test_simplified_and_traditional_chinese_are_the_same():
    simplified, traditional, other = "猫在沙发上睡觉", "貓在沙發上睡覺", "一只猫在床上休息"
    for spec in ("built-in", "static-embedding", "word-alignment"):
        similarity = textsim.measure(spec).similarity
        assert similarity(traditional, other) == similarity(simplified, other)
        assert similarity(traditional, simplified) > 0.95


@pytest.mark.parametrize("language", CLAIMS)
def test_denials_and_opposites_are_read_and_flagged(language):
    claim, denial, opposite = CLAIMS[language]
    for other, kinds in (denial, {"negation"}), (opposite, {"direction", "subject"}):
        assert textsim.similarity(claim, other) < 0.55
        assert len(textsim.load().explain(claim, other).changes) == 1
        [[flag]] = [sentence.flags for sentence in textsim.attribute(other, [claim])]
        assert flag.kind in kinds
        assert flag.text in other
        assert flag.source_text in claim


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_is_found_and_called_one(language):
    text, source = TRANSLATED[language], " ".join(ENGLISH)
    [passage] = textsim.align(text, source, reworded=True)
    assert passage.translated
    assert [source[own.b_start : own.b_end] for own in passage.sentences] == ENGLISH
    scanned = textsim.scan({"essay": text, "source": source})
    assert "a possible translation" in str(scanned)
    assert "<td>possible translation" in scanned.to_html()
    sentences = textsim.attribute(text, [source])
    assert [own.matches[0].text for own in sentences] == ENGLISH
    assert all(own.flags[0].kind == "translation" for own in sentences)
    assert textsim.attribute(text, [" ".join(parallel.written("held-out", "en")[:50])]).share == 0


def test_a_quoted_translation_is_no_finding():
    essay = f"Ein Historiker schreibt: „{TRANSLATED['de']}“ (Smith 2001). Das überzeugt mich."
    assert not textsim.scan({"essay": essay, "source": " ".join(ENGLISH)}).reworded


def test_search_and_dedupe_work_across_languages():
    texts = [
        "Wo ist der Bahnhof?",
        "猫在睡觉",
        "Where is the train station?",
        "The cat is sleeping",
    ]
    assert textsim.top_k("static-embedding", texts[:2], texts[2:], k=1)[0].tolist() == [[0], [1]]
    assert textsim.dedupe(texts, "static-embedding", 0.75).representative == [0, 1, 0, 1]


def mixed_texts():
    random, languages = Random(0), ["en", *parallel.LANGUAGES]
    lines = [parallel.written("sentences", language)[:40] for language in languages]
    return [
        " ".join(map(random.choice, random.sample(lines, random.choice([1, 1, 2]))))
        for _ in range(120)
    ]


def test_a_score_depends_on_neither_the_batch_nor_the_order():
    a = mixed_texts()
    b = [text[: len(text) * 3 // 4] if n % 2 else a[n - 1] for n, text in enumerate(a)]
    scores = textsim.score("built-in", a, b).tolist()
    assert scores == list(map(textsim.similarity, a, b))
    assert scores == textsim.score("built-in", b, a).tolist()


@given(
    st.lists(st.sampled_from(mixed_texts()) | st.text() | st.text("n'é猫한ก\u0301ً "), max_size=4)
)
def test_cutting_words_into_parts_loses_no_letter(stretches):
    batch = Batch([" ".join(stretches), "".join(stretches), "猫" * 300 + "ё" * 300], False)
    words, parts = split_words(in_one_script(batch)).lists(), meanings(batch).words.lists()
    assert list(map("".join, parts)) == list(map("".join, words))


def test_english_does_not_open_the_lexicon():
    program = """if True:
        import textsim.resources.lexicon
        opened = []
        textsim.resources.lexicon.Lexicon.load = opened.append
        textsim.similarity("The ferry to Zürich is running late.", "Our “ferry” runs late today.")
        textsim.attribute("The owls in the city hunt twelve mice, Zork said.", ["Owls hunt."])
        assert not opened"""
    subprocess.run([sys.executable, "-X", "utf8", "-c", program], check=True)


@pytest.mark.parametrize("name", ["static-embedding", "word-alignment", "reader"])
def test_english_scores_as_it_does_without_the_other_languages(name):
    lines = parallel.written("groups", "en")[:200]
    specs = [name, f"{name}(multilingual=False)"]
    by_default, in_english = textsim.score(specs, lines[1:], lines[:-1]).T
    assert by_default.tolist() == in_english.tolist()


def test_an_english_code_needs_its_equal_for_support():
    article = "The whole team now writes its programs in C++ at work."
    [sentence] = textsim.attribute(article, [article.replace("C++", "C#")])
    assert [article[start:stop] for start, stop in sentence.unsupported] == ["C++"]


def test_the_lexicon_is_small_and_mapped():
    assert sum(path.stat().st_size for path in lexicon.FOLDER.glob("*.npy")) < 25e6
    assert isinstance(lexicon.lexicon().records.base, np.memmap)


def test_what_was_saved_with_english_vectors_keeps_its_results():
    """The values are those of the release that wrote the files."""
    a = "Ich habe ein Auto gekauft.", "猫在沙发上睡觉", "El perro duerme."
    b = "Ich erwarb einen Wagen.", "貓在沙發上睡覺", "The dog is asleep."
    model = textsim.load(FIXTURES / "format-1-word-pieces.textsim")
    assert textsim.score(model, a, b) == pytest.approx([0.203319, 0.230961, 0.047384], abs=1e-6)
    found = textsim.load(FIXTURES / "index-1-vectors.index").top_k(["Die Eule jagt nachts."], k=2)
    assert found[1][0] == pytest.approx([0.707643, 0.064082], abs=1e-6)
    grades = textsim.load(FIXTURES / "attribution-1-grades.textsim")
    scores = [textsim.attribute(x, [y], grades=grades)[0].score for x, y in zip(a, b, strict=True)]
    assert scores == pytest.approx([0.188962, 0.571481, 0.10628], abs=1e-6)


def test_new_grades_stay_multilingual(tmp_path):
    built_in_grades(None).save(tmp_path / "own.textsim")
    assert textsim.load(tmp_path / "own.textsim").multilingual


def test_it_agrees_with_people_within_languages_and_across_them(data):
    data("stsb-translated")
    for across, least in (False, 0.78), (True, 0.72):
        correlations = []
        for language in SIX:
            a, b, ratings = zip(*parallel.rated(language, "dev")[1::2], strict=True)
            b = [row[1] for row in parallel.rated("en", "dev")[1::2]] if across else b
            correlations.append(spearmanr(textsim.score("built-in", a, b), ratings).statistic)
        assert np.mean(correlations) > least


def test_every_language_is_told_and_finds_its_translations(data):
    data("ntrex")
    english = parallel.news("en")[-200:]
    for language in [*parallel.LANGUAGES, "zho-TW"]:
        lines = parallel.news(language)[-200:]
        assert languages_of(Batch([" ".join(lines[:20])], False)) == [language[:2]]
        best = textsim.matrix("static-embedding", lines, english).argmax(axis=1)
        assert (best == np.arange(200)).mean() > 0.7, language


@pytest.mark.parametrize("language", ["zh", "ar"])
def test_scan_finds_translated_news_and_no_other(data, language, tmp_path):
    data("ntrex")
    for code, first in (language, 1500), ("en", 0):
        (tmp_path / code).mkdir()
        for at in range(first, 1990, 10):
            text = " ".join(parallel.news(code)[at : at + 10])
            (tmp_path / code / f"{at}.txt").write_text(text, encoding="utf-8")
    found = textsim.scan(tmp_path / language, sources=tmp_path / "en").reworded
    gaps = [int(Path(own.a).stem) - int(Path(own.b).stem) for own in found]
    assert gaps.count(0) >= 0.9 * 49
    assert max(map(abs, gaps)) <= 10  # the next ten lines are often of the same story


AS_ARABIC = pytest.mark.xfail(reason="Algerian Arabic is read as standard Arabic", strict=True)


@pytest.mark.parametrize(
    "language", ["amh", pytest.param("arq", marks=AS_ARABIC), "ary", "hau", "kin", "tel"]
)
def test_an_unknown_language_is_no_worse_than_by_its_characters(data, language):
    with (data("semrel-dev") / f"{language}.csv").open(encoding="utf-8", newline="") as file:
        a, b, ratings = zip(*list(csv.reader(file))[1:], strict=True)
    ours, plain = (
        spearmanr(list(map(textsim.measure(spec).similarity, a, b)), np.float64(ratings)).statistic
        for spec in ("built-in", "char-ngrams")
    )
    assert ours >= plain
