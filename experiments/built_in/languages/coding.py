"""Writing each entry's vector as a short sum of English pieces, by matching pursuit."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from textsim.kernels import lexicon as layout
from textsim.resources import word_pieces

from .guesses import Guesses, english
from .table import Terms

BUDGET = 23_400_000  # bytes of records
FEWEST, MOST = 2, layout.LEVELS - 1  # terms
COMMON = 4096  # the pieces that any entry may use, besides those nearest to it


def term_counts(guesses: Guesses) -> np.ndarray:
    """As many as fit the budget, and more for a commoner word."""
    _, languages, frequencies = guesses.entries
    for spare in np.arange(0, 40, 0.05):
        counts = (1.6 * np.log(frequencies) + 40 - spare).clip(FEWEST, MOST).astype(int)
        counts *= languages > 0
        if (layout.HEADER + layout.TERM * counts).sum() <= BUDGET:
            break
    return counts


def coded(guesses: Guesses, vectors: Tensor, counts: np.ndarray) -> Terms:
    names, table = english()
    common = torch.tensor([at for at, name in enumerate(names) if name[0] != "#"][:COMMON])
    directions = normalize(table)
    pieces, factors = np.zeros((len(counts), MOST), int), np.zeros((len(counts), MOST), np.float32)
    for count in range(FEWEST, MOST + 1):
        for rows in torch.from_numpy(np.flatnonzero(counts == count)).split(1024):
            chosen, weights = _pursued(
                vectors[rows], guesses.nearest[rows], common, directions, count
            )
            pieces[rows, :count], factors[rows, :count] = chosen, weights
    lengths = np.linalg.norm(word_pieces.english().rows.astype(np.float32), axis=1)
    return Terms(pieces, factors / lengths[pieces], counts)


def _pursued(
    wanted: Tensor, nearest: Tensor, common: Tensor, directions: Tensor, count: int
) -> tuple[Tensor, Tensor]:
    """The first piece is the one most like the word. The sum keeps the word's length."""
    rest, chosen = wanted, torch.empty(len(wanted), 0, dtype=torch.long)
    own, shared = directions[nearest], directions[common].bfloat16()
    for term in range(count):
        fits = rest.bfloat16() @ shared.T, (own @ rest[..., None])[..., 0]
        (far, x), (near, y) = ((fit.abs() if term else fit).max(1) for fit in fits)
        best = torch.where(far > near, common[x], nearest.gather(1, y[:, None])[:, 0])
        chosen = torch.column_stack([chosen, best])
        basis = directions[chosen]
        gram = basis @ basis.mT + 1e-3 * torch.eye(term + 1)
        weights = torch.linalg.solve(gram, basis @ wanted[..., None])
        rest = wanted - (weights.mT @ basis)[:, 0]
    return chosen, weights[..., 0] * (wanted.norm(dim=1) / (wanted - rest).norm(dim=1))[:, None]
