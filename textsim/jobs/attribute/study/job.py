"""`textsim.attribute_all`"""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ....basics.errors import InputError
from ....basics.paths import PathLike, as_path, is_path
from ....files.documents.folders import Unread, tell_what_is_left_out
from ....files.documents.formats import read_document
from ....files.named_texts import Choice, read_named
from ....files.tables.layout import TableOptions
from ....files.tables.reading import is_table
from ....measures.base import Measure
from ....resources.encoders.names import Encoder
from ....scoring.execution.executor import Executor
from ....scoring.execution.progress import Progress, reporting
from ....text.inputs import one_text
from ...arguments import named_texts
from ...folders import read_documents
from ..from_sources import Attributor
from ..grading.grades import Grades
from ..sentences import Attribution
from .finding import Candidates, candidates, named_sources
from .result import StudiedArticle, Study

_TEXTS = ("text", "body", "content")


def attribute_all(
    articles: PathLike | Mapping[str, str],
    sources: PathLike | list[PathLike] | Mapping[str, str],
    *,
    encoder: Encoder = None,
    grades: Grades | PathLike | None = None,
    language: str = "en",
    nli: Encoder = None,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
) -> Study:
    """Finds each article's sources among many, and grades its sentences against them.

    Args:
        articles: A folder of documents, a table or a DataFrame with the columns id and text, or a
            dict of names and texts.
        sources: The possible sources, in the same forms, or a list of paths.
        encoder: A sentence-transformers model, as in `textsim.attribute`.
        grades: Your own calibration, as in `textsim.attribute`.
        language: The code of the texts' language, such as "de".
        nli: A natural language inference model, as in `textsim.attribute`.
        workers: How many processes to use. The default is one for each core, or only one if a
            neural model is used.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.

    Examples:
        >>> release = "Owls in the city hunt 12 mice a night, a survey found."
        >>> articles = {"a": "City owls hunt 12 mice a night.", "b": "Tax rose."}
        >>> study = attribute_all(articles, {"r": release})
        >>> [(article.name, article.sources) for article in study.articles]
        [('a', ['r']), ('b', [])]
    """
    attributor = Attributor.of(grades, encoder, language, nli)
    pools: list[Any] = list(sources) if isinstance(sources, list | tuple) else [sources]
    paths = list(filter(is_path, [articles, *pools]))
    unread: list[Unread] = []

    def read(given: Any, what: str) -> list[tuple[str, str]]:
        others = [as_path(path) for path in paths if path is not given]
        if not (is_path(given) and (path := as_path(given)).is_dir()) or is_table(path):
            return _named(given, what)
        tell_what_is_left_out(folder := read_documents(path, others, workers, progress))
        unread.extend(folder.unread)
        return [
            (file.relative_to(path).as_posix(), own.text) for file, own in folder.documents.items()
        ]

    texts = _distinct(read(articles, "articles"), "articles")
    pool = _distinct([both for own in pools for both in read(own, "sources")], "sources")
    names, found = list(pool), candidates([*texts.values()], [*pool.values()], language)
    # Articles with one source come together, so that a process analyses it once.
    jobs = list(zip(found, range(len(texts)), texts.values(), strict=True))
    jobs.sort(key=lambda job: job[0].sources)
    if client is None and workers is None:
        workers = 1 if attributor.grades.encoder or nli else -1
    executor, results = Executor([Measure()], workers, client), {}
    with reporting(progress, len(jobs), words="Attributed {} articles") as advance:
        for number, chosen, attribution in executor.run(
            _attributed, (attributor, [*pool.values()]), jobs
        ):
            results[number] = [names[source] for source in chosen], attribution
            advance(1)
    studied = [StudiedArticle(name, *results[n]) for n, name in enumerate(texts)]
    return Study(studied, pool, unread, os.fspath(articles) if is_path(articles) else Study.name)


def _attributed(
    shared: tuple[Attributor, list[str]], job: tuple[Candidates, int, str]
) -> tuple[int, list[int], Attribution]:
    (attributor, sources), (found, number, text) = shared, job
    grader = replace(attributor, nli=None)  # verdicts are slow, and do not choose the sources
    alone = {n: grader.attribute(text, [sources[n]]) for n in found.sources}
    named = named_sources(found, alone)
    if len(named) == 1 and not attributor.nli:
        return number, named, alone[named[0]]
    return number, named, attributor.attribute(text, [sources[n] for n in named])


def _named(given: Any, what: str) -> list[tuple[str, str]]:
    if isinstance(given, Mapping):
        return [(str(name), str(one_text(text, repr(name)))) for name, text in given.items()]
    if not is_path(given):
        named = named_texts(given, Choice("text", usual=_TEXTS), TableOptions(), what)
    elif is_table(path := as_path(given)):
        named = read_named(path, Choice("text", usual=_TEXTS), TableOptions())
    else:
        return [(str(path), read_document(path))]
    return list(zip(map(str, named.names), named.texts, strict=True))


def _distinct(named: list[tuple[str, str]], what: str) -> dict[str, str]:
    if not named:
        raise InputError(f"There are no {what}. Give a folder with documents, or a table of texts.")
    if twice := [name for name, count in Counter(name for name, _ in named).items() if count > 1]:
        raise InputError(
            f"Two {what} are called {twice[0]!r}. Give each an id or a name of its own."
        )
    return dict(named)
