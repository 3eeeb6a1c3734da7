"""`textsim fit`"""

import logging
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import BadParameter, Option

import textsim

from ..basics.errors import InputError
from ..files.documents.folders import real_path
from ..files.tables.layout import PairOptions
from ..jobs.arguments import CANDIDATE_SPECS, chosen_measures, files_named
from ..jobs.outputs import Claims, check_not_printed
from ..storage.container import is_model_file
from ..storage.measures import full_spec
from . import options, printing

_UNITS = {"us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "s": 1.0}

_log = logging.getLogger(__name__)


def _seconds(given: str) -> float:
    match = re.fullmatch(rf"(\d*\.?\d+) ?({'|'.join(_UNITS)})", given.strip())
    if not match:
        raise BadParameter("give a time with its unit, such as 50us, 2ms or 0.5s.")
    return float(match[1]) * _UNITS[match[2]]


_OUTPUT = Option("--output", "-o", metavar="MODEL", help="The model file to write.")
_HTML = Option(
    metavar="FILE",
    help="The HTML report to write. By default, it has the name of MODEL, ending in .html.",
)
_PREDICTIONS = Option(
    metavar="FILE", help="Write a table with the out-of-fold prediction for each pair."
)
_TASK = Option(
    help="Whether the labels are numeric scores or classes. By default, labels that are words, or "
    "only 0 and 1, are classes."
)
_ORDER = Option(metavar="A,B,...", help="The classes, in order from least similar to most similar.")
_BUDGET = Option(
    metavar="TIME",
    parser=_seconds,
    help="The longest time that the model may take to score one pair, such as 50us or 2ms.",
)
_SELECT = Option(
    "--select/--no-select",
    help="Whether to select the most useful measures. With --no-select, the model uses all of "
    "them.",
)
_SPLIT = Option(
    help="How cross-validation splits the pairs. With texts, no text is in both the training and "
    "the test pairs. With rows, a text may be in both."
)


@options.with_flags_of(PairOptions)
def fit(
    pairs: options.PairsFile,
    label: options.Label,
    output: Annotated[Path, _OUTPUT],
    specs: options.Specs = None,
    task: Annotated[Literal["scores", "classes"] | None, _TASK] = None,
    order: Annotated[str | None, _ORDER] = None,
    budget: Annotated[float | None, _BUDGET] = None,
    select: Annotated[bool, _SELECT] = True,
    split: Annotated[Literal["texts", "rows"], _SPLIT] = "texts",
    group: options.Group = None,
    predictions: Annotated[Path | None, _PREDICTIONS] = None,
    html: Annotated[Path | None, _HTML] = None,
    corpus: options.Corpus = None,
    as_json: options.AsJson = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    overwrite: options.Overwrite = False,
    **table: Any,
) -> None:
    """Train a model that combines measures, from labelled pairs.

    The command compares measures and learners by cross-validation, saves the best model, and writes
    an HTML report.

    \b
    Example:
      textsim fit pairs.csv --label similarity -o model.textsim
    """
    check_not_printed("The model", output)
    check_not_printed("The table of predictions", predictions)
    with Claims("fit", files_named(specs, pairs, corpus), overwrite) as claims:
        file, page = claims.claim(output, is_model_file), claims.report(html, output)
        if predictions and real_path(predictions) in map(real_path, filter(None, (output, corpus))):
            raise InputError(
                f"{predictions} is the model or the corpus. Choose another name for --predictions."
            )
        measures = chosen_measures(specs, corpus, CANDIDATE_SPECS)
        for measure in measures.values():
            full_spec(measure)  # what cannot be saved is refused before the work
        with options.placement(workers, scheduler) as placement:
            result = textsim.fit(
                pairs,
                label,
                measures,
                task=task,
                order=order.split(",") if order else None,
                budget=budget,
                select=select,
                split=split,
                group=group,
                predictions=predictions,
                overwrite=overwrite,
                progress=True,
                **placement,
                **table,
            )
        with file.staged() as draft:
            result.model.save(draft)
        page.write_text(result.to_html())
    printing.show_result(result, as_json)
    _log.info("Wrote %s and %s.", output, page.path)
