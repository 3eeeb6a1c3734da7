"""The results of `corpus_score` and `rank_systems`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from rich.console import RenderableType
from rich.table import Column

from ...basics.tabular import TableData, Tabular
from ...evaluation.correlation import Estimate
from ...evaluation.tallies import Tally
from ...files.output.target import Output
from ...reports import terminal
from ...reports.figures import in_percent, number, p_written
from ..result import CommandResult

_COLUMNS = "system", "measure", "score", "raw", "low", "high", "p", "signature"


@dataclass(frozen=True, repr=False, eq=False)
class CorpusScore(Tabular):
    """A system's score on a whole corpus.

    Attributes:
        score: The score from 0 to 1, where higher is better. Papers multiply it by 100.
        raw: For ter and wer, the error rate. Their score is 1 minus this rate, but at least 0. For
            other measures, `raw` equals the score.
        signature: A string that identifies the measure, the references and the version of textsim.
            Scores can be compared if their signatures are the same.
    """

    score: float
    raw: float
    signature: str
    _tally: Tally

    @property
    def low(self) -> float:
        """The lower end of the score's 95% interval, from 1,000 bootstrap samples of segments."""
        return min(map(self._tally.as_score, self._tally.estimate()[1:]))

    @property
    def high(self) -> float:
        """The upper end of that interval."""
        return max(map(self._tally.as_score, self._tally.estimate()[1:]))

    def _rows(self) -> TableData:
        figures = self.score, self.raw, self.low, self.high, self.signature
        return ("score", "raw", "low", "high", "signature"), [figures]

    def __repr__(self) -> str:
        return f"{in_percent(self._tally.estimate())}  {self.signature}"


@dataclass(frozen=True, repr=False)
class Ranking(CommandResult):
    """The scores of several systems on one corpus, sorted by the first measure, best first.

    Attributes:
        scores: `scores[system][spec]` is the `CorpusScore` of a system for one measure.
        baseline: The system that was given first.
        p: `p[system][spec]` is the p-value of the system's difference from the baseline, in a
            two-sided paired bootstrap test. It is NaN for the baseline itself.
    """

    scores: dict[str, dict[str, CorpusScore]]
    baseline: str
    p: dict[str, dict[str, float]]
    _estimates: dict[str, list[Estimate]]  # of the raw figures, under each column's heading

    def to_dict(self) -> dict[str, Any]:
        rows = [dict(zip(_COLUMNS, row, strict=True)) for row in self._rows()[1]]
        return {"rows": [row | {"p": number(row["p"])} for row in rows]}

    def to_html(self) -> str:
        """Returns an HTML page with the table, and a plot of each measure's intervals."""
        from ...reports import plots  # imports matplotlib
        from ...reports.pages import page

        drawn = {
            heading: plots.intervals(list(self.scores), np.multiply(100, column).tolist(), heading)
            for heading, column in self._estimates.items()
        }
        return page("corpus_score", rows=self._cells(), plots=drawn, notes=self._notes())

    def write(self, html: Output) -> None:
        html.write_text(self.to_html())

    def _rows(self) -> TableData:
        return _COLUMNS, [
            (system, spec, s.score, s.raw, s.low, s.high, self.p[system][spec], s.signature)
            for system, row in self.scores.items()
            for spec, s in row.items()
        ]

    def _printed(self) -> Iterator[RenderableType]:
        headings = [Column(heading, no_wrap=True) for heading in self._estimates]
        yield terminal.table([Column("System", overflow="fold"), *headings], self._cells())
        yield ""
        yield from self._notes()

    def _cells(self) -> list[list[str]]:
        def cell(estimate: Estimate, p: float) -> str:
            return f"{in_percent(estimate)}  {p_written(p)}".rstrip()

        rows = zip(self.p.items(), *self._estimates.values(), strict=True)
        return [[system, *map(cell, row, p.values())] for (system, p), *row in rows]

    def _notes(self) -> list[str]:
        test = f" Each p is for the difference from {self.baseline}." * (len(self.scores) > 1)
        signatures = (f"Signature: {own.signature}" for own in self.scores[self.baseline].values())
        return [f"The figures are times 100. In brackets: 95% intervals.{test}", *signatures]
