"""Figures as people and programs read them."""

import math

from ..evaluation.correlation import Estimate


def written(found: Estimate) -> str:
    if math.isnan(found.value):
        return "constant scores"
    if math.isnan(found.low):  # one group, which cannot be resampled
        return f"{found.value: .3f}"
    return f"{found.value: .3f} [{found.low: .2f}, {found.high: .2f}]"


def plain(found: Estimate) -> dict[str, float | None] | None:
    """For JSON, which has no NaN."""
    if math.isnan(found.value):
        return None
    return {name: number(value) for name, value in found._asdict().items()}


def number(value: float) -> float | None:
    return None if math.isnan(value) else value


def duration(seconds: float) -> str:
    """
    >>> duration(0.00001234), duration(0.25)
    ('12 µs', '250 ms')
    """
    scaled, unit = (seconds * 1e6, "µs") if seconds < 1e-3 else (seconds * 1e3, "ms")
    return f"{float(f'{scaled:.2g}'):,g} {unit}"
