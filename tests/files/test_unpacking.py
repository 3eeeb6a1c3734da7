"""A small compressed file cannot fill the memory, and a large ordinary one is read."""

import bz2
import gzip
import io
import json
import lzma
import random
import sys

import pytest

from textsim import InputError
from textsim.files import unpacking
from textsim.files.corpus import read_corpus
from textsim.files.decoding import STANDARD_STREAM, read_text
from textsim.files.documents.formats import read_document
from textsim.files.segments import read_lines
from textsim.files.tables.layout import Layout
from textsim.files.tables.reading import read_table, table_parts
from textsim.resources.collection import documents
from textsim.resources.vector_files import read_vectors

PACKERS = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


@pytest.fixture
def packed(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "LONGEST_LINE", 100_000)
    monkeypatch.setattr(unpacking, "MOST_HELD", 500_000)
    monkeypatch.setattr(unpacking, "_BUFFER", 10_000)

    def saved(name, content):
        path = tmp_path / name
        path.write_bytes(PACKERS[path.suffix](content))
        return path

    return saved


def streamed(path):
    return sum(len(part.rows) for part in table_parts(path, Layout()))


@pytest.mark.parametrize(
    ("name", "start", "read"),
    [
        ("lines.gz", b"", read_lines),
        ("corpus.gz", b"owl\n", read_corpus),
        ("t.csv.gz", b"a,b\nowl,", read_table),
        ("t.tsv.gz", b"a\tb\nowl\t", streamed),
        ("t.jsonl.gz", b'{"a": "', streamed),
        ("t.json.gz", b'[\n{"a": "', streamed),
        ("wiki.jsonl.bz2", b'{"text": "', lambda path: list(documents(str(path)))),
        ("glove.gz", b"owl 1 2\n", read_vectors),
        ("glove.xz", b"owl 1 2\n", read_vectors),
        ("binary.bz2", b"2 2\n", read_vectors),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_endless_line_is_refused(packed, name, start, read):
    with pytest.raises(InputError, match=rf"^\S*{name} unpacks to a line of over 0.1 MB.* unpack"):
        read(packed(name, start + b"x" * 2_000_000))


def test_so_it_is_from_a_pipe(packed, monkeypatch):
    data = io.BytesIO(gzip.compress(b"x" * 400_000))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(data)))
    with pytest.raises(InputError, match="standard input unpacks to a line"):
        read_text(STANDARD_STREAM)


def test_so_are_endless_blank_lines(packed):
    with pytest.raises(InputError, match="unpacks to a line"):
        streamed(packed("t.csv.gz", b"\n" * 400_000))


def test_endless_rows_are_streamed_but_not_held(packed):
    row = b"The owl hunts at night and sleeps by day.,The bat does so too.\n"
    path = packed("t.csv.gz", row * 10_000)
    assert streamed(path) == 10_000
    with pytest.raises(InputError, match=r"unpacks to over 0\.5 MB"):
        read_table(path)
    assert len(read_table(packed("t.csv.gz", row * 5000)).rows) == 5000


def test_nor_is_a_packed_web_page(packed, tmp_path):
    page = packed("page.gz", b"<p>The owl hunts.</p>\n" * 30_000).rename(tmp_path / "page.html")
    with pytest.raises(InputError, match=r"unpacks to over 0\.5 MB"):
        read_document(page)


def test_ordinary_text_has_no_limit(packed):
    draw = random.Random(0)
    records = [{"a": f"Owl {draw.random()}", "b": "It hunts."} for _ in range(20_000)]
    assert len(read_table(packed("one-line.json.gz", json.dumps(records).encode())).rows) == 20_000
