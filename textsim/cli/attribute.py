"""`textsim attribute` and `textsim calibrate`"""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.table import Column
from rich.text import Text
from typer import Argument, Option

import textsim

from ..combine.persistence.container import is_model_file
from ..errors import InputError
from ..files.claims import Claims, check_not_printed
from ..files.decoding import STANDARD_STREAM, name_of
from ..files.documents.formats import read_document
from ..files.tables.writing import write_table
from ..reports import terminal
from . import options, printing

if TYPE_CHECKING:
    from ..attribution.sentences import Attribution, Sentence

_ARTICLE = Argument(metavar="ARTICLE", help="A txt, md, html, docx or pdf file; - reads a pipe.")
_SOURCE = Option("--source", "-s", metavar="FILE", help="A source's text. Repeat it for more.")
_MODEL = Option(
    metavar="FILE", help="In place of sources, a model from `experiment napr-attribution`."
)
_GRADES = Option(metavar="FILE", help="Your own calibration, from `textsim calibrate`.")
_LANGUAGE = Option(metavar="CODE", help="For sentences, stems, stop words, numbers and negations.")
_OUTPUT = Option(
    "--output",
    "-o",
    metavar="FILE",
    help="A .csv, .tsv, .jsonl, .xlsx or .parquet file to write; - prints CSV.",
)
_HTML = Option(metavar="FILE", help="A page to write, with the texts side by side.")
_LABELS = Argument(metavar="LABELS", help="A label file, as `textsim annotate` writes.")
_CALIBRATION = Option("--output", "-o", metavar="GRADES", help="The file to write.")
_STYLES = ("dim", "", "yellow", "bold red")

_log = logging.getLogger(__name__)


def attribute(
    article: Annotated[Path, _ARTICLE],
    sources: Annotated[list[Path] | None, _SOURCE] = None,
    model: Annotated[Path | None, _MODEL] = None,
    encoder: options.Encoder = None,
    grades: Annotated[Path | None, _GRADES] = None,
    language: Annotated[str, _LANGUAGE] = "en",
    output: Annotated[Path | None, _OUTPUT] = None,
    html: Annotated[Path | None, _HTML] = None,
    as_json: options.AsJson = False,
    overwrite: options.Overwrite = False,
) -> None:
    """Show which sentences of an article came from its sources."""
    from ..reports import attribution as report  # the other commands can do without

    paths = list(dict.fromkeys(sources or []))
    if bool(paths) == bool(model) or (model and (encoder or grades)):
        raise InputError(
            "Give either --source FILE, or --model FILE to predict from the article alone. "
            "--encoder and --grades go with sources."
        )
    if as_json + [output, html].count(STANDARD_STREAM) > 1:
        raise InputError("Only one result can be printed. Write the other to a file.")
    names = list(map(name_of, paths))
    with Claims(
        "attribute", [article, *paths, *filter(None, [model, grades])], overwrite
    ) as claims:
        table = output and claims.table(output, report.COLUMNS.__eq__)
        page = html and claims.page(html)
        text, *texts = map(_text, [article, *paths])
        attribution = textsim.attribute(
            text,
            texts,
            model=model,
            encoder=options.encoder_of(encoder),
            grades=grades,
            language=language,
        )
        if table:
            write_table(table, report.COLUMNS, report.table_rows(attribution, names))
        if page:
            named = list(zip(names, texts, strict=True))
            page.write_text(report.attribution_page(name_of(article), attribution, named))
    if as_json:
        printing.show_json(report.plain(attribution, names))
    elif STANDARD_STREAM not in (output, html):
        _print(attribution, names)


def calibrate(
    articles: options.Articles,
    sources: options.Sources,
    labels: Annotated[Path, _LABELS],
    output: Annotated[Path, _CALIBRATION],
    encoder: options.Encoder = None,
    as_json: options.AsJson = False,
    overwrite: options.Overwrite = False,
) -> None:
    """Fit the grades of `attribute` to your labels."""
    from ..attribution import read_news, with_labels
    from ..attribution.calibration import cross_validated

    check_not_printed("The grades", output)
    with Claims("calibrate", [articles, sources, labels], overwrite) as claims:
        file = claims.claim(output, is_model_file)
        news = with_labels(read_news(articles, sources), labels)
        fitted, figures = cross_validated(news, options.encoder_of(encoder))
        with file.staged() as draft:
            fitted.save(draft)
    printing.show_figures("Grades", figures, as_json)
    _log.info("Wrote %s.", output)


def _text(path: Path) -> str:
    text = read_document(path)
    if not any(map(str.isalnum, text)):
        raise InputError(f"{name_of(path)} has no words. Give a file with the text.")
    return text


def _print(attribution: "Attribution", names: list[str]) -> None:
    from ..attribution.grades import NAMES
    from ..attribution.sentences import shares_by_grade

    columns = Column("", justify="right"), Column("Grade"), Column("Score")
    rows = [
        (
            str(number),
            [Text(str(s.grade), _STYLES[s.grade]), Text(f"{s.score:.2f}"), _evidence(s, names)],
        )
        for number, s in enumerate(attribution, 1)
    ]
    say = printing.show
    say(terminal.grouped([*columns, Column("Sentence", overflow="fold")], rows))
    shares = (f"{n} {NAMES[n]} {share:.0%}" for n, share in enumerate(shares_by_grade(attribution)))
    say(f"\nWords by grade: {', '.join(shares)}.")
    whence = "from all the sources together" if names else "by the model, which saw no source"
    say(terminal.bold(f"Derived, at grade 1 or more: {attribution.share:.0%} {whence}."))
    for name, share in zip(names, attribution.shares, strict=True):
        say(f"{share:>6.0%} from {terminal.one_line(name)} alone")


def _evidence(sentence: "Sentence", names: list[str]) -> Text:
    from ..reports.attribution import flag_text

    lines = [(sentence.text, "")]
    lines += [(f"< {names[match.source]}: {match.text}", "dim") for match in sentence.matches]
    lines += [(f"! {flag}", "bold") for flag in dict.fromkeys(map(flag_text, sentence.flags))]
    return Text("\n").join(Text(terminal.one_line(line), style) for line, style in lines)
