"""Distils the built-in vectors from sentence encoders. See docs/reference/built-in-model.md."""

from pathlib import Path

import numpy as np
from scipy import sparse

from textsim.resources import word_pieces
from textsim.resources.word_pieces import Pieces
from textsim.text import units
from textsim.text.batch import Batch

from . import corpus

DIMENSIONS, PIECES = 256, 43_000
EPOCHS, BATCH, RATE, DAMPING = 4, 512, 0.3, 0.3
COMMON = 0.002  # a piece of this frequency starts at half the length of a rare one
EMPHASIS = 1.25  # people's ratings favour telling words more than the teachers do


def vocabulary(teachers_pieces: list[str], texts: list[str]) -> list[str]:
    """The teacher's Latin pieces, and then the commonest words that it would cut up."""
    pieces = ["#'s", "#'"] + [
        piece.replace("##", "#")
        for piece in teachers_pieces
        if piece.isascii() and (piece.isalnum() or piece.removeprefix("##").isalpha())
    ]
    words = [
        word
        for word, count in corpus.word_counts(texts).most_common()
        if word.isascii() and word.replace("'", "").isalpha() and len(word) < 24
        if count > 150 or not word.endswith("'s")
    ]
    return list(dict.fromkeys(pieces + words))[:PIECES]


def piece_counts(pieces: list[str], texts: list[str]) -> sparse.csr_array:
    """A row for each text, and a column for each piece."""
    words = units.words(Batch.of_corpus(texts))
    used, bounds = Pieces.of("\n".join([*pieces, ""])).split(words)
    by_word = sparse.csr_array((np.ones(len(used)), used, bounds), (words.size, len(pieces)))
    by_text = sparse.csr_array((np.ones(len(words.ids)), words.ids, words.offsets))
    return (by_text @ by_word).astype(np.float32)


def targets(by_teacher: list[np.ndarray], dimensions: int) -> np.ndarray:
    """The teachers' centred vectors side by side, reduced to their principal components."""
    joined = np.hstack([unit(rows - rows.mean(axis=0, dtype=np.float32)) for rows in by_teacher])
    _, axes = np.linalg.eigh(joined.T @ joined)
    return unit(joined @ axes[:, : -dimensions - 1 : -1])


def distilled(counts: sparse.csr_array, wanted: np.ndarray) -> np.ndarray:
    """A table in which the sum of a text's pieces has a high cosine with the text's target."""
    random, frequencies = np.random.default_rng(0), counts.sum(axis=0)
    lengths = COMMON / (COMMON + frequencies / frequencies.sum())
    # A piece starts at the mean of its texts' targets, in which a short text counts for more.
    table = counts.T @ (wanted / np.maximum(counts @ lengths, 0.3)[:, None] ** 2)
    table += random.normal(0, 1e-4, table.shape).astype(np.float32)
    table = unit(table) * lengths[:, None]

    usable = np.flatnonzero(np.diff(counts.indptr))
    order = np.concatenate([random.permutation(usable) for _ in range(EPOCHS)])
    squares = np.zeros(len(table), np.float32)  # AdaGrad's, one for each piece
    for start in range(0, len(order), BATCH):
        rows = order[start : start + BATCH]
        some, target = counts[rows], wanted[rows]
        used, columns = np.unique(some.indices, return_inverse=True)
        some = sparse.csr_array((some.data, columns, some.indptr))
        sums = some @ table[used]
        norms = np.linalg.norm(sums, axis=1, keepdims=True)
        cosines = (sums * target).sum(axis=1, keepdims=True) / norms
        gradients = some.T @ ((target - cosines * sums / norms) / norms)
        squares[used] += np.einsum("ij,ij->i", gradients, gradients)
        rate = RATE * min(1, 2 * (1 - start / len(order)))
        table[used] += gradients * (rate / (np.sqrt(squares[used]) + DAMPING))[:, None]
    return table


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def save(pieces: list[str], table: np.ndarray, folder: Path) -> None:
    """In whole numbers, with a scale for each row. The median piece gets a length of 1."""
    lengths = np.linalg.norm(table, axis=1, keepdims=True)
    table = unit(table) * (lengths / np.median(lengths)) ** EMPHASIS
    scales = np.abs(table).max(axis=1) / 127
    (folder / "pieces.txt").write_text("\n".join([*pieces, ""]), "ascii", newline="\n")
    np.save(folder / "vectors.npy", np.rint(table / scales[:, None]).astype(np.int8))
    np.save(folder / "scales.npy", scales.astype(np.float32))


def main() -> None:
    from .teachers import TEACHERS, encoded, teacher  # the rest needs no torch

    numbers = teacher(TEACHERS[0]).tokenizer.get_vocab()
    texts = corpus.samples()
    pieces = vocabulary(sorted(numbers, key=numbers.get), texts)
    unseen = sorted({piece for piece in pieces if piece[0] != "#"} - {*texts})
    by_teacher = [np.vstack([encoded(name, texts), encoded(name, unseen)]) for name in TEACHERS]
    table = distilled(piece_counts(pieces, texts + unseen), targets(by_teacher, DIMENSIONS))
    save(pieces, table, word_pieces.FOLDER)


if __name__ == "__main__":
    main()
