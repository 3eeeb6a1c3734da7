"""Loading a resource once in a process."""

import os
from collections.abc import Callable
from functools import cache, wraps
from threading import RLock
from typing import Any, TypeVar, cast

Loader = TypeVar("Loader", bound=Callable[..., Any])


def once(load: Loader) -> Loader:
    """As `functools.cache`, but a second thread waits for the first instead of loading too.

    Measures keep only the arguments, so they stay small to pickle, and a worker loads once.
    """
    cached, locks = cache(load), cache(lambda process: RLock())  # a fork may inherit a held lock

    @wraps(load)
    def locked(*arguments: Any, **keywords: Any) -> Any:
        with locks(os.getpid()):
            return cached(*arguments, **keywords)

    return cast(Loader, locked)


def once_for_each_version(load: Loader) -> Loader:
    """As `once`, but again if the first argument is a path whose file has changed."""

    @once
    def cached(_changed: int | None, *arguments: Any) -> Any:
        return load(*arguments)

    @wraps(load)
    def current(source: Any, *others: Any) -> Any:
        is_path = isinstance(source, str) and os.path.exists(source)
        return cached(os.stat(source).st_mtime_ns if is_path else None, source, *others)

    return cast(Loader, current)


def is_forked(library: str) -> bool:
    """Whether this was first asked of the library in another process."""
    return _first_process(library) != os.getpid()


@once
def _first_process(library: str) -> int:
    return os.getpid()
