"""Measures on WordNet's other links, and on its glosses."""

from functools import partial

import numpy as np

from ....basics.arrays import Floats, Indices
from ....resources.sparse import Rows, together
from ....resources.wordnet.database import wordnet
from ....text import units
from ....text.batch import Batch
from ...builtin import ratio
from ..tables import WordScores, distinct_words, in_parts
from .sharing import both_ways, least_sums, products

HIRST_ST_ONGE_MOST = 16
_SHORTEST_CHAIN, _LONGEST_CHAIN = 2, 5
_UP, _DOWN_ONLY, _ACROSS = "@%", "*>", "!&^=\\"
_WORD_PAIRS_AT_A_TIME = 20_000


def hirst_st_onge(words: list[str], kind: int | None) -> WordScores:
    """A chain goes up, across, down, or else down, across; any part may be left out.

    It is found from both ends: its last run down is a run up from the other word. A run costs its
    links plus one, and a key says how many links are left for that last run.
    """
    net = wordnet()
    senses, across = net.senses(words, kind), net.links_both_ways(_ACROSS)
    up = together([net.links(_UP), net.links(_DOWN_ONLY, back=True)])

    def keyed(reached: Rows, left: int, *runs: int) -> Rows:
        cost = sum(run + 1 for run in runs if run)
        return reached.valued(cost)._replace(keys=reached.keys + np.int32(left * net.size))

    firsts, lasts = [], []
    for i, above in enumerate(_walk(senses, up, _LONGEST_CHAIN)):
        lasts.append(keyed(above, i, i))
        for j, reached in enumerate(_walk(above, across, _LONGEST_CHAIN - i)):
            downs = range(max(0, _SHORTEST_CHAIN - i - j), _LONGEST_CHAIN - i - j + 1)
            firsts += [keyed(reached, k, i, j) for k in downs]
    beside = _walk(senses, across, _LONGEST_CHAIN - 1)
    for j, start in enumerate(beside):
        ups = enumerate(_walk(start, up, _LONGEST_CHAIN - j))
        firsts += [keyed(reached, 0, i, j) for i, reached in ups if i + j >= _SHORTEST_CHAIN]
    first, last = together(firsts, np.minimum), together(lasts, np.minimum)
    strong, size = together(beside[:2]), net.size * (_LONGEST_CHAIN + 1)
    parents = senses.times(up)

    def score(left: Indices, right: Indices) -> Floats:
        cost = np.minimum(*both_ways(least_sums, first, last, size, left, right))
        is_strong = products(strong, senses, net.size, left, right) > 0
        linked = np.add(*both_ways(products, parents, senses, net.size, left, right))
        for pair in np.flatnonzero(linked):
            x, y = words[left[pair]], words[right[pair]]
            is_strong[pair] |= x in y or y in x  # a compound, as "motorboat" is of "boat"
        return np.where(is_strong, 1.0, np.maximum(9 - cost, 0) / HIRST_ST_ONGE_MOST)

    return score


def yang_powers(words: list[str], kind: int | None) -> WordScores:
    net = wordnet()
    senses = net.senses(words, kind)
    levels = _walk(senses, net.links("@#"), 11)
    above = together([level.valued(links) for links, level in enumerate(levels)], np.minimum)
    alike = together(_walk(senses, net.links_both_ways("!"), 1))

    def score(left: Indices, right: Indices) -> Floats:
        links = least_sums(above, above, net.size, left, right)
        linked = np.where(links < 12, 0.85 * 0.7 ** (links - 1), 0)
        return np.where(products(alike, senses, net.size, left, right) > 0, 0.9, linked)

    return score


def lesk(words: list[str], kind: int | None) -> WordScores:
    net = wordnet()
    senses = net.senses(words, kind)
    definitions = [net.glosses[synset].partition('"')[0] for synset in senses.keys.tolist()]
    stems = units.units(Batch(definitions, False), units.Reading("stem", drop_stopwords=True))
    glosses = distinct_words(stems).valued(1)
    sizes, numbered = glosses.lengths, senses._replace(keys=np.arange(len(senses.keys)))

    def best(left: Indices, right: Indices) -> Floats:
        of_left = numbered.take(left)
        of_right = numbered.take(right[of_left.owners])
        x, y = of_left.keys[of_right.owners], of_right.keys
        shared = products(glosses, glosses, stems.size, x, y)
        overlaps = ratio(shared, np.minimum(sizes[x], sizes[y]))
        scores = np.zeros(len(left))
        np.maximum.at(scores, of_left.owners[of_right.owners], overlaps)
        return scores

    return partial(in_parts, best, _WORD_PAIRS_AT_A_TIME)


def _walk(start: Rows, links: Rows, steps: int) -> list[Rows]:
    """What each row reaches in 0, 1, ... steps."""
    reached = [start]
    for _ in range(steps):
        reached.append(reached[-1].times(links).valued(1))
    return reached
