"""One interface to every model: fit, predict, save and load."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any, Self

import numpy as np

from ...basics.arrays import Floats, State
from ...basics.errors import InputError
from ...basics.paths import PathLike
from ...basics.validation import check_choice, whole_number
from ...files.news.corpus import News
from ...resources.folders import cache_folder
from ...storage import container
from ...text.inputs import one_text
from ...text.prose import sentence_spans
from ...text.sequences import offsets_of
from . import neural, shallow
from .base import Articles, Recipe
from .context import Context
from .search import Trial, grid_of, searched

KIND = "article-model"
BLEND = "blend"
RECIPES: dict[str, type[Recipe]] = {
    "in-order": shallow.InOrder,
    "length": shallow.ByLength,
    "svr": shallow.SVR,
    "gbr": shallow.GBR,
    "bert": neural.FineTuned,
    "bc": neural.BC,
    "bcl": neural.BCL,
    "context": Context,
}


class ArticleModel:
    """A model that predicts how far each sentence is derived, from the article alone.

    Args:
        name: The kind of model: "in-order", "length", "svr", "gbr", "bert", "bc", "bcl", "context"
            or "blend". A blend averages the predictions of other models.
        seed: The seed of the random choices in training.
        **settings: The hyperparameters of that kind of model. If you give a list, `fit` tries each
            value. If you leave a setting out, `fit` tries its default values. A blend takes only
            `members`, which is a list of models.
    """

    def __init__(self, name: str, /, seed: int = 0, **settings: Any) -> None:
        check_choice("The model", name, [*RECIPES, BLEND])
        self.name, self._seed = name, whole_number("seed", seed, 0)
        self._members = _members(settings) if name == BLEND else []
        self._grid = [] if name == BLEND else grid_of(RECIPES[name], name, settings)
        self._trial: Trial | None = None

    def fit(self, train: News, dev: News, *, checkpoints: bool = True) -> Self:
        """Trains with each combination of settings, and keeps the best combination and epoch.

        A blend fits only the members that are not fitted yet.

        Args:
            train: The labelled articles to learn from.
            dev: Other labelled articles. The best model has the least absolute error on them.
            checkpoints: Whether to save each finished combination and epoch in the cache, so that
                an interrupted run can continue.

        Returns:
            This model.
        """
        for part, name in ((train, "train"), (dev, "dev")):
            if not isinstance(part, News):
                raise TypeError(
                    f"{name} is of type {type(part).__name__}. Pass a News object, as read_news "
                    "and split return."
                )
            if np.isnan(part.labels).all():
                raise InputError(
                    f"{name} has no labels. Use the function label or with_labels to add them."
                )
        fit_to(self, Articles.of(train, checkpoints), Articles.of(dev, checkpoints))
        return self

    def predict(self, articles: News | Iterable[str | Sequence[str]]) -> list[Floats]:
        """Predicts a label for each sentence.

        Args:
            articles: `News`, or a list in which each article is a string or a list of sentences.

        Returns:
            An array for each article, with a label for each of its sentences.
        """
        if isinstance(articles, str):
            raise TypeError("articles is one text, but many are expected. Put it in a list.")
        given = [a.sentences for a in articles.articles] if isinstance(articles, News) else articles
        sentences = list(map(_sentences, given))
        bounds, filled = offsets_of(map(len, sentences)), list(filter(None, sentences))
        scores = scores_of(self, Articles(filled, np.full(bounds[-1], np.nan)))
        return np.split(scores, bounds[1:-1]) if sentences else []

    def save(self, path: PathLike) -> None:
        """Writes the fitted model to the file `path`, for `textsim.load`.

        The file is written whole or not at all, and has no code in it.
        """
        container.save(path, KIND, self._written())

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that `fit` chose. A blend has none."""
        return {} if self._members else asdict(self._chosen.recipe)

    def __repr__(self) -> str:
        return f"ArticleModel({self.name!r})"

    @property
    def _chosen(self) -> Trial:
        if self._trial is None:
            raise InputError(f"{self} is not fitted. Call fit(train, dev) first.")
        return self._trial

    def _written(self) -> State:
        if self._members:
            return {"name": self.name, "members": [member._written() for member in self._members]}
        trial = {"learnt": self._chosen.learnt, "error": self._chosen.error}
        return {"name": self.name, "seed": self._seed, "settings": self.settings, **trial}


def fit_to(model: ArticleModel, train: Articles, dev: Articles) -> ArticleModel:
    for member in model._members:
        if member._trial is None:
            fit_to(member, train, dev)
    if model._grid:
        folder = cache_folder() / "attribution" if train.cache else None
        model._trial = searched(model._grid, train, dev, model._seed, folder)
    return model


def scores_of(model: ArticleModel, articles: Articles) -> Floats:
    if model._members:
        return np.asarray(np.mean([scores_of(member, articles) for member in model._members], 0))
    return articles.analysis(_scores, model._chosen) if articles.flat else np.zeros(0)


def search_of(model: ArticleModel) -> str:
    """In words: the encoder, the grid, and what was chosen."""
    tried = {key: [*dict.fromkeys(getattr(r, key) for r in model._grid)] for key in model.settings}
    parts = [
        f"{key} {value}" + (f" of {tried[key]}" if len(tried[key]) > 1 else "")
        for key, value in model.settings.items()
    ]
    parts += [f"best at epoch {n}" for n in [model._chosen.learnt.get("epoch")] if n]
    return f"Settings: {'; '.join(parts)}." if parts else ""


def first_settings(model: ArticleModel) -> dict[str, Any]:
    """Those of its grid's first point; a blend has none."""
    return asdict(model._grid[0]) if model._grid else {}


def read(content: State) -> ArticleModel:
    if content["name"] == BLEND:
        return ArticleModel(BLEND, members=list(map(read, content["members"])))
    if content["name"] not in RECIPES:
        raise container.Unusable(
            f"this textsim has no model {content['name']!r:.80}. Upgrade textsim."
        )
    model = ArticleModel(content["name"], content["seed"])
    model._grid = [RECIPES[model.name](**content["settings"])]
    model._trial = Trial(model._grid[0], content["learnt"], content["error"])
    if "encoder" not in model.settings:
        _try_out(model)
    return model


def _try_out(model: ArticleModel) -> None:
    """Arrays of the wrong shape fail now, not at some later prediction."""
    for count in (1, 2):  # a stray axis may broadcast against one of these, but not both
        scores = scores_of(model, Articles([["A sentence."] * count], np.full(count, np.nan)))
        if scores.shape != (count,) or not np.isfinite(scores).all():
            raise ValueError("it does not predict a finite value for each sentence")


def _scores(articles: Articles, trial: Trial) -> Floats:
    return trial.recipe.scores(trial.learnt, articles)


def _members(settings: dict[str, Any]) -> list[ArticleModel]:
    given = settings.get("members")
    is_list = isinstance(given, list | tuple) and all(isinstance(m, ArticleModel) for m in given)
    if len(settings) != 1 or not given or not is_list:
        raise InputError('A blend takes one setting, as in members=[ArticleModel("svr"), ...].')
    return list(given)


def _sentences(article: str | Sequence[str]) -> list[str]:
    if isinstance(article, list | tuple):
        return [str(one_text(sentence, "A sentence")) for sentence in article]
    text = str(one_text(article, "An article"))
    return [text[start:stop] for start, stop in sentence_spans(text)]
