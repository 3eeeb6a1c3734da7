"""One file of a corpus, as text, lines or fields."""

import codecs
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from ...basics.arrays import Floats
from ...basics.errors import InputError
from ...files.tables import cells


class Member(NamedTuple):
    name: str  # for messages
    read: Callable[[], bytes]

    def text(self) -> str:
        """Every corpus is in UTF-8, cp1252 or both, so nothing is guessed. That is far faster."""
        data = self.read().removeprefix(codecs.BOM_UTF8)
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        for encoding in ["utf-16"] if wide else ["utf-8", "cp1252"]:
            try:
                return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
            except UnicodeDecodeError:
                continue
        raise self.malformed("it is not text in UTF-8 or cp1252")

    def lines(self) -> dict[int, str]:
        """Those that are not blank, by number. `splitlines` would also break at U+0085."""
        lines = {n: line for n, line in enumerate(self.text().split("\n"), 1) if line.strip()}
        if not lines:
            raise self.malformed("it is empty")
        return lines

    def rows(self, width: int) -> dict[int, list[str]]:
        """The first fields of each line. They are split at tabs; quotes are part of the text."""
        rows = {n: line.split("\t") for n, line in self.lines().items()}
        for n, row in rows.items():
            if len(row) < width:
                raise self.malformed(f"line {n:,} has {len(row)} of {width} tab-separated fields")
        return {n: [cell.strip() for cell in row[:width]] for n, row in rows.items()}

    def rating(self, cell: str, line: int) -> float:
        if (value := cells.number(cell)) is None:
            raise self.malformed(f"line {line:,} has {cell[:40]!r} where a rating should be")
        return value

    def ratings(self, count: int, texts: "Member") -> Floats:
        """One a line, for the pairs in another file."""
        ratings = [self.rating(row[0], n) for n, row in self.rows(1).items()]
        if len(ratings) != count:
            raise self.malformed(
                f"it has {len(ratings):,} ratings for the {count:,} pairs of {texts.name}"
            )
        return np.array(ratings)

    def label(self, cell: str, classes: Mapping[str, str], place: str) -> str:
        if (label := classes.get(cell.strip().lower())) is None:
            raise self.malformed(f"{place} is {cell[:40]!r}, not one of {', '.join(classes)}")
        return label

    def malformed(self, cause: str) -> InputError:
        return InputError(f"Cannot read {self.name}: {cause}. Replace it with the official file.")
