"""`textsim.score_file`"""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain, compress, count
from pathlib import Path
from typing import Any, Unpack

from ...basics.arrays import Array
from ...basics.errors import InputError
from ...basics.paths import PathLike, as_path, is_path
from ...basics.validation import argument
from ...basics.version import __version__
from ...combine.fingerprints import fingerprint, texts_digest
from ...files.segments import side_by_side
from ...files.tables import columns
from ...files.tables.layout import PairKeywords, PairOptions
from ...files.tables.pairs import PairColumns, texts_of
from ...files.tables.reading import is_table, table_parts
from ...files.tables.table import Table, distinct_names
from ...files.tables.writing import write_table
from ...measures.base import traits_of
from ...measures.traits import Parallel
from ...resources.store import stamp
from ...scoring.execution.executor import Executor
from ...scoring.execution.progress import Progress, reporting
from ...text.paired import Paired
from .. import arguments
from ..arguments import GivenCorpus, GivenMeasures, GivenModel
from ..outputs import Claims
from .journal import journal_of
from .scorer import Scorer
from .streams import scored_parts

Part = tuple[Table, Paired]

_log = logging.getLogger(__name__)


def score_file(
    pairs: PathLike | tuple[PathLike, PathLike],
    output: PathLike,
    measures: GivenMeasures = None,
    *,
    model: GivenModel = None,
    references: str | Sequence[str] | None = None,
    corpus: GivenCorpus = None,
    resume: bool = False,
    overwrite: bool = False,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
    **table: Unpack[PairKeywords],
) -> None:
    """Writes a copy of a table of pairs, with a new column for each measure.

    The table is processed in parts, so memory use does not grow with its size.

    Args:
        pairs: The path of a table with one pair per row. It may also be the paths of two files with
            one text per line, which are held in memory. For a DataFrame, see `score_frame`.
        output: The .csv, .tsv, .jsonl, .xlsx or .parquet file to write.
        measures: One or more specs or measures. The default is a standard set of 18, or none if you
            give a model.
        model: The path of a model file, "built-in", a `Model` or a fitted `Combiner`. Its
            prediction and its score are added as columns.
        references: The column of references, or several, in place of the column b. A cell may hold
            a list. Each row gets the score of its best reference. If `pairs` is one file with one
            text per line, these are the paths of such files.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them. The default is a sample of the pairs.
        resume: Continue an interrupted run that had the same `output`.
        overwrite: Whether to replace the output even if textsim did not write it or you have edited
            it.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        **table: Options for reading the table. `a` and `b` name the columns of the texts, and
            `skip_missing=True` skips rows with an empty or missing text. A file also takes
            `delimiter`, `header` and `sheet`.
    """
    options, names = PairOptions(**table), list(map(str, arguments.listed(references)))
    scorer, paths = Scorer.of(measures, model, corpus, bool(names)), arguments.listed(pairs)
    with Claims("score", [scorer.measures, paths, names, corpus, model], overwrite) as claims:
        target = claims.table(as_path(output))
        if resume and not target.is_file:
            raise InputError(
                f"{argument('resume', True)} needs an output file. Give the same output file as in "
                "the unfinished run."
            )
        tables, notices = _tables(list(map(as_path, paths)), names, options), columns.Notices()
        first = next(tables)
        sides = PairColumns.of(first, options, names)
        parts = (
            (own, texts_of(own, sides, options.skip_missing, notices))
            for own in chain([first], tables)
        )
        held: list[Part] = []
        scorer = scorer.learnt(_holding(parts, held))
        every, (added, are_numbers) = scorer.every, zip(*scorer.added, strict=True)
        header, signature = _with_columns(first.header, added), _signature(scorer, corpus)
        types = dict.fromkeys(compress(count(len(first.header)), are_numbers), "double")
        with (
            journal_of(target, signature, len(every), resume) as journal,
            reporting(progress, first.height, exact=False) as advance,
        ):
            given = ((part, part[1].a.texts, part[1].b.texts) for part in chain(held, parts))
            scored = scored_parts(every, given, Executor(every, workers, client), journal, advance)
            with closing(scored):
                rows = (
                    _rows(own, scorer.columns(texts, scores)) for (own, texts), scores in scored
                )
                write_table(target, header, chain.from_iterable(rows), first.types | types)
    notices.sum_up()


def _tables(paths: list[Path], references: list[str], options: PairOptions) -> Iterator[Table]:
    are_files = any(as_path(name).is_file() for name in references)
    if len(paths) == 1 and (is_table(paths[0]) or not are_files):
        return table_parts(paths[0], options)
    paths = [*paths, *map(as_path, references)]
    if len(paths) != 1 + max(1, len(references)) or options.is_given or any(map(is_table, paths)):
        raise InputError(
            "Give one table with one pair per row, or two plain files with one text per line. The "
            "options for tables do not apply to plain files."
        )
    return iter([side_by_side(paths, ["a", *(references or ["b"])], options)])


def _holding(parts: Iterator[Part], held: list[Part]) -> Iterator[Paired]:
    for part in parts:
        held.append(part)
        yield part[1]


def _with_columns(header: list[str], added: Sequence[str]) -> list[str]:
    names = distinct_names(added, header)
    for spec, name in zip(added, names, strict=True):
        if name != spec:
            _log.warning("The input has a column %r, so the new one is %r.", spec, name)
    return header + names


def _signature(scorer: Scorer, corpus: GivenCorpus) -> str:
    """A user's measure may pickle differently in each process: it counts by spec and corpus."""
    built_in = (m for m in scorer.every if traits_of(m).parallel is not Parallel.PROCESSES)
    if is_path(corpus):
        corpus = [str(os.path.exists(as_path(corpus)) and stamp(as_path(corpus)))]
    described = [__version__, *scorer.every, *(fingerprint(measure, []) for measure in built_in)]
    return texts_digest(map(str, described), map(str, arguments.listed(corpus)), scorer.sampled)


def _rows(table: Table, added: list[Array]) -> Iterator[list[Any]]:
    """A row with no score gets an empty cell, and not NaN."""
    filled = zip(*([None if x != x else x for x in own.tolist()] for own in added), strict=True)
    return (cells + list(new) for cells, new in zip(table.rows, filled, strict=True))
