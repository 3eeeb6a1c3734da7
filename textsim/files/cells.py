"""What a cell of a table looks like."""

import json
import math
import re

FORMULA_STARTS = ("=", "+", "-", "@")
ABSENT = {"", "na", "n/a", "#n/a", "nan", "null"}  # "none" may well be a class

_NUMBER = re.compile(r"[-+−]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?\s?%?")
_FULL_WIDTH = str.maketrans("＋，－．％", "+,-.%")  # `float` takes such digits as they are
_LABEL_WORDS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_LABEL_WORDS |= dict.fromkeys([*ABSENT, "none"], math.nan)


def number(cell: str) -> float | None:
    """The cell's value if it is a number, with a point or a comma as its decimal mark.

    >>> number(" 3,5"), number("80%"), number("1,000.5"), number("nan")
    (3.5, 0.8, None, None)
    """
    cell = cell.strip()
    if len(cell) > 100 or not _NUMBER.fullmatch(cell := cell.translate(_FULL_WIDTH)):
        return None
    value = float(cell.rstrip("%").replace(",", ".").replace("−", "-"))
    return value / (100 if cell.endswith("%") else 1) if math.isfinite(value) else None


def label(cell: str) -> float | None:
    """A number, 1 or 0 for yes or no, NaN for a mark of absence; None if it is none of these."""
    return _LABEL_WORDS.get(cell.strip().lower(), number(cell))


def all_labels(cells: list[str]) -> bool:
    return any(map(str.strip, cells)) and None not in map(label, cells)


def reads_as_sentence(cell: str) -> bool:
    words = cell.split(maxsplit=4)
    ends_so = cell.rstrip().endswith(("。", "！", "？") if len(words) < 2 else (".", "!", "?"))
    return len(words) > 4 or ends_so


def as_text(value: object) -> str:
    """A list or an object as JSON. Half a surrogate pair, which JSON can hold, is spelt out."""
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    text = str(value)
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def unguarded(cell: str) -> str:
    """Without the apostrophe that textsim writes before what would be a formula."""
    return cell[1:] if cell[:1] == "'" and cell[1:].lstrip().startswith(FORMULA_STARTS) else cell


def folded(name: str) -> str:
    """The form in which column names are compared."""
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())
