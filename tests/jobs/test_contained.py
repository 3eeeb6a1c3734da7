"""Test items inside training data."""

import csv
import gzip
import json
import random
import string
from itertools import islice

import pytest

import textsim
from tests.support.shards import read_shard, read_shards, write_shard, write_shards

FRAME = "The board met on Monday.\n{} Nobody knew, and so the meeting ended."


def spans(row, host):
    """Where the row is, by each order of the two sides and of their sizes."""
    more = [f"Filler number {n} only adds to the size of a side." for n in range(20)]
    sides = ([row], [host, *more]), ([row, *more], [host])
    [span] = {
        textsim.dedupe(a, against=b).spans.get(0) for own in sides for a, b in (own, own[::-1])
    }
    return span


@pytest.mark.parametrize(
    ("row", "written"),
    [
        ("What is the capital of Peru?",) * 2,
        ("Is it a b or c",) * 2,
        ("What is the capital of Peru?", "WHAT IS THE CAPITAL OF PERU"),
        ("What is the capital of Peru?", "what is, the\ncapital (of) “Peru"),
        ("Why can't I top-up with $1.50?", "why cant i topup with 150"),
        ("Why can't I top-up with $1.50?", "Why can’t I top up with $1.50?"),
        ("Is `$1,000` too much for it?", "is '$1000' too much for it?"),
        ('"Which is newer, C or C++?"',) * 2,
        ("$5 is 10% of which sum, in %",) * 2,
        ("Où est passé le café moulu", "ou\u0300 est passe\u0301 le cafe\u0301 moulu"),
        ("Die Größe der Straße ist egal", "DIE GRÖSSE DER STRASSE IST EGAL"),
        ("Какой город был столицей до войны?", "какой город был столицей до войны"),
        ("भारत की राजधानी का नाम क्या है",) * 2,
        ("秘鲁的首都是哪个城市？", "秘鲁的首都，是哪个城市"),
    ],
)
def test_a_row_is_found_with_its_offsets(row, written):
    host = FRAME.format(written)
    assert host[slice(*spans(row, host))] == written


@pytest.mark.parametrize(
    ("row", "written"),
    [
        ("What is the capital of Peru?", "What is the capital of Perugia?"),
        ("at is the capital of Peru?", "What is the capital of Peru?"),
        ("What is the capital of Peru?", "What is not the capital of Peru?"),
        ("the capital city of Peru", "the capital city of Peru"),
        ("Where is my order number 104", "Where is my order number 1042"),
        ("The answer to this sum is 5", "The answer to this sum is 5.5"),
        ("Do you sell a book about C++?", "Do you sell a book about C#?"),
        ("What is 7 + 3 in base ten?", "What is 7 × 3 in base ten?"),
        ("Is O+ blood rare in Peru?", "Is O- blood rare in Peru?"),
        ("Cuántos días tiene un año aquí", "Cuántos días tiene un ano aquí"),
        ("秘鲁的首都是哪", "秘鲁的首都是哪"),
    ],
)
def test_anything_else_is_not(row, written):
    assert spans(row, FRAME.format(written)) is None


def test_each_of_equal_rows_names_the_first_text_that_has_it():
    row = "what is the capital of Peru"
    found = textsim.dedupe(
        [row, "owl", row, f"{row}?"], against=["x", f"A: {row}. {row}", f"B: {row}"]
    )
    assert (found.representative, found.spans) == ([1, 1, 1, 1], dict.fromkeys([0, 2, 3], (3, 30)))
    assert found.kept == [1]


def test_questions_planted_in_articles(data, run, tmp_path):
    with gzip.open(data("simplewiki/articles.jsonl.gz"), "rt", encoding="utf-8") as file:
        articles = [json.loads(line)["text"] for line in islice(file, 3000)]
    with data("banking77/test.csv").open(encoding="utf-8", newline="") as file:
        questions = [row["text"].strip() for row in csv.DictReader(file)][::6]
    draw, bare = random.Random(0), str.maketrans("", "", string.punctuation)
    long = [n for n, text in enumerate(questions) if len(text.split()) >= 6]
    planted = dict(zip(draw.sample(long, 100), draw.sample(range(3000), 100), strict=True))
    for question, article in planted.items():
        change = draw.choice([str, str.upper, lambda text: text.lower().translate(bare)])
        head, gap, tail = articles[article].partition(". ")
        articles[article] = f"{head}{gap}\n{change(questions[question])} {tail}"
    write_shard(test := tmp_path / "test.csv", [{"text": text} for text in questions])
    train = write_shards(tmp_path / "train", articles, ".jsonl.gz")

    printed = run("dedupe", test, "--against", train, "-o", tmp_path / "clean.csv").out
    assert f"100 of {len(questions)} rows ({100 / len(questions):.1%})" in printed
    removed = read_shard(tmp_path / "clean.removed.csv")
    assert {int(own["row"]) - 1: int(own["representative"][1:]) for own in removed} == planted
    for own in removed:
        article = int(own["representative"][1:])
        assert own["representative_file"] == f"part-{article // 750}.jsonl.gz"
        assert articles[article][int(own["start"]) : int(own["stop"])] == own["representative_text"]
        assert [*filter(str.isalnum, own["representative_text"].lower())] == [
            *filter(str.isalnum, own["text"].lower())
        ]

    run("dedupe", train, "--against", test, "-o", tmp_path / "clean")
    removed = read_shards(tmp_path / "clean.removed")
    assert {own["representative"] - 1: int(own["id"][1:]) for own in removed} == planted
    assert len(read_shards(tmp_path / "clean")) == 2900


@pytest.mark.parametrize("frame", ["## {}", "- {}", "**{}**", "({})", "{} 😀"])
def test_marks_alone_may_stand_around_a_row(frame):
    host = frame.format(row := "What is the capital city of France?")
    assert host[slice(*spans(row, host))] == row
