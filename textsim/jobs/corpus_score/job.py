"""`textsim.corpus_score` and `textsim.rank_systems`"""

import logging
import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ...basics.errors import InputError
from ...basics.version import __version__
from ...combine.features import Measures, corpus_of, fitted
from ...combine.fingerprints import texts_digest
from ...evaluation.tallies import Tally, resample
from ...measures.base import Measure
from ...measures.content.peers import PeerMetric
from ...measures.registry import MeasureLike
from ...scoring.execution.executor import Placement
from ...scoring.execution.progress import Progress
from ...text.inputs import TextLike, columns_in, is_frame, many_texts
from ...text.paired import References
from ...text.peer_tokenizers import better_suited
from .. import arguments
from ..arguments import GivenMeasures
from .counting import pooling_of, segment_counts
from .result import CorpusScore, Ranking

_log = logging.getLogger(__name__)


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
        measure: A spec or a measure. One that needs a corpus learns from the references.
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
    chosen = arguments.chosen_measures([measure], None, ())
    [[tally]], [signature] = _tallies(chosen, systems, references, progress, placement)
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
    systems = columns_in(systems) if is_frame(systems) else systems
    if not hasattr(systems, "items") or len(systems) == 0:
        raise TypeError('systems must be a dict of hypotheses, such as {"ours": texts}.')
    chosen = arguments.chosen_measures(measures, None, ("bleu", "chrf"))
    by_name = {str(name): texts for name, texts in systems.items()}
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
    references = References.of(given, count, first)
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
    if not isinstance(chosen, PeerMetric) or chosen.tokenizer in (None, "auto"):
        return
    if advice := better_suited(str(chosen.tokenizer), sample):
        _log.warning(
            "The tokenizer %r %s, so the score will be misleading. Use %s.",
            *(chosen.tokenizer, advice[0]),
            f"{str(chosen).partition('(')[0]}(tokenizer={advice[1]})",
        )
