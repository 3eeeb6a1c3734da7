"""`textsim.attribute`: which sentences of an article came from its sources."""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import numpy as np

from ..combine.persistence import container
from ..datasets.sentence_labels import TOP
from ..errors import InputError
from ..measures.limits import Limit
from ..resources.encoders.names import Encoder
from ..tabular import TableData, Tabular
from ..text import units
from ..text.batch import Batch
from ..text.inputs import TextLike, many_texts, one_text
from ..text.prose import Span, sentence_spans
from ..text.units import Reading
from . import grades as calibration
from .flags import Checker, Flag, quotations
from .grades import Grades
from .models import article_model
from .models.article_model import ArticleModel

_SENTENCE_PAIRS = Limit(50_000**2, "Give the article in parts, or fewer sources at a time.")
_LONG_SENTENCE = Limit(10**9, "Break that sentence with full stops or blank lines.")


@dataclass(frozen=True)
class Match:
    """A sentence of a source that a sentence of the article draws on.

    Attributes:
        source: The index of the source in the list `sources`.
        start: The offset of the sentence's first character in that source.
        end: The offset just after its last character.
        text: The sentence, which is `sources[source][start:end]`.
    """

    source: int
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Sentence(Tabular):
    """A sentence of the article, and how far it is derived from the sources.

    Attributes:
        start: The offset of its first character in the article.
        end: The offset just after its last character.
        text: The sentence, which is `article[start:end]`.
        score: How far it is derived, from 0 to 1.
        grade: 0 novel, 1 partly derived, 2 mostly derived or 3 copied.
        matches: The source sentences behind it, closest first. There are none at grade 0.
        flags: What a reader should check in it.
    """

    start: int
    end: int
    text: str
    score: float
    grade: int
    matches: list[Match] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)

    def _rows(self) -> TableData:
        return _table([self])


class Attribution(Tabular, list[Sentence]):
    """A list with a `Sentence` for each sentence of an article.

    A share is the part of the article's words, from 0 to 1, that are in sentences of grade 1 or
    more.

    Attributes:
        share: The share that comes from all the sources together.
        shares: The share that comes from each source, as if it were the only one. The list is empty
            if a model was used instead of sources.
    """

    share: float
    shares: list[float]

    def __str__(self) -> str:
        return self._as_text()

    def _rows(self) -> TableData:
        return _table(self)


def _table(sentences: list[Sentence]) -> TableData:
    return [column.name for column in fields(Sentence)], [[*vars(s).values()] for s in sentences]


def shares_by_grade(sentences: list[Sentence]) -> list[float]:
    """The share of the words at each grade."""
    weights = _word_shares([sentence.text for sentence in sentences]) if sentences else [0]
    return list(np.bincount([sentence.grade for sentence in sentences] or [0], weights, TOP + 1))


