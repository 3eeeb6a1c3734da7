"""What the models share. A recipe holds one point of a grid, and training it gives a scorer."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar, cast

import numpy as np

from ...basics.arrays import Floats, State
from ...basics.validation import check_flag, real_number, whole_number
from ...combine.fingerprints import texts_digest
from ...files.news.corpus import News
from ..corpora.splitting import groups

T = TypeVar("T")


class Articles:
    """Each article's sentences, and any analysis of them that a grid's points can share."""

    def __init__(self, sentences: list[list[str]], labels: Floats, cache: bool = False) -> None:
        self.groups = np.arange(len(sentences))  # articles with a source in common share a number
        self.sentences = sentences
        self.flat = [sentence for article in sentences for sentence in article]
        self.sizes = np.array(list(map(len, sentences)), np.int64)
        self.labels = labels  # of `flat`; NaN where there is none
        self.cache = cache  # whether an encoder's output is worth keeping on disk
        self._analyses: dict[Any, Any] = {}

    @classmethod
    def of(cls, news: News, cache: bool = False) -> Self:
        articles = cls([a.sentences for a in news.articles if len(a.spans)], news.labels, cache)
        articles.groups = groups(news)[news.sizes > 0]
        return articles

    @property
    def labelled(self) -> Any:
        return ~np.isnan(self.labels)

    @cached_property
    def digest(self) -> str:
        return texts_digest(*self.sentences, map(str, self.labels.round(9).tolist()))

    def analysis(self, analyse: Callable[..., T], *settings: Hashable) -> T:
        if (analyse, settings) not in self._analyses:
            self._analyses[analyse, settings] = analyse(self, *settings)
        return cast(T, self._analyses[analyse, settings])

    def error(self, scores: Floats) -> float:
        """The mean absolute one."""
        return float(np.nanmean(np.abs(scores - self.labels)))


@dataclass(frozen=True)
class Training:
    train: Articles
    dev: Articles
    seed: int
    checkpoint: Path | None  # where a long training keeps its state after each epoch


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Its fields and what `learnt` returns are saved, so each must keep its name and meaning."""

    grid: ClassVar[dict[str, list[Any]]] = {}  # the values that are tried, unless others are given

    def __post_init__(self) -> None:
        """Each setting is of its default's kind, and a number is positive."""
        for setting in fields(self):
            value = getattr(self, setting.name)
            if isinstance(setting.default, bool):
                check_flag(setting.name, value)
            elif isinstance(setting.default, int):
                vars(self)[setting.name] = whole_number(setting.name, value)
            elif isinstance(setting.default, float):
                vars(self)[setting.name] = real_number(setting.name, value, 1e-9, 1e9)
            elif not isinstance(value, str) or not value:
                raise TypeError(f"{setting.name} must be a model's name or folder, not {value!r}.")

    def learnt(self, training: Training) -> State:
        raise NotImplementedError

    def scores(self, learnt: State, articles: Articles) -> Floats:
        """For each sentence, on the scale of the labels."""
        raise NotImplementedError
