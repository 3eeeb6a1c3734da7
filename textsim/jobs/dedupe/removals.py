"""The table of removed rows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple, cast

import numpy as np

from ...basics.arrays import Array, Indices
from ...files.named_texts import NamedTexts
from ...files.tables.table import distinct_names
from .copies.overlap import Inclusions
from .corpus.corpus import Corpus
from .corpus.selection import Rows
from .duplicates import Duplicates

# A header, rows, and Arrow's types.
Typed = tuple[list[str], Iterable[Sequence[Any]], dict[int, Any]]

_ADDED = ["row", "representative", "score", "representative_text"]


class Removals(NamedTuple):
    """Some removed rows, in order, with what their table says of them."""

    rows: Indices
    partners: Indices
    scores: Array
    excerpts: Indices  # the start and stop of the matching part of the partner's text
    further: dict[str, Array]  # the columns that follow the usual ones

    @classmethod
    def of(
        cls, found: Duplicates, inclusions: Inclusions | None, own: Corpus, others: Corpus
    ) -> "Removals":
        [rows] = (found.partners >= 0).nonzero()
        partners, further = found.partners[rows], {}
        excerpts = np.column_stack([np.zeros_like(rows), others.facts["length"][partners]])
        if inclusions is not None:
            spans = excerpts.clip(min=own.facts["length"][rows, None] * [0, 1])  # a copy's is all
            for row, (contains, _, start, stop, _) in inclusions.items():
                spans[place := rows.searchsorted(row)] = start, stop
                if contains < 0:
                    excerpts[place] = start, stop
            further = {"start": spans[:, 0], "stop": spans[:, 1]}
        for name, corpus, numbers in ("file", own, rows), ("representative_file", others, partners):
            if corpus.file_names:
                files = np.array(corpus.file_names, object)
                further[name] = files[corpus.starts.searchsorted(numbers, "right") - 1]
        return cls(rows, partners, found.scores[rows], excerpts, further)

    def take(self, run: slice, first: int = 0) -> "Removals":
        """With the rows numbered from `first` on."""
        further = {name: column[run] for name, column in self.further.items()}
        return Removals(
            self.rows[run] - first,
            self.partners[run],
            self.scores[run],
            self.excerpts[run],
            further,
        )

    def cited(self, rows: Rows, known: Sequence[Any] = ()) -> Iterator[tuple[Any, str]]:
        """For each, the name of its partner and the matching text."""
        each = zip(
            self.partners.tolist(), self.excerpts.tolist(), chain(known, repeat(None)), strict=False
        )
        for partner, (start, stop), cited in each:
            yield cited or ((row := rows[partner]).name, row.text[start:stop])

    def table(self, parts: Iterator[NamedTexts], cited: Iterator[tuple[Any, str]]) -> Typed:
        first = next(parts)
        header = first.header + distinct_names([*_ADDED, *self.further], first.header)
        kinds = ["int64" if own.dtype != object else "string" for own in self.further.values()]
        types = dict(enumerate(["double", "string", *kinds], len(first.header) + 2))

        rows = self._rows(chain([first], parts), cited) if len(self.rows) else ()
        return header, rows, first.types | types

    def _rows(
        self, parts: Iterator[NamedTexts], cited: Iterator[tuple[Any, str]]
    ) -> Iterator[list[Any]]:
        columns = (own.tolist() for own in (self.scores, *self.further.values()))
        added, start = zip(cited, *columns, strict=True), 0
        for part in parts:
            run = slice(*self.rows.searchsorted([start, start + len(part.texts)]))
            for row in (self.rows[run] - start).tolist():
                (name, text), score, *further = next(added)
                cells = [part.names[row], name, score, text, *further]
                yield cast(list[Any], part.cells(row)) + cells  # so JSON keys keep their order
            start += len(part.texts)
