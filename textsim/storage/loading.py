"""`textsim.load`"""

from functools import partial
from importlib import import_module
from typing import Any

from ..basics.paths import PathLike, as_path
from ..measures.embedding import Embedding
from ..measures.registry import measure
from . import container

# By a file's kind. Only the module that a file needs is imported.
_READERS = {
    "combiner": "textsim.combine.model",
    "article-model": "textsim.experiments.article_models.article_model",
    "grades": "textsim.jobs.attribute.grading.grades",
    "index": "textsim.searching.index.index",
}


def load(path: PathLike | None = None, embedding: Any = None) -> Any:
    """Opens a model or an index. This runs no code from the file, and does not need scikit-learn.

    Args:
        path: A file that a `save` method or a command wrote. By default, the built-in model.
        embedding: For an index of an `Embedding`, that measure or its function. The file has only
            the vectors.

    Returns:
        What the file holds: a `Model`, an `Index`, an `ArticleModel` or `Grades`. A saved
        `Combiner` comes back as a `Model`, which is a measure and has `predict`, `similarity` and
        `explain`.
    """
    readers = {kind: partial(_read, module) for kind, module in _READERS.items()}
    if embedding is not None:
        own = embedding if isinstance(embedding, Embedding) else Embedding(embedding)
        readers = {"index": partial(readers["index"], embedding=own)}
    return measure("built-in") if path is None else container.load(as_path(path), readers)


def _read(module: str, content: dict[str, Any], **given: Any) -> Any:
    return import_module(module).read(content, **given)
