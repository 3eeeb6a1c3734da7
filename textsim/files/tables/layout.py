"""What a user says of a table.

Each field is a flag of the commands, a keyword of their functions, and a key of a setup's [table].
"""

from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import ClassVar, TypedDict

from ...basics.errors import InputError
from ...basics.validation import argument


class TableKeywords(TypedDict, total=False):
    """The fields of `Layout`, for type checkers."""

    delimiter: str | None
    header: bool | None
    sheet: str | None


class PairKeywords(TableKeywords, total=False):
    a: str | None
    b: str | None
    skip_missing: bool


def as_delimiter(given: str | None) -> str | None:
    delimiter = "\t" if given in ("tab", r"\t") else given
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise InputError("a delimiter is one character, such as ';', or the word tab.")
    return delimiter


@dataclass(frozen=True)
class Layout:
    """Of a table for which the user has no options. What is None is worked out from the file."""

    delimiter: str | None = field(default=None, metadata={"example": ""})
    header: bool | None = field(default=None, metadata={"example": True})
    sheet: str | None = field(default=None, metadata={"example": ""})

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
            is_switch = option.name in ("header", "skip_missing")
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
    a: str | None = field(default=None, metadata={"example": ""})
    b: str | None = field(default=None, metadata={"example": ""})
    skip_missing: bool = False
