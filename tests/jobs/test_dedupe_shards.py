"""`dedupe` on rows that stay on disk, against the same rows in memory."""

import json
import logging
import os
import pickle
import random
import signal
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pyarrow.parquet
import pytest
from distributed import Client

import textsim
from tests.support.shards import (
    WORDS,
    documents,
    read_shard,
    read_shards,
    write_shard,
    write_shards,
)
from textsim.jobs.dedupe import jaccard
from textsim.jobs.dedupe.corpus import corpus, pairs, selection, shards

TEXTS = documents(600)


@pytest.fixture(autouse=True)
def _in_small_pieces(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(jaccard, "_HELD", 0)
    monkeypatch.setattr(jaccard, "_SHORT", 0)
    monkeypatch.setattr(jaccard, "_SLOTS", 1 << 12)
    monkeypatch.setattr(pairs, "_KEYS_A_JOB", 2000)
    monkeypatch.setattr(selection, "_JOB", 20_000)
    monkeypatch.setattr(shards, "AT_A_TIME", 20_000)


def same(found, expected):
    assert len(expected.removed) > 5
    assert (found.representative, found.scores) == (expected.representative, expected.scores)
    assert found.to_dict() == expected.to_dict()


@pytest.mark.parametrize("keep", ["first", "last", "longest"])
@pytest.mark.parametrize("spec", [None, "ngram-jaccard", "tfidf"])
def test_shards_give_what_memory_does(keep, spec):
    found = textsim.dedupe(write_shards("in", TEXTS), spec, keep=keep, workers=1)
    same(found, textsim.dedupe(TEXTS, spec, keep=keep))


@pytest.mark.parametrize("threshold", [0.05, 0.3, 0.5, 0.7, 0.8, 0.95, 1])
@pytest.mark.parametrize(
    "spec",
    [
        "ngram-jaccard",
        "ngram-jaccard(n=(1, 2))",
        "ngram-jaccard(unit=char, n=5)",
        "normalized(measure=ngram-jaccard(n=5))",
    ],
)
def test_no_pair_is_missed_by_jaccard(spec, threshold):
    folder = write_shards("in", TEXTS[:400])
    same(
        textsim.dedupe(folder, spec, threshold, workers=1),
        textsim.dedupe(TEXTS[:400], spec, threshold),
    )


@pytest.mark.parametrize("threshold", [0.5, 0.7, 0.75, 0.9])
def test_sets_right_at_the_threshold_share_their_keys(threshold):
    draw, texts = random.Random(0), []
    for size in [20, 40, 60] * 30 + [*range(20, 700, 20)] * 6:
        words = [f"w{len(texts)}x{n}" for n in range(size)]
        shared = round(size * threshold)
        cut = draw.choice([shared, size, draw.randint(shared, size)])
        texts += " ".join(words[:cut]), " ".join(words[:shared] + words[cut:])
    found = textsim.dedupe(write_shards("in", texts), "ngram-jaccard(n=1)", threshold, workers=1)
    assert found.removed == list(range(1, len(texts), 2))


def test_lines_from_one_template_do_not_all_meet(monkeypatch):
    monkeypatch.setattr(jaccard, "_SLOTS", 1 << 20)
    monkeypatch.setattr(jaccard, "_SPARE_PAIRS", 0)
    monkeypatch.setattr(jaccard, "_PAIRS_A_ROW", 0)
    monkeypatch.setattr("textsim.jobs.dedupe.duplicates.Crowded", ())  # so that nothing catches it
    folder = write_shards("in", [f"Your order {n} has left our warehouse." for n in range(500)])
    assert not textsim.dedupe(folder, "ngram-jaccard", 0.5, workers=1).removed


@pytest.mark.parametrize("against", [False, True])
def test_a_crowd_is_taken_in_halves(monkeypatch, against):
    monkeypatch.setattr(jaccard, "_SPARE_PAIRS", 50)
    monkeypatch.setattr(jaccard, "_PAIRS_A_ROW", 1)
    texts = [*TEXTS[:60], *(f"{' '.join(WORDS[:40])} {n}" for n in range(60))]
    others = [f"{text} too" for text in texts] if against else None
    found = textsim.dedupe(write_shards("in", texts), "ngram-jaccard", 0.8, others, workers=1)
    assert found.kept == textsim.dedupe(texts, "ngram-jaccard", 0.8, others).kept


@pytest.mark.parametrize("spec", [None, "ngram-jaccard", "rouge-1"])
@pytest.mark.parametrize("cut", [100, 500])
def test_against_gives_what_memory_does(spec, cut):
    a, b = TEXTS[:cut], TEXTS[cut:]
    expected, folders = (
        textsim.dedupe(a, spec, against=b),
        (write_shards("a", a), write_shards("b", b)),
    )
    for own, others in folders, (a, folders[1]), (folders[0], b):
        same(found := textsim.dedupe(own, spec, against=others, workers=1), expected)
        assert found.spans == expected.spans
        assert list(found.to_pandas()["representative_text"]) == list(
            expected.to_pandas()["representative_text"]
        )


@pytest.mark.parametrize(
    "suffix", [".parquet", ".csv", ".jsonl", ".csv.gz", ".jsonl.zst", ".json.gz"]
)
def test_it_writes_shards_like_those_it_read(run, suffix):
    write_shards("in", TEXTS, suffix)
    expected, before = textsim.dedupe(TEXTS), read_shards("in")
    for _ in range(2):
        assert (
            f"{len(expected.removed)} of {len(TEXTS)} rows" in run("dedupe", "in", "-o", "out").out
        )
    assert (
        sorted(os.listdir("out")) == sorted(os.listdir("out.removed")) == sorted(os.listdir("in"))
    )
    assert sorted(os.listdir()) == ["in", "out", "out.removed"]
    assert read_shards("in") == before
    assert read_shards("out") == [before[row] for row in expected.kept]
    partners = [expected.representative[row] for row in expected.removed]
    assert [
        (own["id"], own["row"], own["file"], own["representative"], own["representative_text"])
        for own in read_shards("out.removed")
    ] == [
        (f"d{i}", f"d{i}", f"part-{i // 150}{suffix}", f"d{j}", TEXTS[j])
        for i, j in zip(expected.removed, partners, strict=True)
    ]
    if suffix == ".parquet":
        file = pyarrow.parquet.ParquetFile("out/part-0.parquet")
        assert file.schema_arrow.metadata == {b"origin": b"a test"}
        assert file.metadata.row_group(0).column(0).compression == "ZSTD"


@pytest.mark.parametrize("suffix", [".parquet", ".csv", ".jsonl.gz"])
def test_a_shard_may_lose_all_its_rows(run, suffix):
    write_shards("in", ["the barn owl hunts", "a red fox runs"] * 2, suffix, 2)
    run("dedupe", "in", "-o", "out")
    run("dedupe", "out", "-o", "again")
    assert read_shards("again") == read_shard(f"in/part-0{suffix}")
    assert textsim.dedupe("out.removed", column="text").kept == [0, 1]


@pytest.mark.parametrize("name", ["all.jsonl", "all.txt", "all.csv.gz"])
def test_one_large_file_gives_what_a_small_one_does(run, monkeypatch, name):
    lines = [text.replace("\n", " ") for text in TEXTS]
    if name == "all.txt":
        Path(name).write_text("\n".join(lines), "utf-8")
    else:
        write_shard(name, [{"text": text, "n": n} for n, text in enumerate(lines)])
    printed = run("dedupe", name, "-o", f"small{name}", "--removed", "small.csv").out
    monkeypatch.setattr(corpus, "_HELD", 0)
    monkeypatch.setattr("textsim.files.tables.table.PART_ROWS", 200)
    monkeypatch.setattr("textsim.files.decoding._BLOCK", 50_000)
    assert run("dedupe", name, "-o", f"large{name}", "--removed", "large.csv").out == printed
    for end in name, ".csv":
        assert Path(f"large{end}").read_bytes() == Path(f"small{end}").read_bytes()


def test_shards_as_other_programs_write_them(run):
    Path("in").mkdir()
    tables = [
        {},
        {
            "id": pyarrow.array([1, 2], "int32"),
            "text": pyarrow.array(["a", "a"], pyarrow.string_view()),
        },
        {"id": ["x", "y", "z"], "text": ["b", "a", "c"]},
    ]
    for number, columns in enumerate(tables):
        pyarrow.parquet.write_table(pyarrow.table(columns), f"in/{number}.parquet")
    Path("in/3.json").write_text('[\n{"id": 7, "text": "c"},\n{"id": 8, "text": "d"}]')
    run("dedupe", "in", "-o", "out")
    assert [[own["id"] for own in read_shard(f"out/{n}.parquet")] for n in range(3)] == [
        [],
        [1],
        ["x", "z"],
    ]
    assert json.loads(Path("out/3.json").read_text()) == [{"id": 8, "text": "d"}]
    assert read_shard("out.removed/2.parquet")[0]["representative"] == "1"


def test_several_columns_and_one_table_out(run):
    rows = [("a b", "c"), ("a", "b c"), ("A b", "c."), ("a", "b c")]
    for n, (x, y) in enumerate(rows):
        write_shard(f"in/{n}.jsonl", [{"x": x, "y": y}])
    textsim.dedupe("in/*.jsonl", column=["x", "y"]).save("kept.csv", "removed.jsonl")
    assert [tuple(own.values()) for own in read_shard("kept.csv")] == rows[:2]
    assert [
        (own["file"], own["row"], own["representative_file"]) for own in read_shard("removed.jsonl")
    ] == [("2.jsonl", 1, "0.jsonl"), ("3.jsonl", 1, "1.jsonl")]


@pytest.mark.parametrize("spec", [None, "ngram-jaccard"])
def test_memory_does_not_grow_with_the_text(monkeypatch, spec):
    monkeypatch.setattr("textsim.files.tables.table.PART_CHARACTERS", 20_000)
    monkeypatch.setattr("textsim.files.tables.parquet.PART_CHARACTERS", 20_000)
    monkeypatch.setattr(jaccard, "_SAMPLED", 20_000)
    monkeypatch.setattr(pairs, "_KEYS_A_JOB", 20_000)
    draw, peaks = random.Random(0), []
    for number, words in enumerate([3000, 500, 5000]):  # the first only compiles
        texts = [" ".join(draw.choices(WORDS, k=words)) for _ in range(300)]
        folder = write_shards(f"in{number}", texts + [f"{text}!" for text in texts[::10]], count=30)
        tracemalloc.start()
        textsim.dedupe(folder, spec, workers=1).save(f"out{number}", f"removed{number}")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] - peaks[1] < sum(map(len, texts)) / 2


