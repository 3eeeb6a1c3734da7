"""Refusing a result that this machine cannot hold, before the system kills the process for it."""

import os
from functools import cache


def check_room(size: int, what: str, remedy: str) -> None:
    """`size` is in bytes."""
    if size > _memory():
        raise ValueError(
            f"{what} would take {size / 1e9:,.1f} GB, and this machine has {_memory() / 1e9:,.1f}. "
            f"{remedy}"
        )


@cache
def _memory() -> float:
    if not hasattr(os, "sysconf"):  # Windows, which refuses such memory itself
        return float("inf")
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
