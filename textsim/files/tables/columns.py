"""Finding a table's columns, and reading them as texts or as labels."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...basics.arrays import Array, Floats, Indices
from ...basics.errors import InputError
from ...basics.validation import argument, did_you_mean
from ...text.sequences import numbered
from ..notices import logger
from . import cells
from .table import SAMPLED_ROWS, Table

# Folded names that say which side a column is: "b", "text 2", "source text" and the like.
_TEXT = r"(?:text|sentence|sent|question|string|doc|document|s)"
_A_NAMES = "candidate|hypothesis|hyp|prediction|suspect|rewrite|rewritten|summary"
_B_NAMES = "source|reference|ref|original|premise"
_NAMES_A = re.compile(rf"a|{_TEXT} ?[a1]|(?:{_A_NAMES})(?: {_TEXT})?")
_NAMES_B = re.compile(rf"b|{_TEXT} ?[b2]|(?:{_B_NAMES})(?: {_TEXT})?")

_log = logger(__name__)


def find(table: Table, name: str) -> int:
    """The column with this name, in any case; or with this number, counting from 1."""
    matches = [i for i, title in enumerate(table.header) if title == name] or [
        i for i, title in enumerate(table.header) if cells.folded(title) == cells.folded(name)
    ]
    if len(matches) > 1:
        raise InputError(
            f"{table.name} has {len(matches)} columns named {name!r}. Give the number of one: "
            f"{' or '.join(str(column + 1) for column in matches)}."
        )
    if matches:
        return matches[0]
    if name.isdecimal() and 1 <= int(name) <= len(table.header):
        return int(name) - 1
    raise InputError(
        f"{table.name} has no column {name!r}.{did_you_mean(name, table.header)} {listed(table)}"
    )


def by_spelling(table: Table, spellings: dict[str, tuple[str, ...]]) -> dict[str, int | None]:
    """For each key, the column with the first of its folded names that the table has."""
    header = list(map(cells.folded, table.header))
    return {
        key: next((header.index(name) for name in names if name in header), None)
        for key, names in spellings.items()
    }


def misspelt(table: Table, places: dict[str, int | None], key: str) -> str:
    """A sentence, with a space before it, that names a spare column near `key`; else empty."""
    spare = [name for place, name in enumerate(table.header) if place not in places.values()]
    if places[key] is None and (hint := did_you_mean(key, spare)):
        return f"{hint} Rename it to {key!r}."
    return ""


def records(table: Table, places: dict[str, int | None]) -> Iterator[dict[str, Any]]:
    """Each row's cells by key, with None for a column that the table lacks."""
    for row in table.rows:
        yield {key: None if place is None else row[place] for key, place in places.items()}


def text_columns(table: Table, least: int, among: Sequence[int] = ()) -> list[int]:
    """The columns that hold sentences; if too few do, all that hold more than numbers."""
    samples = [_sample(table, column) for column in range(len(table.header))]
    filled = (column for column in among or range(len(samples)) if samples[column])
    words = [column for column in filled if not cells.all_labels(samples[column])]
    # Remarks beside a table have no name, and leave most of their column empty.
    half = min(len(table.rows), SAMPLED_ROWS) / 2
    proper = [i for i in words if table.header[i] not in ("", str(i + 1)) or len(samples[i]) > half]
    words = proper if len(proper) >= least else words
    prose = [
        i for i in words if 3 * sum(map(cells.reads_as_sentence, samples[i])) > len(samples[i])
    ]
    return prose if len(prose) >= least else words


def pair(
    table: Table,
    a: str | None,
    b: str | None,
    label: int | None = None,
    keys: Sequence[str | None] = (),
) -> tuple[int, int]:
    """The columns of the a and the b texts. One that is not named is found if it is obvious.

    `keys` names columns that group the rows. They are texts too only if no others can be.
    """
    named = [None if name is None else find(table, name) for name in (a, b)]
    free = [column for column in range(len(table.header)) if column not in (*named, label)]
    wanted = named.count(None)
    texts = text_columns(table, wanted, free) or free
    others = [column for column in texts if column not in [find(table, k) for k in keys if k]]
    texts = others if len(others) >= wanted else texts
    like_a, like_b = (
        [column for column in free if pattern.fullmatch(cells.folded(table.header[column]))]
        for pattern in (_NAMES_A, _NAMES_B)
    )
    if wanted == 2 and len(like_a) == len(like_b) == 1 and _is_text(table, like_b[0], texts):
        texts = like_a + like_b
    elif wanted == len(texts) == 2 and (texts[1] in like_a or texts[0] in like_b):
        texts.reverse()
    if wanted and len(texts) != wanted:
        raise InputError(
            f"Cannot tell which two columns of {table.name} hold the texts."
            f"{table.layout.advice(' Name them with {a} and {b}.')} {listed(table)}"
        )
    first, second = (texts.pop(0) if column is None else column for column in named)
    names = table.header[first], table.header[second]
    if names != (a, b):
        _log.info("Comparing column %r (a) with %r (b).", *names)
    return first, second


def names_side_a(title: str) -> bool:
    name = cells.folded(title)
    return name == "hypotheses" or any(map(_NAMES_A.fullmatch, (name, name.removesuffix("s"))))


def names_references(title: str) -> bool:
    """Such as "references", "ref 2" or "reference B"; a "source" may be in another language."""
    return bool(
        re.fullmatch(
            r"(?:reference|ref|target|gold|(?:ground )?truth)s?(?: ?\d+| \w)?", cells.folded(title)
        )
    )


