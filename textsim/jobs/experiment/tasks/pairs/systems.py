"""The tables of a setup for labelled pairs. Each key must keep its meaning."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from .....basics.errors import InputError
from .....basics.validation import check_choice, did_you_mean, whole_number
from .....evaluation import metrics
from .....files.tables.layout import PairOptions
from ... import keys

CORPORA = ("training", "scored", "background")  # any other is a collection

_CHOICES = {
    "evaluate": ("test", "dev", "training"),
    "split": ("pairs", "groups", "texts"),
    "select": ("", "forward", "on-test"),
}


class LearnerSpec(NamedTuple):
    name: str
    parameters: dict[str, Any]

    def __str__(self) -> str:
        listed = ", ".join(f"{key}={value}" for key, value in self.parameters.items())
        return f"{self.name}({listed})" if listed else self.name


@dataclass(frozen=True)
class System:
    """Each field is a key of `[[systems]]`, and of `[defaults]`."""

    name: str = ""
    note: str = ""
    measures: list[str] = field(default_factory=list)
    each: bool = False
    model: str = ""
    learners: list[LearnerSpec] = field(default_factory=list)
    blend: bool = False
    log: bool = False
    clip: list[float] = field(default_factory=list)
    top_if_equal: bool = False
    select: str = ""
    most: int = 8
    corpus: str = "training"
    train_on: dict[str, list[str]] = field(default_factory=dict)
    evaluate: str = "test"
    split: str = "pairs"
    folds: int = 10
    repeats: int = 1
    seed: int = 0
    metrics: list[str] = field(default_factory=list)
    published: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class OwnTable(PairOptions):
    """A user's own pairs, in place of a named corpus. Each field is a key of `[table]`."""

    file: str = field(default="", metadata={"example": ""})
    label: str = field(default="", metadata={"example": ""})
    order: list[str] = field(default_factory=list)
    group: str = field(default="", metadata={"example": ""})
    system: str = field(default="", metadata={"example": ""})

    def __post_init__(self) -> None:
        vars(self).update({key: None for key, value in vars(self).items() if value == ""})
        super().__post_init__()

    def _spelt(self, name: str, value: bool | None) -> str:
        return f"{name}{'' if value is None else f' = {value}'.lower()} in [table]"


def pairs_of(content: dict[str, Any]) -> str | OwnTable:
    if ("dataset" in content) == ("table" in content):
        raise InputError('name the pairs once: with dataset = "stsb", or with a [table].')
    pairs: str | OwnTable = content.get("dataset") or keys.filled(
        OwnTable, content.get("table", {}), "[table]"
    )
    if isinstance(pairs, OwnTable) and not (pairs.file and pairs.label):
        raise InputError(
            '[table] needs a file and its label column: file = "pairs.csv", label = "y".'
        )
    return pairs


def systems_of(content: dict[str, Any], folder: Path) -> list[System]:
    sets = content.get("measures", {})
    systems = [one for given in keys.systems_of(System, content) for one in _systems(given, sets)]
    keys.check_names(systems)
    return [replace(system, corpus=_corpus(system.corpus, folder)) for system in systems]


def _corpus(given: str, folder: Path) -> str:
    """A collection that is not beside the setup may be one in the data folder."""
    if given in CORPORA:
        return given
    if given and (folder / given).exists():
        return str(folder / given)
    if hint := did_you_mean(given, CORPORA):
        raise InputError(f"there is no corpus {given!r}.{hint}")
    return given


def _systems(system: System, sets: dict[str, Any]) -> list[System]:
    try:
        system = replace(
            system,
            measures=list(dict.fromkeys(_expanded(system.measures, sets, ()))),
            learners=list(map(_learner, system.learners)),
        )
        _check(system)
    except (TypeError, ValueError) as error:
        raise InputError(f"in the system {system.name!r}, {error}") from None
    if not system.each:
        return [system]
    return [replace(system, name=spec, measures=[spec]) for spec in system.measures]


def _check(system: System) -> None:
    for key, choices in _CHOICES.items():
        check_choice(key, getattr(system, key), choices)
    for key, least in (("folds", 2), ("repeats", 1), ("most", 1), ("seed", 0)):
        whole_number(key, getattr(system, key), least)
    known = [*metrics.FOR_RATINGS, *metrics.OF_CLASSES, *metrics.OF_TWO_CLASSES, "auc"]
    for metric in system.metrics:
        check_choice("a metric", metric, known)
    keys.check_published(system.published, known)
    if bool(system.measures) == bool(system.model):
        raise InputError('give either measures = ["rouge-l", ...] or model = "file".')
    if system.model and (system.each or system.select):
        raise InputError(
            "the keys each and select work with measures, not with a model. Leave them out."
        )
    if system.clip and [type(end) in (int, float) for end in system.clip] != [True, True]:
        raise InputError(f"clip must be a range such as [0, 5], not {system.clip}.")
    several = len(system.measures) > 1 and not system.each
    if not system.learners and (several or system.select):
        raise InputError('a learner is missing. Add learners = ["linear"], or each = true.')


def _expanded(specs: Any, sets: dict[str, Any], within: tuple[str, ...]) -> Iterator[str]:
    if not isinstance(specs, list) or not all(isinstance(spec, str) for spec in specs):
        raise InputError(f'measures are a list of specs, such as ["rouge-l"], not {specs!r}.')
    for spec in specs:
        if not spec.startswith("@"):
            yield spec
        elif spec in within:
            raise InputError(f"the set {spec} contains itself. Take it out.")
        elif spec[1:] in sets:
            yield from _expanded(sets[spec[1:]], sets, (*within, spec))
        else:
            raise InputError(f"[measures] has no set {spec[1:]!r}.{did_you_mean(spec[1:], sets)}")


def _learner(given: Any) -> LearnerSpec:
    if isinstance(given, str):
        return LearnerSpec(given, {})
    if not isinstance(given, dict) or not isinstance(given.get("name"), str):
        near = [did_you_mean(key, ["name"]) for key in given] if isinstance(given, dict) else []
        raise InputError(
            f'a learner is "svm" or {{ name = "svm", C = 10 }}, not {given!r}.'
            + max(near, default="")
        )
    return LearnerSpec(given["name"], {key: value for key, value in given.items() if key != "name"})
