"""A table's pairs of texts, less the rows that are skipped or have no label."""

import ast
import json
import logging
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

import numpy as np

from ...basics.arrays import Indices
from ...basics.errors import InputError
from ...basics.validation import argument
from ...text.inputs import in_python, is_missing
from ...text.paired import Paired
from . import columns
from .labels import Labels, read_labels
from .layout import PairOptions
from .table import Table

_ITEM = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|-?\d[\d.]*+|None|nan|null|<NA>""")
_ITEMS = rf"\s*(?:(?:np\.\w+\()?(?:{_ITEM.pattern})(?:\)(?=.))?,?\s*)*+"
_WRITTEN_LIST = re.compile(rf"\[{_ITEMS}\]|\((?=.*,){_ITEMS}\)", re.DOTALL)

_log = logging.getLogger(__name__)


class PairColumns(NamedTuple):
    """The columns of the texts."""

    a: int
    b: int
    references: list[int]  # which take the place of b, if there are any

    @classmethod
    def of(
        cls,
        table: Table,
        options: PairOptions,
        references: Sequence[str] = (),
        label: int | None = None,
        keys: Sequence[str | None] = (),
    ) -> Self:
        """`keys` is as in `columns.pair`."""
        if references and options.b is not None:
            raise InputError(
                f"{argument('references')} takes the place of {argument('b')}. Give only one."
            )
        b = references[0] if references else options.b
        both = columns.pair(table, options.a, b, label, [*keys, *references])
        if not references:
            columns.warn_of_written_lists(table, both[1])
        elif others := " and ".join(map(repr, references[1:])):
            _log.info("The references are also in %s.", others)
        return cls(*both, [columns.find(table, name) for name in references])


class Examples(NamedTuple):
    a: list[str]
    b: list[str]
    labels: Labels
    places: list[str]  # where each is in the user's file
    column: str  # the name of the labels' column
    rows: Indices  # of the table


def texts_of(
    table: Table, sides: PairColumns, skip_missing: bool, notices: columns.Notices | None = None
) -> Paired:
    a = columns.texts(table, sides.a, skip_missing, notices)
    if not sides.references:
        return Paired.of(a, columns.texts(table, sides.b, skip_missing, notices), None, "nan")
    return Paired.of(a, None, reference_lists(table, sides.references, skip_missing), "nan")


def reference_lists(table: Table, chosen: Sequence[int], may_lack: bool = False) -> list[list[str]]:
    lists = [references_in([row[n] for n in chosen], may_lack) for row in table.rows]
    for number, own in enumerate(lists):
        if not (own or may_lack) or not all(isinstance(value, str) for value in own):
            raise InputError(
                f"On {table.place(number)} of {table.name}, the references are missing or are not "
                "strings. Give a string, or a list of strings."
            )
    return lists


def references_in(cells: Iterable[Any], skip_empty: bool) -> list[Any]:
    """A cell holds one or a list. An empty cell holds none, unless its row has no other."""
    values = [value for cell in cells for value in _items(in_python(cell)) if not is_missing(value)]
    texts = [own if isinstance(own, list | dict | bytes) else str(own) for own in values]
    return [own for own in texts if str(own).strip()] or [""] * bool(texts and not skip_empty)


def _items(cell: Any) -> Sequence[Any]:
    """A CSV file or a workbook holds a list as Python, NumPy or JSON wrote it."""
    if isinstance(cell, str) and _WRITTEN_LIST.fullmatch(cell.strip()):
        found = _ITEM.findall(re.sub(r"np\.\w+\(", "", cell))
        with suppress(SyntaxError, ValueError):
            return [_item(own) for own in found if own not in ("None", "nan", "null", "<NA>")]
    return cell if isinstance(cell, list | tuple) else [cell]


def _item(written: str) -> str:
    """JSON and Python differ in how they write an emoji."""
    with suppress(ValueError):
        return str(json.loads(written))
    return str(ast.literal_eval(written))


def read_examples(
    table: Table,
    label: str,
    options: PairOptions,
    task: str | None = None,
    order: list[str] | None = None,
    keys: Sequence[str | None] = (),
) -> Examples:
    """The rows that have both their texts and a label. `keys` is as in `columns.pair`."""
    column = columns.find(table, label)
    texts = texts_of(table, PairColumns.of(table, options, (), column, keys), options.skip_missing)
    labels = read_labels(table, column, task, order)
    kept = np.flatnonzero(labels.present[texts.rows]).tolist()
    rows = texts.rows[kept]
    a, b = ([side.texts[number] for number in kept] for side in (texts.a, texts.b))
    places = list(map(table.place, rows.tolist()))
    return Examples(a, b, labels.of_rows(rows), places, table.header[column], rows)
