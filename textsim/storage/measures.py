"""A measure in a model file: its spec with every default."""

import inspect
import math
from typing import Any

from ..basics.errors import InputError
from ..measures import registry, specs
from ..measures.adapters import FunctionMeasure, ObjectMeasure
from ..measures.base import Measure, traits_of


def full_spec(measure: Measure) -> str:
    name, parameters = _configuration(measure)
    listed = ", ".join(f"{key}={_literal(value, measure)}" for key, value in parameters.items())
    return f"{name}({listed})"


def _configuration(measure: Measure) -> tuple[str, dict[str, Any]]:
    if isinstance(measure, FunctionMeasure):
        function = measure.function
        name, entry = _registered(getattr(function, "func", function), measure)
        defaults = {p.name: p.default for p in entry.parameters if p.default is not p.empty}
        return name, defaults | getattr(function, "keywords", {})
    target = measure.inner if isinstance(measure, ObjectMeasure) else measure
    name, _ = _registered(type(target), measure)
    taken = inspect.signature(type(target)).parameters
    if lost := [key for key in taken if not hasattr(target, key)]:
        raise InputError(
            f"Cannot save {measure}. Keep its parameter {lost[0]} in an attribute of that name."
        )
    traits = traits_of(measure)
    if traits.unsaveable:
        raise InputError(traits.unsaveable)
    inner = traits.inner if target is measure else {}
    return name, {k: inner.get(k, getattr(target, k)) for k in taken if k not in traits.local}


def _registered(target: Any, measure: Measure) -> tuple[str, registry.Registration]:
    if name := registry.name_of(target):
        return name, registry.entry(name)
    raise InputError(
        f"Cannot save the measure {measure}, which has no name. Give it one with "
        "@textsim.register, and register it again wherever the model is loaded."
    )


def _literal(value: Any, owner: Measure) -> str:
    if isinstance(value, Measure):
        return full_spec(value)
    if isinstance(value, tuple | list):
        return f"({''.join(f'{_literal(item, owner)}, ' for item in value).rstrip()})"
    if (
        value is None
        or isinstance(value, str | int)
        or (type(value) is float and math.isfinite(value))
    ):
        return specs.literal(value)
    raise InputError(
        f"Cannot save {owner!s:.200}: a model file cannot hold an object such as {value!r:.80}. "
        "Give a name or a path in its place, or pickle the combiner."
    )
