"""Clough and Stevenson's short answers, written with more or less help from Wikipedia."""

import csv
import io

import numpy as np

from ...basics.errors import InputError
from .corpus_files import CorpusFiles, Member
from .dataset import Dataset, Part

_ORDER = ("non", "heavy", "light", "cut")
_WORKBOOK, _CSV = "corpus-final09.xls", "file_information.csv"


def wikipedia_rewrite(files: CorpusFiles) -> Dataset:
    answers = files.every("g*_task?.txt")
    sources = [files.one(f"orig_{name.rpartition('_')[2]}") for name in answers]
    if files.find(_CSV) and not files.find(_WORKBOOK):
        table = files.one(_CSV)
        classes = _classes(table, [list(csv.reader(table.lines().values()))])
    else:
        table = files.one(_WORKBOOK)
        classes = _classes(table, _sheets(table))
    if unmatched := sorted(answers.keys() ^ classes.keys()):
        raise InputError(
            f"{unmatched[0]} is in only one of {table.name} and the corpus's texts. Unpack or "
            "download the corpus again."
        )
    a, b = ([file.text().strip() for file in side] for side in (answers.values(), sources))
    part = Part("wikipedia-rewrite", a, b, np.array([classes[n] for n in answers]), list(answers))
    return Dataset("wikipedia-rewrite", [part], order=_ORDER)


def _sheets(file: Member) -> list[list[list[str]]]:
    import xlrd  # type: ignore[import-untyped, unused-ignore]

    data = file.read()
    try:
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO())
    except Exception as error:  # a damaged workbook raises errors of many kinds
        raise file.malformed("it is not an Excel 97 workbook") from error
    return [[[str(cell.value) for cell in row] for row in sheet.get_rows()] for sheet in book]


def _classes(file: Member, sheets: list[list[list[str]]]) -> dict[str, str]:
    known = {name: name for name in _ORDER}
    for header, *rows in filter(None, sheets):
        if {"File", "Category"} <= set(header):
            records = (dict(zip(header, map(str.strip, row), strict=False)) for row in rows)
            return {
                name: file.label(record.get("Category", ""), known, f"the category of {name}")
                for record in records
                if (name := record.get("File", "")).startswith("g")  # the CSV lists sources too
            }
    raise file.malformed("it has no columns called File and Category")
