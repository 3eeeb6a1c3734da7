"""`attribute` on folders and tables, and the evidence that every sentence has."""

import csv
import json

import pytest

import textsim
from tests.support.paths import ROOT, lines_of

ARTICLE, RELEASE, OTHER = (
    (ROOT / "examples" / f"{name}.txt").read_text(encoding="utf-8")
    for name in ("article", "release", "source")
)
UNRELATED = "The harbour ferry was late again on Monday, and nobody could say why."


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


@pytest.fixture
def folders(tmp_path):
    long = "a_very_long_name_" * 6
    files = {
        f"articles/{long}/trees.txt": ARTICLE,
        "articles/=ferry<i>.txt": UNRELATED,
        f"sources/{long}.txt": RELEASE,
        "sources/other.txt": OTHER,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return "attribute", tmp_path / "articles", "-s", tmp_path / "sources", "--workers", 1


def test_a_study_gives_what_attribute_gives_for_each_article(run, folders, tmp_path):
    run(*folders, "-o", tmp_path / "a.csv", "--sentences", tmp_path / "s.csv")
    ferry, trees = rows_of(tmp_path / "a.csv")
    alone = textsim.attribute(ARTICLE, [RELEASE])
    assert (ferry["article"], ferry["sources"], float(ferry["share"])) == ("'=ferry<i>.txt", "", 0)
    assert trees["sources"].startswith("a_very_long")
    assert float(trees["share"]) == pytest.approx(alone.share, abs=1e-6)
    assert float(trees["novel"]) == pytest.approx(1 - alone.share, abs=1e-6)
    sentences = rows_of(tmp_path / "s.csv")[1:]
    assert [(own["text"], int(own["grade"])) for own in sentences] == [
        (own.text, own.grade) for own in alone
    ]
    kinds = ["; ".join(flag.kind for flag in own.flags) for own in alone]
    assert [own["flag_kinds"] for own in sentences] == kinds != [""] * len(kinds)


def test_the_report_leads_to_each_article_and_fits_a_phone(run, folders, page, tmp_path):
    for _ in range(2):  # a second run replaces the first one's pages
        run(*folders, "--html", tmp_path / "the report.html")
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto((tmp_path / "the report.html").as_uri())
    assert page.locator("i").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator("#articles a", has_text="trees").click()
    assert page.locator(".source").text_content().startswith("Street trees linked")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_users_page_is_not_replaced_by_an_articles(fails, folders, tmp_path):
    (tmp_path / "report-articles").mkdir()
    (tmp_path / "report-articles" / "1.html").write_text("<p>Mine</p>")
    assert "not one of textsim's pages" in fails(*folders, "--html", tmp_path / "report.html")


def test_sources_are_found_among_many_and_a_missing_one_is_not_made_up(data):
    articles, sources = (
        list(map(json.loads, lines_of(data("insciout") / f"{name}.jsonl")))
        for name in ("articles", "sources")
    )
    pool = {own["id"]: own["text"] for own in sources[1::2]}
    articles = articles[::25]
    study = textsim.attribute_all({own["id"]: own["text"] for own in articles}, pool, workers=1)
    right = {True: [], False: []}
    for given, found in zip(articles, study.articles, strict=True):
        own = [name for name in given["source_ids"] if name in pool]
        right[bool(own)].append(found.sources[:1] == own[:1])
    assert all(sum(own) / len(own) > 0.85 for own in right.values())


def test_a_novel_sentence_has_its_closest_ones_too():
    source = "The ferry leaves at noon. Owls hunt mice. Tax rose in May."
    (found,) = textsim.attribute("Nobody has counted the rodents that the birds catch.", [source])
    assert (found.grade, found.matches, found.closest[0].text) == (0, [], "Owls hunt mice.")


def test_the_part_that_nothing_supports_is_marked():
    article = "It is news. The museum purchased a rare clock from a Dutch banker."
    found = textsim.attribute(article, ["The museum bought a rare clock."])[1]
    assert [article[start:end] for start, end in found.unsupported] == ["Dutch banker"]


def test_an_inference_model_gives_a_verdict():
    article = "The museum bought a clock. The museum has no clock. The clock was made in Bern."
    found = textsim.attribute(article, ["The museum bought a rare clock."], nli=True)
    assert [own.verdict for own in found] == ["supported", "contradicted", "neither"]


def test_a_source_that_is_never_the_closest_still_shows_its_sentences():
    wire = RELEASE.replace("the", "that")
    found = textsim.attribute(ARTICLE, [RELEASE, wire])
    assert found.shares[1] > 0.4
    assert {match.source for own in found.by_source[1].values() for match in own} == {1}
