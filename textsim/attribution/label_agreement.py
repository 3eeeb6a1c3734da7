"""How far two sets of labels agree, as in the paper's sections 5.2 and 6."""

import math
from collections import Counter
from pathlib import Path

import numpy as np

from ..arrays import Floats
from ..datasets.sentence_labels import Label, letters, read_labels
from ..evaluation import metrics


def agreement(one: str | Path, other: str | Path) -> dict[str, float]:
    """Of two label files, over the `sentences` that both label. What is undefined is NaN."""
    files = [read_labels(Path(path)) for path in (one, other)]
    by_text = not all(label.span for labels in files for label in labels)
    first, second = (_by_sentence(labels, by_text) for labels in files)
    both = [key for key in first if key in second]
    if not both:
        raise ValueError(
            f"{one} and {other} have no labelled sentence in common. Give files for the same "
            "articles, which both have the sentences' text or both their start and end."
        )
    values = (np.array([labels[key] for key in both]) for labels in (first, second))
    return {"sentences": len(both), **figures(*values)}


def figures(one: Floats, other: Floats, grades: Floats | None = None) -> dict[str, float]:
    """For F1, a label is rounded unless `other` has its own grades. Derived is 1 or more."""
    x, y = np.floor(one + 0.5), np.floor(other + 0.5) if grades is None else grades
    derived = np.count_nonzero(x) + np.count_nonzero(y)
    return {
        "spearman": metrics.value("spearman", one, other),
        "binary-f1": 2 * np.count_nonzero(x * y) / derived if derived else math.nan,
        "macro-f1": metrics.value("macro-f1", x, y),
    }


def _by_sentence(labels: list[Label], by_text: bool) -> dict[object, float]:
    """A sentence that an article has twice is told apart by its turn."""
    turns: Counter[object] = Counter()
    found: dict[object, float] = {}
    for label in sorted(labels, key=lambda label: label.span or (0, 0)):
        key = label.article, letters(label.text) if by_text else label.span
        turns[key] += 1
        if key[1] and not math.isnan(label.value):
            found[key, turns[key]] = label.value
    return found
