"""Fitting grades to labels, by an ordinal logistic regression."""

from typing import NamedTuple

import numpy as np

from ...basics.arrays import Floats, Indices
from ...basics.errors import InputError
from ...combine.predictors import logistic
from ...evaluation import splits
from ...experiments.corpora.splitting import groups
from ...files.news.corpus import News
from ...files.news.labels import TOP
from ...resources.encoders.names import Encoder, encoder_name
from ..agreement.job import figures
from ..attribute.grading.evidence import Analysed, Evidence
from ..attribute.grading.grades import Grades, built_in, evidence_for, graded, weights_of

_PULL = 0.1  # towards the start, which so decides whatever the labels leave open
_FOLDS = 5


class Labelled(NamedTuple):
    evidence: Evidence
    labels: Floats
    groups: Indices

    def of(self, rows: Indices) -> "Labelled":
        evidence = Evidence(self.evidence.values[rows], [], self.evidence.copies[rows])
        return Labelled(evidence, self.labels[rows], self.groups[rows])


def calibrate(news: News, encoder: Encoder = None) -> Grades:
    """Fits grades to your own labels, starting from the built-in grades.

    Args:
        news: Articles with labels, as `with_labels` returns them. Only the sentences that have a
            label and a source are used.
        encoder: The name or folder of a sentence-transformers model, or True for the default one.
            Sentences are then compared by meaning as well as by their words.

    Returns:
        The new grades, for the parameter `grades` of `attribute`.
    """
    start = built_in(encoder_name(encoder), quiet=True)
    return fitted(start, _varied(examples(news, start)))


def cross_validated(news: News, encoder: Encoder) -> tuple[Grades, dict[str, dict[str, float]]]:
    """As `calibrate`, with the agreement of the built-in grades and, held out, of the new ones."""
    start = built_in(encoder_name(encoder), quiet=True)
    sample = _varied(examples(news, start))
    results = {"built-in": np.array(graded(start, sample.evidence))}
    if np.ptp(sample.groups):
        held_out = results["yours, on held-out sources"] = np.empty((2, len(sample.labels)))
        for train, test in splits.by_group(sample.groups, None, _FOLDS):
            held_out[:, test] = graded(fitted(start, sample.of(train)), sample.of(test).evidence)
    count = {"sentences": len(sample.labels)}
    agreement = {name: count | figures(sample.labels, *grades) for name, grades in results.items()}
    return fitted(start, sample), agreement


def examples(news: News, grades: Grades) -> Labelled:
    """The sentences that have a label and a source."""
    values, copies, labels, owners = [], [], [], []
    for article, group in zip(news.articles, groups(news), strict=True):
        rows, sentences = np.flatnonzero(~np.isnan(article.labels)), article.sentences
        others = news.source_sentences(article)
        if len(rows) and others:
            sides = [sentences[row] for row in rows], others
            of_article = evidence_for(
                grades, *(Analysed.of(side, "en", grades.multilingual) for side in sides)
            )
            values.append(of_article.values)
            copies.append(of_article.copies)
            labels.append(article.labels[rows])
            owners += [group] * len(rows)
    if not labels:
        raise InputError(
            "No sentence has both a label and a source. Use with_labels to add labels."
        )
    evidence = Evidence(np.concatenate(values), [], np.concatenate(copies))
    return Labelled(evidence, np.concatenate(labels), np.array(owners))


def _varied(labelled: Labelled) -> Labelled:
    if not np.ptp(labelled.labels):
        raise InputError(
            f"Every sentence with a label and a source has the label {labelled.labels[0]:g}, so "
            "the boundaries between the grades cannot be learnt. Label some sentences of another "
            "grade."
        )
    return labelled


def fitted(start: Grades, labelled: Labelled) -> Grades:
    """No weight is negative, so more evidence never lowers a grade."""
    from scipy.optimize import minimize

    values = labelled.evidence.values
    prior = np.append(list(weights_of(start).values()), np.diff([0, *start.cuts]))
    above = (labelled.labels[:, None] - np.arange(TOP)).clip(0, 1)

    def loss(point: Floats) -> tuple[float, Floats]:
        """`point` has the weights, and then the gaps between the cuts."""
        margins = (values @ point[:-TOP])[:, None] - point[-TOP:].cumsum()
        slopes = logistic(margins) - above
        by_gap = -slopes.sum(axis=0)[::-1].cumsum()[::-1]
        gradient = np.append(slopes.sum(axis=1) @ values, by_gap) + _PULL * (point - prior)
        fit = (np.logaddexp(0, margins) - above * margins).sum()
        return fit + _PULL * ((point - prior) ** 2).sum() / 2, gradient

    best = minimize(loss, prior, jac=True, bounds=[(0, None)] * len(prior)).x
    weights = dict(zip(weights_of(start), best[:-TOP].round(3).tolist(), strict=True))
    return Grades(
        weights, best[-TOP:].cumsum().round(3).tolist(), start.encoder, start.multilingual
    )
