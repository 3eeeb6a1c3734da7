"""The vectors that ship with textsim: one for each common English word, and each part of one."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from ... import kernels
from ...basics.arrays import Array, Floats, Indices
from ...text.sequences import Sequences
from ..loading import once

FOLDER = Path(__file__).parent


class Pieces(NamedTuple):
    """A vocabulary, as `kernels.word_pieces` describes it."""

    names: Array
    ends: Indices
    slots: Array

    @classmethod
    def of(cls, lines: str) -> Self:
        names = np.frombuffer(bytearray(lines, "ascii"), np.uint8)
        ends = np.append(-1, np.flatnonzero(names == ord("\n")))
        return cls(names, ends, kernels.word_pieces.slots_of(names, ends))

    def split(self, words: Sequences) -> tuple[Indices, Indices]:
        """The pieces of each distinct word, end to end, and their bounds."""
        return kernels.word_pieces.split(*words.encoded, *self, _unaccented())


class WordVectors(NamedTuple):
    """Word w's vector has the direction of `rows[w]` and the length `weights[w]`."""

    rows: Array
    norms: Floats  # the rows' own lengths
    weights: Floats
    pieces: Indices
    bounds: Indices  # of the words' pieces; a word with none has a vector made from its spelling


class Table(NamedTuple):
    pieces: Pieces
    rows: Array
    scales: Array
    is_foreign: Array  # for each piece, whether another language uses it far more

    def summed(
        self, words: Sequences, pieces: Indices, bounds: Indices, scales: Array
    ) -> WordVectors:
        """Each of the words' pieces comes with its scale."""
        arrays = kernels.word_pieces.vectors(*words.encoded, pieces, bounds, self.rows, scales)
        return WordVectors(*arrays, pieces, bounds)


def word_vectors(words: Sequences) -> WordVectors:
    """For each distinct word, which must be case-folded, and is taken to be English."""
    table = english()
    pieces, bounds = table.pieces.split(words)
    return table.summed(words, pieces, bounds, table.scales[pieces])


@once
def english() -> Table:
    rows = np.asarray(np.load(FOLDER / "vectors.npy", mmap_mode="r"))
    pieces = Pieces.of((FOLDER / "pieces.txt").read_text("ascii"))
    return Table(pieces, rows, np.load(FOLDER / "scales.npy"), np.load(FOLDER / "foreign.npy"))


@cache
def _unaccented() -> Array:
    """For each Latin character, the ASCII letter under its accents, or 0."""
    letters = (ord(unicodedata.normalize("NFD", chr(code))[0]) for code in range(0x250))
    return np.array([letter * (letter < 0x80) for letter in letters], np.uint8)
