"""Tables as people save them."""

import csv
import io
import json
import logging
import os
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, strategies as st

from tests.support.tables import as_workbook, delimited
from textsim.basics.validation import IN_SHELL
from textsim.files import corpus
from textsim.files.documents.formats import read_document
from textsim.files.tables import columns
from textsim.files.tables.layout import Layout, PairOptions
from textsim.files.tables.reading import read_table
from textsim.files.tables.writing import write_table
from textsim.jobs.options import REPORT
from textsim.jobs.outputs import Claims
from textsim.scoring.corpus import sample

HEADER = ["id", "a", "b", "label"]
ROWS = [
    ["007", "The café is open, at last.", 'She said "yes" to Zoë; he didn’t.', "4.5"],
    ["008", "NA", "null", "0"],
    ["009", "One line\nand the next one.", "It costs €3 or £2 – a façade.", "1.25"],
]


CLEAN = delimited([HEADER, *ROWS])
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
SAVED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "cp1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "all quoted": delimited([HEADER, *ROWS], quoting=csv.QUOTE_ALL).encode(),
    "utf-16 with tabs": delimited([HEADER, *ROWS], "\t").encode("utf-16"),
    "semicolons and decimal commas": delimited(
        [HEADER, *([*row[:3], row[3].replace(".", ",")] for row in ROWS)], ";"
    ).encode(),
    "blank rows": delimited([[], HEADER, ROWS[0], [], [""] * 4, *ROWS[1:], []]).encode(),
    "title": delimited([["Pairs, May", "", "", ""], ["Saved", "today"], HEADER, *ROWS]).encode(),
    "a comma in the title of semicolons": f"Pairs, May\n{delimited([HEADER, *ROWS], ';')}".encode(),
    "a comma in the title of tabs": ("Pairs, May\n" + delimited([HEADER, *ROWS], "\t")).encode(),
    "totals": delimited([HEADER, *ROWS, ["Total:", "", "", "5.75"]]).encode(),
    "full-width digits": CLEAN.replace("4.5", "４．５").encode(),
    "xlsx": as_workbook([HEADER, *([*row[:3], float(row[3])] for row in ROWS)], [["Notes"]]),
    "untidy header": delimited([["ID", " A", "B ", "Label"], *ROWS]).encode(),
    "columns reversed": delimited(row[::-1] for row in [HEADER, *ROWS]).encode(),
    "pandas index": delimited([["", *HEADER], *([n, *r] for n, r in enumerate(ROWS))]).encode(),
    "json lines": "\n".join(map(json.dumps, OBJECTS)).encode(),
    "json array": json.dumps(OBJECTS, indent=1).encode(),
}


@pytest.fixture
def read(tmp_path):
    def saved_and_read(content, layout=PairOptions, **options):
        path = tmp_path / "pairs.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, layout(**options))

    in_shell = IN_SHELL.set(True)
    yield saved_and_read
    IN_SHELL.reset(in_shell)


def pairs_of(table, a=None, b=None):
    return list(zip(*(columns.texts(table, c) for c in columns.pair(table, a, b)), strict=True))


@pytest.mark.parametrize("way", SAVED)
def test_any_way_of_saving_gives_the_clean_result(read, way):
    table = read(SAVED[way])
    assert pairs_of(table) == [(row[1], row[2]) for row in ROWS]
    assert columns.labels(table, columns.find(table, "label")).tolist() == [4.5, 0, 1.25]
    assert columns.texts(table, columns.find(table, "id")) == ["007", "008", "009"]


@pytest.mark.parametrize(
    "rows",
    [
        [('"It rains today.', "It pours."), ("It snows.", 'It is cold today."')],
        [('"Stop," he said.', 'A 5" nail.'), ('"All of it."', "It is cold, wet, and dark.")],
    ],
)
def test_a_stray_quote_among_tabs_loses_no_row(read, rows):
    assert pairs_of(read("".join(f"{a}\t{b}\n" for a, b in rows))) == rows


def test_stray_quotes_lose_no_row_where_some_rows_are_longer(read):
    assert len(read('"Stop.\tGo.\nHe left."\tNo.\nOne.\tTwo.\textra\n', header=False).rows) == 3


