"""Rebuilds the built-in grades from the model-labelled InSciOut sentences, and tests them.

docs/attribution.md gives the method. An argument names another file to write.
"""

import json
import sys
from pathlib import Path

from textsim.attribution import calibration, grades, read_news, with_labels
from textsim.attribution.evidence import LEXICAL, SEMANTIC
from textsim.attribution.label_agreement import figures
from textsim.datasets.news import news_files
from textsim.resources.folders import data_folder

LABELS = Path(__file__).with_name("model-labelled")
ENCODERS = (
    None,
    grades.DEFAULT_ENCODER,
    "sentence-transformers/all-mpnet-base-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
)


def main() -> None:
    news = read_news(*news_files(data_folder() / "insciout"))
    train, test = (with_labels(news, LABELS / f"{name}.csv") for name in ("training", "test"))
    built = []
    for encoder in ENCODERS:
        start = grades.Grades(dict.fromkeys([*LEXICAL, SEMANTIC], 0.0), [0.0] * 3, encoder)
        built.append(calibration.fitted(start, calibration.examples(train, start)))
        found, labels, _ = calibration.examples(test, start)
        scores, levels = built[-1]._graded(found)
        shown = figures(labels, scores, levels) | {
            "exact": (levels == labels).mean(),
            "within one": (abs(levels - labels) <= 1).mean(),
            "novel graded 2 or 3": (levels[labels == 0] >= 2).mean(),
        }
        print(encoder, {name: round(float(value), 3) for name, value in shown.items()}, flush=True)
    path = Path(sys.argv[1]) if sys.argv[1:] else grades.BUILT_IN
    path.write_text(json.dumps(list(map(vars, built)), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
