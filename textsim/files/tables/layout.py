"""What a user says of a table.

Each field is a flag of the commands, a keyword of their functions, and a key of a setup's [table].
"""

from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

from ...basics.errors import InputError
from ...basics.validation import argument


def as_delimiter(given: str | None) -> str | None:
    delimiter = "\t" if given in ("tab", r"\t") else given
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise InputError("a delimiter is one character, such as ';', or the word tab.")
    return delimiter


def _option(about: str, metavar: str = "", default: bool | None = None) -> Any:
    """One without a `metavar` is a switch."""
    metadata = {"help": about, "metavar": metavar, "example": "" if metavar else True}
    return field(default=default, metadata=metadata)


@dataclass(frozen=True)
class Layout:
    """Of a table for which the user has no options. What is None is worked out from the file."""

    delimiter: str | None = _option(
        "The character that separates the columns, such as ';', or the word tab. By default, it is "
        "detected.",
        "CHAR",
    )
    header: bool | None = _option(
        "Whether the table has a header row with the names of the columns. By default, this is "
        "detected."
    )
    sheet: str | None = _option(
        "The sheet to read from an Excel workbook. The default is the first sheet that is not "
        "empty.",
        "NAME",
    )

    keeps_totals: ClassVar[bool] = False

    def __post_init__(self) -> None:
        vars(self).update(delimiter=as_delimiter(self.delimiter))

    @property
    def is_given(self) -> bool:
        return any(getattr(self, option.name) is not None for option in fields(Layout))

    def advice(self, words: str) -> str:
        """With each {option} or {no_option} as the user writes it; empty if they lack one."""
        return ""


@dataclass(frozen=True)
class TableOptions(Layout):
    def advice(self, words: str) -> str:
        spellings = {}
        for option in fields(self):
            is_switch = option.metadata.get("example") is True
            spellings[option.name] = self._spelt(option.name, is_switch or None)
            spellings[f"no_{option.name}"] = self._spelt(option.name, False)
        with suppress(KeyError):
            return words.format_map(spellings)
        return ""

    def _spelt(self, name: str, value: bool | None) -> str:
        return argument(name, value)


@dataclass(frozen=True)
class ListOptions(TableOptions):
    """Of a table whose every row is written out again."""

    keeps_totals = True


@dataclass(frozen=True)
class PairOptions(TableOptions):
    a: str | None = _option(
        "The name or number of the column with text A: the derived, suspect or candidate text.",
        "COL",
    )
    b: str | None = _option(
        "The name or number of the column with text B: the source or reference text.", "COL"
    )
    skip_missing: bool = _option(
        "Do not score rows in which a text is empty or missing.", "", False
    )
