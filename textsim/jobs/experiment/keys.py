"""Checking the tables of a setup file against the keys that they may have."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from ...basics.errors import InputError
from ...basics.validation import check_choice, did_you_mean, real_number

_KINDS = {
    str: "a string",
    int: "a whole number",
    float: "a number such as 0.1",
    bool: "true or false",
    list: "a list in square brackets",
    dict: "a table",
}


def filled(kind: Any, table: Any, place: str) -> Any:
    """A dataclass whose fields show the kind of each key: by their default, or an example."""
    examples = {f.name: f.metadata.get("example", getattr(kind(), f.name)) for f in fields(kind)}
    check_keys(table, examples, place)
    return kind(**table)


def check_keys(table: dict[str, Any], examples: dict[str, Any], place: str) -> None:
    for key, value in table.items():
        if key not in examples:
            raise InputError(
                f"{place} has the unknown key {key!r}.{did_you_mean(key, examples)} It takes "
                f"{', '.join(examples)}."
            )
        if key == "systems" and isinstance(value, dict):
            raise InputError("each system starts with [[systems]], in double brackets.")
        wanted = type(examples[key])
        if type(value) is not wanted and (type(value), wanted) != (int, float):
            raise InputError(f"in {place}, {key} must be {_KINDS[wanted]}, not {value!r}.")


def systems_of(kind: Any, content: dict[str, Any]) -> list[Any]:
    """The [[systems]] tables, each with the defaults."""
    if not content.get("systems"):
        raise InputError("there are no systems. Add a [[systems]] table for each.")
    if not all(isinstance(table, dict) for table in content["systems"]):
        raise InputError("each system is a table. Start it with [[systems]].")
    tables = (content.get("defaults", {}) | table for table in content["systems"])
    systems = (filled(kind, table, f"the system {table.get('name', '')!r}") for table in tables)
    return [replace(system, note=" ".join(system.note.split())) for system in systems]


def check_names(systems: list[Any]) -> None:
    names = [system.name for system in systems]
    if not all(names):
        raise InputError('a name is missing. Add name = "...".')
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two systems are called {repeated[0]!r}. Rename one.")


def check_published(published: dict[str, Any], metrics: Iterable[str]) -> None:
    for metric, figures in published.items():
        check_choice("a metric", metric, metrics)
        for figure in figures if type(figures) is list else [figures]:
            check_figure(figure)


def check_figure(figure: object) -> None:
    real_number("a published figure", figure, -1e9, 1e9)
