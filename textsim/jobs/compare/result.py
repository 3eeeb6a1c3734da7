"""The result of `compare`, and its page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rich.console import RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Column

from ...basics.tabular import TableData
from ...combine.explanation import Explanation, alike_words, word_evidence
from ...files.output.target import Output
from ...measures.meaning.reader.changes import Change
from ...measures.meaning.word_pieces import WordMatch
from ...reports import terminal
from ...resources.encoders.names import Encoder
from ..result import CommandResult

_SCRIPTS = [Path(__file__).with_name(f"{n}.js") for n in ("revision", "scrolling", "comparison")]


@dataclass(frozen=True, repr=False)
class Comparison(CommandResult):
    """The result of `compare`: how similar two texts are in content, structure and style.

    Attributes:
        similarity: The model's score from 0 to 1. It is None if the model's classes have no order.
        scores: Each measure's score, by its spec.
        prediction: The predicted rating or class. It is None unless you gave a model.
        explanation: What each measure added to the result. It is None unless you gave a model.
        matches: The words that the model's `word-alignment` matched. The list is empty if the model
            does not use that measure.
        changes: The words by which the two texts say different things, as `reader` finds them. The
            list is empty if the model does not use the reader.
    """

    similarity: float | None
    scores: dict[str, float]
    prediction: Any
    explanation: Explanation | None
    matches: list[WordMatch]
    changes: list[Change]
    _dimensions: list[str]
    _model: str
    _texts: tuple[str, str]
    _page: dict[str, Any] = field(default_factory=dict)  # the command's arguments for `to_html`

    def to_dict(self) -> dict[str, Any]:
        prediction = {"prediction": self.prediction} if self.explanation else {}
        measures = [{"measure": m, "dimension": d, "score": s} for d, m, s in self._scored()]
        changes = [
            own._asdict() | {"a_span": [*own.a_span], "b_span": [*own.b_span]}
            for own in self.changes
        ]
        return {
            "similarity": self.similarity,
            **prediction,
            "measures": measures,
            "changes": changes,
        }

    def to_html(self, names: Sequence[str] = ("A", "B"), *, encoder: Encoder = None) -> str:
        """Returns an HTML page that shows the texts side by side, with their shared passages.

        `names` are the headings of the two texts. `encoder` is the model that finds reworded
        passages, as in `textsim.align`.
        """
        from ...alignment.align import align
        from ...reports.viewer import Shown, ShownPair, viewer  # these are slow to import

        shown = [Shown(name, text) for name, text in zip(names, self._texts, strict=True)]
        passages = align(*self._texts, reworded=True, encoder=encoder)
        pairs = [ShownPair(0, 1, passages, scores=self._scored())]
        words = {"alike": alike_words(self.matches, self.changes), "changes": self.changes}
        return viewer("compare", _SCRIPTS, shown, pairs, similarity=self.similarity, **words)

    def write(self, html: Output) -> None:
        html.write_text(self.to_html(**self._page))

    def _scored(self) -> list[tuple[str, str, float]]:
        return list(zip(self._dimensions, self.scores, self.scores.values(), strict=True))

    def _rows(self) -> TableData:
        return ["dimension", "measure", "score"], self._scored()

    def _printed(self) -> Iterator[RenderableType]:
        if self.similarity is not None:
            yield terminal.bold(f"Similarity: {self.similarity:.3f}, by {self._model}\n")
        if self.explanation:
            form = ".3f" if isinstance(self.prediction, float) else ""
            yield f"Prediction: {self.prediction:{form}}\n{self.explanation}\n"
        else:
            yield from (f"{line}\n" for line in word_evidence(self.matches, self.changes))
        yield terminal.by_dimension(
            [Column("Score", justify="right"), Column("0" + "1".rjust(19))],
            [(kind, name, [f"{value:.3f}", _bar(value)]) for kind, name, value in self._scored()],
        )


def _bar(score: float) -> ProgressBar:
    return ProgressBar(1, score, width=20, complete_style="cyan", finished_style="cyan")
