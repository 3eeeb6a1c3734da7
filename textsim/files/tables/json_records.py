"""A table from JSON lines, or from one JSON array."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, compress, islice
from typing import Any

from ...basics.errors import InputError
from .carried import NO_KEY, Keyed, Written
from .cells import as_json
from .table import Empty, Table, in_parts

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
STARTS_AS_JSON = re.compile(r'\s*(?:(?:\[\s*)?\{\s*"|\[\s*\]\s*$)')


def _number(text: str) -> float:
    return value if repr(value := float(text)) == text else Written(text)


from_json = json.JSONDecoder(parse_float=_number).decode  # as_json gives the same digits again


def json_parts(
    head: str, rest: Iterable[str], name: str, whole: bool, again: Iterable[str] | None
) -> Iterator[Table]:
    """The columns are all the keys. Of several parts, only reading the text `again` finds them.

    Without that text, a part has the keys that have been met so far.
    """
    if _is_array(head):
        objects = _json("".join([head, *rest]), name, 1)
        if not objects:
            raise Empty(f"{name} has no records. Give a table with some rows.")
        for number, record in enumerate(objects, 1):
            _check_object(record, name, f"record {number:,}")
        header = _keys(objects)
        yield Table(name, header, [_row(record, header) for record in objects], None)
        return
    parts = in_parts(_numbered(chain([head], rest)), lambda line: len(line[1]), whole)
    ahead = [next(parts), *filter(None, [next(parts, None)])]
    lines = _numbered(again if again and ahead[1:] else [])
    header = _keys(_object(line, name, json.loads) for line in lines)
    for part in chain(ahead, parts):
        objects = [_object(line, name) for line in part]
        new = [key for key in _keys(objects) if key not in header]
        if again is None or not header:
            header = header + new
        elif new:
            raise InputError(
                f"{name} has the key {new[0]!r} only after line {part[0][0] - 1:,}, when its "
                "columns are already fixed. Save it as a file, which can be read twice, and pass "
                "that."
            )
        rows = [_row(record, header) for record in objects]
        yield Table(name, header, rows, [number for number, _ in part])


def with_only(blocks: Iterator[str], kept: Iterable[bool]) -> Iterator[str]:
    """The file's text again, with only the rows that are marked. A line stays as it was written."""
    lines = (f"{line}\n" for _, line in _numbered(blocks))
    if (first := list(islice(lines, 1))) and _is_array(first[0]):
        records = compress(from_json("".join([*first, *lines])), kept)
        return iter(["[", ",\n".join(map(as_json, records)), "]\n"])
    return compress(chain(first, lines), kept)


def _is_array(head: str) -> bool:
    return head.lstrip().startswith("[") and not head.lstrip("[ \n").startswith('"')


def _row(record: dict[str, Any], header: list[str]) -> list[Any]:
    if list(record) == header:
        return list(record.values())
    return Keyed([record.get(key, NO_KEY) for key in header], tuple(record))


def _numbered(blocks: Iterable[str]) -> Iterator[tuple[int, str]]:
    lines = chain.from_iterable(block.removesuffix("\n").split("\n") for block in blocks)
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def _keys(objects: Iterable[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(objects)))


def _object(line: tuple[int, str], name: str, parse: Callable[[str], Any] = from_json) -> Any:
    record = _json(line[1], name, line[0], parse)
    if not isinstance(record, dict):
        _check_object(record, name, f"line {line[0]:,}")
    return record


def _check_object(record: object, name: str, place: str) -> None:
    if not isinstance(record, dict):
        raise InputError(f'In {name}, {place} is not an object such as {{"a": "…", "b": "…"}}.')


def _json(text: str, name: str, line: int, parse: Callable[[str], Any] = from_json) -> Any:
    try:
        return parse(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"Line {line + error.lineno - 1:,} of {name} is not JSON: {error.msg} at character "
            f"{error.colno:,}. Write one object per line, or one array of objects."
        ) from None
    except (RecursionError, ValueError):
        raise InputError(
            f"The JSON from line {line:,} of {name} nests too deeply, or has a number of thousands "
            "of digits. Write one flat object per line."
        ) from None
