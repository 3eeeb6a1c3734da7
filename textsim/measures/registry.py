"""Names for measures, and the way from a name, a spec or a function to a measure."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from types import FunctionType
from typing import Any, NamedTuple, TypeVar, dataclass_transform

from ..basics.errors import InputError
from ..basics.validation import check_choice, check_flag, did_you_mean
from . import specs
from .adapters import FunctionMeasure, ObjectMeasure
from .base import DIMENSIONS, Measure, TextSimilarityMeasure

MeasureLike = str | TextSimilarityMeasure | Callable[[str, str], float]
Target = TypeVar("Target", bound=Callable[..., Any])

ENTRY_POINT_GROUP = "textsim.measures"


class Registration(NamedTuple):
    target: Callable[..., Any]  # a class, or a function of two strings
    dimension: str
    symmetric: bool

    @property
    def parameters(self) -> list[inspect.Parameter]:
        parameters = list(inspect.signature(self.target).parameters.values())
        return parameters if isinstance(self.target, type) else parameters[2:]


_entries: dict[str, Registration] = {}
_unlisted: set[str] = set()


def register(
    name: str, dimension: str | None = None, symmetric: bool | None = None, *, replace: bool = False
) -> Callable[[Target], Target]:
    """Returns a decorator that registers a measure class, or a function of two strings, by name.

    Args:
        name: The name to use in specs, on the command line and in model files.
        dimension: "content", "structure" or "style". The default is the class's own attribute, or
            else "content".
        symmetric: Whether swapping the texts never changes the score. The default is the class's
            own attribute, or else False.
        replace: Whether to replace a measure that already has this name. Otherwise, that is an
            error.
    """
    _register_late()
    return naming(name, dimension, symmetric, replace)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
def built_in(
    name: str, dimension: str | None = None, symmetric: bool | None = None, listed: bool = True
) -> Callable[[Target], Target]:
    """Makes a frozen dataclass of one of textsim's own measures, and registers it.

    One that is not listed serves only a model, and its name is for the model's file.
    """
    if not listed:
        _unlisted.add(name)
    frozen: Any = dataclass(frozen=True, kw_only=True)
    return lambda kind: naming(name, dimension, symmetric)(frozen(kind))


def naming(
    name: str, dimension: str | None = None, symmetric: bool | None = None, replace: bool = False
) -> Callable[[Target], Target]:
    if not isinstance(name, str) or not specs.NAME.fullmatch(name):
        raise InputError(
            f'A measure needs a name of letters, digits and dashes, as in @register("my-measure"), '
            f"not {name!r}."
        )

    def decorate(target: Target) -> Target:
        if name in _entries and not replace:
            raise InputError(
                f"{name!r} is taken by another measure. Choose another name, or pass replace=True."
            )
        if not (hasattr(target, "similarity") if isinstance(target, type) else callable(target)):
            raise TypeError(
                f"Cannot register {target!r}: it is neither a function(a, b) nor a class with a "
                "similarity method."
            )
        registration = Registration(
            target,
            getattr(target, "dimension", "content") if dimension is None else dimension,
            getattr(target, "symmetric", False) is True if symmetric is None else symmetric,
        )
        check_choice("dimension", registration.dimension, DIMENSIONS)
        check_flag("symmetric", registration.symmetric)
        if isinstance(target, type) and issubclass(target, Measure):
            for trait, value in (
                ("__textsim_name__", name),
                ("dimension", dimension),
                ("symmetric", symmetric),
            ):
                if value is not None:
                    setattr(target, trait, value)
        _entries[name] = registration
        return target

    return decorate


def available(dimension: str | None = None) -> list[str]:
    """Lists the measures that can be used by name, including those of plugins.

    Args:
        dimension: "content", "structure" or "style", to list only that kind. By default, all.

    Returns:
        The names, in sorted order.
    """
    _register_late()
    names = sorted(_entries.keys() - _unlisted | _plugins().keys())
    if dimension is None:
        return names
    check_choice("dimension", dimension, DIMENSIONS)
    return [name for name in names if entry(name).dimension == dimension]


def measure(spec: MeasureLike, /, **parameters: Any) -> Measure:
    """Creates a measure from its name or its spec. A spec is a name with parameters.

    Args:
        spec: A name such as "tfidf", or a spec such as "tfidf(n=2)". It may also be a `Measure`, a
            function of two strings, or another object with a `similarity` method.
        **parameters: The measure's parameters, for a name or a spec only. They override those that
            the spec has.

    Returns:
        A `Measure`. One that was passed in is returned as it is. A function or another object is
        wrapped in one.

    Examples:
        >>> print(measure("ngram-jaccard", n=2), measure("ngram-jaccard(n=2)"))
        ngram-jaccard(n=2) ngram-jaccard(n=2)
    """
    if isinstance(spec, str):
        name, written = specs.parse(spec)
        return _create(name, {key: _built(value) for key, value in written.items()} | parameters)
    if parameters:
        raise TypeError(
            "Parameters can be given only with a measure's name, as in measure('tfidf', n=2)."
        )
    return spec if isinstance(spec, Measure) else _wrapped(spec)


def batch_measure(spec: MeasureLike) -> Measure:
    """As `measure`, and sure to give in a batch what its `similarity` gives."""
    chosen = measure(spec)
    owner = next(kind for kind in type(chosen).__mro__ if "similarity" in vars(kind))
    if owner.__module__.startswith("textsim."):
        return chosen
    return ObjectMeasure(chosen, str(chosen), chosen.dimension, chosen.symmetric)


def entry(name: str) -> Registration:
    if name not in _entries:
        _register_late()
    if name not in _entries:
        _load_plugin(name)
    return _entries[name]


def name_of(target: object) -> str | None:
    """The name under which a class or a function is registered."""
    return next((name for name, known in list(_entries.items()) if known.target is target), None)


def _built(value: Any) -> Any:
    if isinstance(value, specs.Spec):
        return _create(value.name, {key: _built(inner) for key, inner in value.parameters.items()})
    return tuple(map(_built, value)) if isinstance(value, tuple) else value


def _create(name: str, parameters: dict[str, Any]) -> Measure:
    registration = entry(name)
    if parameters:
        _check_names(name, parameters, registration.parameters)
    spec, traits = specs.write(name, parameters), (registration.dimension, registration.symmetric)
    if not isinstance(registration.target, type):
        return FunctionMeasure(partial(registration.target, **parameters), spec, *traits)
    made = registration.target(**parameters)
    return made if isinstance(made, Measure) else ObjectMeasure(made, spec, *traits)


def _check_names(name: str, given: dict[str, Any], taken: list[inspect.Parameter]) -> None:
    names = [parameter.name for parameter in taken]
    unknown = [key for key in given if key not in names]
    if unknown and all(parameter.kind != parameter.VAR_KEYWORD for parameter in taken):
        raise InputError(
            f"{name} has no parameter {unknown[0]!r}.{did_you_mean(unknown[0], names)} "
            f"It takes {', '.join(names) or 'none'}."
        )


def _wrapped(thing: Any) -> Measure:
    if isinstance(thing, type):
        raise TypeError(f"{thing.__name__} is a class. Pass an instance: {thing.__name__}().")
    if hasattr(thing, "similarity"):
        dimension = getattr(thing, "dimension", "content")
        symmetric = getattr(thing, "symmetric", False) is True
        return ObjectMeasure(thing, type(thing).__name__, dimension, symmetric)
    if not callable(thing):
        raise TypeError(
            f'A measure is a spec such as "rouge-l", a function(a, b) or an object with a '
            f"similarity method, not a value of type {type(thing).__name__}."
        )
    if isinstance(thing, FunctionType) and hasattr(thing, "__textsim_measure__"):
        return measure(thing.__textsim_measure__())  # for textsim.similarity
    if name := name_of(thing):
        return _create(name, {})
    return FunctionMeasure(thing, getattr(thing, "__name__", "function"), "content", False)


def _register_late() -> None:
    """These built-in measures are imported only when their names may matter."""
    package = import_module(str(__package__))
    for name in package.__all__:
        getattr(package, name)
    import_module("textsim.measures.meaning.gates")
    import_module("textsim.combine.built_in")


def _plugins() -> dict[str, Any]:
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    return {point.name: point for point in entry_points(group=ENTRY_POINT_GROUP)}


def _load_plugin(name: str) -> None:
    point = _plugins().get(name)
    if point is None:
        raise InputError(
            f"Unknown measure {name!r}.{did_you_mean(name, available())} "
            "`textsim measures` and textsim.available() list them all."
        )
    try:
        target = point.load()
    except Exception as error:
        raise ImportError(
            f"The plugin measure {name!r} ({point.value}) failed to load: {error!r}. Reinstall or "
            "remove the package that provides it."
        ) from error
    if name not in _entries:  # its module may have used the decorator
        register(name, replace=True)(target)
