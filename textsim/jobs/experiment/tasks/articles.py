"""Running a setup of models that see only the article."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ....basics.errors import InputError
from ....basics.validation import argument, did_you_mean
from ....combine.fingerprints import texts_digest
from ....evaluation import sentence_ranking as analysis
from ....experiments.article_models import article_model
from ....experiments.article_models.article_model import ArticleModel
from ....experiments.article_models.base import Articles
from ....experiments.article_models.boilerplate import is_boilerplate
from ....experiments.corpora.readers import read_named_news
from ....experiments.corpora.splitting import groups, split
from ....files.news.corpus import News
from ....files.news.labels import with_labels
from ....measures.registry import batch_measure
from ....scoring.execution.executor import Placement
from ...label.cleaning import Cleaned, check_not_empty, clean
from ...label.job import label
from .. import keys
from ..outcomes import ArticleReport, Outcome, Result, Row
from ..setup import Setup

_FEW_GROUPS = 10

_log = logging.getLogger(__name__)


class _Parts(NamedTuple):
    corpus: Cleaned
    train: News
    dev: News
    tests: dict[str, News]


@dataclass(frozen=True)
class CorpusTable:
    """Each field is a key of `[corpus]`."""

    clean: bool = True
    measure: str = "tfidf(n=(1, 2))"
    train_on_labels: bool = False
    dev: float = 0.15
    test: float = 0.15
    seed: int = 0


@dataclass(frozen=True)
class ArticleSystem:
    """Each field is a key of `[[systems]]`, and of `[defaults]`."""

    name: str = ""
    note: str = ""
    model: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    like: str = ""
    members: list[str] = field(default_factory=list)
    seed: int = 0
    published: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class ArticleSetup(Setup):
    keys: ClassVar[dict[str, Any]] = {"corpus": {}}
    system_kind = ArticleSystem

    dataset: str
    corpus: CorpusTable
    defined: dict[str, ArticleSystem]  # also those that only serve the systems to be run

    @classmethod
    def fields_from(cls, content: dict[str, Any], folder: Path) -> dict[str, Any]:
        defined: dict[str, ArticleSystem] = {}
        for system in super().fields_from(content, folder)["systems"]:
            for other in [*system.members, *filter(None, [system.like])]:
                if other not in list(defined):
                    raise InputError(
                        f"the system {system.name!r} names {other!r}, which is not a system above "
                        f"it.{did_you_mean(other, defined)} Correct it, or move that system up."
                    )
            if "seed" in system.settings:
                raise InputError(
                    f"the system {system.name!r} has seed in its settings. Move it out of the "
                    "settings, to the system's own table."
                )
            model = system.model or ("blend" if system.members else system.name)
            defined[system.name] = replace(system, model=model)
        corpus = keys.filled(CorpusTable, content.get("corpus", {}), "[corpus]")
        fields = {"dataset": content.get("dataset", ""), "corpus": corpus, "defined": defined}
        return {"systems": list(defined.values()), **fields}

    @property
    def trained(self) -> list[str]:
        return [system.name for system in self.systems]

    def run(self, data: Path | None, labels: Path | None, placement: Placement) -> Result:
        self._check()
        name = data.resolve().name if data else self.dataset
        parts = _parts(read_named_news(self.dataset, data), name, self.corpus, labels, placement)
        train, dev = Articles.of(parts.train, True), Articles.of(parts.dev, True)
        tests = [_Test(*named) for named in parts.tests.items()]

        @cache
        def fitted(name: str) -> ArticleModel:
            system = self.defined[name]
            taken = fitted(system.like).settings if system.like else {}
            model = _model(system, taken, list(map(fitted, system.members)))
            return article_model.fit_to(model, train, dev)

        outcomes, not_run = self.outcomes(
            {system.name: system for system in self.systems},
            lambda system: _outcome(system, fitted(system.name), tests),
        )
        models = {outcome.system: fitted(outcome.system) for outcome in outcomes}
        errors = {name: analysis.errors(tests[-1].tested(model)) for name, model in models.items()}
        digest = texts_digest([train.digest, dev.digest, *(test.articles.digest for test in tests)])
        sizes = {"training": parts.train, "development": parts.dev}
        sizes |= {f"test: {name}": news for name, news in parts.tests.items()}
        about = self.about
        if self.dataset and name != self.dataset:
            about = f"The systems of the setup {self.name}, on the corpus in {name}. Any published "
            about += "figures are on other articles, and do not compare with these."
        for test, news in parts.tests.items():
            if (count := len(set(groups(news).tolist()))) < _FEW_GROUPS:
                warning = (
                    f"The intervals for {test} rest on {len(news.articles):,} articles, which form "
                    f"{count:,} groups by their sources. That is too few to trust them."
                )
                _log.warning("%s", warning)
                about += f" {warning}"
        common = self.name, about, outcomes, not_run, self.signature(data=digest)
        return Result(*common, models=models, articles=ArticleReport(parts.corpus, sizes, errors))

    def _check(self) -> None:
        """So that a mistake shows before any work."""
        try:
            batch_measure(self.corpus.measure)
            if not min(self.corpus.dev, self.corpus.test) > 0:
                raise InputError("dev and test must be above 0.")
        except (TypeError, ValueError) as error:
            raise InputError(f"In {self.path}, [corpus]: {error}") from error
        models: dict[str, ArticleModel] = {}
        for system in self.defined.values():
            with self.blaming(system.name, TypeError, ValueError):
                keys.check_published(system.published, analysis.METRICS)
                taken = article_model.first_settings(models[system.like]) if system.like else {}
                models[system.name] = _model(system, taken, [models[n] for n in system.members])


def _parts(
    news: News, name: str, settings: CorpusTable, labels: Path | None, placement: Placement
) -> _Parts:
    if settings.train_on_labels:
        if labels is None:
            raise InputError(
                "train_on_labels is set, but there is no label file. Give the file with "
                f"{argument('labels')}."
            )
        news = with_labels(news, labels)
        train, dev, test = split(news, settings.dev, settings.test, settings.seed)
        return _Parts(Cleaned(news, {}, {}), train, dev, {labels.stem: test})
    hand_labelled = with_labels(news, labels) if labels else None
    corpus = clean(news) if settings.clean else Cleaned(news, {}, {})
    check_not_empty(corpus, "Set clean = false in the setup's [corpus].")
    corpus = replace(corpus, news=label(corpus.news, settings.measure, progress=True, **placement))
    train, dev, test = split(corpus.news, settings.dev, settings.test, settings.seed)
    if labels is None or hand_labelled is None:
        return _Parts(corpus, train, dev, {name: test})
    group = dict(zip((article.id for article in news.articles), groups(news).tolist(), strict=True))
    held = {group[article.id] for article in hand_labelled.articles}
    train, dev = (p.only(a for a in p.articles if group[a.id] not in held) for p in (train, dev))
    if not (train.articles and dev.articles):
        raise InputError(
            f"The articles in {labels} share sources with so many other articles that none is left "
            "to train on. Add articles, or set train_on_labels = true in the setup's [corpus]."
        )
    return _Parts(corpus, train, dev, {name: test, labels.name: hand_labelled})


def _model(
    system: ArticleSystem, taken: dict[str, Any], members: list[ArticleModel]
) -> ArticleModel:
    settings = taken | system.settings | ({"members": members} if members else {})
    return ArticleModel(system.model, system.seed, **settings)


class _Test:
    def __init__(self, name: str, news: News) -> None:
        self.name, self.articles = name, Articles.of(news, True)
        ids = np.array([f"{a.id}:{start}" for a in news.articles for start in a.spans[:, 0]])
        self.ids = ids[self.articles.labelled].tolist()
        aside = np.array(list(map(is_boilerplate, self.articles.flat)))
        self.prose = ~aside[self.articles.labelled]

    def tested(self, model: ArticleModel) -> analysis.Tested:
        articles = self.articles
        owners = np.arange(len(articles.sizes)).repeat(articles.sizes)
        scores = article_model.scores_of(model, articles)
        every = analysis.Tested(articles.labels, scores, owners, articles.groups[owners])
        return every.where(articles.labelled)


def _outcome(system: ArticleSystem, model: ArticleModel, tests: list[_Test]) -> Outcome:
    tested = [test.tested(model) for test in tests]
    rows = [
        row for test, view in zip(tests, tested, strict=True) for row in _rows(system, test, view)
    ]
    members = ", ".join(system.members)
    described = f"The mean of {members}." if members else article_model.search_of(model)
    return Outcome(
        system.name,
        " ".join(filter(None, [system.note, described])),
        rows,
        [test.name for test in tests for _ in test.ids],
        [name for test in tests for name in test.ids],
        np.concatenate([view.labels for view in tested]),
        np.concatenate([view.scores for view in tested])[None],
    )


def _rows(system: ArticleSystem, test: _Test, tested: analysis.Tested) -> Iterator[Row]:
    views = {test.name: tested, f"{test.name} without boilerplate": tested.where(test.prose)}
    for dataset, view in views.items():
        for metric in analysis.METRICS if len(view.labels) else ():
            if system.model == "in-order" and metric in analysis.OF_THE_CORPUS:
                continue  # it ranks only within an article
            figures = np.ravel(system.published.get(metric, []) if view is tested else []).tolist()
            yield Row(system.name, dataset, metric, *analysis.estimate(metric, view), *figures[:1])
