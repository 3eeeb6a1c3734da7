"""Which sentences of an article came from its sources. docs/guides/attribution.md is the guide."""

from ..datasets.news import News, read_news
from ..datasets.sentence_labels import with_labels
from .article import attribute
from .calibration import calibrate
from .cleaning import clean, split
from .grades import Grades
from .label_agreement import agreement
from .labelling import label
from .models.article_model import ArticleModel

__all__ = [
    "ArticleModel",
    "Grades",
    "News",
    "agreement",
    "attribute",
    "calibrate",
    "clean",
    "label",
    "read_news",
    "split",
    "with_labels",
]
