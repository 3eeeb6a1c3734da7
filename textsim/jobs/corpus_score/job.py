"""`textsim.corpus_score` and `textsim.rank_systems`"""

import logging
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from rich.console import RenderableType
from rich.table import Column

from ...basics.errors import InputError
from ...basics.tabular import TableData, Tabular
from ...basics.version import __version__
from ...combine.features import Measures, corpus_of, fitted
from ...combine.fingerprints import texts_digest
from ...evaluation.correlation import Estimate
from ...evaluation.tallies import Tally, resample
from ...files.tables.table import distinct_names
from ...measures import specs
from ...measures.base import Measure
from ...measures.content.peers import PeerMetric
from ...measures.registry import MeasureLike, measure
from ...reports import terminal
from ...reports.figures import in_percent, number, p_written
from ...scoring.execution.executor import Placement
from ...scoring.execution.progress import Progress
from ...text.inputs import TextLike, many_texts
from ...text.peer_tokenizers import better_suited
from .. import arguments
from ..arguments import GivenMeasures
from ..result import CommandResult
from .counting import References, checked_references, pooling_of, segment_counts

_STANDARD_TOKENIZERS = {"bleu": "13a", "chrf": "13a", "ter": "none", "wer": "none"}
_STANDARD_TOKENIZERS |= {f"rouge-{kind}": "rouge" for kind in ("1", "2", "n", "l", "lsum")}
_SHORT_NAMES = {"chrf++": "chrf(word_order=2)", "cer": "wer(unit=char)"}
_COLUMNS = "system", "measure", "score", "raw", "low", "high", "p", "signature"

_log = logging.getLogger(__name__)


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


def corpus_score(
    measure: MeasureLike,
    hypotheses: Iterable[TextLike],
    references: Iterable[str | Iterable[str | None]],
    *,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
) -> CorpusScore:
    """Scores a system's output as a whole, as papers report it.

    bleu, chrf, ter and wer pool their counts over the segments. Any other measure gets the mean of
    each segment's score against its best reference.

    Args:
        measure: A spec or a measure. If a spec of bleu, chrf, ter, wer or ROUGE names no tokenizer,
            the tokenizer of sacreBLEU or rouge-score is used; wer splits at any white space. A
            measure that needs a corpus uses the references as its corpus.
        hypotheses: The system's text for each segment. A text may be empty.
        references: For each hypothesis, a string or a list of strings. The lists may differ in
            length.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.

    Returns:
        The score, with its interval and its signature.

    Examples:
        >>> references = ["the tide turns early", ["an owl hunts at night", "owls hunt by night"]]
        >>> round(corpus_score("bleu", ["the tide turns early", "owls hunt"], references).score, 3)
        0.717
    """
    if isinstance(measure, list | tuple | Mapping | None):
        raise TypeError("corpus_score takes one measure. For several, use textsim.rank_systems.")
    systems, placement = {"hypotheses": hypotheses}, Placement(workers=workers, client=client)
    [[tally]], [signature] = _tallies(_standard(measure), systems, references, progress, placement)
    return _score(tally, signature)


def rank_systems(
    systems: Mapping[str, Iterable[TextLike]],
    references: Iterable[str | Iterable[str | None]],
    measures: GivenMeasures = None,
    *,
    workers: int | None = None,
    progress: Progress = False,
    client: Any = None,
) -> Ranking:
    """Gives each system its corpus scores, and tests its difference from the first system.

    Args:
        systems: A dict from each system's name to its hypotheses.
        references: The references for each segment, as in `corpus_score`.
        measures: One or more specs or measures, as in `corpus_score`. The default is bleu and chrf.
        workers: The number of cores to use, as in `textsim.score`.
        progress: Whether to show progress, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.

    Returns:
        The systems in order, with their scores and p-values.
    """
    if hasattr(systems, "columns"):  # pandas or polars
        systems = {name: systems[name] for name in systems.columns}
    if not hasattr(systems, "items") or len(systems) == 0:
        raise TypeError('systems must be a dict of hypotheses, such as {"ours": texts}.')
    chosen, by_name = _standard(measures), {str(name): texts for name, texts in systems.items()}
    placement = Placement(workers=workers, client=client)
    rows, signatures = _tallies(chosen, by_name, references, progress, placement)
    resample([tally for row in rows for tally in row])
    first, sign = rows[0], 1 if rows[0][0].is_error_rate else -1
    ranked = dict(sorted(zip(by_name, rows, strict=True), key=lambda own: sign * own[1][0].value))

    def p(tally: Tally, baseline: Tally) -> float:
        return math.nan if tally is baseline else tally.p_against(baseline)

    def by_spec(values: Iterable[Any]) -> dict[str, Any]:
        return dict(zip(chosen, values, strict=True))

    return Ranking(
        {name: by_spec(map(_score, row, signatures)) for name, row in ranked.items()},
        next(iter(by_name)),
        {name: by_spec(map(p, row, first)) for name, row in ranked.items()},
        {
            spec + ", lower is better" * column[0].is_error_rate: list(map(Tally.estimate, column))
            for spec, column in by_spec(zip(*ranked.values(), strict=True)).items()
        },
    )


