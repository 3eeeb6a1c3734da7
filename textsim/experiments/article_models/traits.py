"""A sentence's form, and how its words tie it to the rest of its article.

Saved models weigh these columns by their places, so each must keep its place and meaning.
"""

import re
from itertools import pairwise
from typing import Any

import numpy as np

from ...basics.arrays import Array, Floats, State
from ...text.sequences import offsets_of
from .base import Articles
from .boilerplate import is_boilerplate
from .features import counted, seven, words

_MOST_COMPARED = 500  # a longer article is read in parts
_NUMBER, _NAME = re.compile(r"\d+"), re.compile(r" [A-Z]")


def traits(articles: Articles, known: State) -> Floats:
    """`known` has the idf of the training words. Any other weighs as much as the rarest."""
    tokens = articles.analysis(words, True)
    new = sorted(set(tokens.vocabulary).difference(known["ngrams"]))
    weights = np.append(known["idf"], np.full(len(new), known["idf"].max(initial=1)))
    vectors = counted(tokens, {"ngrams": known["ngrams"] + new, "idf": weights}, True)
    aside = np.array(list(map(is_boilerplate, articles.flat)))
    bounds = offsets_of(articles.sizes).tolist()
    parts = [
        slice(at, min(stop, at + _MOST_COMPARED))
        for start, stop in pairwise(bounds)
        for at in range(start, stop, _MOST_COMPARED)
    ]
    ties = np.vstack([_ties(vectors[part], aside[part]) for part in parts])
    forms = list(map(_form, articles.flat))
    return np.column_stack([articles.analysis(seven)[:, :6], aside, ties, forms])


def _ties(vectors: Any, aside: Array) -> Floats:
    """A sentence on the article's main subject is more often from its source."""
    vectors = vectors[:, np.unique(vectors.indices)].toarray()
    cosines, present = vectors @ vectors.T, (vectors > 0).astype(float)
    np.fill_diagonal(cosines, 0)
    lead, usual, prose = int(aside.argmin()), cosines.mean(), (~aside).cumsum()
    spread, sizes = present.sum(axis=0), 1 + present.sum(axis=1)
    columns = [
        cosines.max(axis=1),
        cosines.mean(axis=1),
        cosines.mean(axis=1) / (usual + 1e-9),
        cosines[:, 0],
        cosines[:, lead],
        cosines[:, lead : lead + 3].mean(axis=1),
        np.tril(cosines).max(axis=1),
        np.triu(cosines).max(axis=1),
        np.append(0, cosines.diagonal(1)),
        np.append(cosines.diagonal(1), 0),
        present @ (spread > 1) / sizes,
        present @ (spread > 3) / sizes,
        sizes,
        prose,
        prose / max(1, prose[-1]),
    ]
    return np.column_stack([*columns, np.tile([len(aside), usual, sizes.mean()], (len(aside), 1))])


def _form(sentence: str) -> list[float]:
    return [
        len(sentence),
        len(sentence) / max(1, len(sentence.split())),
        sentence.count(","),
        len(_NUMBER.findall(sentence)),
        len(_NAME.findall(sentence)),
        sentence.startswith(tuple("\"“‘'")),
        sentence.endswith(tuple("\"”’'")),
        sum(map(sentence.count, '"“”')),
    ]
