"""How numba compiles a kernel: on its first call, without the GIL, and cached where possible."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
from numba.core import event
from numba.core.caching import FunctionCache


def dispatcher(function: Callable[..., Any]) -> Any:
    # nogil with Python threads survives a fork and concurrent callers; parallel=True does not.
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError):  # no writable folder: each process compiles for itself
        compiled._cache = _Cache(function)  # noqa: SLF001 (as `enable_caching` does)
    return compiled


def is_ready(compiled: Any) -> bool:
    """Whether there is machine code, in this process or on disk."""
    with suppress(Exception):  # no cache, or a damaged one
        return bool(compiled.signatures or compiled._cache._cache_file._load_index())  # noqa: SLF001
    return False


class _Cache(FunctionCache):  # type: ignore[misc]
    """A damaged file or a full disk costs only a compilation. Unpickling may raise anything."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()  # or a damaged index would stop the new code from being saved
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Logs once that the wait is compilation. numba sends no event for a cached kernel."""

    given = False

    def on_start(self, compilation: Any) -> None:
        module = compilation.data["dispatcher"].py_func.__module__ or ""
        if not self.given and module.startswith("textsim."):
            self.given = True
            logging.getLogger(__name__).info(
                "Compiling kernels. This takes some seconds, once after installing."
            )

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
