"""What `textsim attribute` prints and writes for one article."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from rich.console import RenderableType
from rich.table import Column
from rich.text import Text

from ...files.output.target import Output
from ...files.tables.writing import write_table
from ...reports import terminal
from ..result import CommandResult
from .grading.grades import NAMES
from .page import attribution_page, flag_text
from .sentences import Attribution, Sentence, rounded_percentages, shares_by_grade

COLUMNS = ["start", "end", "text", "score", "grade", "flags", "sources", "source_text"]

_STYLES = ("dim", "", "yellow", "bold red")


@dataclass(frozen=True, repr=False)
class AttributedArticle(CommandResult):
    name: str
    sentences: Attribution
    sources: dict[str, str]  # each one's text, by its name

    def to_dict(self) -> dict[str, Any]:
        found = self.sentences
        sources = [{"name": n, "share": s} for n, s in zip(self.sources, found.shares, strict=True)]
        sentences = [asdict(s) | {"flags": [flag._asdict() for flag in s.flags]} for s in found]
        return {"share": found.share, "sources": sources, "sentences": sentences}

    def write(self, output: Output | None = None, html: Output | None = None) -> None:
        if output:
            write_table(output, COLUMNS, (cells(own, [*self.sources]) for own in self.sentences))
        if html:
            html.write_text(attribution_page(self.name, self.sentences, [*self.sources.items()]))

    def _printed(self) -> Iterator[RenderableType]:
        names, percentages = [*self.sources], rounded_percentages(shares_by_grade(self.sentences))
        columns = Column("", justify="right"), Column("Grade"), Column("Score")
        rows = ((str(n), _shown(own, names)) for n, own in enumerate(self.sentences, 1))
        yield terminal.grouped([*columns, Column("Sentence", overflow="fold")], rows)
        shares = (f"{n} {NAMES[n]} {share}%" for n, share in enumerate(percentages))
        yield f"\nWords by grade: {', '.join(shares)}."
        whence = "from all the sources together" if names else "by the model, which saw no source"
        yield terminal.bold(f"Derived, at grade 1 or more: {sum(percentages[1:])}% {whence}.")
        if len(names) > 1:
            yield "Each source as if it were the only one, so these shares overlap:"
            for name, share in zip(names, self.sentences.shares, strict=True):
                yield f"{share:>6.0%} from {terminal.one_line(name)} alone"


def cells(sentence: Sentence, names: list[str]) -> list[Any]:
    """For `COLUMNS`. Several flags or matches take a line each in their cell."""
    sources = (names[match.source] for match in sentence.matches)
    texts = (" ".join(match.text.split()) for match in sentence.matches)
    listed = map("\n".join, (map(flag_text, sentence.flags), sources, texts))
    score = round(sentence.score, 6)
    return [sentence.start, sentence.end, sentence.text, score, sentence.grade, *listed]


def _shown(sentence: Sentence, names: list[str]) -> list[Text]:
    lines = [(sentence.text, "")]
    lines += [(f"< {names[match.source]}: {match.text}", "dim") for match in sentence.matches]
    lines += [(f"! {flag}", "bold") for flag in dict.fromkeys(map(flag_text, sentence.flags))]
    lines += [(f"= {sentence.verdict}", "bold")] * bool(sentence.verdict)
    evidence = Text("\n").join(Text(terminal.one_line(line), style) for line, style in lines)
    grade = Text(str(sentence.grade), _STYLES[sentence.grade])
    return [grade, Text(f"{sentence.score:.2f}"), evidence]
