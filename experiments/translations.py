"""Prints the weights by which `attribute` tells a translation from a sentence on the same story.

Its source is the English news around a sentence of NTREX, with the sentence's original and without.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression

from textsim.jobs.attribute.grading.support import SentenceWords, likeness, support
from textsim.text.batch import Batch

from .built_in.languages import parallel

AROUND, EVERY = 10, 15  # sentences
FITTED = range(parallel.NEWS_LEARNT, parallel.NEWS_LEARNT + 500, EVERY)  # the vectors saw none


def main() -> None:
    english, rows = parallel.news("en"), []
    for language in parallel.LANGUAGES:
        article = SentenceWords.of(Batch([parallel.news(language)[at] for at in FITTED], False))
        for number, at in enumerate(FITTED):
            others = english[at - AROUND : at] + english[at + 1 : at + AROUND]
            for source in (others, [*others, english[at]]):
                given = SentenceWords.of(Batch(source, False)), np.zeros(len(source)), None
                closest = support(article, number, *given).closest[0]
                rows.append(likeness(article, number, given[0], closest))
    labels = np.arange(len(rows)) % 2
    fitted = LogisticRegression(C=10).fit(rows, labels)
    print(np.append(fitted.coef_, fitted.intercept_).round(1), fitted.score(rows, labels))


if __name__ == "__main__":
    main()
