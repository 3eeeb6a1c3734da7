"""A user's table, from CSV, TSV, JSON, Parquet or xlsx: whole, or a part at a time."""

import io
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ..compression import codec_of
from ..decoding import STANDARD_STREAM, decoded, name_of, read_blocks, suffix_of
from ..notices import logger
from . import delimited, parquet, workbooks
from .headers import record_parts
from .json_records import JSON_SUFFIXES, STARTS_AS_JSON, json_parts
from .layout import Layout
from .shards.finding import SUFFIXES, partition_of, passed_over, shards_of
from .shards.joining import common_columns, with_cells, with_columns
from .table import Empty, Table

_log = logger(__name__)


def is_table(path: Path) -> bool:
    """By its name, where a file could also be read as plain text; or because it has shards."""
    is_named_so = suffix_of(path) in (*SUFFIXES, ".xlsx") and not os.path.isdir(path)
    return is_named_so or bool(shards_of(path))


def read_table(path: Path, layout: Layout | None = None, list_of: Sequence[str] = ()) -> Table:
    """`list_of` is for a file that may be a bare list: the usual names of its column of texts."""
    layout = layout or Layout()
    if not shards_of(path):
        (table,) = _parts(path, layout, True, list_of)
        return replace(table, layout=layout)
    firsts = first_parts(path, layout, list_of, whole=True)
    tables = [with_cells(table, partition_of(path, file)) for file, _, table in firsts]
    header, types = common_columns(tables)
    rows = [row for table in tables for row in with_columns(table, header, types).rows]
    return Table(str(path), header, rows, None, 0, len(rows), types, layout)


def table_parts(
    path: Path, layout: Layout, list_of: Sequence[str] = (), same_columns: bool = True
) -> Iterator[Table]:
    """Some thousands of rows at a time. There is always a first part.

    Without `same_columns`, a later part of a JSONL file may have more, which spares a reading.
    """
    if not shards_of(path):
        parts = _parts(path, layout, False, list_of, same_columns)
        yield from (replace(part, layout=layout) for part in parts)
        return
    files = [
        (file, own, with_cells(replace(part, rows=[]), partition_of(path, file)))
        for file, own, part in first_parts(path, layout, list_of)
    ]
    header, types = common_columns([part for *_, part in files])
    height = sum(part.height for *_, part in files) * all(part.height for *_, part in files)
    for file, own, _ in files:
        for part in _parts(file, own, False, list_of):
            part = with_columns(with_cells(part, partition_of(path, file)), header, types)
            yield replace(part, height=height, layout=layout)


def first_parts(
    path: Path, layout: Layout, list_of: Sequence[str], whole: bool = False
) -> Iterator[tuple[Path, Layout, Table]]:
    """Of the shards that are not empty. The first one settles whether they all have a header."""
    if others := passed_over(path):
        more = f", and {len(others) - 1:,} more" * (len(others) > 1)
        _log.warning("These files are not read as shards of %s: %s%s.", path, others[0].name, more)
    is_empty = True
    for file in shards_of(path):
        with suppress(Empty):
            table = next(_parts(file, layout, whole, list_of))
            yield file, layout, table
            is_empty, layout = False, replace(layout, header=table.has_header)
    if is_empty:
        raise Empty(f"Every file of {path} is empty. Give a table with some rows.")


def _parts(
    path: Path, layout: Layout, whole: bool, list_of: Sequence[str], same_columns: bool = True
) -> Iterator[Table]:
    # An array is one JSON value, and Parquet and workbooks are read from their ends.
    is_held = whole or suffix_of(path) in (".json", ".parquet", ".xlsx")
    name, blocks = name_of(path), read_blocks(path, is_held)
    start, is_file = next(blocks, b""), path != STANDARD_STREAM and path.is_file()
    is_plain_file = is_file and not is_compressed(path)
    if start.startswith((parquet.MAGIC, workbooks.MAGIC)):
        with path.open("rb") if is_plain_file else io.BytesIO(b"".join([start, *blocks])) as stream:
            if start.startswith(parquet.MAGIC):
                yield from parquet.parts(stream, name, whole)
            else:
                records = workbooks.records(stream, name, layout)
                yield from record_parts(records, name, layout, whole, list_of)
        return
    # What may yet be refused as too large would take far more memory as rows.
    texts = decoded(chain([start], list(blocks) if whole else blocks), name)
    if not (head := _first_text(texts)).strip():
        raise Empty(f"{name} is empty. Give a table with some rows.")
    like_json = suffix_of(path) in JSON_SUFFIXES or STARTS_AS_JSON.match(head)
    if like_json and not layout.delimiter:
        again = decoded(read_blocks(path), name) if is_file else []
        parts = json_parts(head, texts, name, whole, again if same_columns else None)
    else:
        records = delimited.records(head, texts, name, layout)
        parts = record_parts(records, name, layout, whole, list_of)
    first = next(parts)
    if is_plain_file and first.lines:
        lines = start.count(b"\n") * path.stat().st_size / len(start)
        first = replace(first, height=round(lines * len(first.lines) / first.lines[-1]))
    yield first
    yield from parts


def is_compressed(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(codec_of(file))


def _first_text(blocks: Iterator[str]) -> str:
    """Up to the first block that is not blank."""
    text = ""
    for block in blocks:
        text += block
        if block.strip():
            break
    return text
