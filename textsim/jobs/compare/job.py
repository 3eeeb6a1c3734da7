"""`textsim.compare`"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.console import RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Column

from ...basics.tabular import TableData
from ...combine.explanation import Explanation
from ...measures.meaning.word_pieces import WordMatch, rewordings
from ...reports import terminal
from ...resources.encoders.names import Encoder
from ...scoring.rows import score
from ...text.inputs import TextLike, one_text
from .. import arguments
from ..arguments import GivenCorpus, GivenMeasures, GivenModel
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
    """

    similarity: float | None
    scores: dict[str, float]
    prediction: Any
    explanation: Explanation | None
    matches: list[WordMatch]
    _dimensions: list[str]
    _model: str
    _texts: tuple[str, str]

    def to_dict(self) -> dict[str, Any]:
        prediction = {"prediction": self.prediction} if self.explanation else {}
        measures = [{"measure": m, "dimension": d, "score": s} for d, m, s in self._scored()]
        return {"similarity": self.similarity, **prediction, "measures": measures}

    def to_html(self, names: Sequence[str] = ("A", "B"), *, encoder: Encoder = None) -> str:
        """Returns an HTML page that shows the texts side by side, with their shared passages.

        `names` are the headings of the two texts. `encoder` is the model that finds reworded
        passages, as in `textsim.align`.
        """
        from ...alignment.align import align
        from ...reports.viewer import Shown, ShownPair, viewer  # these are slow to import

        shown = [Shown(name, text) for name, text in zip(names, self._texts, strict=True)]
        passages = align(*self._texts, reworded=True, encoder=encoder)
        pairs, alike = [ShownPair(0, 1, passages, scores=self._scored())], rewordings(self.matches)
        return viewer("compare", _SCRIPTS, shown, pairs, similarity=self.similarity, alike=alike)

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
        elif reworded := rewordings(self.matches):
            yield f"Words alike in meaning: {', '.join(map(str, reworded))}\n"
        yield terminal.by_dimension(
            [Column("Score", justify="right"), Column("0" + "1".rjust(19))],
            [(kind, name, [f"{value:.3f}", _bar(value)]) for kind, name, value in self._scored()],
        )


def compare(
    a: TextLike,
    b: TextLike,
    measures: GivenMeasures = None,
    *,
    model: GivenModel = None,
    corpus: GivenCorpus = None,
) -> Comparison:
    """Compares two texts by content, structure and style.

    Args:
        a: The derived, suspect or candidate text. `textsim.read` gives a document's text.
        b: The source or reference text.
        measures: One or more specs or measures. The default is a standard set of 15 content,
            structure and style measures.
        model: The path of a model file, a `Model` or a fitted `Combiner`. The default is the
            built-in model.
        corpus: The texts from which measures such as tfidf learn their word weights, or a path to
            them.

    Returns:
        The model's similarity, and each measure's score.

    Examples:
        >>> compare("The ferry is late.", "The ferry was late!", ["rouge-l", "negation"]).scores
        {'rouge-l': 0.75, 'negation': 1.0}
    """
    x, y = one_text(a, "Text a"), one_text(b, "Text b")
    chosen = arguments.chosen_measures(measures, corpus, arguments.DEFAULT_SPECS)
    name, headline = arguments.chosen_model("built-in" if model is None else model)
    arguments.say_corpus(chosen, "these two texts")
    scores = score(list(chosen.values()), [a], [b])[0].tolist()
    results = [column.item() for column in headline.results(headline.scores([x], [y]), [x], [y])]
    return Comparison(
        results[1] if headline.is_ranked else None,
        dict(zip(chosen, scores, strict=True)),
        None if model is None else results[0],
        None if model is None else headline.explain(a, b),
        headline.word_matches(a, b),
        [measure.dimension for measure in chosen.values()],
        "the built-in model" if model is None else name,
        (str(x), str(y)),
    )


def _bar(score: float) -> ProgressBar:
    return ProgressBar(1, score, width=20, complete_style="cyan", finished_style="cyan")