@pytest.mark.parametrize(
    ("content", "first"),
    [
        (
            "a;b\nUp 5, or 2%, to 7.;Up, he said, to 7.\nYes, it did, too.;No, not, now.\n",
            "Up 5, or 2%, to 7.",
        ),
        ('a,b\n"Do:\n1.\tGo.\n2.\tSit.\n3.\tEat.",Go.\n', "Do:\n1.\tGo.\n2.\tSit.\n3.\tEat."),
        ("a,b\nIt costs £5,It costs 5\n".encode("cp1252"), "It costs £5"),
        ('b\ta\nx\t"One.\nTwo."', "One.\nTwo."),
        ('a\tb\n"Hi"\tx\n"Hi," he said\ty', '"Hi"'),
        ("Pairs, May\nSaved,today\nText 1,Text 2\nOwls hunt.,Bats fly.\n", "Owls hunt."),
        ("left,right\nant,bee\na,b\ncat,dog\n", "ant"),
        ("left,right\nOwls hunt.,Bats fly.\na,b\nIt rains.,It pours.\n", "Owls hunt."),
        ("Yes, it did.;No, it did not.\nWell, go.;Well, stay.\n", "Yes, it did."),
        ("Yes, it did, too.\tNo, it did not.\n", "Yes, it did, too."),
        ('a,b\n"\tOne.\n\tTwo.\n\tThree.\n\tFour.",Go.\n', "\tOne.\n\tTwo.\n\tThree.\n\tFour."),
        ("a,b\nsee ~{ab~} here,x\n", "see ~{ab~} here"),
        ("prediction,reference,q,c\nParis,Rome,What is it called?,It is a city.\n", "Paris"),
        ("source,summary,article\nnews,Owls hunt.,Owls hunt at night.\n", "Owls hunt."),
    ],
)
def test_what_the_texts_contain_does_not_mislead(read, content, first):
    assert pairs_of(read(content))[0][0] == first


def test_a_guessed_encoding_is_named(read, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("textsim"), "propagate", True)
    read(SAVED["clean"])
    assert not caplog.text
    read(SAVED["cp1252"])
    assert "read as Windows-1252" in caplog.text


@pytest.mark.parametrize(
    "text", ["Yes, it did.", "One; two.", "One\ttwo.", "One|two.", 'A 5" nail.']
)
def test_a_delimiter_in_one_text_does_not_divide_a_column(read, text):
    table = read(f'text\nOwls hunt.\n"Bats, too."\nIt rains.\n{text}\n')
    assert table.rows == [["Owls hunt."], ["Bats, too."], ["It rains."], [text]]


def test_spaces_after_typed_commas(read):
    assert pairs_of(read('a, b\nred fox, "red, red hen"\n')) == [("red fox", "red, red hen")]


def test_a_document_fits_a_cell(read):
    long = "The owl, awake.\n" * 20_000
    assert pairs_of(read(delimited([["a", "b"], [long, long]]))) == [(long, long)]


@pytest.mark.parametrize(
    ("content", "header", "names"),
    [
        ("Owls hunt.,Bats fly.\nIt rains.,It pours.\n", None, ["1", "2"]),
        ("Ann,Anne,1\nJon,Jo,0\n", None, ["1", "2", "3"]),
        (
            "x,y,How alike are they to you?\nAnn,Anne,1\n",
            None,
            ["x", "y", "How alike are they to you?"],
        ),
        ("Ann,Anne,NA\nJon,Jo,1\nJo,Joe,NA\n", None, ["1", "2", "3"]),
        ("Ann,Anne,yes\nJon,Jo,no\n", None, ["1", "2", "3"]),
        ("Ann,Anne\nJon,Jo\n", None, ["Ann", "Anne"]),
        ("Ann,Anne\nJon,Jo,extra\n", False, ["1", "2", "3"]),
        ("What was said?,What was heard?\nAnn,Anne\n", True, ["What was said?", "What was heard?"]),
    ],
)
def test_whether_there_is_a_header(read, content, header, names):
    assert read(content, header=header).header == names


