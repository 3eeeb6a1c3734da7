"""The result of `dedupe`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from typing import Any

import numpy as np
from rich.console import RenderableType
from rich.table import Column

from ...basics.arrays import Indices
from ...basics.paths import PathLike, as_path
from ...basics.tabular import TableData
from ...reports import terminal
from ..outputs import Claims
from ..result import CommandResult
from .copies.overlap import Inclusions
from .corpus.corpus import Corpus
from .corpus.selection import Selection
from .duplicates import Duplicates
from .writing import Target, Writer

COPIES = "copies"  # stands for the measure under the default rule
_SHOWN_CLUSTERS, _SHOWN_MEMBERS, _SHOWN_CHARACTERS = 5, 3, 150


@dataclass(frozen=True, repr=False, eq=False)
class Deduplication(CommandResult):
    """The result of `dedupe`: the rows that are kept and removed. Rows are numbered from 0.

    Those of shards are numbered on from file to file. `to_pandas()` gives the removed rows.

    Attributes:
        measure: The spec of the measure that was used, or "copies" for the default rule.
        threshold: The score that a row had to reach to be removed.
    """

    measure: str
    threshold: float
    _found: Duplicates
    _inclusions: Inclusions | None
    _texts: Corpus
    _against: Corpus | None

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

    @cached_property
    def spans(self) -> dict[int, tuple[int, int]]:
        """For each row that lies within its representative or contains it, the shorter text's
        start and stop in the longer one. Only `against` with the default rule finds such rows."""
        return {row: (own.start, own.stop) for row, own in (self._inclusions or {}).items()}

    def to_dict(self) -> dict[str, Any]:
        partners = self._found.partners
        rows, [removed] = len(partners), (partners >= 0).nonzero()
        return {
            "rows": rows,
            "kept": rows - len(removed),
            "removed": len(removed),
            "exact_copies": len(removed) - len(self._inexact),
            "scoring_one": int((self._found.scores == 1).sum()),
            **({} if self._inclusions is None else {"contained": len(self._inclusions)}),
            "rate": len(removed) / max(1, rows),
            "measure": self.measure,
            "threshold": self.threshold,
        }

    def save(
        self, output: PathLike, removed: PathLike | None = None, overwrite: bool = False
    ) -> None:
        """Writes the kept rows, and the removed ones if you name a place for them.

        Args:
            output: A table. If the input was in shards, it may also be a folder for shards.
            removed: A table or a folder, in the same way.
            overwrite: Whether to replace files that textsim did not write, or that were edited.
        """
        inputs = [side.path for side in (self._texts, self._others) if side.path]
        with Claims("dedupe", inputs, overwrite) as claims:
            paths = (as_path(path) for path in (output, removed) if path is not None)
            self.write(*(claims.rows_of(self._texts.path, path) for path in paths))

    def write(self, output: Target, removed: Target | None = None) -> None:
        self._writer.write(output, removed)

    @property
    def _others(self) -> Corpus:
        return self._against or self._texts

    @cached_property
    def _inexact(self) -> Indices:
        """The removed rows that are no exact copies."""
        [rows] = (self._found.partners >= 0).nonzero()
        partners = self._others.facts["digest"][self._found.partners[rows]]
        return rows.compress((self._texts.facts["digest"][rows] != partners).any(axis=1))

    @property
    def _writer(self) -> Writer:
        return Writer(self._found, self._inclusions, self._texts, self._others)

    def _rows(self) -> TableData:
        return self._writer.removed()[:2]

    def _printed(self) -> Iterator[RenderableType]:
        counts = self.to_dict()
        fate = "overlap the other texts" if self._against else "are duplicates"
        yield terminal.bold(
            f"{counts['removed']:,} of {counts['rows']:,} rows ({counts['rate']:.1%}) {fate}, and "
            f"{counts['kept']:,} are kept."
        )
        if not counts["removed"]:
            return
        rule = f"reach {self.threshold:g} by {self.measure}"
        if self.measure == COPIES:
            rule = "have the wording of another row, or are long and only gain or lose a little"
        if self._inclusions is not None:
            rule = "are copies of other texts, lie within them or contain them"
        yield (
            f"The removed rows {rule}. Rows with a score of 1: {counts['scoring_one']:,}. "
            f"Exact copies: {counts['exact_copies']:,}."
        )
        if self._inclusions:
            yield f"Rows that lie within another text or contain one: {len(self._inclusions):,}."
        # No text on disk passes through a cluster's client, and an overlap repays no second pass.
        is_held = self._texts.held and self._others.held
        is_shown = is_held or not (
            self._texts.placement.get("client") or self._inclusions is not None
        )
        if is_shown and counts["removed"] > counts["exact_copies"]:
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
        partners, scores = self._found
        rows = self._inexact[np.argsort(scores[self._inexact], kind="stable")]
        firsts = np.sort(np.unique(partners[rows], return_index=True)[1])[:_SHOWN_CLUSTERS]
        heads = partners[rows[firsts]]
        members = [rows[partners[rows] == head][:_SHOWN_MEMBERS] for head in heads]
        shown = Selection.of(self._others, heads)
        shown = shown.followed_by(Selection.of(self._texts, np.concatenate(members)))
        [texts] = replace(shown, placement={"workers": 1}).fetched([np.arange(len(shown.rows))])
        places = count(len(heads))
        for place, own in enumerate(members):
            marks = ["other" if self._against else "kept", *(f"{scores[row]:.3f}" for row in own)]
            each = map(texts.__getitem__, [place, *islice(places, len(own))])
            yield [(row.name, mark, row.text) for row, mark in zip(each, marks, strict=True)]
