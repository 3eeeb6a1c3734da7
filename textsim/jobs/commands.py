"""How a job declares its command, and how a command is run.

An option goes to the job's function, as the parameter of its name. It takes its default from that
parameter, and its help from the docstring unless it has its own. An output is claimed before the
work, and goes to the result's `write`. A function that has a parameter for it also sees it.

A function that writes as it works, such as `score_file`, has a plain `Option` for its output and
opens its own `Claims`. The options `as_json`, `overwrite` and `client` go to a function only if it
takes them, and `progress` is always on.
"""

import inspect
import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import KW_ONLY, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..basics.errors import InputError
from ..files.decoding import STANDARD_STREAM
from ..files.output.target import Output
from ..resources.native_threads import within
from ..scoring.execution.executor import bound_of
from .outputs import Claims

Arguments = dict[str, Any]

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Option:
    kind: Any  # such as Path, bool or list[str]
    metavar: str | None = None
    help: str = ""
    _: KW_ONLY
    flags: str = ""  # by default, the parameter's name
    default: Any = None  # for one that the function does not have; `...` if it is required
    range: tuple[float, float | None] | None = None
    convert: Callable[[Any], Any] | None = None  # it may raise InputError


class Argument(Option):
    """It is given by its position."""


@dataclass(frozen=True, kw_only=True)
class Writes(Option):
    """An output."""

    claim: Callable[[Claims, Path, str | None], Output] = Claims.file
    rows_of: str | None = None  # the argument whose rows it gets, in shards if that has shards
    otherwise: Callable[[Arguments], Path | None] = lambda given: None  # if the user names none


class Command:
    def __init__(self, function: Callable[..., Any], about: str, /, **options: Option) -> None:
        self.function, self.about, self.options = function, about, options
        # One that only adapts the options to another function says so with `functools.wraps`.
        self.parameters = {
            **inspect.signature(function).parameters,
            **inspect.signature(function, follow_wrapped=False).parameters,
        }

    def run(self, name: str, given: Arguments) -> tuple[Any, Mapping[str, Any]]:
        """The function's result, and the outputs that it was written to."""
        writes = {key: own for key, own in self.options.items() if isinstance(own, Writes)}
        arguments = {key: value for key, value in given.items() if key not in writes}
        # A function that claims an output itself must not meet it as an input.
        inputs = [arguments[key] for key in arguments if key != "output" and self._may_read(key)]
        with Claims(name, inputs, given.get("overwrite", False)) as claims:
            outputs = {}
            for key, own in writes.items():
                if path := given[key] or own.otherwise(given):
                    claim = (
                        partial(Claims.rows_of, claims, given[own.rows_of])
                        if own.rows_of
                        else partial(own.claim, claims)
                    )
                    outputs[key] = claim(path, None if given[key] else key)
            if [own.path for own in outputs.values()].count(STANDARD_STREAM) > 1:
                raise InputError("Only one result can be printed. Write the other to a file.")
            with _placement(given.get("workers"), given.get("client")) as client:
                arguments |= {key: outputs.get(key) for key in writes if key in self.parameters}
                arguments |= {"client": client, "progress": True}
                result = self.function(**self._taken(arguments))
                if outputs:
                    result.write(**outputs)
        if files := [str(own.path) for own in outputs.values() if own.is_file]:
            _log.info("Wrote %s.", " and ".join(filter(None, [", ".join(files[:-1]), files[-1]])))
        return result, outputs

    def _may_read(self, key: str) -> bool:
        option = self.options[key]
        is_named = isinstance(option, Argument) or option.metavar in ("FILE", "SPEC")
        return is_named or option.kind in (Path, list[Path])

    def _taken(self, arguments: Arguments) -> Arguments:
        optional = {"as_json", "client", "overwrite", "progress"} - self.parameters.keys()
        return {key: value for key, value in arguments.items() if key not in optional}


@contextmanager
def _placement(workers: int | None, scheduler: str | None) -> Iterator[Any]:
    """Gives the client of the cluster, if there is one."""
    if scheduler is None:
        with within(bound_of(workers)):
            yield None
        return
    if workers is not None:
        raise InputError(
            "--workers cannot be used with --scheduler, because a Dask cluster has its own "
            "workers. Leave --workers out."
        )
    from ..scoring.execution.cluster import connect

    with closing(connect(scheduler)) as client:
        yield client
