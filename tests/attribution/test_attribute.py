"""`attribute` with sources: grades, matches, flags, shares, outputs and calibration."""

import csv
import json
import random
import runpy
from unicodedata import normalize

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import textsim
from tests.support.news import made_up, write_news
from tests.support.paths import ROOT
from textsim.attribution import label, read_news, with_labels
from textsim.files.news.corpus import news_files
from textsim.jobs.agreement.job import figures
from textsim.jobs.attribute.grading import grades
from textsim.jobs.calibrate import job as calibration

FILES = [ROOT / "examples" / name for name in ("article.txt", "release.txt", "source.txt")]
ARTICLE, RELEASE, OTHER = (path.read_text(encoding="utf-8") for path in FILES)


def test_the_example():
    found = textsim.attribute(ARTICLE, [OTHER, RELEASE])
    assert [sentence.grade for sentence in found] == [0, 2, 2, 3, 3, 0, 0]
    assert [len(sentence.matches) for sentence in found] == [0, 1, 2, 1, 1, 0, 0]
    kinds = [[flag.kind for flag in sentence.flags] for sentence in found]
    assert kinds == [[], ["number"], [], ["quotation"], ["negation"], [], []]
    words = [len(textsim.Text(sentence.text).words) for sentence in found]
    assert found.share == pytest.approx(sum(words[1:5]) / sum(words))
    assert found.shares == [0, found.share]


def test_shares_of_overlapping_sources():
    first, second, third = (
        "Owls hunt mice nightly.",
        "Ferries cross calm lakes.",
        "Bees love clover.",
    )
    found = textsim.attribute(f"{first} {second} {third}", [f"{first} {second}", second, ""])
    assert [found.share, *found.shares] == pytest.approx([8 / 11, 8 / 11, 4 / 11, 0])
    assert [sentence.score for sentence in found][:2] == [1, 1]


def test_a_sentence_may_fuse_two_sources():
    sources = ["The museum bought a rare painted clock.", "Donors in Leeds raised the whole sum."]
    (found,) = textsim.attribute(
        "Donors in Leeds raised the sum for a rare painted clock.", sources
    )
    assert sorted(match.source for match in found.matches) == [0, 1]
    assert found.grade >= 2


@settings(max_examples=40)
@given(*[st.text("aé b.B1\n\"'́İ🦉", max_size=40)] * 3)
def test_offsets_and_ranges_hold_for_any_text(article, one, other):
    found, alone = textsim.attribute(article, [one, other]), textsim.attribute(article, [one])
    for sentence, before in zip(found, alone, strict=True):
        assert article[sentence.start : sentence.end] == sentence.text
        assert 0 <= before.score <= sentence.score <= 1
        assert bool(sentence.grade) == bool(sentence.matches)
        assert all([one, other][m.source][m.start : m.end] == m.text for m in sentence.matches)
    assert 0 <= max(found.shares) <= found.share <= 1


def test_unicode_form_makes_no_difference():
    source = "Der größte Bär der Welt wurde nicht in Köln geboren."
    article = normalize("NFD", "Der größte Bär der Welt wurde in Köln geboren.")
    (found,) = textsim.attribute(article, [source], language="de")
    assert (found.grade, [flag.kind for flag in found.flags]) == (3, ["negation"])


