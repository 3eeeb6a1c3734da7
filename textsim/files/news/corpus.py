"""Articles and their sources, from a user's tables."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from ...basics.arrays import Floats, Indices
from ...basics.errors import InputError, MissingResource
from ...basics.paths import is_path
from ...basics.tabular import TableData, Tabular
from ...basics.validation import did_you_mean
from ...text.prose import sentence_spans
from ..tables import cells, columns
from ..tables.in_memory import table_of
from ..tables.layout import Layout
from ..tables.table import Table

COLUMNS = ["article", "start", "end", "text", "label"]  # of a label file

_OF_ARTICLES = {
    "id": ("id", "article id", "article"),
    "text": ("text", "body", "content"),
    "source_ids": ("source ids", "source id", "sources", "source"),
    "study_id": ("study id", "study ids", "study"),
}
_OF_SOURCES = _OF_ARTICLES | {"id": ("id", "source id", "source")}
_SEPARATOR = re.compile(r"[;,|\s]+")


@dataclass(frozen=True, eq=False)
class NewsItem:
    """An article or a source.

    Attributes:
        id: Its id in the table.
        text: Its whole text.
        spans: A row for each sentence, with the sentence's start and end in the text.
        source_ids: The ids of an article's sources.
        study_ids: The ids of the studies that it is about.
        labels: A label for each sentence. It is NaN where there is none yet.
    """

    id: str
    text: str = field(repr=False)
    spans: Indices = field(repr=False)
    source_ids: tuple[str, ...] = ()
    study_ids: tuple[str, ...] = ()
    labels: Floats = field(default_factory=lambda: np.zeros(0), repr=False)

    @classmethod
    def of(cls, id: str, text: str, **others: Any) -> Self:
        spans = np.array(sentence_spans(text), np.int64).reshape(-1, 2)
        return cls(id, text, spans, labels=np.full(len(spans), np.nan), **others)

    @property
    def sentences(self) -> list[str]:
        return [self.text[start:stop] for start, stop in self.spans.tolist()]


@dataclass(frozen=True, eq=False, repr=False)
class News(Tabular):
    """Articles and their sources. As a table, it has a row for each sentence, like a label file.

    Attributes:
        articles: The articles. Each has an `id`, a `text`, `sentences` and `labels`.
        sources: The sources, by their ids.
    """

    articles: list[NewsItem]
    sources: dict[str, NewsItem]

    def sources_of(self, article: NewsItem) -> list[NewsItem]:
        """Returns the sources of one of the `articles`."""
        return [self.sources[name] for name in article.source_ids]

    def source_sentences(self, article: NewsItem) -> list[str]:
        """Returns the sentences of all the sources of one of the `articles`, in one list."""
        return [sentence for source in self.sources_of(article) for sentence in source.sentences]

    def only(self, articles: Iterable[NewsItem]) -> Self:
        """Returns `News` with only these articles, and the sources that they name."""
        kept = list(articles)
        named = {name: self.sources[name] for article in kept for name in article.source_ids}
        return replace(self, articles=kept, sources=named)

    @property
    def labels(self) -> Floats:
        """The labels of all the articles' sentences, in one array. NaN stands for no label."""
        return np.concatenate([np.zeros(0), *(article.labels for article in self.articles)])

    @property
    def sizes(self) -> Indices:
        """The number of sentences in each article."""
        return np.array([len(article.spans) for article in self.articles], np.int64)

    @property
    def counts(self) -> dict[str, int]:
        """The numbers of "articles", of their "sentences" and of "sources"."""
        sentences = int(self.sizes.sum())
        return {
            "articles": len(self.articles),
            "sentences": sentences,
            "sources": len(self.sources),
        }

    def _rows(self) -> TableData:
        return COLUMNS, rows_of(self)

    def __repr__(self) -> str:
        return f"News({len(self.articles):,} articles, {len(self.sources):,} sources)"


def rows_of(news: News) -> Iterator[tuple[str, int, int, str, float]]:
    """For `COLUMNS`."""
    for article in news.articles:
        for (start, stop), value in zip(article.spans.tolist(), article.labels, strict=True):
            yield article.id, start, stop, article.text[start:stop], round(float(value), 6)


