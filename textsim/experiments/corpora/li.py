"""Li et al.'s pairs of dictionary definitions. The user supplies their ratings."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ...basics.arrays import Floats
from ...basics.errors import InputError
from ...basics.validation import argument
from ...files.tables import cells
from ...files.tables.layout import Layout
from ...files.tables.reading import read_table
from ...files.tables.table import Table
from .corpus_files import CorpusFiles, Member
from .dataset import Dataset, Part

_FORM = "a row for each pair, with its number and its rating"


def li2006(files: CorpusFiles, labels: Path | None = None) -> Dataset:
    if labels and labels.is_dir():
        raise InputError(f"{labels} is a folder. Name the file that has {_FORM}.")
    members = files.find("[0-9].txt")
    members |= files.find("[0-9][0-9].txt") if members else files.every("[0-9][0-9].txt")
    ids = [name.removesuffix(".txt") for name in members]
    a, b = map(list, zip(*map(_pair, members.values()), strict=True))
    table = read_table(labels, Layout(header=False)) if labels else _own_table(files)
    part = Part("li2006", a, b, _ratings(table, ids) if table else None, ids)
    place = "ratings.txt" if files.root.is_file() else files.root / "ratings.txt"
    remedy = (
        "li2006 comes without its ratings. Take them from Li et al. (2006), 'Sentence similarity "
        f"based on semantic nets and corpus statistics', and write {_FORM} (the numbers are "
        f"{', '.join(ids)}). Save that with the corpus as {place}, or name the file "
        f"with {argument('labels')}."
    )
    return Dataset("li2006", [part], labels_remedy="" if table else remedy)


def _pair(file: Member) -> list[str]:
    sentences = [line.strip() for line in file.lines().values()]
    if len(sentences) != 2:
        raise file.malformed(f"it should have two lines, not {len(sentences)}")
    return sentences


def _own_table(files: CorpusFiles) -> Table | None:
    file = files.find("ratings.txt").get("ratings.txt")
    if file is None:
        return None
    if Path(file.name).is_file():
        return read_table(Path(file.name), Layout(header=False))
    with TemporaryDirectory() as scratch:  # it is in an archive
        copy = Path(scratch, "ratings.txt")
        copy.write_bytes(file.read())
        return replace(read_table(copy, Layout(header=False)), name=file.name)


def _ratings(table: Table, ids: list[str]) -> Floats:
    """Ratings of other pairs are allowed: these 30 were chosen from 65."""
    ratings: dict[float, float] = {}
    for index, row in enumerate(table.rows):
        # Copied from a paper, the two are parted by spaces.
        words = " ".join(str(cell) for cell in row if cell is not None).split()
        numbers = [value for value in map(cells.number, words) if value is not None]
        if not words or (not ratings and cells.number(words[0]) is None):
            continue  # a blank row, or a header
        place = f"In {table.name}, {table.place(index)}"
        if not len(numbers) == len(words) == 2:
            raise InputError(f"{place} is not two numbers. Write {_FORM}, and a tab between.")
        if numbers[0] in ratings:
            raise InputError(f"{place} rates pair {words[0]} again. Keep one row for each pair.")
        ratings[numbers[0]] = numbers[1]
    if unrated := [number for number in ids if int(number) not in ratings]:
        raise InputError(
            f"{table.name} has no rating for pair {', '.join(unrated)}. It needs {_FORM}; a "
            "pair's number is the name of its file."
        )
    return np.array([ratings[int(number)] for number in ids])
