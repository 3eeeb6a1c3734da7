"""The result of `experiment`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rich.console import RenderableType
from rich.table import Column
from rich.text import Text

from ...basics.tabular import TableData
from ...files.output.terminal import escaped
from ...reports import terminal
from ...reports.figures import duration, written
from ..result import CommandResult
from . import outcomes as results
from .outcomes import ArticleReport, Row


@dataclass(frozen=True, repr=False)
class Experiment(CommandResult):
    """The result of `experiment`. Its table has a row for each system, data set and metric.

    Attributes:
        not_run: The reason why each skipped system could not run, by the system's name.
        signature: A string that identifies the run. Equal signatures mean the same setup, data,
            resources and versions.
        models: The `ArticleModel` that each system of an attribution setup trained.
    """

    not_run: dict[str, str]
    signature: str
    models: dict[str, Any]
    _result: results.Result

    def to_dict(self) -> dict[str, Any]:
        return self._result.plain()

    def _rows(self) -> TableData:
        return Row._fields, self._result.rows

    def _printed(self) -> Iterator[RenderableType]:
        outcomes = self._result.outcomes
        notes = list(dict.fromkeys(outcome.note for outcome in outcomes if outcome.note))
        columns = Column("Data set"), Column("Metric"), Column("textsim", no_wrap=True)
        timed = outcomes[0].seconds is not None
        last = [Column("Published"), *[Column("A pair", justify="right", no_wrap=True)] * timed]
        rows = []
        for own in outcomes:
            name = own.system + (f" ({notes.index(own.note) + 1})" if own.note else "")
            for row in own.rows:
                published = "" if row.published is None else f"{row.published:.3f}"
                cells = [row.dataset, row.metric, written(row.estimate), published]
                rows.append((name, cells + [duration(own.seconds or 0)] * timed))
        first = Column("System", style="bold", overflow="fold")
        yield terminal.grouped([first, *columns, *last], rows)
        yield "\nIn square brackets: 95% intervals."
        yield from (f"({number}) {note}" for number, note in enumerate(notes, 1))
        if self._result.articles:
            yield from _described(self._result.articles)
        yield from (f"Not run: {system}. {reason}" for system, reason in self.not_run.items())
        yield Text(escaped(f"Signature: {self.signature}"), no_wrap=True, overflow="ignore")


def _described(articles: ArticleReport) -> Iterator[str]:
    def listing(figures: Mapping[str, float]) -> str:
        return ", ".join(f"{name} {round(value, 2):,}" for name, value in figures.items())

    if articles.corpus.counts:
        yield f"\nRemoved: {listing(articles.corpus.counts)}."
    for name, part in articles.parts.items():
        yield f"{name[0].upper()}{name[1:]}: {listing(part.counts)}."
    system = list(articles.errors)[-1]
    yield f"\nErrors of {system}, with articles ranked by NDCG@5:"
    yield from (
        f"  {name}: {listing(figures)}" for name, figures in articles.errors[system].items()
    )
