"""A column of labels, which are ratings or classes."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from ...basics.arrays import Array, Floats, Indices
from ...basics.errors import InputError
from ...basics.validation import did_you_mean
from . import cells, columns
from .table import Table

_MOST_CLASSES = 50


class Labels(NamedTuple):
    values: Array  # of the rows that have one: floats for ratings, ints or strings for classes
    present: Array  # for each row of the table
    are_classes: bool
    order: list[Any] | None  # least similar first, if that is known

    def of_rows(self, rows: Indices) -> "Labels":
        """As if only these rows of the table, which have labels, had them."""
        present = np.isin(np.arange(len(self.present)), rows)
        return self._replace(values=self.values[present[self.present]], present=present)


def read_labels(
    table: Table, column: int, task: str | None = None, order: list[str] | None = None
) -> Labels:
    """Without a task, numbers are ratings unless they are 0 and 1, and words are classes."""
    written = _cells(table, column)
    filled = [cell for cell in written if cell.lower() not in cells.ABSENT]
    numeric = 2 * sum(cells.number(cell) is not None for cell in filled) > len(filled)
    if order and task == "scores":
        raise InputError(
            "An order is for classes, not scores. Leave out either the order or the task."
        )
    if task == "scores" or numeric:
        labels = _numbers(table, column, task == "classes" or bool(order), task == "scores", order)
    else:
        labels = _words(table, column, written, order)
    count = len(np.unique(labels.values))
    where = f"Column {table.header[column]!r} of {table.name}"
    if count < 2:
        raise InputError(
            f"{where} needs at least two different labels, and has {count}. Label more pairs, or "
            "name another column."
        )
    if labels.are_classes and count > _MOST_CLASSES:
        raise InputError(
            f"{where} has {count:,} different values, too many for classes. Name the column of "
            "labels, which holds numbers or a few words."
        )
    return labels


def known_classes(table: Table, column: int, names: list[Any]) -> Floats:
    """Each row's place among these classes; NaN where it has no label."""
    places = {class_key(name): place for place, name in enumerate(names)}
    classes = np.full(len(table.rows), np.nan)
    for row, cell in enumerate(_cells(table, column)):
        if class_key(cell) in places:
            classes[row] = places[class_key(cell)]
        elif cell.lower() not in cells.ABSENT:
            raise InputError(
                f"On {table.place(row)} of {table.name}, the label is {cell[:40]!r}, but the "
                f"model's classes are {', '.join(map(str, names))}. Correct it, or empty the cell "
                "to leave the row out."
            )
    columns.warn_of_unlabelled(table, column, ~np.isnan(classes))
    return classes


def _cells(table: Table, column: int) -> list[str]:
    return [" ".join(str("" if row[column] is None else row[column]).split()) for row in table.rows]


def _numbers(
    table: Table, column: int, classes: bool, ratings: bool, order: list[str] | None
) -> Labels:
    numbers = columns.labels(table, column)
    present = ~np.isnan(numbers)
    values = numbers[present]
    if ratings or not (classes or set(values.tolist()) == {0, 1}):
        return Labels(values, present, False, None)
    whole = bool((values == values.round()).all())
    values = values.astype(int) if whole else values.astype(str)
    names = sorted(set(values.tolist()), key=float)
    return Labels(values, present, True, _ordered(names, order) if order else names)


def _words(table: Table, column: int, written: list[str], order: list[str] | None) -> Labels:
    named = {name.strip().lower() for name in order or ()}
    present = np.array([cell.lower() not in cells.ABSENT - named for cell in written], bool)
    columns.warn_of_unlabelled(table, column, present)
    written = [cell for cell, has in zip(written, present, strict=True) if has]
    spellings: dict[str, str] = {}  # the commonest of each class
    for cell, _ in Counter(written).most_common():
        spellings.setdefault(cell.casefold(), cell)
    names = list(spellings.values())
    values = np.array([spellings[cell.casefold()] for cell in written], str)
    if order:
        return Labels(values, present, True, _ordered(names, order))
    yes_or_no = len(names) == 2 and set(map(cells.label, names)) == {0, 1}
    ranked = sorted(names, key=lambda name: cells.label(name) or 0)
    return Labels(values, present, True, ranked if yes_or_no else None)


def _ordered(names: list[Any], order: list[str]) -> list[Any]:
    """The classes in the order of a user's list."""
    by_key = {class_key(name): name for name in names}
    keys = list(map(class_key, order))
    if len(keys) != len(by_key) or set(keys) != set(by_key):
        unknown = [name for name in order if class_key(name) not in by_key]
        hint = did_you_mean(unknown[0], map(str, names)) if unknown else ""
        listed = ", ".join(map(str, names[:_MOST_CLASSES]))
        raise InputError(
            f"The order is {', '.join(order)}, but the classes are {listed}.{hint} "
            "Name each once, least similar first."
        )
    return [by_key[key] for key in keys]


def class_key(name: object) -> object:
    """What two spellings of a class have in common: "Yes", "true" and "1.0" are one."""
    text = " ".join(str(name).casefold().split())
    value = cells.label(text)
    return text if value is None or np.isnan(value) else value
