"""The result of `scan`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rich.console import RenderableType
from rich.table import Column

from ...alignment.passage import Passages
from ...basics.tabular import TableData
from ...basics.validation import argument
from ...files.output.target import Output
from ...reports import terminal
from ..result import CommandResult
from .report import Report

_PRINTED, _PRINTED_TEXTS = 10, 3


class DocumentPair(NamedTuple):
    """Two documents that share passages.

    Attributes:
        a: The name of the first document in `Scan.texts`.
        b: The name of the second document.
        weight: The number that ranks the pair. It counts the shared words, and gives less weight to
            edited text and to text that many documents have.
        a_coverage: The fraction of a's words that are in the passages.
        b_coverage: The fraction of b's words that are in the passages.
        passages: The shared passages.
    """

    a: str
    b: str
    weight: float
    a_coverage: float
    b_coverage: float
    passages: Passages


class RewordedPair(NamedTuple):
    """Two documents, one of which may be a rewording or a translation of the other.

    Attributes:
        a: The name of the first document in `Scan.texts`.
        b: The name of the second document.
        passages: The reworded passages. Each is a `RewordedPassage`.
    """

    a: str
    b: str
    passages: Passages


@dataclass(frozen=True, repr=False)
class Scan(CommandResult):
    """The result of `scan`: the passages that the documents share.

    Attributes:
        pairs: A `DocumentPair` for each pair that shares passages, with the highest weight first.
        texts: The text of each document that was read, by its name. The offsets of the passages
            refer to these texts.
        unread: The reason why each skipped file could not be read, by its name.
        reworded: A `RewordedPair` for each possible rewording, with the strongest first.
        notices: Warnings about each document, such as hidden text, by its name.
    """

    pairs: list[DocumentPair]
    texts: dict[str, str]
    unread: dict[str, str]
    reworded: list[RewordedPair]
    notices: dict[str, list[str]]
    _report: Report

    def to_dict(self) -> dict[str, Any]:
        return self._report.plain()

    def to_html(self) -> str:
        """Returns the report as one HTML page that needs no other file."""
        return self._report.page()

    def write(self, output: Output) -> None:
        output.write_text(self.to_html())

    def _rows(self) -> TableData:
        return DocumentPair._fields, [(*pair[:-1], len(pair.passages)) for pair in self.pairs]

    def _printed(self) -> Iterator[RenderableType]:
        yield f"Files read: {len(self._report.paths):,}. Not read: {len(self.unread):,}."
        yield f"Pairs that share passages: {len(self.pairs):,}.\n"
        columns = [
            Column(heading, overflow="fold", justify="left" if heading == "Document" else "right")
            for heading in ["Document", "Covered"] * 2 + ["Weight"]
        ]
        rows = [
            [
                terminal.one_line(a),
                f"{of_a:.0%}",
                terminal.one_line(b),
                f"{of_b:.0%}",
                f"{weight:,.0f}",
            ]
            for a, b, weight, of_a, of_b, _ in self.pairs[:_PRINTED]
        ]
        if rows:
            yield terminal.table(columns, rows)
        if len(self.pairs) > _PRINTED:
            yield f"And {len(self.pairs) - _PRINTED:,} more, in the report."
        findings, names = self._report.findings, self._report.names

        def listing(numbers: list[int]) -> str:
            return ", ".join(names[n] for n in numbers[:_PRINTED]) + " and others" * (
                len(numbers) > _PRINTED
            )

        if self.reworded:
            yield f"\nPairs that are possibly reworded: {len(self.reworded):,}."
        for pair in findings.reworded[:_PRINTED]:
            figures = f"{pair.sentences:,} sentences, strength {pair.strength:.1f}"
            figures += ", a possible translation" * pair.is_translation
            yield "  " + terminal.one_line(f"{names[pair.a]} and {names[pair.b]}: {figures}")
        if findings.quotations:
            yield f"Shared quotations, which do not count: {len(findings.quotations):,}."
        told = [
            (own, f"It is quoted with no citation in {listing(own.marked)}.")
            for own in findings.uncited[:_PRINTED]
        ]
        for stretches, fate in (
            (
                findings.widespread,
                f"If it is the task, save it and give it to {argument('ignore')}.",
            ),
            (
                findings.common,
                f"It does not count. If it is not the task, raise {argument('common')}.",
            ),
        ):
            told += [(own, fate) for own in stretches[:_PRINTED_TEXTS]]
        for own, fate in told:
            opening = terminal.opening(own.text, 60)
            yield f'\n{len(own.holders):,} documents have the text "{opening}"'
            yield terminal.one_line(f"They are {listing(own.holders)}. {fate}")
