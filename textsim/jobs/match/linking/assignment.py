"""Pairing the rows of two lists, and choosing the score at which to stop."""

import math

import numpy as np

from .... import kernels
from ....basics.arrays import Array, Floats, Indices
from ....searching.cells import Cells
from ....text.sequences import offsets_of

_STEPS = 1 << 30  # whole numbers, with which the solver's sums are exact
_PLAIN_LEAD = 0.9  # the share of chance leads that a pair must pass to stand out
_OVERLAP = 0.4
_DRAWN_ROWS, _MOST_DRAWS, _HALVINGS = 3000, 20, 7
FEW_ROWS, _LEAST_FOR_FEW, _LEAST = 50, 0.3, 0.1


def assigned(cells: Cells, one_to_one: bool) -> Indices:
    """The cells of the best pairing, best first. A cell that scores 0 is never one.

    `cells` are each row's closest, best first. One to one, the best pairing has the greatest sum
    of cubed scores, so that one close pair outweighs two loose ones. A score of 1 counts double,
    so that equal texts are not parted.
    """
    [usable] = (cells.scores > 0).nonzero()
    if not (one_to_one and len(usable)):
        return _best_first(usable[cells.ranks[usable] == 0], cells)
    rows, columns, scores = cells.take(usable)
    gains, bounds = np.ceil((scores**3 + (scores == 1)) * _STEPS), offsets_of(np.bincount(rows))
    chosen = kernels.assignment.best_cells(bounds, columns, gains, int(columns.max()) + 1)
    return _best_first(usable[chosen[chosen >= 0]], cells)


def _best_first(chosen: Indices, cells: Cells) -> Indices:
    return chosen.take(np.argsort(-cells.scores[chosen], kind="stable"))


def chosen_threshold(cells: Cells, shape: tuple[int, int], one_to_one: bool) -> float:
    """The threshold with the best expected F1.

    Rows with no partner get one by chance. To see how such pairs score, the pairs that stand out
    are struck, and a sample of rows and columns is paired again. The size of that sample is raised
    until it accounts for the low scores that were seen, and so estimates how many rows lack a
    partner. This is the target-decoy method of Elias and Gygi (2007).
    """
    pairs, most = assigned(cells, one_to_one), min(shape) if one_to_one else shape[0]
    if most < FEW_ROWS or not len(pairs):  # too few to tell chance by
        return _LEAST_FOR_FEW
    scores, decoys = cells.scores[pairs], cells.take(~_standing_out(cells, pairs, shape[0]))
    seen, random = np.append(scores, np.zeros(most - len(scores))), np.random.default_rng(0)
    count = min(_MOST_DRAWS, max(1, _DRAWN_ROWS // most))
    draws = [[random.permutation(side) - (side - most) for side in shape] for _ in range(count)]

    def by_chance(lacking: int) -> Floats:
        found = []
        for rows, columns in draws:
            is_free = (columns[decoys.columns] < lacking) | (not one_to_one)
            drawn = decoys.take((rows[decoys.rows] < lacking) & is_free)
            paired = drawn.scores[assigned(drawn, one_to_one)]
            found += [paired, np.zeros(lacking - len(paired))]
        return np.sort(np.concatenate(found))

    # The longer the other list, the better is chance, and the more true pairs score as low.
    overlap = _OVERLAP * min(1, 2 * (1 - most / max(shape))) * one_to_one
    lacking, upper, chance = 0, most, np.zeros(0)
    for _ in range(_HALVINGS):
        if lacking == upper:
            break
        tried = by_chance(middle := (lacking + upper + 1) // 2)
        low = (seen <= np.median(tried)).sum() * (1 - overlap * (1 - middle / most))
        if low >= (tried <= np.median(tried)).sum() / count:
            lacking, chance = middle, tried
        else:
            upper = middle - 1
    taken, links = np.arange(1, len(scores) + 1), most - lacking
    right = np.minimum(taken - (len(chance) - chance.searchsorted(scores)) / count, links)
    best = scores[np.argmax(right / (taken + links))]
    return max(_LEAST, math.floor(best * 1000) / 1000)  # as it is printed


def _standing_out(cells: Cells, pairs: Indices, height: int) -> Array:
    """The pairs that lead their row by more than a row's second cell usually leads its third."""
    is_pair = np.zeros(len(cells.rows), bool)
    is_pair[pairs] = True
    others, runners_up = cells.take(~is_pair), np.zeros((2, height))
    first_two = others.take(others.ranks < 2)
    runners_up[first_two.ranks, first_two.rows] = first_two.scores
    usual = np.quantile(np.subtract(*runners_up)[cells.rows[pairs]], _PLAIN_LEAD)
    stands_out: Array = is_pair & (cells.scores - runners_up[0, cells.rows] > usual)
    return stands_out