def attribute(
    article: TextLike,
    sources: Iterable[TextLike] | None = None,
    *,
    model: ArticleModel | str | os.PathLike[str] | None = None,
    encoder: Encoder = None,
    grades: Grades | str | os.PathLike[str] | None = None,
    language: str = "en",
) -> Attribution:
    """Grades how far each sentence of an article is derived from its sources.

    Give either `sources` or a `model`. `encoder` and `grades` go only with `sources`.

    Args:
        article: The text to examine.
        sources: The texts that it may draw on.
        model: A fitted `ArticleModel`, or the path of its file. It judges from the article alone,
            for when you do not have the sources.
        encoder: The name or folder of a sentence-transformers model, or True for the default one.
            Its evidence is added to that of the words.
        grades: Your own calibration, as `Grades` or as the path of their file. By default, the
            built-in one.
        language: The code of the texts' language, such as "de".

    Returns:
        The article's sentences, each with its score, grade, matches and flags. With a `model`,
        there are no matches or flags.

    >>> release = "Owls in the city hunt 12 mice a night, a survey found. It ran for a year."
    >>> first, second = attribute("City owls hunt 20 mice a night. Cats disagree.", [release])
    >>> first.grade, first.flags, second.grade
    (2, [Flag(kind='number', text='20', source_text='12')], 0)
    """
    text = str(one_text(article, "The article"))
    texts = [] if sources is None else list(map(str, many_texts(sources, "sources").texts))
    if bool(texts) == (model is not None) or (model is not None and (encoder or grades)):
        raise InputError(
            "Give either sources to compare the article with, or a model that sees only the "
            "article. An encoder and grades go with sources."
        )
    try:
        Reading("stem", drop_stopwords=True, language=language).check_language()
    except InputError:
        raise InputError(
            f"There are no stems and stop words for the language {language!r}. Give a code such as "
            "'de', or leave it out: words are then compared nearly as they stand, in any script."
        ) from None
    spans = sentence_spans(text, language)
    if model is None:
        return _from_sources(text, spans, texts, calibration.chosen(grades, encoder), language)
    if not isinstance(model, ArticleModel):
        model = container.load(
            Path(os.path.expanduser(model)), {article_model.KIND: article_model.read}
        )
    (labels,) = model.predict([[text[start:stop] for start, stop in spans]])
    sentences = [
        Sentence(start, stop, text[start:stop], label / TOP, int(label + 0.5))
        for (start, stop), label in zip(spans, labels.clip(0, TOP).tolist(), strict=True)
    ]
    return _with_shares(sentences, [])


def _from_sources(
    text: str, spans: list[Span], sources: list[str], grades: Grades, language: str
) -> Attribution:
    article = [text[start:stop] for start, stop in spans]
    each = [
        [Match(number, a, b, source[a:b]) for a, b in sentence_spans(source, language)]
        for number, source in enumerate(sources)
    ]
    together = [match for matches in each for match in matches]
    longest = max((len(match.text) for match in together), default=0)
    _SENTENCE_PAIRS.check("attribute", "sentences", len(article), len(together))
    _LONG_SENTENCE.check(
        "attribute", "a sentence and a character of one source sentence", len(article), longest
    )
    runs = [
        _graded(article, pool, grades, language) for pool in each + [together] * (len(each) > 1)
    ]
    checker, quoted = Checker([match.text for match in together], language), quotations(text)
    starts, stops = [start for start, _ in quoted], [stop for _, stop in quoted]
    sentences = []
    for (start, stop), sentence, *gradings in zip(spans, article, *runs, strict=True):
        score, grade, matches = max(gradings, key=lambda graded: graded[0])
        within = quoted[bisect_right(stops, start) : bisect_left(starts, stop)]
        flags = list(checker.reused([text[max(a, start) : min(b, stop)] for a, b in within]))
        flags += checker.changed(sentence, [match.text for match in matches], grade)
        sentences.append(Sentence(start, stop, sentence, score, grade, matches, flags))
    return _with_shares(sentences, [[grade for _, grade, _ in run] for run in runs[: len(each)]])


def _graded(
    article: list[str], pool: list[Match], grades: Grades, language: str
) -> list[tuple[float, int, list[Match]]]:
    if not article or not pool:
        return [(0.0, 0, []) for _ in article]
    evidence = calibration.evidence_for(grades, article, [match.text for match in pool], language)
    scores, levels = (part.tolist() for part in calibration.graded(grades, evidence))
    return [
        (score, grade, [pool[place] for place in places] if grade else [])
        for score, grade, places in zip(scores, levels, evidence.matches, strict=True)
    ]


def _with_shares(sentences: list[Sentence], by_source: list[list[int]]) -> Attribution:
    weights, attribution = _word_shares([s.text for s in sentences]), Attribution(sentences)
    attribution.share, *attribution.shares = (
        round(float(weights[np.array(grades) > 0].sum()), 12)
        for grades in ([sentence.grade for sentence in sentences], *by_source)
    )
    return attribution


def _word_shares(sentences: list[str]) -> Any:
    counts = units.words(Batch(sentences, False)).lengths if sentences else np.zeros(0)
    return counts / max(1, counts.sum())
