"""Fits the built-in model, and puts the reader on top. See docs/reference/built-in-model.md."""

import re
import string
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
from scipy import optimize

import textsim
from textsim.combine.built_in import FILE
from textsim.combine.combination import Combination, Rules
from textsim.combine.features import named
from textsim.combine.labels import Ratings
from textsim.combine.model import Model
from textsim.combine.predictors import Polynomial, Predictor, logistic
from textsim.experiments.corpora.readers import read_dataset
from textsim.jobs.attribute.grading.evidence import overlap_model
from textsim.measures import ByValue
from textsim.measures.meaning.gates import Fallback, Spelling
from textsim.measures.meaning.word_pieces import OnBuiltInVectors

from . import corpus
from .languages import parallel

Example = tuple[str, str, float]

SIMILARITIES = (
    "static-embedding",
    "word-alignment(saturation=0.8)",
    'word-alignment(score="mean", saturation=0.8)',
    'ngram-dice(unit="char", lowercase=True, n=(1, 3))',
)
GATES = "built-in-familiarity", "built-in-length"
FOREIGN_GATES = "built-in-foreign", "built-in-translation"
# A sure conflict moves the log odds this share of the way to those of a merely related pair.
PULL, FLOOR = 0.7, -1.8
# The curves are fitted on pairs with conflicts too, so they are too low for those without.
STRETCH, RAISE = 1.15, 0.5
# The least weight of shared characters within another language. Native speakers' ratings in SemRel
# follow them far more than the machine-translated STS Benchmark does.
SPELLING = 2.0
TOP = 5.0
PARAPHRASE = 4.5
SAME_SUBJECT = 2.0  # the rating for texts that share a subject and some details
LONG_EXAMPLES = 200  # of each kind
PENALTY = 0.01  # on the squares of the weights, so that like measures share them
_ENDINGS = "", "a", "en", "os", "um", "ir"
_CYRILLIC = "".join(map(chr, range(0x430, 0x44A)))


def rated() -> list[Example]:
    (part,) = read_dataset("stsb").train
    return list(zip(part.a, part.b, part.labels.tolist(), strict=True))


def long_examples(
    short: list[Example], articles: list[list[tuple[str, str]]], times: int, random: Random
) -> Iterator[Example]:
    """Of up to about 20,000 words, with ratings that follow from how they are put together.

    Each sentence of an article comes in a version for text a, and one for text b.
    """

    def joined(a: list[tuple[str, str]], b: list[tuple[str, str]]) -> tuple[str, str]:
        return " ".join(x for x, _ in a), " ".join(y for _, y in b)

    for _ in range(times):
        count = round(40 ** random.random())
        some = random.sample(articles, 2 * count)
        own, others = ([s for article in half for s in article] for half in (some[::2], some[1::2]))
        yield *joined(own, others), 0.0
        if count == 1:
            yield *joined(own[::2], own[1::2]), SAME_SUBJECT
        kept = random.uniform(0.5, 1)
        cuts = (round(kept * len(side)) for side in (own, others))
        yield *joined(own, own[: next(cuts)] + others[next(cuts) :]), TOP * kept
        level = random.uniform(3, TOP)
        alike = [example for example in short if abs(example[2] - level) < 0.6]
        a, b, ratings = zip(*random.sample(alike, min(len(alike), 20 * count)), strict=True)
        yield " ".join(a), " ".join(b), float(np.mean(ratings))


