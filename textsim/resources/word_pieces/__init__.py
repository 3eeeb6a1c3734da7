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


def word_vectors(words: Sequences) -> WordVectors:
    """For each distinct word, which must be case-folded."""
    vocabulary, table, scales = _shipped()
    pieces, bounds = vocabulary.split(words)
    arrays = kernels.word_pieces.vectors(*words.encoded, pieces, bounds, table, scales)
    return WordVectors(*arrays, pieces, bounds)


@once
def _shipped() -> tuple[Pieces, Array, Array]:
    table = np.asarray(np.load(FOLDER / "vectors.npy", mmap_mode="r"))
    pieces = Pieces.of((FOLDER / "pieces.txt").read_text("ascii"))
    return pieces, table, np.load(FOLDER / "scales.npy")


@cache
def _unaccented() -> Array:
    """For each Latin character, the ASCII letter under its accents, or 0."""
    letters = (ord(unicodedata.normalize("NFD", chr(code))[0]) for code in range(0x250))
    return np.array([letter * (letter < 0x80) for letter in letters], np.uint8)
