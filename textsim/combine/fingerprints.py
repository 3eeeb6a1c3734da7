"""Keys for caches: all that a measure's scores depend on."""

import hashlib
import inspect
import os
import pickle
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any

from ..basics.errors import MissingResource
from ..basics.paths import is_path
from ..basics.version import __version__
from ..measures.base import Measure, traits_of
from ..resources.folders import LEXICONS, nltk_corpus, places_for
from ..resources.store import stamp
from ..text.prose import WORD_CHARACTER

_THIS_PROCESS = os.urandom(16)


def fingerprint(measure: Measure, code: list[object]) -> str | None:
    """Of its parameters, statistics, code and resources; None if it does not pickle.

    Code with no file counts by its id. It is added to `code`, which must outlive the key.
    """
    digest = hashlib.sha256(__version__.encode())

    class Pickler(pickle.Pickler):
        def persistent_id(self, thing: Any) -> str | None:
            if isinstance(thing, Measure):
                digest.update(repr(list(map(stamp, resources_of(thing)))).encode())
            if isinstance(thing, set | frozenset):  # whose order differs between processes
                return repr(sorted(map(repr, thing)))
            return _identity(thing, code) if isinstance(thing, type | FunctionType) else None

    try:
        Pickler(SimpleNamespace(write=digest.update), protocol=4).dump(measure)
    except (pickle.PickleError, AttributeError, TypeError):
        return None
    return digest.hexdigest()


def texts_digest(*columns: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for texts in columns:
        for text in texts:
            digest.update(f"{len(text)} {text}".encode(errors="surrogatepass"))
        digest.update(b"\n")
    return digest.hexdigest()


def _identity(thing: Any, code: list[object]) -> str:
    module = inspect.getmodule(thing)
    name, file = thing.__qualname__, getattr(module, "__file__", None)
    if module and module.__name__ != "__main__" and getattr(module, name, None) is thing:
        return repr([module.__name__, name, file and os.path.isfile(file) and stamp(Path(file))])
    if not any(thing is known for known in code):
        code.append(thing)
    return repr([_THIS_PROCESS, id(thing)])


def resources_of(measure: Measure) -> list[Path]:
    """The files that it, or a measure inside it, may read."""
    traits, places = traits_of(measure), list[Path]()
    names = [os.fspath(name) for name in traits.resources if is_path(name)]
    for name in filter(WORD_CHARACTER.search, names):  # a user's "." or "/" is hardly a folder
        with suppress(MissingResource):
            places += [nltk_corpus(name, name)] if name in LEXICONS else places_for(name)
    inner = (path for other in traits.inner.values() for path in resources_of(other))
    return [*filter(os.path.exists, places), *inner]