def read_news(articles: Any, sources: Any) -> News:
    """Reads articles and their sources from two tables.

    Either table may also have the column `study_id`. An article that names no source takes the
    sources of its study.

    Args:
        articles: A DataFrame or a table's path, with the columns `id`, `source_ids` and `text`.
        sources: Another such table, with the columns `id` and `text`.

    Returns:
        The articles and the sources, split into sentences. No sentence has a label yet.
    """
    # Else each article could pass for a source with its id.
    if is_path(articles) and is_path(sources) and Path(articles) == Path(sources):
        raise InputError(
            f"{articles} cannot be both the articles and the sources. Save each table, or each "
            "sheet, as a file of its own."
        )
    source_table, table = (table_of(given, Layout(header=True)) for given in (sources, articles))
    known = {
        row["id"]: NewsItem.of(row["id"], row["text"], study_ids=_ids(row["study_id"]))
        for row in _rows(source_table, _OF_SOURCES)
    }
    by_study: dict[str, list[str]] = {}
    for source in known.values():
        for study in source.study_ids:
            by_study.setdefault(study, []).append(source.id)
    documents = []
    for number, row in enumerate(_rows(table, _OF_ARTICLES)):
        studies, where = _ids(row["study_id"]), f"On {table.place(number)} of {table.name}"
        names = _ids(row["source_ids"], known) or tuple(
            dict.fromkeys(name for study in studies for name in by_study.get(study, []))
        )
        if not names:
            hint = columns.misspelt(table, columns.by_spelling(table, _OF_ARTICLES), "source_ids")
            raise InputError(
                f"{where}, the article names no source. Put the ids of its sources in a column "
                f"source_ids, or give the article and its sources the same study_id.{hint} Also "
                "check that you gave the table of articles first, and then the sources."
            )
        for name in (name for name in names if name not in known):
            raise InputError(
                f"{where}, the source {name[:80]!r} is not in {source_table.name}."
                f"{did_you_mean(name, known)} Add it there, or correct the id."
            )
        documents.append(NewsItem.of(row["id"], row["text"], source_ids=names, study_ids=studies))
    return News(documents, known)


def news_files(folder: Path) -> list[Path]:
    """The articles' table and the sources'."""
    files = []
    for name in ("articles", "sources"):
        paths = sorted(path for path in folder.glob("*.*") if _stem(path) == name)
        if not paths:
            raise MissingResource(f"There is no {name}.jsonl or {name}.csv in the folder {folder}.")
        if len(paths) > 1:
            raise InputError(
                f"{folder} has {paths[0].name} and {paths[1].name}. Keep only one of them in that "
                "folder."
            )
        files += paths
    return files


def _stem(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).stem


def written_id(cell: Any) -> str:
    """JSON may have 7 or 7.0 where CSV has "7"."""
    if isinstance(cell, float):
        cell = None if math.isnan(cell) else int(cell) if cell.is_integer() else cell
    return "" if cell is None else str(cell).strip()


def _rows(table: Table, spellings: dict[str, tuple[str, ...]]) -> list[dict[str, Any]]:
    places = columns.by_spelling(table, spellings)
    for key in (key for key in ("id", "text") if places[key] is None):
        listed = ", ".join(repr(name[:40]) for name in table.header[:20])
        hint = columns.misspelt(table, places, key)
        raise InputError(f"{table.name} needs a column {key!r}.{hint} Its columns are {listed}.")
    if not table.rows:
        raise InputError(f"{table.name} has only a header. It needs a row for each document.")
    rows = list(columns.records(table, places))
    first: dict[str, int] = {}
    for number, row in enumerate(rows):
        row["id"], where = written_id(row["id"]), f"On {table.place(number)} of {table.name}"
        if not row["id"] or not isinstance(row["text"], str):
            lacking = "text is missing, or is not a string" if row["id"] else "id is missing"
            raise InputError(f"{where}, the {lacking}. Fill it in, or delete the row.")
        if first.setdefault(row["id"], number) != number:
            raise InputError(
                f"{where}, the id {row['id'][:80]!r} is that of {table.place(first[row['id']])} "
                "too. Give each document its own id."
            )
        row["text"] = row["text"].replace("\r\n", "\n")  # so that labels' offsets fit any format
    return rows


def _ids(cell: Any, known: dict[str, NewsItem] | None = None) -> tuple[str, ...]:
    """From a list, a list as JSON or pandas writes it into a cell, or ids with separators."""
    if not isinstance(cell, list):
        text = written_id(cell)
        if text.startswith("[") and text.endswith("]") and text not in (known or ()):
            quoted = re.findall(r"""'([^']*)'|("(?:[^"\\]|\\.)*")""", text)
            cell = [one or json.loads(other or '""') for one, other in quoted]
            cell = cell or _SEPARATOR.split(text[1:-1])
        else:
            cell = re.split("[;|]", text) if text not in (known or ()) else [text]
            if known and not all(part.strip() in known for part in cell):
                cell = _SEPARATOR.split(text)
    ids = dict.fromkeys(map(written_id, cell))
    return tuple(name for name in ids if name in (known or ()) or name.lower() not in cells.ABSENT)