def _score(tally: Tally, signature: str) -> CorpusScore:
    return CorpusScore(tally.as_score(tally.value), tally.value, signature, tally)


def _standard(given: GivenMeasures) -> Measures:
    if not isinstance(given, Mapping):
        listed = arguments.listed(given) or ["bleu", "chrf"]
        # A spec keeps the name that it was typed with.
        listed = [own for n, own in enumerate(listed) if own not in listed[:n]]
        names = (own if isinstance(own, str) else str(measure(own)) for own in listed)
        given = dict(zip(distinct_names(names), listed, strict=True))
    return arguments.chosen_measures({k: _as_reported(own) for k, own in given.items()}, None, ())


def _as_reported(given: MeasureLike) -> MeasureLike:
    if not isinstance(given, str):
        return given
    spec = _SHORT_NAMES.get(given.strip(), given)
    [chosen] = arguments.chosen_measures(spec, None, ()).values()
    name, parameters = specs.parse(spec)
    by_words = parameters.get("unit", "word") in ("word", "token", "stem")
    if name in _STANDARD_TOKENIZERS and "tokenizer" not in parameters and by_words:
        return measure(spec, tokenizer=_STANDARD_TOKENIZERS[name])
    return chosen


def _tallies(
    measures: Measures,
    systems: Mapping[str, Iterable[TextLike]],
    given: Any,
    progress: Progress,
    placement: Placement,
) -> tuple[list[list[Tally]], list[str]]:
    """A row for each system and a column for each measure; and each measure's signature."""
    columns = {name: many_texts(texts, name) for name, texts in systems.items()}
    (first, count), *others = ((name, len(column.texts)) for name, column in columns.items())
    for name, length in others:
        if length != count:
            raise InputError(
                f"{first} has {count:,} texts, and {name} {length:,}. Give each system a text for "
                'every segment. Use "" for an empty one.'
            )
    if count == 0:
        raise InputError(f"{first} has no texts. Give at least one.")
    references = checked_references(given, count, first)
    texts = references.column.texts
    sample = " ".join(text[:60] for text in texts[:: 1 + len(texts) // 50])
    hypotheses = columns[first].texts[:100]
    if len(texts) > 3 * count and " " in "".join(hypotheses) and " " not in "".join(texts[:500]):
        _log.warning(
            "Each reference is a single word. A list is read as several references for one "
            "segment. If your lists hold tokens, join each list into one string."
        )
    for chosen in measures.values():
        _warn_if_unsuited(chosen, sample)
    ready = list(fitted(measures, corpus_of(texts, [])).values())
    counts = segment_counts(ready, list(columns.values()), references, progress, **placement)
    rules = [(pooling.figure, pooling.is_error_rate) for pooling in map(pooling_of, ready)]
    rows = [
        [Tally(own, *rule) for own, rule in zip(by_measure, rules, strict=True)]
        for by_measure in zip(*counts, strict=True)
    ]
    facts = _facts(references)
    return rows, [f"{chosen} {facts}" for chosen in ready]


def _facts(references: References) -> str:
    sizes = np.diff(references.bounds)
    span = "-".join(map(str, sorted({sizes.min(), sizes.max()})))
    digest = texts_digest(["\n".join(references.column.texts), sizes.tobytes().hex()])[:10]
    return f"references={span} data={digest} textsim={__version__}"


def _warn_if_unsuited(chosen: Measure, sample: str) -> None:
    if not isinstance(chosen, PeerMetric) or not chosen.tokenizer:
        return
    if advice := better_suited(chosen.tokenizer, sample):
        _log.warning(
            "The tokenizer %r %s, so the score will be misleading. Use %s.",
            *(chosen.tokenizer, advice[0]),
            f"{str(chosen).partition('(')[0]}(tokenizer={advice[1]})",
        )
