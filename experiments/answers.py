"""Fits the weights of `answer-match` to EVOUNA's training questions, and prints how well they do.

docs/guides/answers.md has the method.
"""

import json

import numpy as np
from sklearn.linear_model import LogisticRegression

from textsim.evaluation import metrics, splits
from textsim.evaluation.metrics import Judged
from textsim.experiments.corpora.readers import read_dataset
from textsim.measures.meaning.answers.evidence import Evidence
from textsim.measures.meaning.answers.measure import WEIGHTS, chance, weighed
from textsim.text.batch import Batch, Pairs
from textsim.text.sequences import numbered


def evidence_of(answers: list[str], references: list[list[str]]) -> list[list[tuple]]:
    """For each answer, that of each of its references."""
    owners = np.repeat(np.arange(len(answers)), list(map(len, references)))
    batch = Batch(answers + [text for own in references for text in own], False)
    found = [[] for _ in answers]
    for row, *own in weighed(Pairs(batch, owners, len(answers) + np.arange(len(owners)))):
        found[owners[row]].append(own)
    return found


def fitted(found: list[list[tuple]], correct: np.ndarray, rows: np.ndarray) -> dict[str, float]:
    """A label is for an answer's best reference, so that is chosen again after each fit."""
    rows = [row for row in rows if found[row]]
    weights = dict.fromkeys([*Evidence._fields, "constant"], 0.0) | {"closeness": 1.0}
    for _ in range(3):
        best = [max(found[row], key=lambda own: chance(*own, weights))[0] for row in rows]
        model = LogisticRegression(solver="newton-cholesky").fit(best, correct[rows])
        values = np.append(model.coef_, model.intercept_).round(2).tolist()
        weights = dict(zip(weights, values, strict=True))
    return weights


def main() -> None:
    data = read_dataset("evouna")
    train, test = data.train[0], data.test[0]
    found = evidence_of(train.a + test.a, train.references + test.references)
    correct = np.append(train.labels, test.labels) == "yes"
    weights = fitted(found, correct, np.arange(len(train.a)))
    WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")

    questions, scores = numbered(train.groups + test.groups), np.zeros(len(found))
    for fold in splits.folds(correct, True, questions, 10):
        weights = fitted(found, correct, fold.train)
        for row in fold.test:
            scores[row] = max((chance(*own, weights) for own in found[row]), default=0)
    judged = Judged(correct, scores >= 0.5, True, scores)
    for metric in "auc", "accuracy":
        print(
            f"{metric}, in ten folds by question:",
            metrics.over_repeats(metric, [judged], questions),
        )


if __name__ == "__main__":
    main()
