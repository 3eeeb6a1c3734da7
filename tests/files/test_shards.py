"""A folder or a pattern of shards, wherever a table is read."""

import json
from pathlib import Path

import pytest

import textsim
from tests.support.shards import read_shard, write_shard
from textsim.files.tables.layout import Layout
from textsim.files.tables.reading import read_table, table_parts

ROWS = [
    {
        "id": f"r{n}",
        "a": f"the owl number {n} hunts",
        "b": f"an owl {n % 3} sleeps",
        "label": str(n % 4),
    }
    for n in range(12)
]
KINDS = [".parquet", ".csv", ".jsonl", ".csv.gz", ".jsonl.zst", ".json.gz", ".csv.bz2", ".jsonl.xz"]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_shard("whole.csv", ROWS)


def shards(*kinds):
    for number, kind in enumerate(kinds):
        size = len(ROWS) // len(kinds)
        write_shard(f"data/year{number // 2}/part{number}{kind}", ROWS[number * size :][:size])


@pytest.mark.parametrize("kinds", [*([kind] * 3 for kind in KINDS), KINDS[:6]], ids="".join)
@pytest.mark.parametrize("name", ["data", "data/*/part*", "data/**/*", "dat?"])
def test_shards_read_as_one_file(kinds, name):
    shards(*kinds)
    for litter in "README.md", "_SUCCESS", "_temporary/0.csv", ".part0.crc", "year0/empty.jsonl":
        Path("data", litter).parent.mkdir(exist_ok=True)
        Path("data", litter).write_text("" if "empty" in litter else "no data")
    Path("data/dataset_info.json").write_text(json.dumps({"rows": 12}, indent=1))
    table, whole = read_table(Path(name)), read_table(Path("whole.csv"))
    assert (table.header, table.rows) == (whole.header, whole.rows)
    assert [row for part in table_parts(Path(name), Layout()) for row in part.rows] == whole.rows


@pytest.mark.parametrize(
    "command",
    [
        "score {} -m rouge-1",
        "evaluate {} --label label -m rouge-1 --json",
        "corpus-score {} --a a --b b -m chrf --json",
        "search {} --a a -k 1",
        "search whole.csv {} --a a --b b -m tfidf --corpus {}",
        "dedupe {} --column b",
        "match {} whole.csv --a a --b a",
    ],
)
def test_every_command_takes_them(run, command):
    shards(".parquet", ".jsonl.gz", ".csv")
    write_shard("other.csv", ROWS)
    found, expected = (
        run(*command.replace("{}", own).split()).out for own in ("data", "other.csv")
    )
    assert found.replace('"data"', '"other.csv"') == expected


def test_a_study_takes_them():
    write_shard(
        "articles/0.parquet", [{"id": "x", "text": "The ferry left the north pier at nine."}]
    )
    write_shard("sources/0.jsonl", [{"id": "y", "text": "The ferry left the north pier at nine."}])
    assert textsim.attribute_all("articles", "sources").to_pandas().iloc[0, 0] == "x"


def test_columns_may_differ_in_order_and_in_number(run):
    write_shard("data/0.jsonl", [{"a": "red fox", "b": "red hen"}])
    write_shard("data/1.parquet", [{"b": "owl", "note": 7, "a": "barn owl"}])
    run("score", "data", "-m", "exact", "-o", "out.jsonl.gz")
    assert read_shard("out.jsonl.gz") == [
        {"a": "red fox", "b": "red hen", "exact": 0.0},
        {"a": "barn owl", "b": "owl", "note": 7, "exact": 0.0},
    ]


def test_a_folder_of_documents_may_have_a_table():
    Path("essays").mkdir()
    Path("essays/one.txt").write_text("Owls hunt at night.")
    Path("essays/one.json").write_text('{"author": "a pupil"}')
    write_shard("essays/marks.csv", ROWS)
    assert [row[2] for row in textsim.search(["owls"], "essays")] == ["one.txt"]


def test_faults_name_the_file(fails):
    shards(".csv", ".csv", ".csv.gz")
    assert "is an input" in fails("score", "data", "-o", "data/year0/part0.csv", "--overwrite")
    assert "within the input" in fails("score", "data", "-o", "data/scores.csv")
    assert "in quotes" in fails("dedupe", *Path("data").rglob("*.csv"))
    assert "No such file" in fails("score", "data/*.parquet")
    (packed := Path("data/year1/part2.csv.gz")).write_bytes(packed.read_bytes()[:-20])
    assert "part2.csv.gz is cut short" in fails("score", "data")
    write_shard("data/year0/part1.csv", [{"x": "other things", "y": "entirely so"}])
    packed.unlink()
    assert "part1.csv has none of the columns" in fails("score", "data")


def test_the_names_of_partitions_are_columns():
    for language in "de", "en":
        write_shard(f"data/lang={language}/0.parquet", [{"text": "Radio"}])
    expected = [["Radio", "de"], ["Radio", "en"]]
    assert read_table(Path("data")).rows == expected
    textsim.dedupe("data").save("kept.csv")
    assert read_shard("kept.csv") == [{"text": "Radio", "lang": "de"}]


def test_no_file_with_rows_is_passed_over_in_silence(caplog):
    shards(".json", ".csv", ".parquet")
    Path("data/notes.txt").write_text("Crawled in May.")
    assert len(read_table(Path("data")).rows) == 12
    assert "not read as shards of data: notes.txt." in caplog.text
