"""How far two sets of labels agree, as in the paper's sections 5.2 and 6."""

import logging
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...basics.arrays import Floats
from ...basics.errors import InputError
from ...evaluation import metrics
from ...files.news.labels import Label, check_consistent, labels_of, letters
from ...files.tables.in_memory import table_of
from ...files.tables.layout import Layout

_log = logging.getLogger(__name__)


def agreement(one: Any, other: Any) -> dict[str, float]:
    """Measures how far two label files agree on the sentences that both of them label.

    Args:
        one: The path of a label file, or a DataFrame with its columns.
        other: Other labels for the same articles.

    Returns:
        A dict of four figures. "sentences" is the number of those sentences, and "spearman" is the
        rank correlation of their labels. The other two round each label to a grade. "binary-f1" is
        the F1 for derived sentences, which have grade 1 or more, and "macro-f1" is the mean F1 of
        the grades. A figure that is undefined is NaN.
    """
    tables = [table_of(given, Layout(header=True)) for given in (one, other)]
    (one, first), (other, second) = ((own.name, _by_article(labels_of(own))) for own in tables)
    both = [
        (x.value, y.value)
        for article in first
        for x, y in _matched(first[article], second.get(article, []))
        if not math.isnan(x.value + y.value)
    ]
    if not both:
        raise InputError(
            f"{one} and {other} have no labelled sentence in common. Give files for the same "
            "articles. Both files must have the column text, or both must have the columns start "
            "and end."
        )
    for path, by_article, partner in ((one, first, other), (other, second, one)):
        count = sum(not math.isnan(x.value) for labels in by_article.values() for x in labels)
        if count > len(both):
            _log.warning(
                "%d of the %d sentences that %s labels have no label in %s, and are left out.",
                *(count - len(both), count, path, partner),
            )
    return {"sentences": len(both), **figures(*np.transpose(both))}


def figures(one: Floats, other: Floats, grades: Floats | None = None) -> dict[str, float]:
    """For F1, a label is rounded unless `other` has its own grades. Derived is 1 or more."""
    x, y = np.floor(one + 0.5), np.floor(other + 0.5) if grades is None else grades
    derived = np.count_nonzero(x) + np.count_nonzero(y)
    return {
        "spearman": metrics.value("spearman", one, other),
        "binary-f1": 2 * np.count_nonzero(x * y) / derived if derived else math.nan,
        "macro-f1": metrics.value("macro-f1", x, y),
    }


def _by_article(labels: list[Label]) -> dict[str, list[Label]]:
    """Each sentence once, in the order of the text, with only its `letters` as its text."""
    by_article: dict[str, list[Label]] = {}
    for label in sorted(labels, key=lambda label: label.span or (0, 0)):
        label = label._replace(text=letters(label.text))
        sentences = by_article.setdefault(label.article, [])
        if sentences and _is_same_place(sentences[-1], label):
            check_consistent(sentences[-1], label)
            sentences[-1] = label if math.isnan(sentences[-1].value) else sentences[-1]
        else:
            sentences.append(label)
    return by_article


def _matched(first: list[Label], second: list[Label]) -> Iterator[tuple[Label, Label]]:
    """One article's sentences: by their text, since offsets shift, and the others by place."""
    by_text: dict[str, tuple[list[Label], list[Label]]] = {}
    for side, labels in enumerate((first, second)):
        for label in labels:
            by_text.setdefault(label.text, ([], []))[side].append(label)
    left: list[Label] = []
    right: list[Label] = []
    for text, (xs, ys) in by_text.items():
        if text and xs and ys:
            yield from _occurrences_matched(xs, ys)
        else:
            left, right = left + xs, right + ys
    for x in left:
        if y := next((y for y in right if _is_same_place(x, y)), None):
            right.remove(y)
            yield x, y


def _occurrences_matched(xs: list[Label], ys: list[Label]) -> Iterator[tuple[Label, Label]]:
    """Of a sentence that an article may have several times: by nearness, or else by turn."""
    if len(xs) != len(ys) and all(label.span for label in xs + ys):
        from scipy.optimize import linear_sum_assignment

        starts = (np.array([label.span for label in side])[:, 0] for side in (xs, ys))
        rows, columns = linear_sum_assignment(abs(np.subtract.outer(*starts)))
        return ((xs[row], ys[column]) for row, column in zip(rows, columns, strict=True))
    fewer, more = sorted((xs, ys), key=len)
    for extra in more[len(fewer) :]:
        if not extra.span:  # as far as can be told, it repeats a row
            check_consistent(more[len(fewer) - 1], extra)
    return zip(xs, ys, strict=False)


def _is_same_place(x: Label, y: Label) -> bool:
    """With the same offsets; or with most of their span in common, unless their texts differ."""
    if not (x.span and y.span):
        return False
    starts, ends = zip(x.span, y.span, strict=True)
    mostly = 2 * (min(ends) - max(starts)) > max(ends) - min(starts)
    return x.span == y.span or (mostly and (x.text == y.text or not (x.text and y.text)))
