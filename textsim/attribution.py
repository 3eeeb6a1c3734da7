"""The public names for a corpus of articles with their sources and labels."""

from typing import TYPE_CHECKING

from .basics.exports import exports

if TYPE_CHECKING:
    from .experiments.article_models.article_model import ArticleModel as ArticleModel
    from .experiments.corpora.splitting import split as split
    from .files.news.corpus import News as News, read_news as read_news
    from .files.news.labels import with_labels as with_labels
    from .jobs.agreement.job import agreement as agreement
    from .jobs.attribute.grading.grades import Grades as Grades
    from .jobs.calibrate.job import calibrate as calibrate
    from .jobs.label.cleaning import clean as clean
    from .jobs.label.job import label as label

__all__, __dir__, __getattr__ = exports(__name__)
