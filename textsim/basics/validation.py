"""Checks of arguments, with errors that name their remedy."""

from collections.abc import Iterable
from contextvars import ContextVar
from difflib import get_close_matches
from numbers import Integral, Real

from .errors import InputError

IN_SHELL = ContextVar("in_shell", default=False)


def argument(name: str, value: object = None) -> str:
    """For a message: as a flag if the command line called, and else as a keyword."""
    if not IN_SHELL.get():
        return f"{name}={'' if value is None else repr(value)}"
    flag = f"--{'no-' * (value is False)}{name.replace('_', '-')}"
    return flag if value is None or isinstance(value, bool) else f"{flag} {value}"


def did_you_mean(given: object, choices: Iterable[str]) -> str:
    """A sentence, with a space before it, that names the nearest choice; empty if none is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(str(given).casefold()[:100], by_folded, n=1, cutoff=0.55)
    return f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""


def check_choice(name: str, value: object, choices: Iterable[str]) -> None:
    choices = list(choices)
    if value not in choices:
        listed = ", ".join(map(repr, choices))
        raise InputError(
            f"{name} must be one of {listed}, not {value!r}.{did_you_mean(value, choices)}"
        )


def check_flag(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {value!r}.")


def whole_number(name: str, value: object, least: int = 1, most: int = 10**9) -> int:
    """The value as a plain int; a parameter grid may hand over one of numpy's."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    if not least <= int(value) <= most:
        raise InputError(f"{name} must be from {least} to {most:,}, not {value}.")
    return int(value)


def real_number(name: str, value: object, least: float, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if value < least or not value <= most:  # NaN fails the second test
        raise InputError(f"{name} must be from {least:g} to {most:g}, not {value}.")
    return float(value)
