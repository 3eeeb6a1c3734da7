"""Measures on WordNet's hierarchy of hypernyms.

Each scores two words by their best senses and the best hypernym that those share. Each is written
as a cost for the way from a sense up to a hypernym, and a falling function of the sum of two
costs, so that one kernel finds the best for them all.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ....basics.arrays import Array, Floats
from ....resources.sparse import Rows
from ....resources.wordnet.database import WordNet, wordnet
from ....resources.wordnet.parsing import VERB
from ..tables import WordScores
from .sharing import least_sums

# Twice the depth of WordNet 3.0's nouns, and of its verbs with their added root.
_NOUN_SPAN, _VERB_SPAN = 38, 26
LEACOCK_CHODOROW_MOST = math.log(_NOUN_SPAN)
RESNIK_MOST = 15.0  # just above a noun that occurs once in the default counts


class Ways(NamedTuple):
    """From some senses up to each of their hypernyms, and to themselves."""

    net: WordNet
    counts: str
    senses: Array
    tops: Array
    links: Floats

    @property
    def information(self) -> tuple[Floats, Floats]:
        """Of the senses and of the hypernyms."""
        content = self.net.information(self.counts)
        return content[self.senses], content[self.tops]


class Formula(NamedTuple):
    cost: Callable[[Ways], Floats]  # NaN or infinite for a way that does not count
    score: Callable[[Floats], Floats]

    def __call__(self, words: list[str], kind: int | None, counts: str) -> WordScores:
        net = wordnet()
        senses = net.senses(words, kind)
        up = net.ancestors.take(senses.keys)
        via = up.owners
        with np.errstate(divide="ignore", invalid="ignore"):
            costs = self.cost(Ways(net, counts, senses.keys[via], up.keys, up.values))
        kept = np.isfinite(costs)
        owners = senses.owners[via][kept]
        rows = Rows.merged(owners, up.keys[kept], costs[kept], len(words), np.minimum)
        cheapest = partial(least_sums, rows, rows, net.size)
        return lambda left, right: self.score(cheapest(left, right)).clip(0, 1)


def _nearness(cost: Floats) -> Floats:
    return 1 / (1 + cost)


def _leacock_chodorow(ways: Ways) -> Floats:
    spans = np.where(ways.net.classes[ways.tops] == VERB, _VERB_SPAN, _NOUN_SPAN)
    return (ways.links + 0.5) / spans


def _li(ways: Ways) -> Floats:
    depths: Floats = ways.net.depths[ways.tops] + 1.0
    return 0.2 * ways.links - np.log(np.tanh(0.45 * depths)) / 2


FORMULAS = {
    "path": Formula(lambda ways: ways.links, _nearness),
    "wu-palmer": Formula(lambda ways: ways.links / (2 * ways.net.depths[ways.tops] + 2), _nearness),
    "leacock-chodorow": Formula(
        _leacock_chodorow, lambda cost: -np.log(cost) / LEACOCK_CHODOROW_MOST
    ),
    "resnik": Formula(lambda ways: -ways.information[1] / 2, lambda cost: -cost / RESNIK_MOST),
    "lin": Formula(lambda ways: np.divide(*ways.information) / 2, lambda cost: 1 / cost),
    "jiang-conrath": Formula(lambda ways: np.subtract(*ways.information), _nearness),
    "li": Formula(_li, lambda cost: np.exp(-cost)),
}
