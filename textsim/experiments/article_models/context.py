"""A model that reads a sentence in its article, and needs no encoder.

A ridge regression scores each sentence by its own tokens, its neighbours' and its traits. Boosted
trees then correct that by the traits and by the scores around it.
"""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...basics.arrays import Floats, State
from ...evaluation import splits
from ...resources.native_threads import one_thread
from ...text.profiles import idf
from ...text.sequences import Sequences, offsets_of
from ...text.tokenizers import spelling
from .base import Articles, Recipe, Training
from .features import commonest, counted, places, with_ngrams, words
from .shallow import saved_trees, tree_scores
from .traits import traits

_TOKEN = re.compile(r"\w+|[^\w\s]")
_PLAIN = str.maketrans("“”‘’123456789", "\"\"''000000000")
_NEIGHBOURS = {-1: 0.4, 1: 0.3}  # by distance, the weight of their tokens
_TRAIT_WEIGHT = 0.1
_FOLDS, _QUANTILES = 5, 101


@dataclass(frozen=True, kw_only=True)
class Context(Recipe):
    alpha: float = 4.0
    min_df: int = 3
    trees: int = 250

    def learnt(self, training: Training) -> State:
        from sklearn.ensemble import HistGradientBoostingRegressor
        from sklearn.linear_model import Ridge

        train, rows = training.train, np.flatnonzero(training.train.labelled)
        learnt: State = {
            "tokens": _vocabulary(train.analysis(_tokens), self.min_df),
            "words": _vocabulary(train.analysis(words, True), 1),
        }
        dense = traits(train, learnt["words"])
        learnt |= {"means": dense.mean(axis=0), "spreads": dense.std(axis=0).clip(1e-3)}
        table, target = _table(learnt, train, dense), _flattened(train.labels[rows])
        with one_thread():
            ridge = Ridge(self.alpha, tol=1e-3).fit(table[rows], target)
            learnt |= {"weights": ridge.coef_, "offset": float(ridge.intercept_)}

            # The trees must see the ridge's scores as they are for sources that are new to it.
            first, owners = ridge.predict(table), train.groups.repeat(train.sizes)[rows]
            folds = splits.by_group(owners, None, _FOLDS, training.seed) if np.ptp(owners) else []
            for seen, unseen in folds:
                in_fold = Ridge(self.alpha, tol=1e-3).fit(table[rows[seen]], target[seen])
                first[rows[unseen]] = in_fold.predict(table[rows[unseen]])
            trees = HistGradientBoostingRegressor(
                max_iter=self.trees,
                learning_rate=0.03,
                max_depth=5,
                min_samples_leaf=min(50, 1 + len(rows) // 10),
                max_features=0.3,
                early_stopping=False,
                random_state=training.seed,
            ).fit(np.hstack([dense, _around(train, first)])[rows], target)
        scale = np.unique(np.quantile(train.labels[rows], np.linspace(0, 1, _QUANTILES)))
        order = np.argsort(target)
        flat = np.interp(scale, train.labels[rows][order], target[order])
        return learnt | {"trees": saved_trees(trees), "labels": scale, "flattened": flat}

    def scores(self, learnt: State, articles: Articles) -> Floats:
        dense = traits(articles, learnt["words"])
        first = _table(learnt, articles, dense) @ learnt["weights"] + learnt["offset"]
        second = tree_scores(learnt["trees"], np.hstack([dense, _around(articles, first)]))
        return np.asarray(np.interp((first + second) / 2, learnt["flattened"], learnt["labels"]))


def _flattened(labels: Floats) -> Floats:
    """Between ranks, which suit Spearman's correlation, and roots, which keep the copies apart."""
    from scipy.stats import rankdata

    return np.asarray((rankdata(labels) / len(labels) + np.sqrt(labels)) / 2)


def _tokens(articles: Articles) -> Sequences:
    """With punctuation, and with every digit alike."""
    plain = (spelling(sentence, True).translate(_PLAIN) for sentence in articles.flat)
    return with_ngrams(list(map(_TOKEN.findall, plain)), 2)


def _vocabulary(tokens: Sequences, least: int) -> State:
    units, frequencies = commonest(tokens)
    kept = frequencies[frequencies >= least]
    return {"ngrams": units[: len(kept)], "idf": idf(kept, len(tokens.lengths))}


def _table(learnt: State, articles: Articles, dense: Floats) -> Any:
    from scipy import sparse

    counts = counted(articles.analysis(_tokens), learnt["tokens"], True)
    place, size, parts = places(articles), articles.sizes.repeat(articles.sizes), [counts]
    for distance, weight in _NEIGHBOURS.items():
        within = (place + distance >= 0) & (place + distance < size)
        rows = (np.arange(len(place)) + distance).clip(0, len(place) - 1)
        parts.append(counts[rows].multiply(weight * within[:, None]))
    scaled = _TRAIT_WEIGHT * (dense - learnt["means"]) / learnt["spreads"]
    return sparse.hstack([*parts, sparse.csr_array(scaled)], format="csr")


def _around(articles: Articles, scores: Floats) -> Floats:
    """Each score, the two on either side, and the article's mean and greatest."""
    rows = []
    for article in np.split(scores, offsets_of(articles.sizes)[1:-1]):
        near = np.lib.stride_tricks.sliding_window_view(np.pad(article, 2, "mean"), 5)
        whole = np.tile([article.mean(), article.max()], (len(article), 1))
        rows.append(np.column_stack([near, whole, article - article.mean()]))
    return np.vstack(rows)
