"""The label file: a table with a row for each sentence. See docs/reference/label-file.md."""

import logging
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...basics.errors import InputError
from ...text.prose import Span
from ...text.tokenizers import spelling
from ..tables import cells, columns
from ..tables.guard import unguarded
from ..tables.in_memory import table_of
from ..tables.layout import Layout
from ..tables.table import Table
from .corpus import News, NewsItem, written_id

TOP = 3

_SPELLINGS = {
    "article": ("article", "article id", "id"),
    "start": ("start",),
    "end": ("end",),
    "text": ("text", "sentence"),
    "label": ("label", "grade"),
    "blind": ("blind",),
}

_log = logging.getLogger(__name__)


class Label(NamedTuple):
    article: str
    span: Span | None
    text: str
    value: float  # NaN where the row has none
    blind: bool
    place: str  # in the file


def with_labels(news: News, path: Any) -> News:
    """Gives the articles the labels of a label file.

    Args:
        news: The articles and their sources. This object is left as it is.
        path: The path of a table, or a DataFrame, with the columns `article`, `label`, and either
            `text` or `start` and `end`. A label is from 0 to 3.

    Returns:
        Only the articles that the file has labels for, with their sources. A sentence without a
        label has NaN.
    """
    table = table_of(path, Layout(header=True))
    path, labels = table.name, [label for label in labels_of(table) if not math.isnan(label.value)]
    by_article: dict[str, list[Label]] = {}
    for label in labels:
        by_article.setdefault(label.article, []).append(label)
    articles = [labelled(a, by_article.pop(a.id)) for a in news.articles if a.id in by_article]
    if not articles:
        raise InputError(
            f"{path} has no label for any of these articles. Give the articles that it was made "
            "for, with the same ids."
        )
    if by_article:
        example = next(iter(by_article))
        _log.warning(
            "%d articles of %s, such as %r, are not among the given articles.",
            len(by_article),
            path,
            example,
        )
    if any(label.blind for label in labels):
        _log.warning("%s was labelled blind, with the sources hidden.", path)
    return news.only(articles)


def labelled(article: NewsItem, labels: list[Label]) -> NewsItem:
    """A label's sentence stands as it was labelled, even if the text would be split otherwise."""
    values = dict(zip(spans_of(article, labels), (label.value for label in labels), strict=True))
    taken = np.zeros(len(article.text), bool)
    for start, stop in values:
        taken[start:stop] = True
    others = [
        (start, stop) for start, stop in article.spans.tolist() if not taken[start:stop].any()
    ]
    spans = sorted([*values, *others])
    by_sentence = np.array([values.get(span, np.nan) for span in spans], float)
    return replace(article, spans=np.array(spans, np.int64).reshape(-1, 2), labels=by_sentence)


def spans_of(article: NewsItem, labels: list[Label]) -> Iterator[Span]:
    """By a label's offsets if its text is still there, and else by its text."""
    seen: dict[Span, Label] = {}
    for label in labels:
        span = label.span
        if not (span and span[1] <= len(article.text) and _is_at(label, article.text, span)):
            spans = _occurrences(label.text, article)
            near = label.span[0] if label.span else 0
            span = min(spans, key=lambda place: (place in seen, abs(place[0] - near)), default=None)
        if span is None:
            raise InputError(
                f"The sentence on {label.place} is not in the article {article.id!r}. Give the "
                "article as it was when it was labelled, or delete the row."
            )
        check_consistent(seen.setdefault(span, label), label)
        yield span


def check_consistent(first: Label, repeat: Label) -> None:
    """Of two rows for one sentence."""
    if abs(first.value - repeat.value) > 0:
        raise InputError(
            f"The sentence on {repeat.place} has another label on {first.place}. Keep one of them. "
            "Put each person's labels in a separate file."
        )


def labels_of(table: Table) -> list[Label]:
    rows = columns.records(table, columns_of(table))
    return [_label(row, f"{table.place(n)} of {table.name}") for n, row in enumerate(rows)]


def columns_of(table: Table) -> dict[str, int | None]:
    places = columns.by_spelling(table, _SPELLINGS)
    located = places["text"] is not None or None not in (places["start"], places["end"])
    if None in (places["article"], places["label"]) or not located:
        needed = ["article", "label"] if located else ["article", "label", "text"]
        hints = "".join(columns.misspelt(table, places, key) for key in needed)
        raise InputError(
            f"{table.name} is not a label file. A label file has the columns article, label, and "
            "either text or start and end. Its columns are "
            f"{', '.join(table.header[:20]):.200}.{hints}"
        )
    return places


def letters(text: str) -> str:
    """What a spreadsheet leaves as it is."""
    return "".join(filter(str.isalnum, spelling(text, True)))


def _label(row: dict[str, Any], place: str) -> Label:
    value = cells.label(written_id(row["label"]))
    if value is None or value < 0 or value > TOP:
        raise InputError(
            f"On {place}, the label is {row['label']!r:.40}, but a label is from 0 to {TOP}. "
            "Correct it, or empty the cell."
        )
    start, stop = (cells.number(written_id(row[key])) for key in ("start", "end"))
    span = (int(start), int(stop)) if start is not None and stop and 0 <= start < stop else None
    article, text = unguarded(written_id(row["article"])), written_id(row["text"])
    if not article or not (span or text):
        raise InputError(f"On {place}, the article or the sentence is missing. Fill it in.")
    blind = cells.label(written_id(row["blind"])) == 1
    return Label(article, span, unguarded(text), value, blind, place)


def _is_at(label: Label, text: str, span: Span) -> bool:
    return not label.text or letters(label.text) == letters(text[slice(*span)])


def _occurrences(sentence: str, article: NewsItem) -> list[Span]:
    wanted, text = letters(sentence), article.text
    spans = [(a, b) for a, b in article.spans.tolist() if letters(text[a:b]) == wanted]
    start = text.find(sentence) if wanted else -1
    return spans or ([(start, start + len(sentence))] if start >= 0 else [])
