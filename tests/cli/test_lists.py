"""`index`, `dedupe`, `match`, and the columns of `search`."""

import csv
import json
import shutil

import pandas
import pytest

import textsim
from tests.support.fuzz import FIXTURES
from tests.support.tables import as_workbook

QUESTIONS = """ref,text,note
q1,How do I reset my password?,=1+1
q2,Where is order 1234?,b
q3,how do i reset my password,c
q4,,d
q5,Where is order 1235?,e
"""


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "q.csv").write_text(QUESTIONS)
    (tmp_path / "q.txt").write_text('a "red", fox\n\n=b\na "red", fox\n')
    (tmp_path / "left.csv").write_text("id,name,year\n7,Ada Byron,1815.0\n8,Li Wei,1990\n")
    (tmp_path / "right.csv").write_text('id,name,year\nx,Kim Park,1990\ny,"BYRON, Ada",1815\n')


def rows(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_dedupe_writes_both_kinds_of_row(run, fails):
    printed = run("dedupe", "q.csv", "-o", "kept.csv", "--id", "ref").out
    assert "1 of 5 rows (20.0%)" in printed
    assert "how do i reset my password" in printed
    assert [row["note"] for row in rows("kept.csv")] == ["'=1+1", "b", "d", "e"]
    [removed] = rows("kept.removed.csv")
    assert (removed["note"], removed["representative"], removed["score"]) == ("c", "q1", "1.0")
    assert "is an input" in fails("dedupe", "q.csv", "-o", "q.csv")
    assert "--overwrite" in fails("dedupe", "q.csv", "-o", "left.csv")
    assert "another file" in fails("dedupe", "q.csv", "--against", "q.csv")
    counts = json.loads(
        run("dedupe", "q.csv", "--against", "kept.csv", "-o", "k.csv", "--json").out
    )
    assert (counts["removed"], counts["exact_copies"], counts["rate"]) == (4, 3, 0.8)


def test_the_kept_rows_stay_if_the_removed_ones_cannot_be_written(run, fails, tmp_path):
    run("dedupe", "left.csv", "--column", "name", "-o", "kept.csv")
    before = (tmp_path / "kept.csv").read_bytes()
    (tmp_path / "long.csv").write_text("text\nowl\n" + ("x" * 40_000 + "\n") * 2)
    assert "32,767" in fails("dedupe", "long.csv", "-o", "kept.csv", "--removed", "removed.xlsx")
    assert (tmp_path / "kept.csv").read_bytes() == before
    assert not [path for path in tmp_path.iterdir() if path.suffix in (".xlsx", ".partial")]


def test_rows_whose_text_is_marked_as_missing_all_stay(run, tmp_path):
    (tmp_path / "na.csv").write_text("text,n\nN/A,1\nN/A,2\nNULL,3\nnull,4\nowl,5\n")
    assert run("dedupe", "na.csv").out == (tmp_path / "na.csv").read_text()


def test_no_row_is_lost_or_gained(run, tmp_path):
    (tmp_path / "oil.csv").write_text("name,n\nShell,5\nBP,6\nTotal,7\n")
    assert run("dedupe", "oil.csv").out == (tmp_path / "oil.csv").read_text()
    assert run("dedupe", "oil.csv", "--no-header", "--column", 1).out.startswith("name,n\nShell")
    assert run("dedupe", "q.csv", "--column", "text", "--against", "q.txt").out.count("\n") == 6


NAMES = "John Smith\nAda Byron\nLi Wei\n"


@pytest.mark.parametrize(
    ("content", "column"),
    [
        (NAMES, []),
        (NAMES, ["1"]),
        ("Shell\nAcme Ltd.\nZenith Inc.\n", []),
        ("adidas\nNike\nPuma\n", []),
        ('"Smith, John"\nAda Byron; Countess\nLi Wei\n', []),
        ("John Smith,Leeds\nAda Byron,York\nLi Wei,Hull\n", ["1"]),
        ("John Smith,\nAda Byron,York\nLi Wei,Hull\n", ["1"]),
        ("c1,John Smith\nc2,Ada Byron\nc3,Li Wei\n", ["2"]),
        ("John Smith,02134-1000\nAda Byron,02134\nLi Wei,10001\n", ["1"]),
    ],
)
def test_a_list_with_no_header_keeps_its_first_row(run, tmp_path, content, column):
    for name in ("list.csv", "copy.csv"):
        (tmp_path / name).write_text(content)
    a, one = (["--a", *column], ["--column", *column]) if column else ([], [])
    assert run("dedupe", "list.csv", *one).out == content
    assert "holds 3 texts" in run("index", "list.csv", "-o", "list.index", *one).out
    run("search", "list.csv", "list.index", "-k", 1, "-o", "found.csv", *a)
    assert [row["match"] for row in rows("found.csv")] == ["1", "2", "3"]
    run("match", "list.csv", "copy.csv", "-o", "joined.csv", *a)
    assert [row["right"] for row in rows("joined.csv")] == ["1", "2", "3"]


def test_so_does_a_list_in_a_workbook(run, tmp_path):
    (tmp_path / "list.xlsx").write_bytes(as_workbook([[name] for name in NAMES.splitlines()]))
    assert run("dedupe", "list.xlsx").out == NAMES


@pytest.mark.parametrize("header", ["name", "Company Name", "company_name", "FullName", "Titles"])
def test_a_header_of_a_list_is_no_row(run, tmp_path, header):
    (tmp_path / "list.csv").write_text(f"{header}\n{NAMES}")
    for column in ([], ["--column", header], ["--column", 1]):
        assert "of 3 rows" in run("dedupe", "list.csv", *column).err


@pytest.mark.parametrize(
    "content",
    [
        "Customer,Born\nAda Byron,1815\nLi Wei,1990\n",
        ",Customer\n0,Ada Byron\n1,Li Wei\n",
        "Complaint\nMy order has not come yet.\nThe box was open when it came.\n",
        "Our customers,\n\nName,Born\nAda Byron,1815\nLi Wei,1990\n",
    ],
)
def test_a_header_may_show_by_its_column(run, tmp_path, content):
    (tmp_path / "list.csv").write_text(content)
    assert "of 2 rows" in run("dedupe", "list.csv").err


def test_a_header_that_cannot_be_told_from_a_name_is_a_row_unless_it_is_named(run, tmp_path):
    (tmp_path / "list.csv").write_text(f"Customer\n{NAMES}")
    said = run("dedupe", "list.csv").err
    assert "of 4 rows" in said
    assert "If it is a header, pass --header" in said
    for option in (["--header"], ["--column", "customer"]):
        assert "of 3 rows" in run("dedupe", "list.csv", *option).err


def test_a_workbook_keeps_its_numbers_and_dates(run):
    table = pandas.DataFrame(
        {"text": ["a", "b"], "n": [1.5, 2], "on": pandas.date_range("2020", periods=2)}
    )
    table.assign(yes=True).to_excel("in.xlsx", index=False)
    run("dedupe", "in.xlsx", "-o", "out.xlsx")
    pandas.testing.assert_frame_equal(
        *(pandas.read_excel(f, dtype=object) for f in ("in.xlsx", "out.xlsx"))
    )


def test_lines_stay_lines(run):
    done = run("dedupe", "q.txt")
    assert done.out == 'a "red", fox\n\n=b\n'
    assert "1 of 4 rows" in done.err


@pytest.mark.parametrize("suffix", ["parquet", "xlsx", "jsonl"])
def test_other_formats(run, suffix):
    pandas.read_csv("q.csv").assign(n=range(5)).to_parquet("q.parquet")
    run("dedupe", "q.parquet", "-o", f"kept.{suffix}")
    assert run("dedupe", f"kept.{suffix}").out.splitlines()[-1] == "q5,Where is order 1235?,e,4"
    run("match", "q.parquet", "left.csv", "-o", f"joined.{suffix}")
    assert len(run("search", f"joined.{suffix}", "--a", "right_name").out.splitlines()) == 3


def test_match_joins_and_is_judged(run, fails, tmp_path):
    for links in ("left,right\n7,y\n8,x\n", "right,left\ny,7\nx,8\n", "7,y\n8,x\n"):
        (tmp_path / "links.csv").write_text(links)
        given = "left.csv", "right.csv", "--block", "year", "--links", "links.csv", "-o", "m.csv"
        assert "precision is 1.000, recall 0.500 and F1 0.667" in run("match", *given).out
    joined = [(row["left"], row["right"], row["right_name"]) for row in rows("m.csv")]
    assert joined == [("7", "y", "BYRON, Ada"), ("8", "", ""), ("", "x", "Kim Park")]
    assert "must be tables" in fails("match", "q.txt", "left.csv", "--block", "year")
    assert "use dedupe" in fails("match", "left.csv", "left.csv")


def test_match_tells_of_suggestions_and_lost_partners(run, tmp_path):
    (tmp_path / "a.txt").write_text("Harbour Books\n" * 9 + "Quill\n")
    (tmp_path / "b.txt").write_text("Harbour Books\nQuill Printing\n")
    done = run("match", "a.txt", "b.txt", "-o", "m.csv", "--threshold", 0.99)
    assert "pass --many-to-one. There are then 9 pairs instead of 1." in done.err
    assert "too doubtful to be joined: 1." in done.out
    [suggested] = [row for row in rows("m.csv") if row["suggested"]]
    assert (suggested["left"], suggested["right"], suggested["runner_up"]) == ("10", "", "2")
    assert "--many-to-one" not in run("match", "a.txt", "b.txt", "--many-to-one").err


def test_an_index_gives_what_its_file_does(run, fails):
    run("index", "q.csv", "-o", "q.index", "--id", "ref", "-m", "bm25", "--store-column", "note")
    expected = run("search", "q.txt", "q.csv", "--id", "ref", "-m", "bm25", "--all-columns").out
    assert run("search", "q.txt", "q.index", "--all-columns").out == expected
    assert expected.splitlines()[0].endswith("match_text,match_note")
    assert "ranks by bm25" in fails("search", "q.txt", "q.index", "-m", "tfidf")
    assert "is an index of texts" in fails("compare", "a", "b", "--text", "--model", "q.index")
    added = run("index", "left.csv", "-o", "q.index", "--add", "--store-column", "year")
    assert "holds 6 texts" in added.out
    found = run("search", "left.csv", "q.index", "-k", "1", "--no-texts", "--all-columns").out
    assert found.splitlines()[:2] == [
        "query,rank,match,score,query_year,match_note,match_year",
        "7,1,7,1.0,1815.0,,1815.0",
    ]


def test_an_index_stores_only_the_columns_that_are_named(run, fails, tmp_path):
    (tmp_path / "staff.csv").write_text("id,text,team,salary\n7,barn owl,night,secret\n")
    for stored, last in ([], "match_text"), (["--store-column", "TEAM"], "match_text,match_team"):
        run("index", "staff.csv", "-o", "s.index", *stored)
        assert b"secret" not in (tmp_path / "s.index").read_bytes()
        assert run("search", "q.txt", "s.index", "--all-columns").out.split()[0].endswith(last)
    assert "no column 'tem'" in fails("index", "staff.csv", "-o", "t", "--store-column", "tem")
    assert "not a table" in fails("index", "q.txt", "-o", "t", "--store-column", "team")


@pytest.mark.parametrize("name", ["keys", "vectors"])
def test_adding_keeps_the_columns_of_an_earlier_release(run, tmp_path, name):
    path = shutil.copy(FIXTURES / f"index-1-{name}.index", tmp_path)
    texts = list(textsim.load(path))
    before = list(textsim.search(texts, path, k=1, all_columns=True))
    (tmp_path / "more.csv").write_text("id,text,kind\nnew,zebra quagga,secret\n")
    assert "'kind', which stays empty" in run("index", "more.csv", "-o", path, "--add").err
    *old, new = textsim.search([*texts, "zebra quagga"], path, k=1, all_columns=True)
    assert (old, new[2], new[-1]) == (before, "new", None)


def test_an_index_is_replaced_only_if_nothing_is_lost(run, fails, tmp_path):
    def refused(*arguments):
        before, message = path.read_bytes(), fails("index", *arguments, "-o", path)
        assert path.read_bytes() == before
        assert "--add" in message
        assert "--overwrite" in message
        return message

    path = tmp_path / "q.index"
    run("index", "q.csv", "-o", path)
    (tmp_path / "q.csv").write_text(f"{QUESTIONS}q6,Is it raining?,f\n")
    for _ in range(2):
        assert "holds 5 texts" in run("index", "q.csv", "-o", path, "--store-column", "note").out
    assert "5 texts that q.txt lacks" in refused("q.txt")
    (tmp_path / "bare.txt").write_text("\n".join(textsim.load(path)))
    assert "the column 'note'" in refused("bare.txt")
    run("index", "q.txt", "-o", path, "--add")
    assert "3 texts that q.csv lacks" in refused("q.csv")
    textsim.Index("tfidf", ["made in Python"]).save(path)
    assert "1 text that" in refused("q.csv")
    assert "holds 3 texts" in run("index", "q.txt", "-o", path, "--overwrite").out


def test_an_index_replaces_and_removes_by_id(run, fails, tmp_path):
    def held():
        return dict(zip((index := textsim.load("index")).ids, index, strict=True))

    run("index", "left.csv", "--column", "name", "-o", "index")
    (tmp_path / "new.csv").write_text("id,text\n7,Ada Lovelace\n8,\n9,Kim Park\n2,Bo\n")
    assert "such as '7', are replaced: 2" in run("index", "new.csv", "--add", "-o", "index").err
    assert held() == {"7": "Ada Lovelace", "9": "Kim Park", "2": "Bo"}
    (tmp_path / "ids.txt").write_text("7\n2\n")
    assert (
        "holds 1 text, to be ranked by hybrid."
        in run("index", "ids.txt", "--remove", "-o", "index").out
    )
    assert "no text with the id '7'" in fails("index", "ids.txt", "--remove", "-o", "index")
    assert held() == {"9": "Kim Park"}


def test_an_id_does_not_replace_a_line_by_chance(run, fails, tmp_path):
    run("index", "q.txt", "-o", "index")
    (tmp_path / "new.csv").write_text("id,text\n1,Ada Lovelace\n")
    assert "only the line number" in fails("index", "new.csv", "--add", "-o", "index")
    run("index", "new.csv", "--add", "--overwrite", "-o", "index")
    assert list(textsim.load("index")) == ["Ada Lovelace", "=b", 'a "red", fox']
