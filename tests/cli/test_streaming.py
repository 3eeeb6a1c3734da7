"""`textsim score` on files of many parts, and after it was stopped."""

import csv
import datetime
import io
import json
import os
import random
import resource
import signal
import subprocess
import sys
import time
import tracemalloc

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import textsim
from tests.support.tables import as_workbook, delimited
from textsim.files import decoding
from textsim.files.output.target import Output
from textsim.files.tables import table
from textsim.files.tables.layout import Layout
from textsim.files.tables.reading import read_table, table_parts
from textsim.files.tables.writing import write_table
from textsim.jobs.score import streams
from textsim.scoring import corpus
from textsim.scoring.execution import chunks

HEADER = ["id", "a", "b"]


def made_up(count):
    draw, words = random.Random(0), ["The", "owl", "bat", "hunts", "at", "night,", "and", "sleeps"]
    return [
        [f"{n:05}", *(" ".join(draw.choices(words, k=6)) + "." for _ in "ab")] for n in range(count)
    ]


ROWS = made_up(1000)
ROWS[900][1:] = ["The café\nis “open”.", 'It said "so",\tand left.']
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def as_parquet(objects):
    stream = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(objects), stream)
    return stream.getvalue()


SAVED = {
    "utf-8": delimited([HEADER, *ROWS]).encode(),
    "cp1252": delimited([["Café"], HEADER, *ROWS]).replace("\n", "\r\n").encode("cp1252"),
    "utf-16": delimited([HEADER, *ROWS]).replace("\n", "\r\n").encode("utf-16"),
    "old Mac": delimited([HEADER, *ROWS]).replace("\n", "\r").encode(),
    "tabs, quoted late": delimited([HEADER, *ROWS], "\t").encode(),
    "json lines": "\n".join(map(json.dumps, OBJECTS)).encode(),
    "parquet": as_parquet(OBJECTS),
    "xlsx": as_workbook([["Pairs"], [], HEADER, *ROWS]),
}


