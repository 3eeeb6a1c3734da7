"""Figures as people and programs read them."""

import math

from ..evaluation.correlation import Estimate

SIGNIFICANT = 0.05  # the p-value below which a difference is called so

_TITLES = {"rmse": "RMSE", "qwk": "QWK", "f1": "F1", "macro-f1": "Macro-F1"}
_IN_A_SENTENCE = {"spearman": "Spearman's correlation", "macro-f1": "macro-F1"}


def title(metric: str, as_heading: bool = True) -> str:
    """Without its level: a table says whether it is within groups or between systems."""
    words = metric.replace("-within-groups", "").replace("-between-systems", "").replace("-", " ")
    if as_heading:
        return _TITLES.get(metric, words.capitalize())
    return _IN_A_SENTENCE.get(metric, words)


def written(estimate: Estimate) -> str:
    if math.isnan(estimate.value):
        return "constant scores"
    if math.isnan(estimate.low):  # one group, which cannot be resampled
        return f"{estimate.value: z.3f}"
    return f"{estimate.value: z.3f} [{estimate.low: z.2f}, {estimate.high: z.2f}]"


def briefly(estimates: list[Estimate]) -> list[str]:
    """So that a row fits a terminal, only the first two have their intervals."""
    return [*map(written, estimates[:2]), *(f"{own.value: z.3f}" for own in estimates[2:])]


def in_percent(estimate: Estimate) -> str:
    return "{:5.2f} [{:.2f}, {:.2f}]".format(*(100 * value for value in estimate))


def p_written(p: float) -> str:
    return "" if math.isnan(p) else f"p = {p:.3f}"


def plain(estimate: Estimate) -> dict[str, float | None] | None:
    """For JSON, which has no NaN."""
    if math.isnan(estimate.value):
        return None
    return {name: number(value) for name, value in estimate._asdict().items()}


def number(value: float) -> float | None:
    return None if math.isnan(value) else value


def duration(seconds: float) -> str:
    """
    >>> duration(0.00001234), duration(0.25)
    ('12 µs', '250 ms')
    """
    scaled, unit = (seconds * 1e6, "µs") if seconds < 1e-3 else (seconds * 1e3, "ms")
    return f"{float(f'{scaled:.2g}'):,g} {unit}"
