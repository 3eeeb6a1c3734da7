"""`textsim.experiment`"""

import logging
import os
from collections.abc import Iterable
from typing import Any

from ...basics.paths import PathLike, as_path
from ...resources.native_threads import within
from ...scoring.execution.executor import Placement, bound_of
from ..arguments import listed
from ..outputs import Claims
from .reading import read_setup
from .result import Experiment

_log = logging.getLogger(__name__)


def experiment(
    setup: PathLike,
    *,
    systems: str | Iterable[str] | None = None,
    data: PathLike | None = None,
    labels: PathLike | None = None,
    output: PathLike | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    client: Any = None,
) -> Experiment:
    """Runs an experiment. A long run shows its progress on standard error.

    Args:
        setup: The name of a built-in setup, or the path of a TOML file. A setup names a corpus and
            the systems to test on it.
        systems: The names of the systems to run. By default, all are run.
        data: The folder or archive that holds the corpus. By default, the corpus is downloaded.
        labels: The labels, for a corpus that comes without them: a label file for the napr setups,
            the ratings for li2006, or the folder file_index for METER.
        output: A folder to write the predictions, the plots and a report into.
        overwrite: Replace the results in that folder even if textsim did not write them or you
            have edited them.
        workers: The number of cores to use, as in `textsim.score`.
        client: A Dask client, whose cluster does the work.

    Returns:
        Each system's figures with their intervals, beside the published ones.
    """
    chosen = read_setup(os.fspath(setup))
    chosen = chosen.only(names) if (names := listed(systems)) else chosen
    data_path, labels_path = (None if path is None else as_path(path) for path in (data, labels))
    with Claims("experiment", [data_path, labels_path, chosen.inputs], overwrite) as claims:
        folder = None
        if output is not None:
            from .folder import ResultsFolder  # imports matplotlib

            folder = ResultsFolder(as_path(output), chosen, claims)
        with within(bound_of(workers)):
            result = chosen.run(data_path, labels_path, Placement(workers=workers, client=client))
        if folder:
            _log.info("Wrote %s.", folder.write(result))
    return Experiment(result.not_run, result.signature, result.models, result)