def names_both_sides(row: list[str]) -> bool:
    names = list(map(cells.folded, row))
    return all(any(map(side.fullmatch, names)) for side in (_NAMES_A, _NAMES_B))


def _is_text(table: Table, column: int, texts: list[int]) -> bool:
    """A column "source" may only say where a pair came from."""
    return column in texts or cells.folded(table.header[column]) != "source"


class Notices:
    """Each kind of problem in a column is named once, however many parts of a table have it."""

    def __init__(self) -> None:
        self._counts: dict[tuple[str, str], list[int]] = {}  # in the first such part, and in all

    def warn(self, table: Table, column: int, rows: list[int], problem: str) -> None:
        if (key := (table.header[column], problem)) not in self._counts:
            others = f" In all, {len(rows):,} rows are like this." if len(rows) > 1 else ""
            _log.warning("%s %s.%s", _where(table, rows[0], column), problem, others)
        self._counts.setdefault(key, [len(rows), 0])[1] += len(rows)

    def sum_up(self) -> None:
        for (column, problem), (told, count) in self._counts.items():
            if count > told:
                _log.warning("In a total of %s rows, column %r %s.", f"{count:,}", column, problem)


def texts(
    table: Table, column: int, skip_missing: bool = False, notices: Notices | None = None
) -> list[str | None]:
    """With `skip_missing`, a cell that is absent, null or empty is None."""
    notices = notices or Notices()
    strings: list[str | None] = []
    title = table.header[column]
    empty, padded = [], []
    for row, values in enumerate(table.rows):
        value = values[column]
        if type(value) is str and value and value == value.strip():
            strings.append(value)
            continue
        if value is None or (isinstance(value, float) and math.isnan(value)):
            if not skip_missing:
                raise InputError(
                    f"{_where(table, row, column)} is missing. Fill it in."
                    + table.layout.advice(" Or leave such rows unscored with {skip_missing}.")
                )
            value = ""
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            raise InputError(
                f"{_where(table, row, column)} is a list, which could be references or tokens. To "
                f"score against the best reference, pass {argument('references', title)}. If they "
                "are tokens, join each list into one string."
            )
        if isinstance(value, list | dict | bytes):
            raise InputError(
                f"{_where(table, row, column)} is not a string. Write an object for each pair, "
                "with a string for each text; in pandas, to_json(orient='records')."
            )
        text = str(value)
        if not text.strip():
            empty.append(row)
        elif text != text.strip():
            padded.append(row)
        strings.append(None if skip_missing and not text.strip() else text)
    if empty:
        see = table.layout.advice(" (see {skip_missing})")
        fate = "left unscored" if skip_missing else f"scored as an empty text{see}"
        notices.warn(table, column, empty, f"is empty, and is {fate}")
    if padded:
        notices.warn(
            table,
            column,
            padded,
            "has space around its text, which affects measures that compare characters",
        )
    return strings


def labels(table: Table, column: int) -> Floats:
    """NaN where a row has no label."""
    numbers = np.empty(len(table.rows))
    for row, values in enumerate(table.rows):
        cell = str(values[column])
        value = cells.label(cell)
        if value is None:
            raise InputError(
                f"{_where(table, row, column)} is {cell[:40]!r}, but a label must be yes, no, or a "
                "number that is higher for more similar texts. Correct it, or empty the cell to "
                "leave the row out."
            )
        numbers[row] = value
    warn_of_unlabelled(table, column, ~np.isnan(numbers))
    return numbers


def group_numbers(table: Table, name: str, rows: Indices) -> Indices:
    """For these rows, a number for each distinct value in a column."""
    column = find(table, name)
    values = [table.rows[row][column] for row in rows.tolist()]
    keys = ["" if value is None else " ".join(str(value).split()) for value in values]
    if "" in keys:
        raise InputError(
            f"{_where(table, int(rows[keys.index('')]), column)} is empty. Fill it in, because "
            "every pair needs a value in this column."
        )
    if len(set(keys)) == 1:
        raise InputError(
            f"Column {table.header[column]!r} of {table.name} has one value for all the pairs, so "
            "it cannot divide them. Name another column, or leave the option out."
        )
    return numbered(keys)


def warn_of_written_lists(table: Table, column: int) -> None:
    """As pandas leaves them in a CSV file."""
    sample = _sample(table, column)
    if sample and all(re.fullmatch(r"""\[(['"]).*['"]\]""", cell, re.DOTALL) for cell in sample):
        _log.warning(
            "Column %r of %s looks like lists, but each cell is read as one text. If they are "
            "references, pass %s.",
            *(table.header[column], table.name, argument("references", table.header[column])),
        )


def warn_of_unlabelled(table: Table, column: int, labelled: Array) -> None:
    if unlabelled := np.flatnonzero(~labelled).tolist():
        Notices().warn(table, column, unlabelled, "has no label, so the row is left out")


def _sample(table: Table, column: int) -> list[str]:
    values: list[Any] = [row[column] for row in table.rows[:SAMPLED_ROWS]]
    return [str(value) for value in values if isinstance(value, str) and value.strip()]


def _where(table: Table, row: int, column: int) -> str:
    return f"On {table.place(row)} of {table.name}, column {table.header[column]!r}"


def listed(table: Table) -> str:
    if len(table.header) == 1:
        return f"It seems to have one column, {table.header[0][:40]!r}." + table.layout.advice(
            " In a text file, name the character between columns with {delimiter}."
        )
    if not table.has_header:
        return (
            f"It has no header, so its columns are numbered from 1 to {len(table.header)}."
            + table.layout.advice(" If its first row is a header, use {header}.")
        )
    return f"Its columns are {', '.join(repr(name[:40]) for name in table.header[:50])}."