@pytest.fixture(autouse=True)
def small_parts(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(decoding, "_BLOCK", 1000)
    monkeypatch.setattr(table, "PART_ROWS", 200)
    monkeypatch.setattr(corpus, "SAMPLED_PAIRS", 300)
    monkeypatch.setattr(chunks, "_BUDGET", 5000)
    (tmp_path / "pairs.csv").write_bytes(SAVED["utf-8"])


def through_a_pipe(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("piped", [False, True])
def test_parts_give_the_scores_of_the_whole(run, tmp_path, monkeypatch, way, piped):
    (tmp_path / "saved").write_bytes(SAVED[way])
    through_a_pipe(monkeypatch, SAVED[way])
    assert len(list(table_parts(tmp_path / "saved", Layout()))) >= 5
    _, a, b = zip(*ROWS, strict=True)
    tfidf = textsim.measure("tfidf").with_corpus(a[:300] + b[:300])
    scores = textsim.score([tfidf, "levenshtein"], a, b).tolist()
    printed = run("score", "-" if piped else "saved", "-m", "tfidf", "-m", "levenshtein").out
    expected = [row + own for row, own in zip(ROWS, scores, strict=True)]
    assert printed == delimited([[*HEADER, "tfidf", "levenshtein"], *expected])


def test_a_code_page_that_shows_late_is_refused(fails, tmp_path, monkeypatch):
    data = delimited([HEADER, *ROWS]).replace("\n", "\r\n").encode("cp1252")
    (tmp_path / "late.csv").write_bytes(data)
    through_a_pipe(monkeypatch, data)
    for source in ("late.csv", "-"):
        message = fails("score", source, "-m", "exact", "-o", "out.csv")
        assert "The caf\ufffd" in message
        assert "Save it as UTF-8" in message
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize("start", ["", "\x1b[1m" * 50, "\0"], ids=["plain", "colours", "zero"])
def test_plain_ascii_may_go_on_as_utf_8(tmp_path, start):
    (tmp_path / "late.csv").write_text(delimited([HEADER, ["0", start, "x"], *ROWS]), "utf-8")
    parts = table_parts(tmp_path / "late.csv", Layout())
    assert [row for part in parts for row in part.rows][1:] == ROWS


@pytest.mark.parametrize("block", range(20, 60, 3))
def test_a_block_may_end_anywhere(tmp_path, monkeypatch, block):
    monkeypatch.setattr(decoding, "_BLOCK", block)
    rows = [*ROWS[:2], ["x", "One.\nTwo.\nThree.\nFour.\nFive.\nSix.", 'A "b".'], *ROWS[:2]]
    (tmp_path / "quoted").write_text(delimited([HEADER, *rows], "\t"))
    found = read_table(tmp_path / "quoted", Layout("\t"))
    assert (found.rows, found.lines) == (rows, [2, 3, 4, 10, 11])


def test_a_key_that_comes_late_is_kept_or_refused(run, fails, tmp_path, monkeypatch):
    data = "\n".join(map(json.dumps, [*OBJECTS, {"a": "x", "b": "x", "note": [1]}])).encode()
    (tmp_path / "late.jsonl").write_bytes(data)
    assert run("score", "late.jsonl", "-m", "exact").out.endswith("\n,x,x,[1],1.0\n")
    through_a_pipe(monkeypatch, data)
    assert "the key 'note' only after line 1,000" in fails("score", "-", "-m", "exact")


def test_a_notice_is_given_once_and_then_summed_up(run, tmp_path):
    rows = [[row[0], "" if n % 100 == 5 else row[1], row[2]] for n, row in enumerate(ROWS)]
    (tmp_path / "gaps.csv").write_text(delimited([HEADER, *rows]))
    printed = run("score", "gaps.csv", "--model", "built-in", "--skip-missing")
    assert printed.err.count("is empty") == 2
    assert "On line 7 " in printed.err
    assert "In a total of 10 rows" in printed.err
    found = [row[-1] for row in list(csv.reader(io.StringIO(printed.out)))[1:]]
    assert found[905] == ""
    assert float(found[906]) == textsim.similarity(*ROWS[906][1:])


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_memory_does_not_grow_with_the_file(run, tmp_path, suffix):
    def peak(count):
        write_table(Output(tmp_path / f"many.{suffix}"), HEADER, made_up(count))
        tracemalloc.start()
        run("score", f"many.{suffix}", "-m", "rouge-1", "-o", f"out.{suffix}", "--workers", 1)
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    peak(10)  # which imports and compiles
    assert peak(20_000) < peak(2000) + 500_000  # the rows alone would take 6 MB more


def test_parquet_keeps_its_types(run, tmp_path):
    others = {"day": datetime.date(2001, 2, 3), "tags": ["x"], "raw": b"\xff", "n": None}
    objects = [own | others for own in OBJECTS]
    objects[-1]["n"] = 2**60
    (tmp_path / "typed.parquet").write_bytes(as_parquet(objects))
    run("score", "typed.parquet", "-m", "exact", "-o", "out.parquet")
    expected = [own | {"exact": float(own["a"] == own["b"])} for own in objects]
    assert pq.read_table("out.parquet").to_pylist() == expected
    run("score", "typed.parquet", "-m", "exact", "-o", "out.jsonl")
    assert read_table(tmp_path / "out.jsonl").rows[0][3:5] == ["2001-02-03", ["x"]]


def test_parquet_never_rounds_a_value_to_fit(tmp_path):
    rows = [[n, "x" if n else 1, {"k": n}] for n in range(300)]
    write_table(Output(tmp_path / "out.parquet"), ["n", "mixed", "nested"], rows)
    assert read_table(tmp_path / "out.parquet").rows[0] == [0, "1", '{"k": 0}']
    with pytest.raises(ValueError, match="Column 'n' begins as int64"):
        write_table(
            Output(tmp_path / "out.parquet"), ["n", "mixed", "nested"], [*rows, [0.5, "x", None]]
        )


def test_a_workbook_holds_texts_and_no_formula(tmp_path):
    texts = ["=1+1", "{=1}", "007", "http://x", "a\x01b", "<r><t>x</t></r>", "_x0041_", " x "]
    write_table(Output(tmp_path / "out.xlsx"), ["=text", "n"], [[text, 0.5] for text in texts])
    sheet = openpyxl.load_workbook("out.xlsx").active
    assert [cell.data_type for cell in sheet["A"]] == ["s"] * 9
    assert read_table(tmp_path / "out.xlsx").rows == [[text, "0.5"] for text in texts]


@pytest.mark.parametrize("way", ["parquet", "xlsx"])
def test_a_file_cut_short(fails, tmp_path, way):
    (tmp_path / "cut").write_bytes(SAVED[way][:3000])
    assert "Save it" in fails("score", "cut")


COMMAND = ["score", "pairs.csv", "-m", "tfidf", "-m", "rouge-l", "--model", "built-in"]


@pytest.fixture
def scored(monkeypatch):
    """Counts the pairs that are scored, and is interrupted after `stop` of them."""
    score_chunk = streams.score_chunk

    def counted(measures, chunk):
        if counted.count >= counted.stop:
            raise KeyboardInterrupt
        counted.count += len(chunk[0]) // 2
        return score_chunk(measures, chunk)

    counted.count, counted.stop = 0, np.inf
    monkeypatch.setattr(streams, "score_chunk", counted)
    return counted


def interrupted(scored, stop, *arguments):
    scored.count, scored.stop = 0, stop
    with pytest.raises(SystemExit) as stopped:
        textsim.cli.main([*COMMAND, *arguments, "--workers", "1"])
    assert stopped.value.code == 130
    done, scored.count, scored.stop = scored.count, 0, np.inf
    return done


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet", "xlsx"])
def test_a_resumed_run_gives_the_same_file(run, scored, tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(chunks, "_BUDGET", 100_000)
    out, whole = tmp_path / f"out.{suffix}", tmp_path / f"whole.{suffix}"
    run(*COMMAND, "-o", whole)
    done = interrupted(scored, 300, "-o", out.name)
    done += interrupted(scored, 300, "-o", out.name, "--resume")
    assert not out.exists()
    run(*COMMAND, "-o", out, "--resume", "--workers", 1)
    assert scored.count == 1000 - done
    if suffix == "xlsx":  # which records when it was made
        assert read_table(out).rows == read_table(whole).rows
    else:
        assert out.read_bytes() == whole.read_bytes()
    assert set(os.listdir()) == {"pairs.csv", out.name, whole.name}


@pytest.mark.parametrize("damage", ["cut", "heading cut", "zeros", "a row changed"])
def test_what_no_longer_holds_is_scored_again(run, scored, tmp_path, monkeypatch, damage):
    monkeypatch.setattr(chunks, "_BUDGET", 100_000)
    interrupted(scored, 800, "-o", "out.csv")
    kept = tmp_path / ".out.csv.resume"
    data = kept.read_bytes()
    if damage == "a row changed":
        (tmp_path / "pairs.csv").write_bytes(SAVED["utf-8"].replace(b"00700,", b"00700,Bat ", 1))
    else:
        kept.write_bytes(
            data[: 20 if "heading" in damage else -1001] + bytes(4000 * (damage == "zeros"))
        )
    run(*COMMAND, "-o", "out.csv", "--resume")
    assert (tmp_path / "out.csv").read_text() == run(*COMMAND).out


def test_another_command_does_not_resume(fails, scored, tmp_path, monkeypatch):
    monkeypatch.setattr(chunks, "_BUDGET", 100_000)
    interrupted(scored, 300, "-o", "out.csv")
    kept = (tmp_path / ".out.csv.resume").read_bytes()
    for other in (["-m", "exact"], ["--corpus", "pairs.csv"]):
        assert "Use the same ones again" in fails(*COMMAND, *other, "-o", "out.csv", "--resume")
    assert (tmp_path / ".out.csv.resume").read_bytes() == kept
    assert "Give the same output" in fails(*COMMAND, "--resume")


def started(*arguments, **options):
    command = [sys.executable, "-m", "textsim", "score", *arguments, "-o", "out.csv"]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)


@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGKILL, "full disk"])
def test_a_real_process_is_stopped_and_resumed(run, tmp_path, end):
    data, kept = delimited([HEADER, *made_up(40_000)]).encode(), tmp_path / ".out.csv.resume"
    (tmp_path / "many.csv").write_bytes(data)
    measures = "-m", "function-words(language=de)", "-m", "tfidf", "-m", "levenshtein"
    if end == "full disk":
        limit = resource.RLIMIT_FSIZE, (len(data) // 2,) * 2
        process = started("many.csv", *measures, preexec_fn=lambda: resource.setrlimit(*limit))
        assert "out.csv: File too large" in process.communicate()[1]
        assert process.returncode == 1
    else:  # the pipe stays open, so that the run cannot end first
        process = started("-", *measures, stdin=subprocess.PIPE)
        process.stdin.buffer.write(data + data[len("id,a,b\n") :])
        process.stdin.flush()
        wait_for(lambda: kept.exists() and kept.stat().st_size > 1000, process)
        process.send_signal(end)
        assert process.wait(60) == (130 if end == signal.SIGINT else -end)
        assert "Traceback" not in process.communicate()[1]
    assert not (tmp_path / "out.csv").exists()
    said = started("many.csv", *measures, "--resume").communicate()[1]
    assert "no unfinished run" not in said
    assert "after 0 pairs" not in said
    _, a, b = zip(*made_up(40_000), strict=True)
    tfidf = textsim.measure("tfidf").with_corpus(a[:10_000] + b[:10_000])
    found = np.loadtxt(
        (row.rsplit(",", 2)[1] for row in kept.with_name("out.csv").open()), skiprows=1
    )
    np.testing.assert_array_equal(found, textsim.score(tfidf, a, b))
    assert set(os.listdir()) == {"pairs.csv", "many.csv", "out.csv"}


@pytest.mark.parametrize("spec", ["monge-elkan", "damerau-levenshtein"], ids=["numba", "rapidfuzz"])
def test_an_interrupt_ends_a_command_inside_a_long_pair(tmp_path, request, spec):
    draw = random.Random(0)
    long = ["".join(draw.choices("abc", k=200_000)) for _ in "ab"]  # minutes of work a pair
    (tmp_path / "long.csv").write_text(delimited([["a", "b"], *[long] * 20]))
    process = started("long.csv", "-m", spec)
    request.addfinalizer(process.kill)
    wait_for(lambda: len(os.listdir()) > 2, process)
    time.sleep(2)
    process.send_signal(signal.SIGINT)
    assert process.wait(15) == 130
    assert not (tmp_path / "out.csv").exists()
