"""The result of `attribute_all`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rich.console import RenderableType

from ....basics.tabular import TableData
from ....files.documents.folders import Unread
from ....files.output.target import Output
from ....files.tables.writing import write_table
from ....reports import terminal
from ...result import CommandResult
from ..grading.grades import NAMES
from ..result import COLUMNS, cells
from ..sentences import Attribution, Sentence, rounded_percentages, shares_by_grade

_OF_SENTENCES = ["article", *COLUMNS, "flag_kinds", "closest_text", "unsupported", "verdict"]
_GRADES = [name.replace(" ", "_") for name in NAMES]
_OF_ARTICLES = ["article", "sources", "sentences", "share", *_GRADES, "flags"]


class StudiedArticle(NamedTuple):
    """One article of a `Study`.

    Attributes:
        name: The article's name or id.
        sources: The names of its sources, best first. The list is empty if none was found.
        sentences: Its graded sentences. Each match's `source` is an index into `sources`.
    """

    name: str
    sources: list[str]
    sentences: Attribution


@dataclass(frozen=True, repr=False, eq=False)
class Study(CommandResult):
    """Many articles, each attributed to the sources that were found for it.

    As a table, it has a row for each article: its sources, the share of its words at each grade,
    and its flags.

    Attributes:
        articles: Each `StudiedArticle`, in the order in which they were given.
        sources: The text of each source, by its name.
        unread: The `path`, the `reason` and the `remedy` for each file that could not be read.
        name: The path of the articles, if they came from one.
    """

    articles: list[StudiedArticle]
    sources: dict[str, str]
    unread: list[Unread] = field(default_factory=list)
    name: str = "the articles"

    def to_dict(self) -> dict[str, Any]:
        rows = [
            {"article": name, "sources": sources, "sentences": len(found), "share": found.share}
            | {"by_grade": list(map(float, shares_by_grade(found))), "flags": _flags(found)}
            for name, sources, found in self.articles
        ]
        return {"articles": rows, "unread": [file.to_dict() for file in self.unread]}

    def write(
        self,
        output: Output | None = None,
        sentences: Output | None = None,
        html: Output | None = None,
    ) -> None:
        if output:
            write_table(output, _OF_ARTICLES, self._rows()[1])
        if sentences:
            rows = (
                [name, *cells(own, names), *_evidence(own)]
                for name, names, found in self.articles
                for own in found
            )
            write_table(sentences, _OF_SENTENCES, rows)
        if html:
            from .page import write_pages  # imports matplotlib

            pages = (
                (name, found, [(source, self.sources[source]) for source in names])
                for name, names, found in self.articles
            )
            write_pages(html, self.name, str(self), self.to_dict(), pages)

    def _rows(self) -> TableData:
        def row(own: dict[str, Any]) -> list[Any]:
            flags = "; ".join(f"{kind}: {count}" for kind, count in own["flags"].items())
            shares = (round(share, 6) for share in (own["share"], *own["by_grade"]))
            return [own["article"], "; ".join(own["sources"]), own["sentences"], *shares, flags]

        return _OF_ARTICLES, map(row, self.to_dict()["articles"])

    def _printed(self) -> Iterator[RenderableType]:
        sourced = [own.sentences for own in self.articles if own.sources]
        yield terminal.bold(
            f"Articles: {len(self.articles):,}. With a source: {len(sourced):,}. "
            f"With none: {len(self.articles) - len(sourced):,}."
        )
        if self.unread:
            yield f"Files that could not be read, and do not count: {len(self.unread):,}."
        if not sourced:
            return
        sentences = [sentence for found in sourced for sentence in found]
        shares = enumerate(rounded_percentages(shares_by_grade(sentences)))
        by_grade = ", ".join(f"{grade} {NAMES[grade]} {share}%" for grade, share in shares)
        yield f"Words by grade, in the articles with a source: {by_grade}."
        if flags := _flags(sentences):
            yield f"Flags: {', '.join(f'{kind} {count:,}' for kind, count in flags.items())}."


def _flags(sentences: list[Any]) -> dict[str, int]:
    return dict(Counter(flag.kind for own in sentences for flag in own.flags).most_common())


def _evidence(sentence: Sentence) -> list[str | None]:
    closest = "\n".join(" ".join(match.text.split()) for match in sentence.closest)
    parts = (
        sentence.text[a - sentence.start : b - sentence.start] for a, b in sentence.unsupported
    )
    kinds = "; ".join(flag.kind for flag in sentence.flags)
    return [kinds, closest, "\n".join(parts), sentence.verdict]
