"""`textsim evaluate`"""

from typing import Annotated, Any

from typer import Option

import textsim

from ..files.tables.layout import PairOptions
from . import options, printing

_SYSTEM = Option(
    metavar="COL",
    help="A column that names the system that wrote each text. Each system's mean score is then "
    "also correlated with its mean label.",
)


@options.with_flags_of(PairOptions)
def evaluate(
    pairs: options.PairsFile,
    label: options.Label,
    specs: options.Specs = None,
    model: options.Model = None,
    corpus: options.Corpus = None,
    group: options.Group = None,
    system: Annotated[str | None, _SYSTEM] = None,
    as_json: options.AsJson = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    **table: Any,
) -> None:
    """Show how well measures or a model agree with your labels.

    The labels can be numeric ratings, or yes and no.

    \b
    Example:
      textsim evaluate pairs.csv --label similarity -m rouge-l -m tfidf
    """
    with options.placement(workers, scheduler) as placement:
        evaluation = textsim.evaluate(
            pairs,
            label,
            specs,
            model=model,
            corpus=corpus,
            group=group,
            system=system,
            progress=True,
            **placement,
            **table,
        )
    printing.show_result(evaluation, as_json)
