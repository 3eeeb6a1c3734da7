"""The folder that `textsim experiment -o` writes."""

import json
import logging
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from ...basics.errors import InputError
from ...files.tables.writing import write_table
from ...reports import plots
from ...reports.pages import page
from ..label.page import described
from ..outputs import Claims
from .outcomes import Result
from .setup import Setup

_log = logging.getLogger(__name__)


class ResultsFolder:
    """Making one claims its files, so that what cannot be written is refused before the run."""

    def __init__(self, path: Path, setup: Setup, claims: Claims) -> None:
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file. Give the name of a folder.")
        path.mkdir(parents=True, exist_ok=True)
        self._path, self._setup, self._claims = path, setup, claims
        names = "results.json", "predictions.csv", "report.html"
        self._results, self._predictions, self._report = (claims.file(path / n) for n in names)
        self._models = {
            system: claims.file(path / f"{quote(system, safe=' ')}.textsim")
            for system in setup.trained
        }

    def write(self, result: Result) -> Path:
        """Returns the report's path. results.json comes last."""
        write_table(self._predictions, *result.predictions())
        rankings, articles = dict(_rankings(result)), result.articles
        corpus = described(articles.corpus, articles.parts) if articles else None
        for system, model in result.models.items():
            with self._models[system].staged() as draft:
                model.save(draft)
        for name, svg in (rankings | (corpus.plots if corpus else {})).items():
            self._write_plot(f"{name}.svg", svg)
        agreement = {
            outcome.system: plots.against_labels(
                outcome.labels, outcome.predictions[0], result.order
            )
            for outcome in result.outcomes
            if outcome.ids
        }
        values = {"result": result, "rankings": rankings, "agreement": agreement, "corpus": corpus}
        self._report.write_text(page("experiment", setup=self._setup.text, **values))
        self._results.write_text(json.dumps(result.plain(), indent=2, allow_nan=False))
        return self._report.path

    def _write_plot(self, name: str, svg: bytes) -> None:
        """Its name is known only after the run, which is too late to refuse."""
        try:
            with self._claims.file(self._path / name).staged() as draft:
                draft.write_bytes(svg)
        except InputError as error:
            _log.warning("%s The plot is in the report.", error)


def _rankings(result: Result) -> Iterator[tuple[str, bytes]]:
    for metric in dict.fromkeys(row.metric for row in result.rows):
        rows = [row for row in result.rows if row.metric == metric]
        several = len({row.dataset for row in rows}) > 1
        names = [row.system + f", {row.dataset}" * several for row in rows]
        estimates = [row.estimate for row in rows]
        yield metric, plots.intervals(names, estimates, metric, [row.published for row in rows])
