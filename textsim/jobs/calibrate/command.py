"""The options of `textsim calibrate`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ...files.news.corpus import read_news
from ...files.news.labels import with_labels
from ...files.output.target import Output
from .. import options
from ..commands import Argument, Command, Writes
from ..result import Printout, figures
from .job import cross_validated


def _calibrate(articles: Path, sources: Path, labels: Path, encoder: Any = None) -> Printout:
    grades, rows = cross_validated(with_labels(read_news(articles, sources), labels), encoder)

    def write(output: Output) -> None:
        with output.staged() as draft:
            grades.save(draft)

    return replace(figures("Grades", rows), write=write)


COMMAND = Command(
    _calibrate,
    """Fit the grades of `attribute` to your own labels.

    Give the resulting file to `textsim attribute --grades`.

    \b
    Example:
      textsim calibrate articles.jsonl sources.jsonl labels.csv -o my.grades
    """,
    **options.NEWS,
    labels=Argument(Path, "LABELS", "A label file, such as one from `textsim annotate`."),
    output=Writes(
        Path, "GRADES", "The calibration file to write.", flags="--output -o", default=...
    ),
    encoder=options.ENCODER,
    as_json=options.JSON,
    overwrite=options.OVERWRITE,
)
