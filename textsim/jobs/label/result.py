"""The result of `textsim label`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rich.console import RenderableType
from rich.table import Column

from ...files.news.corpus import COLUMNS, News, rows_of
from ...files.output.target import Output
from ...files.tables.writing import write_table
from ...reports import terminal
from ..result import CommandResult
from .cleaning import RULES, Cleaned


@dataclass(frozen=True, repr=False)
class Labelling(CommandResult):
    name: str  # of the articles' file
    measure: str
    read: News
    labelled: Cleaned

    def to_dict(self) -> dict[str, Any]:
        removed = {"removed": self.labelled.counts, "removed_articles": self.labelled.removed}
        return self._counts | removed

    def write(self, output: Output, html: Output) -> None:
        from ...reports.pages import page
        from .page import described  # imports matplotlib

        write_table(output, COLUMNS, rows_of(self.labelled.news))
        corpus = described(self.labelled, {"read": self.read, "labelled": self.labelled.news})
        html.write_text(page("label", name=self.name, measure=self.measure, corpus=corpus))

    @property
    def _counts(self) -> dict[str, Any]:
        return {"read": self.read.counts, "labelled": self.labelled.news.counts}

    def _printed(self) -> Iterator[RenderableType]:
        yield terminal.figures("", self._counts)
        if rows := [[RULES[rule], f"{count:,}"] for rule, count in self.labelled.counts.items()]:
            yield from ("", terminal.table([Column("Removed"), Column("", justify="right")], rows))