def test_nothing_of_the_users_is_replaced(run, fails):
    write_shards("in", TEXTS[:20], ".csv")
    assert "is an input" in fails("dedupe", "in", "-o", "in", "--overwrite")
    assert "within the input" in fails("dedupe", "in", "-o", "in/clean", "--overwrite")
    assert "within the input" in fails("dedupe", "in/**/*.csv", "-o", "in/clean")
    assert "is an input" in fails("dedupe", "in/*.csv", "-o", "in", "--overwrite")
    Path("out").mkdir()
    assert "within another" in fails("dedupe", "in", "-o", "out", "--removed", "out/removed")
    assert "against itself" in fails("dedupe", "in/part-1.csv", "--against", "in")
    run("dedupe", "in", "-o", "out")
    Path("out/part-1.csv").write_text("edited")
    assert "has changed since" in fails("dedupe", "in", "-o", "out")
    Path("out/mine.csv").write_text("mine")
    assert "other tables" in fails("dedupe", "in", "-o", "out", "--overwrite")
    assert [Path("out", name).read_text() for name in ("part-1.csv", "mine.csv")] == [
        "edited",
        "mine",
    ]


def test_a_shard_that_changes_meanwhile_is_an_error():
    found = textsim.dedupe(write_shards("in", TEXTS[:20]))
    write_shards("in", TEXTS[20:40])
    for output in "out", "out.csv":
        with pytest.raises(textsim.InputError, match="has changed since"):
            found.save(output)
    assert os.listdir() == ["in"]


