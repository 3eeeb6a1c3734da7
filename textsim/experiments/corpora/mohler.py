"""Students' short answers, each with its reference answer and its graders' mean mark."""

import csv
import io

import numpy as np

from .corpus_files import CorpusFiles
from .dataset import Dataset, Part

_COLUMNS = "answer", "reference", "score", "assignment"


def mohler(files: CorpusFiles) -> Dataset:
    table = files.one("pairs.csv")
    reader = csv.DictReader(io.StringIO(table.text()))
    rows = {}
    for row in reader:
        rows[reader.line_num] = [(row.get(key) or "").strip() for key in _COLUMNS]
    if not rows or not set(_COLUMNS) <= set(reader.fieldnames or ()):
        raise table.malformed(f"it has no rows with the columns {', '.join(_COLUMNS)}")
    a, b, marks, assignments = map(list, zip(*rows.values(), strict=True))
    ratings = np.array(list(map(table.rating, marks, rows)))
    return Dataset("mohler", [Part("mohler", a, b, ratings, list(map(str, rows)), assignments)])
