"""`textsim.experiment`"""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rich.console import RenderableType
from rich.table import Column
from rich.text import Text

from ...basics.paths import PathLike, as_path
from ...basics.tabular import TableData
from ...files.output.terminal import escaped
from ...reports import terminal
from ...reports.figures import duration, written
from ...resources.native_threads import within
from ...scoring.execution.executor import Placement, bound_of
from ..arguments import listed
from ..outputs import Claims
from ..result import CommandResult
from . import outcomes as results
from .outcomes import ArticleReport, Row
from .reading import read_setup

_log = logging.getLogger(__name__)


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
        yield terminal.grouped(
            [Column("System", style="bold", overflow="fold"), *columns, *last],
            [
                (
                    outcome.system
                    + (f" ({notes.index(outcome.note) + 1})" if outcome.note else ""),
                    [
                        row.dataset,
                        row.metric,
                        written(row.estimate),
                        "" if row.published is None else f"{row.published:.3f}",
                        *[duration(outcome.seconds or 0)] * timed,
                    ],
                )
                for outcome in outcomes
                for row in outcome.rows
            ],
        )
        yield "\nIn square brackets: 95% intervals."
        yield from (f"({number}) {note}" for number, note in enumerate(notes, 1))
        if self._result.articles:
            yield from _described(self._result.articles)
        yield from (f"Not run: {system}. {reason}" for system, reason in self.not_run.items())
        yield Text(escaped(f"Signature: {self.signature}"), no_wrap=True, overflow="ignore")


def experiment(
    setup: PathLike,
    *,
    systems: str | Iterable[str] | None = None,
    data: PathLike | None = None,
    labels: PathLike | None = None,
    output: PathLike | None = None,
    workers: int | None = None,
    client: Any = None,
) -> Experiment:
    """Runs an experiment. A long run shows its progress on standard error.

    Args:
        setup: The name of a built-in setup, or the path of a TOML file. A setup names a corpus and
            the systems to test on it.
        systems: The names of the systems to run. By default, all are run.
        data: The folder or archive that holds the corpus. By default, the corpus is downloaded.
        labels: The labels, for a corpus that comes without them: a label file for the napr setups,
            the ratings for li2006, or the folder file_index for METER.
        output: A folder to write the predictions, the plots and a report into.
        workers: The number of cores to use, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.

    Returns:
        Each system's figures with their intervals, beside the published ones.
    """
    chosen = read_setup(os.fspath(setup))
    chosen = chosen.only(names) if (names := listed(systems)) else chosen
    data_path, labels_path = (None if path is None else as_path(path) for path in (data, labels))
    with Claims("experiment", [*filter(None, [data_path, labels_path]), *chosen.inputs]) as claims:
        folder = None
        if output is not None:
            from .folder import ResultsFolder  # imports matplotlib

            folder = ResultsFolder(as_path(output), chosen, claims)
        with within(bound_of(workers)):
            result = chosen.run(data_path, labels_path, Placement(workers=workers, client=client))
        if folder:
            _log.info("Wrote %s.", folder.write(result))
    return Experiment(result.not_run, result.signature, result.models, result)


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
