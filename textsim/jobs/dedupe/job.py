"""`textsim.dedupe`"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np
from rich.console import RenderableType
from rich.table import Column

from ...basics.arrays import Indices
from ...basics.errors import InputError
from ...basics.paths import PathLike
from ...basics.tabular import TableData
from ...basics.validation import check_choice
from ...files.named_texts import Choice, NamedTexts
from ...files.output.target import Output, together
from ...files.tables.cells import ABSENT
from ...files.tables.layout import ListOptions
from ...files.tables.table import distinct_names
from ...files.tables.writing import write_table
from ...measures.registry import MeasureLike
from ...reports import terminal
from ...scoring.execution.executor import Placement
from ...scoring.execution.progress import Progress
from ...searching.all_pairs import checked_threshold
from ...searching.blocks import Searcher
from ...text.inputs import many_texts
from .. import arguments
from ..arguments import GivenCorpus, GivenModel, listed
from ..result import CommandResult
from . import duplicates
from .copies import finding as copies
from .duplicates import Duplicates

ADDED_COLUMNS = ["row", "representative", "score", "representative_text"]

_COPIES, _COPY_THRESHOLD, _THRESHOLD = "copies", 0.7, 0.9
_SHOWN_CLUSTERS, _SHOWN_MEMBERS, _SHOWN_CHARACTERS = 5, 3, 150


@dataclass(frozen=True, repr=False, eq=False)
class Deduplication(CommandResult):
    """The result of `dedupe`: the rows that are kept and removed. Rows are numbered from 0.

    `to_pandas()` gives the removed rows.

    Attributes:
        measure: The spec of the measure that was used, or "copies" for the default rule.
        threshold: The score that a row had to reach to be removed.
    """

    measure: str
    threshold: float
    _found: Duplicates
    _texts: NamedTexts
    _against: NamedTexts | None

    @cached_property
    def kept(self) -> list[int]:
        """The numbers of the kept rows, in order."""
        return list(np.flatnonzero(self._found.partners < 0).tolist())

    @cached_property
    def removed(self) -> list[int]:
        """The numbers of the removed rows, in order."""
        return list(np.flatnonzero(self._found.partners >= 0).tolist())

    @cached_property
    def representative(self) -> list[int]:
        """For each row, the number of the kept row that it duplicates, or its own if it is kept.

        With `against`, the number for a removed row refers to a row of `against`.
        """
        partners = self._found.partners
        return list(np.where(partners < 0, np.arange(len(partners)), partners).tolist())

    @cached_property
    def scores(self) -> list[float]:
        """Each row's score against its representative. A kept row and an exact copy have 1."""
        return list(np.nan_to_num(self._found.scores, nan=1.0).tolist())

    def to_dict(self) -> dict[str, Any]:
        rows, removed, others = len(self._texts.texts), len(self.removed), self._others.texts
        exact = sum(
            self._texts.texts[row] == others[self.representative[row]] for row in self.removed
        )
        return {
            "rows": rows,
            "kept": rows - removed,
            "removed": removed,
            "exact_copies": exact,
            "scoring_one": int((self._found.scores == 1).sum()),
            "rate": removed / max(1, rows),
            "measure": self.measure,
            "threshold": self.threshold,
        }

    def __textsim_write__(self, kept: Output, removed: Output | None) -> None:
        own = self._texts
        types = own.table.types if own.table else {}
        with together(*filter(None, (kept, removed))) as (kept, *others):
            if own.table is None and own.are_numbered and kept.path.suffix.lower() in ("", ".txt"):
                with kept.text_stream() as stream:  # lines stay lines
                    stream.writelines(f"{line}\n" for [line] in map(own.cells, self.kept))
            else:
                has_header = own.header != [str(n) for n in range(1, len(own.header) + 1)]
                write_table(kept, own.header, map(own.cells, self.kept), types, has_header)
            for other in others:
                header, rows = self._rows()
                write_table(other, list(header), rows, types | {len(own.header) + 2: "double"})

    @property
    def _others(self) -> NamedTexts:
        return self._against or self._texts

    def _rows(self) -> TableData:
        own, others = self._texts, self._others

        def rows() -> Iterator[list[Any]]:
            for i in self.removed:
                j = self.representative[i]
                added = [own.names[i], others.names[j], self.scores[i], others.texts[j]]
                yield cast(list[Any], own.cells(i)) + added  # so a JSON row keeps its keys' order

        return own.header + distinct_names(ADDED_COLUMNS, own.header), rows()

    def _printed(self) -> Iterator[RenderableType]:
        counts = self.to_dict()
        fate = "overlap the other texts" if self._against else "are duplicates"
        yield terminal.bold(
            f"{counts['removed']:,} of {counts['rows']:,} rows ({counts['rate']:.1%}) {fate}, and "
            f"{counts['kept']:,} are kept."
        )
        if not self.removed:
            return
        rule = f"reach {self.threshold:g} by {self.measure}"
        if self.measure == _COPIES:
            rule = "have the wording of another row, or are long and only gain or lose a little"
        yield (
            f"The removed rows {rule}. Rows with a score of 1: {counts['scoring_one']:,}. "
            f"Exact copies: {counts['exact_copies']:,}."
        )
        if counts["removed"] > counts["exact_copies"]:
            yield "\nThese are the closest to the threshold:"
            columns = (
                Column("Row", justify="right"),
                Column("Score"),
                Column("Text", overflow="fold"),
            )
            table = terminal.table(columns)
            for rows in self._loosest_clusters():
                for name, score, text in rows:
                    table.add_row(str(name), score, terminal.opening(text, _SHOWN_CHARACTERS))
                table.add_section()
            yield table

    def _loosest_clusters(self) -> Iterator[list[tuple[Any, str, str]]]:
        scores, own, others = self._found.scores, self._texts, self._others
        clusters: dict[int, list[int]] = {}
        for row in np.argsort(scores, kind="stable")[: len(self.removed)].tolist():
            partner = self.representative[row]
            has_room = partner in clusters or len(clusters) < _SHOWN_CLUSTERS
            if has_room and own.texts[row] != others.texts[partner]:
                clusters.setdefault(partner, []).append(row)
        for partner, rows in clusters.items():
            first = (
                others.names[partner],
                "other" if self._against else "kept",
                others.texts[partner],
            )
            shown = rows[:_SHOWN_MEMBERS]
            yield [first, *((own.names[n], f"{scores[n]:.3f}", own.texts[n]) for n in shown)]