@pytest.mark.parametrize(
    ("derived", "expected"),
    [
        (
            "The drug cut deaths by 40 per cent in 1,200 patients.",
            [("number", "40 per cent", "14%")],
        ),
        ("The drug cut deaths by fourteen percent in 1200 patients.", []),
        ("The drug cut deaths by 14% in 2,100 patients.", [("number", "2,100", "1,200")]),
        ("The drug cut deaths by 14% in patients, it emerged on 3 May.", []),
        (
            "The drug didn't cut deaths by 14% in 1,200 patients.",
            [("negation", "didn't cut", "cut")],
        ),
        ("The drug not only cut deaths by 14% in 1,200 patients, it seems.", []),
        ("The treatment does raise blood pressure.", [("negation", "raise", "not raise")]),
        (
            "The treatment does raise blood pressure, and may raise hopes.",
            [("negation", "raise", "not raise")],
        ),
        (
            "Men were more likely to recover within a week.",
            [("negation", "likely", "no more likely")],
        ),
        ("It will cost the state £3.5m a year.", []),
        ("It will cost the state £3.5bn a year.", [("number", "3.5bn", "3.5 million")]),
        ("Half of the wards were twice as busy.", [("number", "Half", "A third")]),
        ("One third of the wards were two times as busy.", []),
        ("The treatment never raises blood pressure.", []),
        ("It will cost the state £3.5billion a year.", [("number", "3.5billion", "3.5 million")]),
        (
            "‘We hope it's used widely soon,’ she said.",
            [("quotation", "We hope it's used widely soon", "")],
        ),
        (
            "“Nobody knows if it will be used,” a critic said.",
            [("unsourced quotation", "Nobody knows if it will be used", "")],
        ),
        ("The doctors' view is that we hope it's used widely soon.", []),
    ],
)
def test_flags(derived, expected):
    source = (
        "The drug cut deaths by 14% in 1,200 patients. The treatment does not raise blood "
        'pressure. It will cost the state £3.5 million a year. "We hope it’s used widely soon."'
        " Men were no more likely to recover within a week."
        " A third of the wards were twice as busy."
    )
    assert textsim.attribute(derived, [source])[0].flags == expected


def test_a_near_copy_is_copied_in_any_script():
    (found,) = textsim.attribute("这种药使中风的风险降低40%。", ["这种药使中风的风险降低14%。"])
    assert (found.grade, found.flags) == (3, [("number", "40%", "14%")])


def test_a_quotation_goes_on_over_sentences():
    quoted = "The roof fell in at noon. Nobody was hurt at all."
    found = textsim.attribute(f"She said: “{quoted}” The roof fell in at noon.", [quoted])
    assert [len(sentence.flags) for sentence in found] == [1, 1, 0]


def test_an_encoder_does_not_mistake_the_topic_for_derivation():
    independent = (
        "Shade from large oaks makes school buildings less hot, teachers have long noticed."
    )
    assert textsim.measure("best-sentence(measure=sbert)").similarity(independent, RELEASE) > 0.6
    found = textsim.attribute(f"{ARTICLE}\n{independent}", [RELEASE], encoder=True)
    assert [sentence.grade for sentence in found] == [0, 2, 2, 3, 3, 0, 0, 0]
    assert found[1].score != textsim.attribute(ARTICLE, [RELEASE])[1].score


def test_mistaken_calls():
    with pytest.raises(TypeError, match="Put it in a list"):
        textsim.attribute(ARTICLE, RELEASE)
    with pytest.raises(ValueError, match="either sources"):
        textsim.attribute(ARTICLE)
    with pytest.raises(ValueError, match="no stems and stop words"):
        textsim.attribute(ARTICLE, [RELEASE], language="xx")


def test_the_built_in_grades_rebuild_and_hold_on_other_releases(data):
    news = read_news(*news_files(data("insciout")))
    script, shipped = runpy.run_path(str(ROOT / "experiments" / "grades.py")), grades.built_in(None)
    held_out = with_labels(news, script["LABELS"] / "test.csv")
    train, test = (
        calibration.examples(n, shipped) for n in (script["training_set"](news), held_out)
    )
    releases = "\n".join(source.text for source in list(news.sources.values())[-20:])
    assert np.mean([textsim.attribute(a.text, [releases]).share for a in news.articles[:5]]) < 0.1
    rebuilt = calibration.fitted(grades.Grades(dict.fromkeys(shipped.weights, 0), [0] * 3), train)
    assert rebuilt.weights == pytest.approx(shipped.weights, abs=0.03)
    assert figures(test.labels, *grades.graded(shipped, test.evidence))["spearman"] > 0.77


