"""Tables from and to Parquet, a part at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, BinaryIO

import numpy as np

from ...basics.arrays import Array
from ...basics.errors import InputError
from ...basics.extras import extra
from .. import unpacking
from . import cells
from .carried import NO_KEY, Typed, Written, fits_float
from .number_formats import elapsed
from .table import PART_CHARACTERS, SAMPLED_ROWS, Empty, Table, in_parts

MAGIC = b"PAR1\x15"  # with the first byte of a page's header, since a CSV file may begin "PAR1"

_BUFFER = 1 << 20  # bytes; without one, a column of a whole row group is read at once
_ROW_GROUP = 16 << 20  # bytes


def parts(stream: BinaryIO, name: str, whole: bool) -> Iterator[Table]:
    arrow, files = extra("pyarrow", "parquet"), extra("pyarrow.parquet", "parquet")
    try:
        file = files.ParquetFile(stream, pre_buffer=False, buffer_size=_BUFFER)
        header, types = file.schema_arrow.names, dict(enumerate(file.schema_arrow.types))
        if not header:
            raise Empty(f"{name} has no columns. Give a table with some rows.")
        _check_cells(file.metadata, name)
        height, before = file.metadata.num_rows, 0
        columns = (list(map(_values, batch.columns)) for batch in _batches(file))
        rows = chain.from_iterable(map(list, zip(*batch, strict=True)) for batch in columns)
        for part in in_parts(rows, _characters, whole) if height else [[]]:
            yield Table(name, header, part, None, before, height, types)
            before += len(part)
    except InputError:
        raise
    except (arrow.ArrowException, OSError, OverflowError, ValueError) as error:
        raise InputError(f"Cannot read {name} as Parquet: {error!s:.200} Save it again.") from error


def _batches(file: Any) -> Any:
    """Small ones, since the file tells only roughly how long its texts are when decoded."""
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    size = max((group.total_byte_size // max(1, group.num_rows) for group in groups), default=0)
    return file.iter_batches(
        min(SAMPLED_ROWS, 1 + PART_CHARACTERS // (1 + size)), use_threads=False
    )


def copy(source: BinaryIO, target: BinaryIO, kept: Array) -> None:
    """The rows that are marked, with the source's schema, metadata and compression."""
    arrow, files = extra("pyarrow", "parquet"), extra("pyarrow.parquet", "parquet")
    file = files.ParquetFile(source, pre_buffer=False, buffer_size=_BUFFER)
    codec = file.metadata.row_group(0).column(0).compression if len(kept) else "snappy"
    codec = {"UNCOMPRESSED": "none", "LZ4_RAW": "lz4"}.get(codec, codec)
    with files.ParquetWriter(target, file.schema_arrow, compression=codec) as writer:
        group, size, start = [], 0, 0
        for batch in _batches(file):
            group += _marked(batch, kept[start : start + len(batch)])
            size, start = size + batch.nbytes, start + len(batch)
            if size >= _ROW_GROUP or start == len(kept):
                writer.write_table(arrow.Table.from_batches(group, file.schema_arrow))
                group, size = [], 0


def _marked(batch: Any, marks: Array) -> list[Any]:
    try:
        return [batch.filter(marks)]
    except NotImplementedError:  # as for string_view
        edges = np.flatnonzero(np.diff(marks, prepend=False, append=False)).tolist()
        return [batch[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)]


def _check_cells(metadata: Any, name: str) -> None:
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        for column in map(group.column, range(group.num_columns)):
            if column.total_uncompressed_size > unpacking.LONGEST_LINE * max(1, group.num_rows):
                raise InputError(
                    f"Column {column.path_in_schema[:40]!r} of {name} unpacks to over "
                    f"{unpacking.LONGEST_LINE / 1e6:g} MB a cell, which is the limit. Leave it "
                    "out, or save the table as JSONL."
                )


def _values(column: Any) -> Any:
    arrow = extra("pyarrow", "parquet")
    if column.type == arrow.float32():  # or 0.1 would become 0.10000000149011612
        return column.cast("string").cast("double").to_pylist()
    if getattr(column.type, "unit", None) != "ns":
        return column.to_pylist()
    # Python's times end at microseconds, so a finer one is carried as text.
    is_span, counts = arrow.types.is_duration(column.type), column.cast("int64").to_pylist()
    if arrow.types.is_timestamp(column.type):
        coarse = arrow.timestamp("us", column.type.tz)
    else:
        coarse = arrow.duration("us") if is_span else arrow.time64("us")
    values = column.cast(coarse, safe=False).to_pylist()
    for row, count in enumerate(counts):
        if count and count % 1000:
            text = elapsed(count) if is_span else column[row].cast("string").as_py()
            values[row] = Typed.of(text, column[row])
    return values


def write(
    stream: BinaryIO, header: list[str], rows: Iterable[Sequence[Any]], types: Mapping[int, Any]
) -> None:
    """A column with no type takes that of its first part's values, or else holds text."""
    arrow, files = extra("pyarrow", "parquet"), extra("pyarrow.parquet", "parquet")
    groups = in_parts(iter(rows), _characters, False)
    first = next(groups, [])
    kinds = [types.get(n) or _kind([row[n] for row in first]) for n in range(len(header))]
    schema = arrow.schema(zip(header, kinds, strict=True))
    with files.ParquetWriter(stream, schema) as writer:
        for group in chain([first] if first else [], groups):
            given = (n in types for n in range(len(header)))
            columns = list(map(_column, zip(*group, strict=True), schema, given))
            writer.write_batch(arrow.record_batch(columns, schema=schema))


def _characters(row: Sequence[Any]) -> int:
    return sum([len(cell) if type(cell) is str else _size(cell) for cell in row])


def _size(cell: Any) -> int:
    """Roughly, in bytes. The first item of a list stands for all."""
    if isinstance(cell, list):
        return len(cell) * (8 + _size(cell[0])) if cell else 0
    if isinstance(cell, dict):
        return sum(map(_size, cell.values()))
    return len(cell) if isinstance(cell, str | bytes) else 0


def _kind(values: Sequence[Any]) -> str:
    """A type that holds every value exactly."""
    filled = [value for value in values if value is not None and value is not NO_KEY]
    types = set(map(type, filled))
    if types == {int} and all(abs(value) < 2**63 for value in filled):
        return "int64"
    inexact = (abs(v) > 2**53 if type(v) is int else not fits_float(v) for v in filled)
    if types - {int} and types <= {int, float, Written} and not any(inexact):
        return "double"
    return "bool" if types == {bool} else "string"


def _column(values: Sequence[Any], field: Any, is_given: bool) -> Any:
    arrow = extra("pyarrow", "parquet")
    values = [None if value is NO_KEY else value for value in values]
    if field.type == arrow.string():
        return arrow.array([v if v is None else cells.as_text(v) for v in values], field.type)
    if is_given:
        return arrow.array([v.value if type(v) is Typed else v for v in values], field.type)
    kind = _kind(values) if values.count(None) < len(values) else "null"
    # Only between numbers is a cast safe: Arrow would take "007" for 7, and 2 for True.
    if kind in (str(field.type), "null") or {kind, str(field.type)} == {"int64", "double"}:
        with suppress(arrow.ArrowException):
            return arrow.array(values, kind).cast(field.type)
    raise InputError(
        f"Column {field.name!r} begins as {field.type}, but Parquet cannot hold a later value as "
        "that. Write a .jsonl or .csv file."
    )
