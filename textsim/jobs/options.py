"""The options that several commands take."""

from pathlib import Path

from ..basics.errors import InputError
from ..files.decoding import STANDARD_STREAM
from ..files.tables.layout import as_delimiter
from .commands import Argument, Arguments, Option, Writes
from .outputs import Claims

TABLE_FILE = "a .csv, .tsv, .jsonl, .xlsx or .parquet file"

PAIRS = Argument(
    Path,
    "PAIRS",
    "A table with one pair of texts per row, as CSV, TSV, JSONL, xlsx or Parquet, or a folder of "
    "shards. Use - to read standard input.",
)
TEXTS = Argument(
    Path, "TEXTS", "A file with one text per line, a table, or a folder of shards or of documents."
)
NEWS = {
    "articles": Argument(
        Path, "ARTICLES", "A table of articles, with the columns id, source_ids and text."
    ),
    "sources": Argument(Path, "SOURCES", "A table of sources, with the columns id and text."),
}

MEASURE = Option(str, "SPEC", flags="--measure -m")
MEASURES = Option(
    list[str],
    "SPEC",
    "A measure, such as rouge-l or 'tfidf(n=2)'. Repeat the option to use several. `textsim "
    "measures` lists them all. The default is a standard set of content, structure and style "
    "measures.",
    flags="--measure -m",
)
MODEL = Option(
    str,
    "FILE",
    "Score with a model: a file from `textsim fit`, or 'built-in' for the model that comes with "
    "textsim.",
)
CORPUS = Option(
    Path,
    "FILE",
    "The texts from which measures such as tfidf learn their word weights: a file with one text "
    "per line, a table, or a folder of .txt files. By default, the weights come from the input.",
)
VECTORS = Option(
    str,
    "COL",
    "A column with a vector for each text, which you have computed already. The score is then "
    "their cosine, and no text is encoded.",
)
THRESHOLD = Option(float, "SCORE", range=(0, 1))
LABEL = Option(str, "COL", "The name or number of the column that holds the labels.")
GROUP = Option(
    str,
    "COL",
    "A column that puts the pairs into groups, such as by question or by document. The pairs of a "
    "group stay together in cross-validation and in bootstrap samples.",
)
REFERENCES = Option(
    list[str],
    "COL",
    "A column of references, in place of --b. A cell may hold a list, and you can repeat the "
    "option. Each row gets the score of its best reference.",
    flags="--references -r",
)
IDS = Option(
    list[str],
    "COL",
    "The column that identifies each row. If the two tables use different names, give the option "
    "once for each. The default is the column called id, or else the row number.",
)

OUTPUT = Writes(
    Path,
    "OUT",
    f"Write the result to {TABLE_FILE}. By default, CSV is printed.",
    flags="--output -o",
    default=STANDARD_STREAM,
    claim=Claims.table,
)
JSON = Option(bool, None, "Print the result as JSON.", flags="--json", default=False)
OVERWRITE = Option(
    bool,
    None,
    "Replace an output file that you name, even if textsim did not write it or you have edited it.",
    default=False,
)
CORES = {
    "workers": Option(
        int,
        "N",
        "The number of CPU cores to use. By default, built-in measures use all of them.",
        range=(1, None),
    ),
    "client": Option(
        str,
        "ADDRESS",
        "Do the scoring on a Dask cluster, whose scheduler is at this address.",
        flags="--scheduler",
    ),
}


def neural_model(purpose: str) -> Option:
    about = f"{purpose} Give the model's name or folder, or 'default'."
    return Option(str, "NAME", about, convert=lambda name: name == "default" or name or None)


ENCODER = neural_model("Also compare sentences by meaning, with a sentence-transformers model.")
REWORDING_ENCODER = neural_model("Find reworded passages with a sentence-transformers model.")


def _report_beside(given: Arguments) -> Path:
    if (output := Path(given["output"])) == STANDARD_STREAM:
        raise InputError("The report is named after the output. Give a file name instead of -.")
    # Not any suffix, or model.v1 and model.v2 would share a report.
    return output.with_name(f"{output.stem if output.suffix[1:].isalpha() else output.name}.html")


REPORT = Writes(
    Path,
    "FILE",
    "The HTML report to write. By default, it has the name of the output, ending in .html.",
    otherwise=_report_beside,
)


TABLE = {
    "delimiter": Option(
        str,
        "CHAR",
        "The character that separates the columns, such as ';', or the word tab. By default, it is "
        "detected.",
        convert=as_delimiter,
    ),
    "header": Option(
        bool, help="Whether the table's first row names its columns. By default, this is detected."
    ),
    "sheet": Option(
        str,
        "NAME",
        "The sheet to read from a workbook. The default is the first that is not empty.",
    ),
}
TABLE_OF_PAIRS = TABLE | {
    "a": Option(str, "COL", "The column with text A: the derived, suspect or candidate text."),
    "b": Option(str, "COL", "The column with text B: the source or reference text."),
    "skip_missing": Option(
        bool, help="Do not score rows in which a text is empty or missing.", default=False
    ),
}
