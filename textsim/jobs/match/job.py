"""`textsim.match`"""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from rich.console import RenderableType
from rich.table import Column

from ...basics.arrays import Indices
from ...basics.errors import InputError
from ...basics.paths import PathLike, as_path, is_path
from ...basics.tabular import TableData
from ...basics.validation import IN_SHELL, argument, real_number
from ...files.named_texts import Choice, NamedTexts
from ...files.output.target import Output
from ...files.tables import cells, columns
from ...files.tables.layout import ListOptions
from ...files.tables.table import distinct_names
from ...files.tables.writing import write_table
from ...measures.registry import MeasureLike
from ...reports import terminal
from ...scoring.execution.executor import Placement
from ...scoring.execution.progress import Progress
from ...searching.all_pairs import as_tuples
from ...searching.blocks import Searcher
from ...searching.cells import Cells
from ...text.inputs import many_texts
from ...text.sequences import numbered
from ...text.tokenizers import spelling
from .. import arguments
from ..arguments import GivenCorpus, GivenModel
from ..result import CommandResult
from .linking import linking
from .linking.assignment import FEW_ROWS
from .links import read_links

ADDED_COLUMNS = ["left", "right", "score", "runner_up", "runner_up_score", "runner_up_text"]
CHARACTERS = "normalized(measure=char-ngrams)"

_DEFAULT, _USUAL_COLUMNS = "chance", ("text", "name", "title")
_MANY_LOST = 0.25  # rows that lose their partner to another row, for each pair
_SHOWN_PAIRS, _SHOWN_CHARACTERS = 5, 80

_log = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False, eq=False)
class Matching(CommandResult):
    """The result of `match`. Iterate over it to get (i, j, score) for each matched pair.

    Here i is the left row and j is the right row, both numbered from 0. The pairs are sorted by i.
    `to_pandas()` gives the joined table, including the rows that have no match.

    Attributes:
        measure: The spec of the measure that scored the pairs, or "chance" for the default score.
    """

    measure: str
    _links: linking.Links
    _left: NamedTexts
    _right: NamedTexts
    _is_chosen: bool
    _known: set[tuple[int, int]] | None

    @property
    def threshold(self) -> float:
        """The lowest score that counts as a match, whether you gave it or textsim chose it."""
        return self._links.threshold

    @property
    def suggestions(self) -> list[tuple[int, int, float]]:
        """(i, j, score) for each pair that is too doubtful to be joined, by the default score."""
        return as_tuples(self._links.suggestions)

    def __iter__(self) -> Iterator[tuple[int, int, float]]:
        return iter(as_tuples(self._links.pairs))

    def __len__(self) -> int:
        return len(self._links.pairs.rows)

    def to_dict(self) -> dict[str, Any]:
        counts = {
            "pairs": len(self),
            "suggestions": len(self._links.suggestions.rows),
            "unmatched_left": len(self._left.texts) - len(self),
            "unmatched_right": len(self._unmatched_right),
            "measure": self.measure,
            "threshold": self.threshold,
        }
        if self._known is None:
            return counts
        right, known = sum((i, j) in self._known for i, j, _ in self), len(self._known)
        shares = {"precision": right / max(1, len(self)), "recall": right / known}
        return counts | shares | {"f1": 2 * right / (len(self) + known)}

    def __textsim_write__(self, output: Output) -> None:
        header, rows = self._rows()
        types, first = {2: "double", 4: "double"}, len(ADDED_COLUMNS) + 1
        for side in (self._left, self._right):
            types |= {
                first + n: kind for n, kind in (side.table.types if side.table else {}).items()
            }
            first += len(side.header)
        write_table(output, list(header), rows, types)

    @property
    def _unmatched_right(self) -> Indices:
        return np.setdiff1d(np.arange(len(self._right.texts)), self._links.pairs.columns)

    def _rows(self) -> TableData:
        a, b = self._left, self._right
        pairs, doubtful = {i: (j, score) for i, j, score in self}, {i for i, *_ in self.suggestions}
        others = {i: (b.names[j], s, b.texts[j]) for i, j, s in as_tuples(self._links.runners_up)}

        def row(i: int | None, j: int | None, score: float | None) -> list[Any]:
            names = None if i is None else a.names[i], None if j is None else b.names[j]
            left = [None] * len(a.header) if i is None else a.cells(i)
            right = [None] * len(b.header) if j is None else b.cells(j)
            other = others.get(-1 if i is None else i, [None] * 3)
            return [*names, score, *other, "yes" if i in doubtful else None, *left, *right]

        def rows() -> Iterator[list[Any]]:
            yield from (row(i, *pairs.get(i, (None, None))) for i in range(len(a.texts)))
            yield from (row(None, j, None) for j in self._unmatched_right.tolist())

        header = [f"left_{name}" for name in a.header] + [f"right_{name}" for name in b.header]
        return [*ADDED_COLUMNS, "suggested", *distinct_names(header)], rows()

    def _printed(self) -> Iterator[RenderableType]:
        counts = self.to_dict()
        yield terminal.bold(
            f"Pairs: {len(self):,}. Rows with no partner: {counts['unmatched_left']:,} on the "
            f"left, and {counts['unmatched_right']:,} on the right."
        )
        if self.measure == _DEFAULT:
            yield f"Pairs are joined if their estimated chance is at least {self.threshold:g}."
        else:
            origin = "chosen from the scores" if self._is_chosen else "as given"
            if self._is_chosen and min(len(self._left.texts), len(self._right.texts)) < FEW_ROWS:
                origin = "the default for short lists"
            yield f"The threshold is {self.threshold:g}, {origin}. The measure is {self.measure}."
        if self._known is not None:
            yield (
                f"Against the {len(self._known):,} known links, precision is "
                f"{counts['precision']:.3f}, recall {counts['recall']:.3f} "
                f"and F1 {counts['f1']:.3f}."
            )
        if len(self):
            yield "\nThese are the closest to the threshold:"
            yield self._table(sorted(self, key=lambda pair: pair[2]))
        if suggestions := sorted(self.suggestions, key=lambda pair: -pair[2]):
            yield f"\nSuggestions, which are too doubtful to be joined: {len(suggestions):,}."
            yield self._table(suggestions)

    def _table(self, pairs: list[tuple[int, int, float]]) -> RenderableType:
        texts = ((s, self._left.texts[i], self._right.texts[j]) for i, j, s in pairs[:_SHOWN_PAIRS])
        rows = (
            [f"{s:.3f}", *(terminal.opening(t, _SHOWN_CHARACTERS) for t in both)]
            for s, *both in texts
        )
        sides = (Column(name, overflow="fold") for name in ("Left", "Right"))
        return terminal.table([Column("Score"), *sides], rows)


