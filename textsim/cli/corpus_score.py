"""`textsim corpus-score`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import textsim

from ..files.segments import read_segments
from ..files.tables.layout import TableOptions
from ..jobs.arguments import files_named
from ..jobs.outputs import Claims, check_not_printed
from . import options, printing

_SYSTEMS = Argument(
    metavar="SYSTEM...",
    help="A system's output: a file with one segment per line, or a table. If you give several, "
    "the first is the baseline for the significance tests.",
)
_REFERENCES = Option(
    "--references",
    "-r",
    metavar="FILE",
    help="A file with one reference per line, or a table. Repeat the option if each segment has "
    "several references. By default, the references are read from the system's table.",
)
_SPECS = Option(
    "--measure",
    "-m",
    metavar="SPEC",
    help="A measure, such as ter, rouge-l or 'bleu(tokenizer=zh)'. Repeat the option to use "
    "several. The default is bleu and chrf.",
)
_A = Option(
    "--a",
    metavar="COL",
    help="The column that holds a system's output. Repeat the option for several systems.",
)
_B = Option(
    "--b",
    metavar="COL",
    help="The column that holds the references. Repeat the option for several references.",
)
_HTML = Option(metavar="FILE", help="Write an HTML page with a plot of the confidence intervals.")


@options.with_flags_of(TableOptions)
def corpus_score(
    systems: Annotated[list[Path], _SYSTEMS],
    references: Annotated[list[Path] | None, _REFERENCES] = None,
    specs: Annotated[list[str] | None, _SPECS] = None,
    a: Annotated[list[str] | None, _A] = None,
    b: Annotated[list[str] | None, _B] = None,
    html: Annotated[Path | None, _HTML] = None,
    as_json: options.AsJson = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    overwrite: options.Overwrite = False,
    **table: Any,
) -> None:
    """Score and rank system outputs against references.

    The scores are for the whole corpus, as papers report BLEU, chrF, TER and ROUGE. A segment is
    one unit of output, such as a translated sentence or a summary.

    \b
    Example:
      textsim corpus-score old.txt new.txt -r reference.txt
    """
    check_not_printed("The page", html)
    references = references or []
    with Claims("corpus-score", files_named(specs, *systems, *references), overwrite) as claims:
        page = html and claims.page(html)
        texts = read_segments(systems, references, a or [], b or [], TableOptions(**table))
        with options.placement(workers, scheduler) as placement:
            ranking = textsim.rank_systems(*texts, specs, progress=True, **placement)
        if page:
            page.write_text(ranking.to_html())
    printing.show_result(ranking, as_json)
