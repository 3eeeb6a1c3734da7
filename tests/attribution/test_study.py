"""`attribute` on folders and tables, and the evidence that every sentence has."""

import csv
import json
import random
import re

import pytest

import textsim
from tests.support.paths import ROOT, lines_of
from textsim.jobs.attribute.page import attribution_page
from textsim.jobs.attribute.sentences import Sentence, with_shares
from textsim.jobs.attribute.study.page import study_page
from textsim.jobs.attribute.study.result import StudiedArticle
from textsim.text.prose import sentence_spans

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


def test_a_rerun_keeps_an_articles_page_that_was_edited(run, fails, folders, tmp_path):
    command = *folders, "--html", tmp_path / "report.html"
    run(*command)
    edited = tmp_path / "report-articles" / "2.html"
    edited.write_text(mine := edited.read_text("utf-8") + "<p>My note</p>", "utf-8")
    (tmp_path / "articles" / "=ferry<i>.txt").unlink()  # so the page would be removed
    assert "2.html has changed since textsim wrote it" in fails(*command)
    assert edited.read_text("utf-8") == mine
    run(*command, "--overwrite")
    assert [path.name for path in edited.parent.iterdir()] == ["1.html"]


def test_the_report_names_the_files_that_were_not_read(run, folders, tmp_path):
    for name in ("articles/torn.docx", "sources/notes.pages"):
        (tmp_path / name).write_bytes(b"PK\x03\x04")
    run(*folders, "--html", tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert all(own in report for own in ("torn.docx", "notes.pages", "do not count: 2."))


def test_the_table_and_the_page_round_alike():
    rng = random.Random(0)
    for _ in range(300):
        words = [rng.randint(0, 12) for _ in range(3)]
        words.insert(0, rng.choice([40, 57, 200]) - sum(words))
        found = with_shares([Sentence(0, 0, "w " * n, 0, g) for g, n in enumerate(words)], [])
        study = textsim.Study([StudiedArticle("a", [], found)], {})
        table, page = study_page("", "", study.to_dict(), [""]), attribution_page("a", found, [])
        derived, copied = re.findall(r'<td class="figure[^>]*>(\d+%)', table)
        assert derived == f"{found.share:.0%}"
        assert f"<b>{derived}</b>" in page
        assert f"copied: {copied}" in page


@pytest.fixture
def releases(data):
    return {
        own["id"]: own["text"] for own in map(json.loads, lines_of(data("insciout/sources.jsonl")))
    }


def long_sentences(text):
    sentences = (text[a:b] for a, b in sentence_spans(text))
    return [own for own in sentences if len(own.split()) > 14 and own.endswith(".")]


@pytest.mark.parametrize("count", [6, 19, 20, 100])
def test_a_further_source_must_add_something(releases, count):
    pool = dict(list(releases.items())[1::2][:count])
    first, second, *rest = (long_sentences(text) for text in pool.values())
    names = list(pool)
    # A shorter version of the first release, which the articles did not use.
    pool[names[5]] = " ".join(first[1:4])
    articles = {
        "one": first,
        "two": [*first, second[2]],
        "five": [own[2] for own in (first, second, *rest[:3])],
        "little": [*long_sentences(OTHER + ARTICLE) * 9, second[2]],
    }
    found = textsim.attribute_all({k: " ".join(v) for k, v in articles.items()}, pool, workers=1)
    one, two, five, little = found.articles
    assert (one.sources, two.sources, little.sources) == (names[:1], names[:2], names[1:2])
    assert set(five.sources) - {names[0], names[5]} == set(names[1:5])
    assert [own.sentences[-1].grade for own in found.articles] == [3] * 4


def test_few_releases_give_no_more_false_sources_than_many(data, releases):
    articles = list(map(json.loads, lines_of(data("insciout/articles.jsonl"))))
    pool = dict(list(releases.items())[1::2][40:59])
    own = {row["id"]: row for row in articles if row["source_ids"][0] in pool}
    study = textsim.attribute_all({k: row["text"] for k, row in own.items()}, pool, workers=1)
    false = [set(found.sources) - set(own[found.name]["source_ids"]) for found in study.articles]
    assert sum(map(bool, false)) <= 0.03 * len(false)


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
