"""Lee, Pincombe and Welsh's news texts, each rated against every other."""

from itertools import combinations

import numpy as np

from .corpus_files import CorpusFiles
from .dataset import Dataset, Part


def lee2005(files: CorpusFiles) -> Dataset:
    rated, gold, others = map(files.one, ["lee.cor", "similarities0-1.txt", "lee_background.cor"])
    texts = [line.strip() for line in rated.lines().values()]
    matrix = [[gold.rating(cell, n) for cell in line.split()] for n, line in gold.lines().items()]
    if {len(matrix), *map(len, matrix)} != {len(texts)}:
        raise gold.malformed(
            f"it needs a row and a column for each of the {len(texts)} texts of {rated.name}"
        )
    pairs = list(combinations(range(len(texts)), 2))  # the lower triangle is all zeros
    part = Part(
        "lee2005",
        a=[texts[i] for i, _ in pairs],
        b=[texts[j] for _, j in pairs],
        labels=np.array([matrix[i][j] for i, j in pairs]),
        ids=[f"{i + 1}-{j + 1}" for i, j in pairs],
    )
    return Dataset("lee2005", [part], background=[line.strip() for line in others.lines().values()])