def match(
    a_texts: PathLike | Iterable[str],
    b_texts: PathLike | Iterable[str],
    measure: MeasureLike | None = None,
    threshold: float | None = None,
    *,
    model: GivenModel = None,
    one_to_one: bool = True,
    a: str | Sequence[str] | None = None,
    b: str | Sequence[str] | None = None,
    block: str | Sequence[str] | None = None,
    links: PathLike | Iterable[tuple[Any, Any]] | None = None,
    id: str | Sequence[str] | None = None,
    corpus: GivenCorpus = None,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
    **table: Any,
) -> Matching:
    """Pairs the rows of two lists that refer to the same person, product or title.

    Args:
        a_texts: The left rows: strings, a DataFrame, or the path of a table or of a file with one
            text per line. A blank or missing text is never matched, nor is a mark such as "N/A".
        b_texts: The right rows, in the same forms.
        measure: The spec or measure that compares two rows. By default, the score is the estimated
            chance that the pair is right, from its characters, words, numbers and rivals.
        threshold: The lowest score that counts as a match. The default is 0.5. With a measure or a
            model, it is chosen from the scores.
        model: A model to use instead of a measure: the path of a model file, "built-in", a `Model`
            or a fitted `Combiner`. For each left row, it scores only the 50 rows whose
            characters are most alike.
        one_to_one: If False, several left rows may match the same right row.
        a: The left table's columns to compare, which are joined by spaces. The default is the
            column called text, name or title.
        b: The right table's columns. The default is the same as `a`.
        block: Only rows with the same value in this column are compared. Give one name for both
            tables, or one for each.
        links: The correct matches, as pairs of ids or as the path of a table of them. The result
            then reports precision, recall and F1.
        id: The column that identifies each row: one name for both tables, or one for each.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them. By default, the weights come from the input.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.
        **table: `delimiter`, `header` and `sheet` say how to read a table from a file.

    Examples:
        >>> [(i, j) for i, j, _ in match(["John Smith", "Ada Byron"], ["BYRON, Ada", "Li Wei"])]
        [(1, 0)]
    """
    threshold = None if threshold is None else real_number("threshold", threshold, 0, 1)
    given = [arguments.one_score(measure, model, CHARACTERS), CHARACTERS][: 1 + (model is not None)]
    chosen, ids = arguments.chosen_measures(given, corpus, ()), arguments.for_both(id, "id")
    of_a = Choice("a", arguments.columns_of(a_texts, a, b), ids[0], _USUAL_COLUMNS)
    of_b = Choice("b", arguments.columns_of(b_texts, b, a), ids[1], _USUAL_COLUMNS)
    names = "a_texts", "b_texts"
    left, right = arguments.both_named(a_texts, b_texts, (of_a, of_b), ListOptions(**table), names)
    if left is right:
        raise InputError("Each row would be matched with itself. Give two lists, or use dedupe.")
    known = None
    if links is not None:
        known = read_links(as_path(links) if is_path(links) else cast(Any, links), left, right)
    (rows, x), (others, y) = _named(left), _named(right)
    (name, scoring), *shortlisting = arguments.with_distinct_corpus(chosen, x, y).items()
    placement = Placement(workers=workers, client=client)
    searcher = Searcher(
        scoring, many_texts(x, names[0]), many_texts(y, names[1]), progress, placement
    )
    blocks = None
    if block is not None:
        of_left, of_right = _blocks(left, right, arguments.for_both(block, "block"))
        blocks = of_left[rows], of_right[others]
    if measure is None and model is None:
        name, found = _DEFAULT, linking.by_evidence(searcher, blocks, threshold, one_to_one)
    else:
        cheap = shortlisting[0][1] if shortlisting else None
        found = linking.by_measure(searcher, blocks, threshold, one_to_one, cheap)
    if one_to_one:
        _tell_of_lost_partners(found)
    pairs, suggestions, runners_up = (Cells(rows[i], others[j], s) for i, j, s in found[:3])
    found = found._replace(pairs=pairs, suggestions=suggestions, runners_up=runners_up)
    return Matching("the model" if model else name, found, left, right, threshold is None, known)


