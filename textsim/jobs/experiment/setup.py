"""What every kind of setup has and does. docs/reference/setup-file.md lists the keys of each."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from ...basics.errors import InputError
from ...basics.extras import MissingExtra
from ...basics.validation import did_you_mean
from ...basics.version import __version__
from ...combine.fingerprints import texts_digest
from ...scoring.execution.executor import Placement
from .keys import check_names, systems_of
from .outcomes import Outcome, Result

T = TypeVar("T")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Setup:
    """A task subclasses this, with fields for its own `keys`."""

    keys: ClassVar[dict[str, Any]] = {}  # each with an example of its kind
    system_kind: ClassVar[type]  # a dataclass with a field for each key of a system

    path: Path
    text: str
    about: str
    systems: list[Any]

    @classmethod
    def fields_from(cls, content: dict[str, Any], folder: Path) -> dict[str, Any]:
        """`systems` and the subclass's fields, from a file's content."""
        check_names(systems := systems_of(cls.system_kind, content))
        return {"systems": systems}

    def run(self, data: Path | None, labels: Path | None, placement: Placement) -> Result:
        raise NotImplementedError

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def inputs(self) -> list[Path]:
        """The user's files that it reads."""
        return []

    @property
    def trained(self) -> list[str]:
        """The systems whose models its result holds."""
        return []

    def only(self, names: list[str]) -> Self:
        known = [system.name for system in self.systems]
        for name in set(names) - set(known):
            raise InputError(
                f"{self.name} has no system {name!r}.{did_you_mean(name, known)} It has "
                f"{', '.join(known)}."
            )
        return replace(self, systems=[system for system in self.systems if system.name in names])

    @contextmanager
    def blaming(self, system: str, *kinds: type[Exception]) -> Iterator[None]:
        """A mistake, or an error of these further kinds, gets the name of its system."""
        kinds += (InputError,)
        try:
            yield
        except kinds as error:
            raise InputError(f"In {self.path}, system {system!r}: {error}") from error

    def outcomes(
        self, systems: Mapping[str, T], run: Callable[[T], Outcome]
    ) -> tuple[list[Outcome], dict[str, str]]:
        """A system that lacks a resource is listed as not run, and the others go on."""
        outcomes, not_run = [], {}
        for number, (name, system) in enumerate(systems.items(), 1):
            _log.info("%s (%d of %d)", name, number, len(systems))
            try:
                with self.blaming(name):
                    outcomes.append(run(system))
            except (FileNotFoundError, MissingExtra) as error:
                not_run[name] = str(error)
                _log.warning("%s is not run. %s", name, error)
        if not outcomes:
            raise InputError(
                f"No system of {self.name} could run. The messages above say what each one needs."
            )
        return outcomes, not_run

    def signature(self, **digests: str) -> str:
        """Equal signatures mean the same digests and versions."""
        digests = {"setup": texts_digest([self.text])} | digests
        written = " ".join(f"{key}={digest[:10]}" for key, digest in digests.items())
        return f"{self.name} {written} textsim={__version__} scikit-learn={version('scikit-learn')}"
