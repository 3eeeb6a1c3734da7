"""EVOUNA (Wang et al. 2023): five systems' answers to questions, which people judged."""

import zlib
from typing import Any

import numpy as np

from .corpus_files import CorpusFiles
from .dataset import Dataset, Part

LAYOUT = "answers.jsonl or answers.jsonl.gz, with question, answer, references, system and correct"

_ORDER = ("no", "yes")


def evouna(files: CorpusFiles) -> Dataset:
    """It has no official split. A quarter of the questions test, and answer-match saw none."""
    with files.one("answers.jsonl*").json_lines("EVOUNA's file of answers") as rows:
        splits: list[dict[str, Any]] = [{}, {}]
        for line, row in enumerate(rows, 1):
            splits[zlib.crc32(str(row["question"]).encode()) % 4 > 0][str(line)] = row
        test, train = ([_part(split)] for split in splits)
    return Dataset("evouna", test, train, order=_ORDER)


def _part(rows: dict[str, Any]) -> Part:
    a, references, correct, questions, systems = (
        [row[key] for row in rows.values()]
        for key in ("answer", "references", "correct", "question", "system")
    )
    if not references or not all(isinstance(own, list) and own for own in references):
        raise ValueError("Each split needs answers, and each answer a list of references.")
    b, labels = [own[0] for own in references], np.array(_ORDER)[np.array(correct, int)]
    return Part("evouna", a, b, labels, list(rows), questions, systems, references)
