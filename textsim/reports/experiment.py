"""The folder that `textsim experiment -o` writes."""

import json
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..experiments.results import AlignmentResult, ArticleResult, Result
from ..experiments.setups import AnySetup, Table
from ..files.output import check_output, replacing, text_output
from ..files.writers import table_writer
from . import plots
from .corpus import described
from .pages import page

_COLUMNS = ["system", "repeat", "dataset", "id", "label", "prediction"]
_OF_PASSAGES = ["system", "pair", "a_start", "a_end", "b_start", "b_end", "score"]


def prepare_folder(folder: Path, setup: AnySetup, inputs: list[Path]) -> None:
    """What cannot be written is refused before the run."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give the name of a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    if isinstance(setup.dataset, Table):
        inputs = [*inputs, setup.path.parent / setup.dataset.file]
    for name in ("results.json", "predictions.csv", "report.html"):
        check_output(folder / name, inputs)


def write_folder(folder: Path, setup: AnySetup, result: Result) -> None:
    """results.json comes last, so a folder that has it is whole."""
    (folder / "results.json").unlink(missing_ok=True)
    with table_writer(folder / "predictions.csv", []) as write:
        if isinstance(result, AlignmentResult):
            write(_OF_PASSAGES, _passages(result))
        else:
            write(_COLUMNS, _predictions(result))
    rankings = dict(_rankings(result))
    corpus = None
    if isinstance(result, ArticleResult):
        corpus = described(result.corpus, result.parts)
        for system, model in result.models.items():
            model.save(folder / f"{quote(system, safe=' ')}.textsim")
    for name, svg in (rankings | (corpus.plots if corpus else {})).items():
        with replacing(folder / f"{name}.svg", "wb") as stream:
            stream.write(svg)
    agreement = {
        found.system: plots.against_labels(found.labels, found.predictions[0], result.order)
        for found in result.outcomes
        if found.ids
    }
    with text_output(folder / "report.html") as stream:
        values = {"result": result, "rankings": rankings, "agreement": agreement, "corpus": corpus}
        stream.write(page("experiment.html", setup=setup.text, **values))
    with text_output(folder / "results.json") as stream:
        json.dump(result.plain(), stream, indent=2, allow_nan=False)


def _predictions(result: Result) -> Iterator[tuple[Any, ...]]:
    for found in result.outcomes:
        for repeat, predictions in enumerate(found.predictions.tolist(), 1):
            for row in zip(found.parts, found.ids, found.labels.tolist(), predictions, strict=True):
                yield found.system, repeat, *row


def _passages(result: AlignmentResult) -> Iterator[tuple[Any, ...]]:
    for system, by_pair in result.detections.items():
        for pair, passages in by_pair.items():
            yield from ((system, pair, *astuple(passage)) for passage in passages)


def _rankings(result: Result) -> Iterator[tuple[str, bytes]]:
    for metric in dict.fromkeys(row.metric for row in result.rows):
        rows = [row for row in result.rows if row.metric == metric]
        several = len({row.dataset for row in rows}) > 1
        names = [row.system + f", {row.dataset}" * several for row in rows]
        estimates = [row.estimate for row in rows]
        yield metric, plots.intervals(names, estimates, metric, [row.published for row in rows])
