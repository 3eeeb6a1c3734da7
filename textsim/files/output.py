"""Writing a file so that it is whole or absent, and a table so that its text stays text."""

import csv
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from . import cells
from .decoding import STANDARD_STREAM

Rows = Iterable[Sequence[Any]]


@contextmanager
def table_writer(path: Path, inputs: Iterable[Path]) -> Iterator[Callable[[list[str], Rows], None]]:
    """Gives a function(header, rows). A path that will not do is refused now, before the work."""
    write = _FORMATS.get(path.suffix.lower())
    if write is None:
        raise ValueError(f"Cannot write {path.suffix} files. End the name in .csv, .tsv or .jsonl.")
    check_output(path, inputs)
    with text_output(path) as stream:
        yield partial(write, stream)


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    if path.is_file() and any(given.exists() and path.samefile(given) for given in inputs):
        raise ValueError(f"{path} is an input, and would be overwritten. Choose another name.")
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Give the name of a file.")
    if not (folder := path.resolve().parent).is_dir():
        raise ValueError(f"There is no folder {folder}. Create it, or write somewhere else.")


def check_outputs(paths: list[Path], inputs: list[Path]) -> None:
    for number, path in enumerate(paths):
        check_output(path, inputs)
        if path.resolve() in [earlier.resolve() for earlier in paths[:number]]:
            raise ValueError(f"Two outputs cannot both be {path}. Name one otherwise.")


def report_beside(output: Path, html: Path | None, inputs: list[Path], what: str) -> Path:
    """The report's path, by default the output's with .html, once both are checked."""
    if STANDARD_STREAM in (output, html):
        raise ValueError(f"{what} and the report are files. Give a name in place of -.")
    check_output(output, inputs)  # a folder such as "." has no name to give the report
    html = html or output.with_suffix(".html")
    check_outputs([output, html], inputs)
    return html


def distinct_name(name: str, taken: Sequence[str]) -> str:
    while name in taken:
        name += "_"
    return name


@contextmanager
def text_output(path: Path) -> Iterator[TextIO]:
    # JSON can hold half a surrogate pair, which UTF-8 cannot.
    text: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}
    if path == STANDARD_STREAM:
        sys.stdout.reconfigure(**text)  # type: ignore[union-attr]
        yield sys.stdout
        return
    with replacing(path, "w", **text) as stream:
        yield stream


@contextmanager
def replacing(path: Path, mode: str, **options: Any) -> Iterator[Any]:
    """A stream whose content takes the file's place only once all of it is written."""
    check_output(path, [])
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open(mode, **options) as stream:
            yield stream
        return
    path = path.resolve()
    unfinished = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.partial")
    try:
        with unfinished.open(mode, **options) as stream:
            if path.exists():
                shutil.copymode(path, unfinished)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())  # else a power cut could leave the name on a stump
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _write_delimited(delimiter: str, stream: TextIO, header: list[str], rows: Rows) -> None:
    writer = csv.writer(stream, delimiter=delimiter, lineterminator="\n")
    writer.writerow(map(_spreadsheet_cell, header))
    writer.writerows(map(_spreadsheet_cell, row) for row in rows)


def _spreadsheet_cell(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    # With "\n" ending the rows, csv would leave a lone "\r" unquoted, and so split its row.
    text = value.replace("\r\n", "\n").replace("\r", "\n")
    is_formula = text.lstrip().startswith(cells.FORMULA_STARTS) and cells.number(text) is None
    return f"'{text}" if is_formula else text


def _write_json_lines(stream: TextIO, header: list[str], rows: Rows) -> None:
    keys: list[str] = []
    for name in header:
        keys.append(distinct_name(name, keys))
    for row in rows:
        stream.write(json.dumps(dict(zip(keys, row, strict=True)), ensure_ascii=False) + "\n")


_FORMATS: dict[str, Callable[[TextIO, list[str], Rows], None]] = {
    **dict.fromkeys(["", ".csv", ".txt"], partial(_write_delimited, ",")),
    ".tsv": partial(_write_delimited, "\t"),
    **dict.fromkeys([".jsonl", ".ndjson"], _write_json_lines),
}
