"""The options of `textsim evaluate`."""

from .. import options
from ..commands import Command, Option
from .job import evaluate

COMMAND = Command(
    evaluate,
    """Show how well measures or a model agree with your labels.

    The labels can be numeric ratings, or yes and no.

    \b
    Example:
      textsim evaluate pairs.csv --label similarity -m rouge-l -m tfidf
    """,
    pairs=options.PAIRS,
    label=options.LABEL,
    measures=options.MEASURES,
    model=options.MODEL,
    references=options.REFERENCES,
    corpus=options.CORPUS,
    group=options.GROUP,
    system=Option(
        str,
        "COL",
        "A column that names the system that wrote each text. Each system's mean score is then "
        "also correlated with its mean label.",
    ),
    as_json=options.JSON,
    **options.CORES,
    **options.TABLE_OF_PAIRS,
)
