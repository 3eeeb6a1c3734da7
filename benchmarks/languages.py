"""The built-in model in other languages, and across them. Nothing here was trained on."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import corpora
import numpy as np
from built_in import cosines, race_unlike
from report import ours, row
from scipy.stats import spearmanr
from threadpoolctl import threadpool_limits

import textsim
from experiments.built_in.languages import parallel

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ARTICLE = 10  # sentences


def _news(language: str) -> list[str]:
    return parallel.news(language)[parallel.NEWS_LEARNT :]


def _found(queries: list[str], english: list[str]) -> float:
    """How often the cosine puts a sentence's translation first."""
    best = textsim.matrix("static-embedding", queries, english).argmax(axis=1)
    return np.mean([english[found] == english[own] for own, found in enumerate(best)])


def _agreement(measure: object, language: str, other: str) -> float:
    """The model's weights were fitted on the other half of the development split."""
    (a, _, ratings), (_, b, _) = (
        zip(*parallel.rated(own, "dev")[1::2], strict=True) for own in (language, other)
    )
    return spearmanr(textsim.score(measure, a, b), ratings).statistic


def _paraphrase_first(language: str) -> list[float]:
    """Above the denial, and above the opposite."""
    lines = parallel.written("groups", language)[: 4 * parallel.GROUPS_TESTED]
    *changed, same = (textsim.score("built-in", lines[n::4], lines[::4]) for n in (1, 2, 3))
    return [np.mean(same > scores) for scores in changed]


def _articles(language: str, lines: list[str], folder: Path) -> None:
    folder.mkdir()
    for number, start in enumerate(range(0, len(lines), ARTICLE)):
        text = " ".join(lines[start : start + ARTICLE])
        (folder / f"{number}.{language}.txt").write_text(text, encoding="utf-8")


def scanned(language: str) -> tuple[float, int]:
    """The share of the unlearnt articles that are found among all 200 English ones, and the false
    pairs. Neighbouring articles are often parts of one story, so they do not count."""
    with tempfile.TemporaryDirectory() as folder:
        essays, sources = Path(folder, "essays"), Path(folder, "sources")
        _articles(language, _news(language), essays)
        _articles("en", parallel.news("en"), sources)
        found = textsim.scan(essays, sources=sources).reworded
    first, count = parallel.NEWS_LEARNT // ARTICLE, -(-len(_news(language)) // ARTICLE)
    names = [(Path(pair.a).name.split("."), Path(pair.b).name.split(".")) for pair in found]
    gaps = [abs(int(a[0]) + first - int(b[0])) for a, b in names if b[1] == "en"]
    return gaps.count(0) / count, sum(gap > 1 for gap in gaps)


def by_language() -> Iterator[str]:
    from babel import Locale

    names, false_pairs, english = Locale("en").languages, 0, parallel.written("held-out", "en")
    yield "\n| Language | Ratings | With English | News | Everyday | Scan |\n|---|" + "--:|" * 5
    for language in sorted(parallel.LANGUAGES, key=names.get):
        rated = [language, "en"] if language in parallel.RATED else []
        figures = [_agreement("built-in", language, other) for other in rated] or [None, None]
        everyday, (share, false) = parallel.written("held-out", language), scanned(language)
        figures += [_found(_news(language), _news("en"))]
        figures += [_found(everyday, english) if everyday else None, share]
        false_pairs += false
        cells = " | ".join("" if figure is None else f"{figure:.2f}" for figure in figures)
        yield f"| {names[language]} | {cells} |"
    denials, opposites = np.mean(list(map(_paraphrase_first, parallel.LANGUAGES)), axis=0)
    yield f"\nThe scans list {false_pairs} other pairs with English articles."
    yield f"A paraphrase comes before a denial: {denials:.2f}; an opposite: {opposites:.2f}."


def unknown_languages() -> Iterator[str]:
    yield "\n| SemRel | Built-in | `char-ngrams` | with idf |\n|---|--:|--:|--:|"
    for name, ((a, b), ratings) in corpora.semrel().items():
        built_in, with_idf = textsim.score(["built-in", "char-ngrams"], a, b).T
        scores = built_in, list(map(textsim.measure("char-ngrams").similarity, a, b)), with_idf
        yield f"| {name} | " + " | ".join(f"{spearmanr(x, ratings)[0]:.2f}" for x in scores) + " |"


def other_languages() -> Iterator[str]:
    from sentence_transformers import SentenceTransformer

    teacher = partial(
        cosines, partial(SentenceTransformer(TEACHER).encode, normalize_embeddings=True)
    )
    name = "multilingual MiniLM"
    with threadpool_limits(1):
        for language in ("de", "ru", "zh"):
            pairs = [*zip(*parallel.rated(language, "train"), strict=True)][:2]
            found = race_unlike(teacher, ours(textsim.load()), 200, 5000, tuple(map(list, pairs)))
            yield row(f"The built-in model, rated pairs in {language}", name, found)
        pairs = [text for language in parallel.LANGUAGES for text in _news(language)]
        pairs = pairs, _news("en") * len(parallel.LANGUAGES)
        found = race_unlike(teacher, ours(textsim.load()), 200, 20_000, pairs)
        yield row("The built-in model, news in 48 languages against English", name, found)