def test_a_kill_leaves_the_input_whole_and_no_output(run):
    before = read_shards(write_shards("in", TEXTS))
    script = """import os, textsim.cli, textsim.jobs.dedupe.writing as writing
writing._removed_shard = lambda *given: os._exit(9)
textsim.cli.main(["dedupe", "in", "-o", "out", "--workers", "1"])"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert read_shards("in") == before
    assert not [*Path().glob("out*")]
    run("dedupe", "in", "-o", "out")
    assert sorted(os.listdir()) == ["in", "out", "out.removed"]


@pytest.fixture(scope="module")
def client():
    options = {
        "dashboard_address": "127.0.0.1:0",
        "silence_logs": logging.CRITICAL,
        "set_as_default": False,
    }
    with Client(n_workers=2, threads_per_worker=1, **options) as client:
        yield client


@pytest.mark.parametrize("spec", [[], ["-m", "ngram-jaccard"]], ids=len)
def test_on_a_cluster_no_text_passes_through_the_client(run, client, monkeypatch, spec):
    write_shards("in", TEXTS)
    run("dedupe", "in", "-o", "here", *spec)
    received, gather = [], Client._gather

    async def noting(*given, **options):
        received.append(await gather(*given, **options))
        return received[-1]

    monkeypatch.setattr(Client, "_gather", noting)
    monkeypatch.setattr("textsim.files.tables.reading.read_blocks", None)  # only in this process
    run("dedupe", "in", "-o", "there", "--scheduler", client.scheduler.address, *spec)
    assert len(received) > 8
    sent = pickle.dumps(received)
    assert not any(text[:30].encode() in sent for text in TEXTS if len(text) > 30)
    for name in "", ".removed":
        assert read_shards(f"there{name}") == read_shards(f"here{name}")


def test_against_on_a_cluster(client):
    a, b = TEXTS[:100], TEXTS[100:]
    for own in a, write_shards("a", a):
        same(
            textsim.dedupe(own, against=write_shards("b", b), client=client),
            textsim.dedupe(a, against=b),
        )


@pytest.mark.parametrize("task", ["_frame_sent", "_frame_received"])
def test_a_worker_is_killed_during_the_shuffle(client, tmp_path, task):
    def arm(dask_worker, mark=str(tmp_path / "killed")):
        handle = dask_worker.execute

        async def execute(key, **options):
            if task in str(key) and key[1] == 1 and not os.path.exists(mark):
                open(mark, "w").close()
                os.kill(os.getpid(), signal.SIGKILL)
            return await handle(key, **options)

        dask_worker.execute = execute

    client.wait_for_workers(2, timeout=120)
    client.run(arm)
    same(textsim.dedupe(write_shards("in", TEXTS), client=client), textsim.dedupe(TEXTS))
    assert (tmp_path / "killed").exists()