def dedupe(
    texts: PathLike | Iterable[str],
    measure: MeasureLike | None = None,
    threshold: float | None = None,
    against: PathLike | Iterable[str] | None = None,
    *,
    model: GivenModel = None,
    keep: str = "first",
    column: str | Sequence[str] | None = None,
    against_column: str | Sequence[str] | None = None,
    id: str | Sequence[str] | None = None,
    corpus: GivenCorpus = None,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
    **table: Any,
) -> Deduplication:
    """Finds duplicates and near duplicates, and chooses which rows to keep.

    A row is removed only if it is similar to a row that is kept. If A is similar to B and B to C,
    but A is not similar to C, then both A and C can be kept. A blank or missing text is always
    kept.

    Args:
        texts: A list of strings, a DataFrame, or the path of a file with one text per line, a table
            or a folder.
        measure: The measure that decides which texts are duplicates, such as "static-embedding" for
            texts with the same meaning. By default, only copies are removed. A copy may differ in
            case, spacing and punctuation. A long one may also gain or lose a little at its edges or
            in whole lines.
        threshold: The lowest score at which a row is removed. The default is 0.9 with a measure or
            a model. Otherwise it is 0.7, and is the share of their text that two copies must have
            in common.
        against: Other texts, in the same forms. A row is then removed if it is close to one of
            these, and the rows are not compared with each other.
        model: A model to use instead of a measure: the path of a model file, "built-in", a `Model`
            or a fitted `Combiner`.
        keep: Which of the duplicates to keep: "first", "last" or "longest".
        column: The column that holds the texts in a table. With several columns, each must be a
            copy by itself. A measure or a model gets them joined by spaces.
        against_column: The column of texts in the `against` table, if it differs from `column`.
        id: The column that identifies each row: one name for both tables, or one for each.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them. By default, the weights come from the input.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        **table: `delimiter`, `header` and `sheet` say how to read a table from a file.

    Examples:
        >>> result = dedupe(["I write C++ at work.", "I write C# at work.", "i write C++ at work"])
        >>> result.kept, result.representative
        ([0, 1], [0, 1, 0])
    """
    check_choice("keep", keep, ("first", "last", "longest"))
    given = [] if measure is None and model is None else [arguments.one_score(measure, model, "")]
    if threshold is None:
        threshold = _THRESHOLD if given else _COPY_THRESHOLD
    least, options = checked_threshold(threshold), ListOptions(**table)
    chosen = arguments.chosen_measures(given, corpus, ())
    ids = arguments.for_both(id, "id")
    choice = Choice("column", tuple(listed(column)), ids[0])
    other = Choice("against_column", arguments.columns_of(against, against_column, column), ids[1])
    if against is None:
        own, others = arguments.named_texts(texts, choice, options, "texts"), None
    else:
        own, others = arguments.both_named(
            texts, against, (choice, other), options, ("texts", "against")
        )
        if others is own:
            raise InputError(
                "The file is compared against itself, so every row would be removed. Give another "
                "file to compare with."
            )
    rows = _in_order_of_precedence(own, keep)
    columns = np.array(others.filled, np.int64) if others else rows
    found, name = (
        Duplicates.none(len(own.texts)),
        "the model" if model else next(iter(chosen), _COPIES),
    )
    if not (len(rows) and len(columns)):
        return Deduplication(name, threshold, found, own, others)
    placement = Placement(workers=workers, client=client)
    if chosen:
        a = many_texts(own.texts, "texts").take(rows)
        b = many_texts(others.texts, "against").take(columns) if others else a
        [ready] = arguments.with_distinct_corpus(chosen, a.texts, b.texts).values()
        searcher = Searcher(ready, a, b, progress, placement)
        partners, scores = (duplicates.against if others else duplicates.within)(searcher, least)
    elif others:
        both = own.parts(rows.tolist()), others.parts(columns.tolist())
        partners, scores = copies.against(*both, least, progress, placement)
    else:
        partners, scores = copies.within(own.parts(rows.tolist()), least, progress, placement)
    found.partners[rows], found.scores[rows] = np.where(partners < 0, -1, columns[partners]), scores
    return Deduplication(name, threshold, found, own, others)


def _in_order_of_precedence(named: NamedTexts, keep: str) -> Indices:
    rows = named.filled
    if named.table:  # there, "N/A" is a missing text
        rows = [row for row in rows if named.texts[row].lower() not in ABSENT]
    if keep == "longest":
        rows.sort(key=lambda row: -len(named.texts[row].strip()))
    return np.array(rows[::-1] if keep == "last" else rows, np.int64)