def test_labels_of_one_value_calibrate_nothing(fails, tmp_path):
    news = made_up(3)
    rows = [[article.id, text, 2] for article in news.articles for text in article.sentences]
    with (tmp_path / "labels.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows([["article", "text", "label"], *rows])
    paths, saved = (*write_news(tmp_path, news), tmp_path / "labels.csv"), tmp_path / "out.textsim"
    assert "has the label 2," in fails("calibrate", *paths, "-o", saved)
    assert not saved.exists()


def test_calibration_follows_stricter_labels(run, fails, tmp_path):
    news, draw = made_up(12), random.Random(0)
    rows = [["article", "text", "label"]]
    for article in label(news).articles:
        rows += [
            [article.id, text, draw.choice([2, 3]) if value == 3 else 1]
            for text, value in zip(article.sentences, article.labels, strict=True)
        ]
    with (tmp_path / "labels.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows(rows)
    saved, paths = (
        tmp_path / "grades.textsim",
        (*write_news(tmp_path, news), tmp_path / "labels.csv"),
    )
    before, after = json.loads(run("calibrate", *paths, "-o", saved, "--json").out)["rows"]
    assert before["binary-f1"] < after["binary-f1"] == 1
    article = news.articles[0]
    found = textsim.attribute(article.text, [news.sources["s0"].text], grades=saved)
    assert min(sentence.grade for sentence in found) == 1
    assert textsim.load(saved) == calibration.calibrate(with_labels(news, paths[2]))
    assert "it is a calibration" in fails("compare", *FILES[:2], "--model", saved)
    assert "with no encoder" in fails(
        "attribute", FILES[0], "-s", FILES[1], "--grades", saved, "--encoder", "default"
    )


def test_every_output_has_the_same_sentences(run, tmp_path):
    command = "attribute", FILES[0], "--source", FILES[1], "--source", FILES[2]
    printed = json.loads(run(*command, "--json", "-o", tmp_path / "out.csv").out)
    found = textsim.attribute(ARTICLE, [RELEASE, OTHER])
    assert printed["sources"][0] == {"name": str(FILES[1]), "share": found.share}
    assert [s["score"] for s in printed["sentences"]] == [s.score for s in found]
    assert printed["sentences"][1]["flags"] == [{"kind": "number", "text": "5", "source_text": "3"}]
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    np.testing.assert_allclose(
        [float(r["score"]) for r in rows], [s.score for s in found], atol=1e-6
    )
    assert rows[2]["source_text"].split("\n") == [match.text for match in found[2].matches]
    shown = run(*command).out
    assert all(part in shown for part in ("62% from all", "changed number", found[-1].text))


def test_the_command_refuses(fails, tmp_path):
    (tmp_path / "empty.txt").write_text("\n")
    assert "--source FILE, or --model" in fails("attribute", FILES[0])
    assert "has no words" in fails("attribute", FILES[0], "-s", tmp_path / "empty.txt")
    source = tmp_path / "source.txt"
    source.write_text(RELEASE)
    assert "is an input" in fails("attribute", FILES[0], "-s", source, "--html", source)


def test_the_page_links_both_ways_and_text_stays_text(run, page, tmp_path):
    markup = "<img src=x onerror=\"document.title='ran'\"> <b>bold</b> \x1b[31m &amp; more words."
    paths = tmp_path / "<i>article.txt", tmp_path / "<i>release.txt"
    for path, text in zip(paths, (ARTICLE, RELEASE), strict=True):
        path.write_text(f"{text}\n{markup}", encoding="utf-8")
    shown = run("attribute", paths[0], "-s", paths[1], "--html", tmp_path / "page.html").out
    assert "\x1b" not in shown
    page.goto((tmp_path / "page.html").as_uri())
    assert page.locator("img, i, script").count() == 0
    assert page.locator("#sentence-8 p").first.text_content() == markup
    assert page.locator(".source").text_content().startswith("Street trees linked")
    left, right = (side.bounding_box() for side in page.locator("#sentence-3 > div").all())
    assert (left["y"], left["x"] + left["width"]) == pytest.approx((right["y"], right["x"]))
    page.locator("#sentence-3 a").last.click()
    assert page.locator(":target").text_content().startswith("The department placed sensors")
    page.locator(":target + sup a").click()
    assert page.locator(":target").get_attribute("id") == "sentence-3"
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("form", ['" {}"', "‘{}\n‘More follows.’", "“{}"])
def test_a_quotation_is_flagged_however_it_is_typed(form):
    said = "The whole scheme has always been about giving people confidence."
    [first, *_] = textsim.attribute(f"She said: {form.format(said)}", [said])
    assert [flag.kind for flag in first.flags] == ["quotation"]
