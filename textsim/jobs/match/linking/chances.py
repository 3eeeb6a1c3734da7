"""How likely each candidate is to be its row's partner, by docs/reference/search-methods.md."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from ....basics.arrays import Floats, Indices
from ....combine.predictors import logistic
from ....searching.cells import Cells
from .assignment import assigned

WEIGHTS = Path(__file__).with_name("weights.json")

_REACH = 6  # in log odds: the greatest lead that counts, and the likeness of no candidate, negated
_CAUTION = 0.7  # in log odds, since a wrong pair costs more than a missed one
_ROUNDS = 40
# What the weights take for granted: the share of rows with a partner, and of pairs with a conflict.
_USUAL_SHARE, _USUAL_CONFLICT = 0.44, 0.15
_STRAYS, _STRICTEST = 3, 4.5  # a few conflicts must not vouch for each other; in log odds
# The log odds of a clean pair, and how much of their pairs' shortfall noisy lists are forgiven.
_CLEAN, _FORGIVEN = 4.5, 2.0
_FEW_PAIRS, _FEW_LINKED = 10, 0.25  # too few to tell noise from chance: a number, and a share

Weights = dict[str, float]


@cache
def weights() -> dict[str, Weights]:
    return dict(json.loads(WEIGHTS.read_text("utf-8")))


def log_odds(evidence: dict[str, Floats], by_name: Weights) -> Floats:
    return np.asarray(by_name["constant"] + sum(by_name[name] * x for name, x in evidence.items()))


def with_leads(cells: Cells, likeness: Floats, one_to_one: bool) -> dict[str, Floats]:
    """A pair is surer if no other candidate comes close, for either of its rows."""
    in_row = _leads(cells.rows, likeness)
    in_column = _leads(cells.columns, likeness) if one_to_one else in_row
    return {"likeness": likeness, "lead in its row": in_row, "lead in its column": in_column}


def chances(
    cells: Cells, evidence: dict[str, Floats], shape: tuple[int, int], one_to_one: bool
) -> Floats:
    """The weights' verdict on each cell, corrected by what the likely pairs show of these lists."""
    likeness = log_odds(evidence, weights()["likeness"])
    odds = log_odds(with_leads(cells, likeness, one_to_one), weights()["pair"])
    if not len(odds):
        return odds
    pairs = assigned(cells._replace(scores=logistic(odds)), one_to_one)
    conflicts = evidence["each has more"]
    most = min(shape) if one_to_one else shape[0]
    shift, strictness = _correction(odds[pairs], conflicts[pairs], most, max(shape))
    return logistic(odds + shift - strictness * conflicts - _CAUTION)


def _correction(odds: Floats, conflicts: Floats, most: int, choices: int) -> tuple[float, float]:
    """What to add to the log odds of every pair, and what to take off for a conflict.

    Any pair is likelier if most rows have a partner, and a conflict says more if other pairs have
    none. Both are found by expectation maximisation (Saerens, Latinne and Decaestecker 2002).
    """
    shift = strictness = 0.0
    for _ in range(_ROUNDS):
        likely = logistic(odds + shift - strictness * conflicts)
        share = (likely.sum() + _USUAL_SHARE) / (most + 1)
        shift = _logit(share) - _logit(_USUAL_SHARE)
        seen = max(0.0, float(likely @ conflicts - min(_STRAYS, likely.sum() / 3)))
        rarity = (likely.sum() + 0.1) / (seen / _USUAL_CONFLICT + 0.1)
        strictness = float(np.log(rarity).clip(0, _STRICTEST))
    # Where even the likely pairs differ much, a difference says less.
    shortfall = likely @ (_CLEAN - odds) / (likely.sum() + _FEW_PAIRS)
    trust = min(1, share / _FEW_LINKED) ** 2 * (most / choices) ** 0.5
    return shift + _FORGIVEN * trust * shortfall, strictness


def _leads(groups: Indices, values: Floats) -> Floats:
    """Each value less the best other one of its group."""
    best, second = np.full((2, groups.max(initial=0) + 1), -float(_REACH))
    np.maximum.at(best, groups, values)
    is_best = values == best[groups]
    is_best &= np.bincount(groups, is_best)[groups] == 1
    np.maximum.at(second, groups[~is_best], values[~is_best])
    leads: Floats = values - np.where(is_best, second[groups], best[groups])
    return leads.clip(-_REACH, _REACH)


def _logit(share: float) -> float:
    return float(np.log(share / (1 - share)))
