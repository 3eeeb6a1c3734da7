"""`textsim attribute` and `textsim calibrate`"""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from rich.table import Column
from rich.text import Text
from typer import Argument, Option

import textsim

from ..basics.errors import InputError
from ..files.decoding import STANDARD_STREAM, name_of
from ..files.documents.formats import read_document
from ..files.tables.reading import is_table
from ..files.tables.writing import write_table
from ..jobs.outputs import Claims, check_not_printed
from ..reports import terminal
from ..storage.container import is_model_file
from . import options, printing

if TYPE_CHECKING:
    from ..jobs.attribute.result import Attribution, Sentence

_ARTICLE = Argument(
    metavar="ARTICLE",
    help="A document, or a folder or table with many articles. Use - to read standard input.",
)
_SOURCE = Option(
    "--source",
    "-s",
    metavar="FILE",
    help="A source document, or a folder or table in which to search for the sources. Repeat the "
    "option to give several.",
)
_NLI = Option(
    metavar="NAME",
    help="Use a natural language inference model to judge whether the sources support or "
    "contradict each sentence. Give the model's name or folder, or 'default'.",
)
_SENTENCES = Option(
    metavar="FILE",
    help="Write a table with one row per sentence. This applies when the articles or the sources "
    "are a folder or a table.",
)
_MODEL = Option(
    metavar="FILE",
    help="Predict the grades from the article alone, without sources. Give a model file from "
    "`textsim experiment napr-attribution`.",
)
_GRADES = Option(
    metavar="FILE", help="Use your own calibration of the grades: a file from `textsim calibrate`."
)
_LANGUAGE = Option(
    metavar="CODE",
    help="The language of the texts, such as de. It sets the rules for sentences, stems, stop "
    "words, numbers and negations.",
)
_OUTPUT = Option(
    "--output",
    "-o",
    metavar="FILE",
    help="Write the results to a .csv, .tsv, .jsonl, .xlsx or .parquet file. Use - to print CSV.",
)
_HTML = Option(metavar="FILE", help="Write an HTML page that shows the texts side by side.")
_LABELS = Argument(metavar="LABELS", help="A label file, such as one from `textsim annotate`.")
_CALIBRATION = Option("--output", "-o", metavar="GRADES", help="The calibration file to write.")
_STYLES = ("dim", "", "yellow", "bold red")

_log = logging.getLogger(__name__)


def attribute(
    article: Annotated[Path, _ARTICLE],
    sources: Annotated[list[Path] | None, _SOURCE] = None,
    model: Annotated[Path | None, _MODEL] = None,
    encoder: options.Encoder = None,
    grades: Annotated[Path | None, _GRADES] = None,
    language: Annotated[str, _LANGUAGE] = "en",
    nli: Annotated[str | None, _NLI] = None,
    output: Annotated[Path | None, _OUTPUT] = None,
    sentences: Annotated[Path | None, _SENTENCES] = None,
    html: Annotated[Path | None, _HTML] = None,
    as_json: options.AsJson = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Show which sentences of an article came from its sources.

    Each sentence gets a grade: 0 novel, 1 partly derived, 2 mostly derived or 3 copied. Give a
    folder or a table to examine many articles at once.

    \b
    Example:
      textsim attribute article.txt --source release.txt --html page.html
    """
    from ..jobs.attribute import page as report  # the other commands can do without

    paths = list(dict.fromkeys(sources or []))
    if bool(paths) == bool(model) or (model and (encoder or grades or nli)):
        raise InputError(
            "Give either --source FILE, or --model FILE to predict from the article alone. "
            "--encoder, --grades and --nli work only with --source."
        )
    if as_json + [output, sentences, html].count(STANDARD_STREAM) > 1:
        raise InputError("Only one result can be printed. Write the other to a file.")
    names = list(map(name_of, paths))
    is_study = any(path.is_dir() or is_table(path) for path in (article, *paths))
    if (is_study and model) or (not is_study and (sentences or scheduler)):
        raise InputError(
            "--sentences and --scheduler work only with a folder or a table, and --model works "
            "only with one article. Leave out the option that does not apply."
        )
    settings: dict[str, Any] = {"encoder": options.encoder_of(encoder), "grades": grades}
    settings |= {"language": language, "nli": options.encoder_of(nli)}
    with Claims(
        "attribute", [article, *paths, *filter(None, [model, grades])], overwrite
    ) as claims:
        if is_study:
            from .study import study

            with options.placement(workers, scheduler) as placement:
                files = output, sentences, html
                return study(claims, article, paths, files, as_json, **settings, **placement)
        table = output and claims.table(output, report.COLUMNS.__eq__)
        page = html and claims.page(html)
        text, *texts = map(_text, [article, *paths])
        attribution = textsim.attribute(text, texts, model=model, **settings)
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
    """Fit the grades of `attribute` to your own labels.

    Give the resulting file to `textsim attribute --grades`.

    \b
    Example:
      textsim calibrate articles.jsonl sources.jsonl labels.csv -o my.grades
    """
    from ..attribution import read_news, with_labels
    from ..jobs.calibrate.job import cross_validated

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
    from ..jobs.attribute.grading.grades import NAMES
    from ..jobs.attribute.result import rounded_percentages, shares_by_grade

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
    percentages = rounded_percentages(shares_by_grade(attribution))
    shares = (f"{n} {NAMES[n]} {share}%" for n, share in enumerate(percentages))
    say(f"\nWords by grade: {', '.join(shares)}.")
    whence = "from all the sources together" if names else "by the model, which saw no source"
    say(terminal.bold(f"Derived, at grade 1 or more: {sum(percentages[1:])}% {whence}."))
    if len(names) > 1:
        say("Each source as if it were the only one, so these shares overlap:")
        for name, share in zip(names, attribution.shares, strict=True):
            say(f"{share:>6.0%} from {terminal.one_line(name)} alone")


def _evidence(sentence: "Sentence", names: list[str]) -> Text:
    from ..jobs.attribute.page import flag_text

    lines = [(sentence.text, "")]
    lines += [(f"< {names[match.source]}: {match.text}", "dim") for match in sentence.matches]
    lines += [(f"! {flag}", "bold") for flag in dict.fromkeys(map(flag_text, sentence.flags))]
    lines += [(f"= {sentence.verdict}", "bold")] * bool(sentence.verdict)
    return Text("\n").join(Text(terminal.one_line(line), style) for line, style in lines)
