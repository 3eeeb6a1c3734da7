"""What the page can ask for and do."""

from itertools import chain, islice
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np

from ...basics.errors import InputError
from ...files.documents.folders import real_path
from ...files.news.corpus import News, NewsItem
from ...files.news.labels import TOP
from ...text import units
from ...text.batch import Batch
from ...text.marking import marker, words_of
from ...text.profiles import WordWeights
from .store import Store

_SHADES = 5
_MOST_COUNTED = 200_000  # sentences, to tell how rare a word is


class Session:
    """An article goes by its place in the corpus, and a sentence by its start."""

    def __init__(self, news: News, labels: Path, blind: bool) -> None:
        self._news, self._blind, self._lock = news, blind, RLock()
        documents = (*news.sources.values(), *news.articles)
        sentences = list(islice(chain.from_iterable(d.sentences for d in documents), _MOST_COUNTED))
        self._rarity = WordWeights.count(units.words(Batch(sentences or [""], False)))
        self._store = Store(labels, blind)
        self._file = str(real_path(labels))
        self.overview()  # labels that do not fit these articles are refused now

    def overview(self) -> dict[str, Any]:
        with self._lock:
            articles = self._store.labelled(self._news.articles)
        listed = [
            {"id": a.id, "sentences": len(a.spans), "labelled": int((~np.isnan(a.labels)).sum())}
            for a in articles
        ]
        return {"file": self._file, "blind": self._blind, "articles": listed}

    def article(self, number: int) -> dict[str, Any]:
        article = self._article(number)
        rows = zip(article.spans.tolist(), article.sentences, _labels(article), strict=True)
        sentences = [{"start": span[0], "text": text, "label": label} for span, text, label in rows]
        return {"id": article.id, "sentences": sentences, "sources": self._sources(article, [])}

    def shared(self, number: int, start: int) -> dict[str, Any]:
        article = self._article(number)
        sentence = article.text[start : self._end(article, start)]
        return {"sources": self._sources(article, words_of(sentence))}

    def label(self, number: int, start: int, sent: dict[str, Any]) -> dict[str, Any]:
        """The page also sends what it shows. If that is out of date, nothing is saved."""
        value, text = sent["label"], sent.get("text")
        if (sent.get("file", self._file), sent.get("blind", self._blind)) != (
            self._file,
            self._blind,
        ):
            way = "with" if self._blind else "without"
            raise InputError(f"textsim annotate now saves to {self._file}, {way} --blind.")
        if value is not None and (type(value) not in (int, float) or not 0 <= value <= TOP):
            raise InputError(f"A label is a number from 0 to {TOP}.")
        with self._lock:
            article = self._article(number)
            stop = self._end(article, start)
            if (sent.get("article", article.id), text) != (article.id, article.text[start:stop]):
                raise InputError("The articles have changed since this page was loaded.")
            if sent.get("was") != _labels(article)[article.spans[:, 0].tolist().index(start)]:
                raise InputError("This sentence's label was changed elsewhere.")
            self._store.set(article, start, stop, value)
        return {"label": value}

    def _article(self, number: int) -> NewsItem:
        if not 0 <= number < len(self._news.articles):
            raise InputError(f"There is no article {number}.")
        with self._lock:
            return self._store.labelled([self._news.articles[number]])[0]

    def _end(self, article: NewsItem, start: int) -> int:
        ends = dict(article.spans.tolist())
        if start not in ends:
            raise InputError(f"No sentence starts at {start}.")
        return int(ends[start])

    def _sources(self, article: NewsItem, words: list[str]) -> list[dict[str, Any]]:
        """Each in pieces: a text, its shade or 0 if it is not shared, and whether it is bold."""
        distinct = sorted(set(words))
        rarity = (self._rarity.of(distinct) - 1) / (self._rarity.unknown - 1)
        shades = dict(
            zip(distinct, (1 + _SHADES * rarity).clip(1, _SHADES).astype(int).tolist(), strict=True)
        )
        return [
            {
                "id": source.id,
                "pieces": [
                    (p.text, shades.get(p.word, 0), p.in_run) for p in marker(words)(source.text)
                ],
            }
            for source in ([] if self._blind else self._news.sources_of(article))
        ]


def _labels(article: NewsItem) -> list[float | None]:
    return [None if np.isnan(label) else label for label in article.labels.tolist()]
