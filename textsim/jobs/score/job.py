"""`textsim.score_file`"""

import logging
import os
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

from ...basics.arrays import Floats
from ...basics.errors import InputError
from ...basics.paths import PathLike, as_path, is_path
from ...basics.validation import argument
from ...basics.version import __version__
from ...combine.combination import Combination
from ...combine.fingerprints import fingerprint, texts_digest
from ...combine.labels import Classes
from ...files.corpus import sample
from ...files.segments import side_by_side
from ...files.tables import columns
from ...files.tables.layout import PairOptions
from ...files.tables.pairs import Texts, texts_of
from ...files.tables.reading import is_table, table_parts
from ...files.tables.table import Table, distinct_names
from ...files.tables.writing import write_table
from ...measures.base import Measure, traits_of
from ...measures.registry import available
from ...measures.traits import Parallel
from ...resources.store import stamp
from ...scoring.execution.executor import Executor
from ...scoring.execution.progress import Progress, reporting
from .. import arguments
from ..arguments import GivenCorpus, GivenMeasures, GivenModel
from ..outputs import Claims
from .journal import journal_of
from .streams import scored_parts

Part = tuple[Table, Texts]

_log = logging.getLogger(__name__)


def score_file(
    pairs: PathLike | tuple[PathLike, PathLike],
    output: PathLike,
    measures: GivenMeasures = None,
    *,
    model: GivenModel = None,
    corpus: GivenCorpus = None,
    resume: bool = False,
    overwrite: bool = False,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
    **table: Any,
) -> None:
    """Writes a copy of a table of pairs, with a new column for each measure.

    The table is processed in parts, so memory use does not grow with its size.

    Args:
        pairs: The path of a table with one pair per row. It may also be the paths of two files with
            one text per line, which are held in memory. For a DataFrame, see `score_frame`.
        output: The .csv, .tsv, .jsonl, .xlsx or .parquet file to write.
        measures: One or more specs or measures. The default is a standard set of 15, or none if you
            give a model.
        model: The path of a model file, "built-in", a `Model` or a fitted `Combiner`. Its
            prediction and its score are added as columns.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them. The default is a sample of the pairs.
        resume: Whether to continue an interrupted run that had the same output.
        overwrite: Whether to replace the output even if textsim did not write it or you have edited
            it.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        **table: Options for reading the table. `a` and `b` name the columns of the texts, and
            `skip_missing=True` skips rows with an empty or missing text. A file also takes
            `delimiter`, `header` and `sheet`.
    """
    options, defaults = PairOptions(**table), arguments.DEFAULT_SPECS if model is None else ()
    chosen = arguments.chosen_measures(measures, corpus, defaults)
    name, combination = ("", None) if model is None else arguments.chosen_model(model)
    added = [*chosen, *(["prediction", *[name] * combination.is_ranked] if combination else [])]
    paths = list(map(as_path, arguments.listed(pairs)))
    with Claims("score", arguments.files_named(chosen, *paths, corpus, model), overwrite) as claims:
        target = claims.table(as_path(output), lambda header: _has_scores(header, added[-1]))
        if resume and not target.is_file:
            raise InputError(
                f"{argument('resume', True)} needs an output file. Give the same output file as in "
                "the unfinished run."
            )
        tables, notices = _tables(paths, options), columns.Notices()
        first = next(tables)
        sides = columns.pair(first, options.a, options.b)
        parts = (
            (t, texts_of(t, sides, options.skip_missing, notices)) for t in chain([first], tables)
        )
        held: list[Part] = []
        sampled = (
            sample(_pairs(parts, held)) if any(m.needs_corpus for m in chosen.values()) else []
        )
        chosen = arguments.with_sampled_corpus(chosen, sampled)
        every = [*chosen.values(), *(combination.measures.values() if combination else ())]
        header = _with_columns(first.header, added)
        types = first.types | {len(first.header) + n: "double" for n in range(len(added))}
        if combination and isinstance(combination.labels, Classes):
            del types[len(first.header) + len(chosen)]
        with (
            journal_of(target, _signature(every, corpus, sampled), len(every), resume) as journal,
            reporting(progress, first.height, exact=False) as advance,
        ):
            given = ((part, part[1].a, part[1].b) for part in chain(held, parts))
            scored = scored_parts(every, given, Executor(every, workers, client), journal, advance)
            with closing(scored):
                rows = (_rows(*part, scores, len(chosen), combination) for part, scores in scored)
                write_table(target, header, chain.from_iterable(rows), types)
    notices.sum_up()


def _tables(paths: list[Path], options: PairOptions) -> Iterator[Table]:
    if len(paths) == 1:
        return table_parts(paths[0], options)
    if len(paths) != 2 or options.is_given or any(map(is_table, paths)):
        raise InputError(
            "Give one table with one pair per row, or two plain files with one text per line. The "
            "options for tables do not apply to plain files."
        )
    return iter([side_by_side(paths[0], paths[1], options)])


def _has_scores(header: list[str], last_added: str) -> bool:
    names = {name.partition("(")[0] for name in header}
    return last_added in header or not names.isdisjoint(available())


def _pairs(parts: Iterator[Part], held: list[Part]) -> Iterator[tuple[str, str]]:
    """The parts that are read for them are kept in `held`."""
    for table, texts in parts:
        held.append((table, texts))
        yield from zip(texts.a, texts.b, strict=True)


def _with_columns(header: list[str], added: list[str]) -> list[str]:
    names = distinct_names(added, header)
    for spec, name in zip(added, names, strict=True):
        if name != spec:
            _log.warning("The input has a column %r, so the new one is %r.", spec, name)
    return header + names


def _signature(measures: list[Measure], corpus: GivenCorpus, sampled: list[str]) -> str:
    """A user's measure may pickle differently in each process: it counts by spec and corpus."""
    built_in = (m for m in measures if traits_of(m).parallel is not Parallel.PROCESSES)
    if is_path(corpus):
        corpus = [str(os.path.exists(as_path(corpus)) and stamp(as_path(corpus)))]
    described = [__version__, *measures, *(fingerprint(measure, []) for measure in built_in)]
    return texts_digest(map(str, described), map(str, arguments.listed(corpus)), sampled)


def _rows(
    table: Table, texts: Texts, scores: Floats, shown: int, model: Combination | None
) -> Iterator[list[Any]]:
    """The first `shown` columns of scores are written, and the others are the model's."""
    added = list(scores.T[:shown])
    if model:
        added += model.results(scores[:, shown:], texts.a, texts.b)
    filled = zip(*map(texts.in_every_row, added), strict=True)
    return (cells + list(new) for cells, new in zip(table.rows, filled, strict=True))