def _tell_of_lost_partners(found: linking.Links) -> None:
    pairs, many_to_one = len(found.pairs.rows), found.many_to_one
    if (lost := min(found.outnumbering, many_to_one - pairs)) > _MANY_LOST * pairs:
        _log.warning(
            "Rows that lost their partner to another row: %s. If several left rows may share a "
            "partner, pass %s. There are then %s pairs instead of %s.",
            f"{lost:,}",
            "--many-to-one" if IN_SHELL.get() else "one_to_one=False",
            *(f"{many_to_one:,}", f"{pairs:,}"),
        )


def _named(side: NamedTexts) -> tuple[Indices, list[str]]:
    """The rows that name something, and their texts without the marks for missing cells."""
    parts = zip(*side.parts(list(range(len(side.texts)))), strict=True)
    kept = [[text for text in row if not cells.is_placeholder(text)] for row in parts]
    texts = [own[0] if len(own) == 1 else " ".join(own) for own in kept if own]
    return np.flatnonzero(list(map(bool, kept))), texts


def _blocks(
    left: NamedTexts, right: NamedTexts, names: tuple[str | None, str | None]
) -> tuple[Indices, Indices]:
    """Case and surrounding space do not count, and 1999.0 is 1999."""
    values = []
    for side, name in zip((left, right), names, strict=True):
        if side.table is None:
            raise InputError(f"{argument('block')} names a column, so both sides must be tables.")
        column = columns.find(side.table, str(name))
        given = (cells.plain(row[column]) for row in side.table.rows)
        values.append(["" if cells.is_placeholder(own) else spelling(own, True) for own in given])
        if blank := values[-1].count(""):
            _log.warning(
                "%s rows of %s have no %s, and are compared only with other rows that have none.",
                *(f"{blank:,}", side.table.name, name),
            )
    if set(values[0]).isdisjoint(values[1]):
        _log.warning("No value of %s is in both tables, so no rows are compared.", names[0])
    labels = numbered(values[0] + values[1])
    return labels[: len(values[0])], labels[len(values[0]) :]
