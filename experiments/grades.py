"""Rebuilds the built-in grades from the model-labelled InSciOut sentences, and tests them.

docs/reference/attribution-methods.md gives the method. An argument names another file to write.
"""

import json
import random
import sys
from dataclasses import replace
from pathlib import Path

from textsim.attribution import read_news, with_labels
from textsim.files.news.corpus import News, NewsItem, news_files
from textsim.jobs.agreement.job import figures
from textsim.jobs.attribute.grading import grades
from textsim.jobs.attribute.grading.evidence import KINDS
from textsim.jobs.calibrate import job as calibration
from textsim.resources.folders import data_folder

LABELS = Path(__file__).with_name("model-labelled")
ENCODERS = (
    None,
    grades.DEFAULT_ENCODER,
    "sentence-transformers/all-mpnet-base-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
)


def among_others(news: News, with_own: bool) -> list[NewsItem]:
    """The articles with ten unrelated releases, as long sources are mostly beside the point."""
    draw, found = random.Random(0), []
    for article in news.articles:
        others = draw.sample([name for name in news.sources if name not in article.source_ids], 10)
        names = *others[:5], *article.source_ids * with_own, *others[5:]
        found.append(replace(article, source_ids=names, labels=article.labels * with_own))
    return found


def training_set(news: News) -> News:
    own = with_labels(news, LABELS / "training.csv")
    return own.only([*own.articles, *among_others(own, True), *among_others(own, False)])


def main() -> None:
    news = read_news(*news_files(data_folder() / "insciout"))
    train, test = training_set(news), with_labels(news, LABELS / "test.csv")
    unrelated = test.only(among_others(test, False))
    built = []
    for encoder in ENCODERS:
        start = grades.Grades(dict.fromkeys([*KINDS, "encoder"], 0.0), [0.0] * 3, encoder)
        built.append(calibration.fitted(start, calibration.examples(train, start)))
        found, labels, _ = calibration.examples(test, start)
        scores, levels = grades.graded(built[-1], found)
        _, by_chance = grades.graded(built[-1], calibration.examples(unrelated, start).evidence)
        shown = figures(labels, scores, levels) | {
            "exact": (levels == labels).mean(),
            "within one": (abs(levels - labels) <= 1).mean(),
            "novel graded 2 or 3": (levels[labels == 0] >= 2).mean(),
            "derived from ten unrelated releases": (by_chance > 0).mean(),
        }
        print(encoder, {name: round(float(value), 3) for name, value in shown.items()}, flush=True)
    path = Path(sys.argv[1]) if sys.argv[1:] else grades.BUILT_IN
    path.write_text(json.dumps(list(map(vars, built)), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