def foreign_examples(is_across: bool, random: Random) -> Iterator[Example]:
    """Text a is in another language; text b is in the same, or in English.

    The vectors have learnt the training split, so half of the development split stands in for it.
    It has few free paraphrases, so written ones are added.
    """
    for language in () if is_across else parallel.LANGUAGES:
        groups = parallel.written("groups", language)[4 * parallel.GROUPS_TESTED :]
        yield from ((a, b, PARAPHRASE) for a, b in zip(groups[::8], groups[3::8], strict=True))
    for language in parallel.RATED:
        other = "en" if is_across else language
        rows = zip(*(parallel.rated(own, "dev")[::2] for own in (language, other)), strict=True)
        short = [(x[0], y[1], x[2]) for x, y in rows]
        news = list(zip(parallel.news(language), parallel.news(other), strict=True))
        articles = [news[at : at + 12] for at in range(0, parallel.NEWS_LEARNT - 12, 12)]
        yield from short
        yield from long_examples(short, articles, LONG_EXAMPLES // len(parallel.RATED), random)


def enciphered(example: Example, random: Random) -> Example:
    """The same pair in a language that the vectors do not know, in Latin letters or others.

    Half of these languages give their words endings, as most real ones do more than English.
    """
    letters = random.sample(random.choice([string.ascii_lowercase, _CYRILLIC]), 26)
    cipher = str.maketrans(string.ascii_lowercase, "".join(letters))
    endings = random.choice([_ENDINGS, [""]])
    a, b = (
        re.sub("[a-z]{3,}", lambda word: word[0] + random.choice(endings), text.lower())
        for text in example[:2]
    )
    return a.translate(cipher), b.translate(cipher), example[2]


def fallback() -> textsim.Measure:
    """The overlap of subwords, with weights that know the stop words of many languages."""
    measures = Combination.behind(overlap_model()).measures
    return Fallback(measure=Spelling(measure=measures['weighted-overlap(unit="subword")']))


def after_conflict(log_odds: np.ndarray, chance: np.ndarray) -> np.ndarray:
    return log_odds + chance * PULL * (FLOOR - log_odds)


def fitted(scores: np.ndarray, ratings: np.ndarray, with_reader: bool = False) -> Polynomial:
    """A logistic curve for each corner of the two gates, and a blend of them in between.

    The columns are the similarities, the fallback and the gates. No weight is negative, so the
    rating can only rise with each measure of similarity.
    """
    count = scores.shape[1] - len(GATES)
    inputs = np.column_stack([np.ones(len(scores)), scores[:, :count]])
    familiar, long = (np.column_stack([1 - gate, gate]) for gate in scores[:, count:].T)
    terms = np.einsum("rf,rl,ri->rfli", familiar, long, inputs)
    terms[:, 1, :, -1] = 0  # familiar pairs get no fallback, so the rating must not jump there
    terms = terms.reshape(len(scores), -1)
    is_weight = np.tile(np.arange(1 + count) > 0, 4)

    def errors(values: np.ndarray) -> np.ndarray:
        misses = logistic(terms @ values) - ratings / TOP
        return np.append(misses, PENALTY**0.5 * values[is_weight])

    bounds = np.where(is_weight, 0, -np.inf), np.inf
    corners = optimize.least_squares(errors, np.ones(len(is_weight)), bounds=bounds).x
    weights = corners.round(4).reshape(2, 2, -1)
    weights[1, :, -1] = 0
    if with_reader:  # which finds conflicts mostly in short English texts
        weights[1, 0] = STRETCH * weights[1, 0] + RAISE * ~is_weight[: 1 + count]
    # (1 - g) x + g y is x + g (y - x), for each gate g.
    weights[1] -= weights[0]
    weights[:, 1] -= weights[:, 0]
    factors = np.array(list(product((0, count + 1), (0, count + 2), range(1 + count))))
    return Polynomial(factors, weights.reshape(-1, 1), np.zeros(1))


def with_corner(
    curves: Polynomial,
    gate: int,
    scores: np.ndarray,
    ratings: np.ndarray,
    chances: np.ndarray,
    least_spelling: float,
) -> Polynomial:
    """Where a further gate, in this column, is open, curves of its own replace those for English.

    The scores are as `fitted` takes them, and the chances are those of a conflict.
    """
    count, length = len(SIMILARITIES), scores.shape[1]
    inputs = np.column_stack([np.ones(len(scores)), scores[:, :count]])
    terms = np.hstack([inputs * (1 - scores[:, -1:]), inputs * scores[:, -1:]])
    is_weight = np.tile(np.arange(1 + count) > 0, 2)

    def errors(values: np.ndarray) -> np.ndarray:
        misses = logistic(after_conflict(terms @ values, chances)) - ratings / TOP
        return np.append(misses, PENALTY**0.5 * values[is_weight])

    least = np.where(is_weight, 0, -np.inf)
    least[count] = least_spelling
    own = optimize.least_squares(errors, 1 + least.clip(0), bounds=(least, np.inf)).x.round(4)
    # The English curves are linear in each similarity, so a few points give their weights.
    points = np.zeros((2, 1 + count, gate))
    points[:, 1:, :count], points[:, :, length - 2], points[1, :, length - 1] = np.eye(count), 1, 1
    english = curves.outputs(points.reshape(-1, gate)).reshape(2, -1)
    english[:, 1:] -= english[:, :1]
    weights = own.reshape(2, -1) - english
    weights[1] -= weights[0]
    factors = list(product([gate + 1], (0, length), range(1 + count)))
    weights = np.vstack([curves.weights, weights.reshape(-1, 1)])
    return Polynomial(np.vstack([curves.factors, factors]), weights, curves.offsets)


def with_conflicts(curves: Polynomial) -> Polynomial:
    """`after_conflict` of its outputs, with the chance of a conflict as one more column."""
    own, column = np.vstack([curves.factors, 0 * curves.factors[:1]]), curves.factors.max() + 1
    factors = np.vstack([np.column_stack([own, np.full(len(own), last)]) for last in (0, column)])
    weights = np.vstack([curves.weights, [0], -PULL * curves.weights, [PULL * FLOOR]])
    is_used = weights[:, 0] != 0
    return Polynomial(factors[is_used], weights[is_used], curves.offsets)


def features(multilingual: bool) -> dict[str, textsim.Measure]:
    """The similarities, the fallback and the gates."""
    found = named(SIMILARITIES) | {"built-in-fallback": fallback()} | named(GATES + FOREIGN_GATES)
    for name, own in found.items():
        knows = isinstance(own, OnBuiltInVectors)
        own = replace(own, multilingual=multilingual) if knows else Spelling(measure=own)
        found[name] = ByValue(measure=own)
    return found


def combination(with_reader: bool) -> Combination:
    random, short = Random(0), rated()
    articles = [[(s, s) for s in article] for article in corpus.articles() if len(article) >= 12]
    english = short + list(long_examples(short, articles, LONG_EXAMPLES, random))
    a, b, ratings = zip(*english, *(enciphered(pair, random) for pair in english), strict=True)
    # A cipher must stay unknown, and not pass for some language by chance.
    scores = textsim.score(list(features(False).values()), a, b)
    columns, measures = len(SIMILARITIES) + 1 + len(GATES), features(True)
    curves = fitted(scores[:, :columns], np.array(ratings), with_reader)
    measures |= named(["built-in-conflict"]) if with_reader else {}
    for is_across in (False, True):
        a, b, ratings = zip(*foreign_examples(is_across, random), strict=True)
        own = textsim.score(list(measures.values()), a, b)
        given = own[:, :columns], np.array(ratings), own[:, -1] * with_reader
        curves = with_corner(curves, columns + is_across, *given, 0 if is_across else SPELLING)
    curves = with_conflicts(curves) if with_reader else curves
    scale, shift = np.ones(len(measures)), np.zeros(len(measures))
    learner = Predictor(curves, "logistic", None, scale, shift, top=TOP)
    typical = textsim.score(list(measures.values()), *list(zip(*short, strict=True))[:2]).mean(
        axis=0
    )
    return Combination(measures, learner, Ratings(0.0, TOP), Rules(), typical)


if __name__ == "__main__":
    Model(combination(with_reader=True)).save(FILE)