@pytest.mark.parametrize(
    ("header", "named", "expected"),
    [
        ("left,right,n", (None, None), (0, 1)),
        ("reference,candidate,n", (None, None), (1, 0)),
        ("Source text,essay,n", (None, None), (1, 0)),
        ("sentence_2,sentence_1,n", (None, None), (1, 0)),
        ("left,right,n", ("RIGHT", None), (1, 0)),
        ("left,right,n", ("3", "1"), (2, 0)),
    ],
)
def test_which_column_is_which(read, header, named, expected):
    assert columns.pair(read(f"{header}\nOwls hunt.,Bats fly.,1\n"), *named) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (b"PK\x03\x04\x14\0\0\0\x08\0" + bytes(range(256)), "not a text file"),
        (b"{\\rtf1\\ansi Owls hunt.}", "not a text file"),
        ('{"a": ' + "[" * 100_000, "nests too deeply"),
        ("[]", "has no records"),
        ("It rains.\tIt pours.\n" * 2 + "It snows.\tIt hails.\tnews\n", "use --no-header"),
        ("only\none\ncolumn\n", "--delimiter"),
        ('a,b\n"two\nlines",x\nred,fox,hen\nx,y\nx,y\n', "Line 4 of .* has 3 cells"),
        ('a,b\nred,fox\n"red,hen\nbarn,owl\n', "Line 3 of .* opens a quote"),
        ("a,b\nred,fox\nhen\n", "On line 3 of .*, column 'b' is missing"),
        ('{"a": "x", "b": "y"}\n{"a": null, "b": "y"}', "On line 2 of .*, column 'a' is missing"),
        ('{"a": "x", "b": "y"}\n\n{"a": "x",', "Line 3 of .* is not JSON"),
        ('{"a": "x", "b": "y"}\n[1]', "line 2 is not an object"),
        ("x,y,z\nOwls hunt.,Bats fly.,Hens lay.\n", "--a and --b. Its columns are 'x', 'y', 'z'"),
        ("id,text\n1,Owls hunt.\n", "Cannot tell which two columns"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_errors_name_the_place_and_the_remedy(read, content, message):
    with pytest.raises(ValueError, match=message):
        pairs_of(read(content))
    with pytest.raises(ValueError, match=r"(?s)\A(?!.*--)"):  # where there are no flags
        pairs_of(read(content, layout=Layout))


@pytest.mark.parametrize(
    ("layout", "advice"),
    [(PairOptions, "the first sheet or name it with --sheet."), (Layout, "the first sheet.")],
)
def test_other_sheets_are_named_with_a_way_to_them(read, caplog, layout, advice):
    read(as_workbook([HEADER, *ROWS], [["Notes"]]), layout=layout)
    assert "'Sheet2'" in caplog.messages[0]
    assert caplog.messages[0].endswith(advice)


def test_a_sheet_is_picked_by_name(read):
    book = as_workbook([["Notes"]], [HEADER, *ROWS])
    assert read(book, sheet="sheet2").rows == ROWS
    with pytest.raises(ValueError, match="Did you mean 'Sheet2'"):
        read(book, sheet="shet2")


def test_what_unpacks_to_too_much_is_refused_unread(read, tmp_path, monkeypatch):
    with zipfile.ZipFile(
        tmp_path / "essay.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as file:
        file.writestr("word/document.xml", bytes(100_000_001))
    with pytest.raises(ValueError, match=r"over 100 MB\. Save it as plain text"):
        read_document(tmp_path / "essay.docx")
    monkeypatch.setattr("textsim.files.tables.workbook_files._MOST_XML", 1000)
    with pytest.raises(ValueError, match="the limit for a workbook is"):
        read(SAVED["xlsx"])


def test_two_versions_of_a_model_get_two_reports(tmp_path):
    for model, report in [("m.v1", "m.v1.html"), ("m.textsim", "m.html"), ("m", "m.html")]:
        assert REPORT.otherwise({"output": tmp_path / model}).name == report


def test_nor_is_an_input_in_a_folder_or_behind_a_pipe_overwritten(tmp_path):
    (tmp_path / "in.txt").write_text(CLEAN)
    with pytest.raises(ValueError, match="is an input"):
        written(tmp_path / "in.txt", ["x"], [], inputs=[tmp_path])
    command = [sys.executable, "-m", "textsim", "score", "-", "-o", tmp_path / "in.txt"]
    with (tmp_path / "in.txt").open() as given:
        assert b"is an input" in subprocess.run(command, stdin=given, capture_output=True).stderr


def written(path, header, rows, inputs=()):
    with Claims("test", inputs, overwrite=True) as claims:
        write_table(claims.table(path), header, rows)
    return path.read_text(encoding="utf-8")


def test_no_text_becomes_a_formula(tmp_path):
    row = ["=1+1", "+cmd", "- item", "@here", " \t=1", "x\r=1", "-3.5", "a=b"]
    lines = written(tmp_path / "out.csv", ["=name"], [row])
    expected = ["'=1+1", "'+cmd", "'- item", "'@here", "' \t=1", "x\n=1", "-3.5", "a=b"]
    assert list(csv.reader(io.StringIO(lines))) == [["'=name"], expected]


@given(st.lists(st.text(st.sampled_from('=",\n\r\ud800\u2028é')), min_size=2, max_size=2))
def test_json_lines_keep_every_text(tmp_path, row):
    written(tmp_path / "out.jsonl", ["a", "a"], [row])
    assert json.loads((tmp_path / "out.jsonl").read_bytes()) == {"a": row[0], "a_": row[1]}


def test_a_failed_run_leaves_the_old_file(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")
    with pytest.raises(ZeroDivisionError):
        written(path, ["x"], ([1 / n] for n in (1, 0)))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_input_is_never_overwritten(tmp_path):
    (tmp_path / "in.csv").write_text("old")
    os.link(tmp_path / "in.csv", tmp_path / "alias.csv")
    with pytest.raises(ValueError, match="is an input"):
        written(tmp_path / "alias.csv", ["x"], [], inputs=[tmp_path / "in.csv"])


def test_nor_is_a_file_that_an_input_folder_links_to(tmp_path):
    (tmp_path / "essays").mkdir()
    (tmp_path / "ann.txt").write_text("old")
    (tmp_path / "essays" / "ann.txt").symlink_to(tmp_path / "ann.txt")
    with pytest.raises(ValueError, match="is an input"):
        written(tmp_path / "essays" / "ann.txt", ["x"], [], inputs=[tmp_path / "essays"])


def test_a_read_only_file_or_folder_is_refused(tmp_path, monkeypatch):
    (tmp_path / "old.csv").write_text("old")
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anything
    for name, locked in [("old.csv", "old.csv"), ("new.csv", tmp_path.name)]:
        with pytest.raises(ValueError, match=f"{locked} is read-only"):
            written(tmp_path / name, ["x"], [])


def test_three_kinds_of_corpus(tmp_path):
    texts = ["Owls hunt.", "Bats fly."]
    (tmp_path / "folder").mkdir()
    for number, text in enumerate(texts):
        (tmp_path / "folder" / f"{number}.txt").write_text(f"{text}\n")
    (tmp_path / "lines.txt").write_text("\n\n".join(texts))
    (tmp_path / "table.csv").write_text(delimited([["id", "text"], *zip("xy", texts, strict=True)]))
    (tmp_path / "column.csv").write_text("\n".join(["text", *texts]))
    for name in ("folder", "lines.txt", "table.csv", "column.csv"):
        assert corpus.read_corpus(tmp_path / name) == texts


def test_the_sample_is_bounded():
    assert len(sample([("a", "b")] * 50_000)) == 20_000
    assert len(sample([("a" * 10**6, "")] * 50)) == 20


@given(st.text(st.sampled_from("'=-+@ 1x"), max_size=5).filter(str.strip))
def test_a_text_comes_back_from_a_csv_or_tsv_file_as_it_was(tmp_path, text):
    for name in ("out.csv", "out.tsv"):
        written(tmp_path / name, ["a", "b"], [[text, "owl"]])
        assert read_table(tmp_path / name, Layout(header=True)).rows == [[text, "owl"]]


def test_json_lines_hold_no_nan_and_no_infinity(tmp_path):
    row = [float("nan"), float("inf"), [float("-inf"), {"k": float("nan")}], "NaN"]
    line = written(tmp_path / "out.jsonl", list("abcd"), [row])
    values = json.loads(line, parse_constant=pytest.fail).values()
    assert list(values) == [None, "Infinity", ["-Infinity", {"k": None}], "NaN"]


def test_a_cell_too_long_for_a_workbook_is_named(tmp_path):
    with pytest.raises(ValueError, match="row 3 of the sheet has 40,000 in column 'essay'"):
        written(tmp_path / "out.xlsx", ["id", "essay"], [[1, "owl"], [2, "x" * 40_000]])


def test_a_corpus_folder_may_be_named_like_a_table(tmp_path):
    (folder := tmp_path / "texts.csv").mkdir()
    with pytest.raises(ValueError, match=r"texts\.csv holds no texts"):
        corpus.read_corpus(folder)
    (folder / "one.txt").write_text("Owls hunt.")
    assert corpus.read_corpus(folder) == ["Owls hunt."]
