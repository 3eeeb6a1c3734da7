"""A user's table, from CSV, TSV, JSON, Parquet or xlsx: whole, or a part at a time."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ...basics.errors import InputError
from ..decoding import STANDARD_STREAM, decoded, is_gzipped, name_of, read_blocks, suffix_of
from . import delimited, parquet, workbooks
from .headers import record_parts
from .json_records import JSON_SUFFIXES, STARTS_AS_JSON, json_parts
from .layout import Layout
from .table import Table

_SUFFIXES = (".csv", ".tsv", *JSON_SUFFIXES, ".parquet", ".xlsx")


def is_table(path: Path) -> bool:
    """By its name, where a file could also be read as plain text."""
    return suffix_of(path) in _SUFFIXES


def read_table(path: Path, layout: Layout | None = None, list_of: Sequence[str] = ()) -> Table:
    """`list_of` is for a file that may be a bare list: the usual names of its column of texts."""
    layout = layout or Layout()
    (table,) = _parts(path, layout, True, list_of)
    return replace(table, layout=layout)


def table_parts(path: Path, layout: Layout) -> Iterator[Table]:
    """Some thousands of rows at a time. There is always a first part."""
    return (replace(part, layout=layout) for part in _parts(path, layout, False, ()))


def _parts(path: Path, layout: Layout, whole: bool, list_of: Sequence[str]) -> Iterator[Table]:
    # An array is one JSON value, and Parquet and workbooks are read from their ends.
    is_held = whole or suffix_of(path) in (".json", ".parquet", ".xlsx")
    name, blocks = name_of(path), read_blocks(path, is_held)
    start, is_file = next(blocks, b""), path != STANDARD_STREAM and path.is_file()
    is_plain_file = is_file and not _is_gzipped(path)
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
        raise InputError(f"{name} is empty. Give a table with some rows.")
    like_json = suffix_of(path) in JSON_SUFFIXES or STARTS_AS_JSON.match(head)
    if like_json and not layout.delimiter:
        again = decoded(read_blocks(path), name) if is_file else []
        parts = json_parts(head, texts, name, whole, again)
    else:
        records = delimited.records(head, texts, name, layout)
        parts = record_parts(records, name, layout, whole, list_of)
    first = next(parts)
    if is_plain_file and first.lines:
        lines = start.count(b"\n") * path.stat().st_size / len(start)
        first = replace(first, height=round(lines * len(first.lines) / first.lines[-1]))
    yield first
    yield from parts


def _is_gzipped(path: Path) -> bool:
    with path.open("rb") as file:
        return is_gzipped(file)


def _first_text(blocks: Iterator[str]) -> str:
    """Up to the first block that is not blank."""
    text = ""
    for block in blocks:
        text += block
        if block.strip():
            break
    return text
