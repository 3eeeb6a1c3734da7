"""Opening a document or a model file, and the model that ships with textsim."""

import os
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .resources.loading import once
from .text.inputs import TextLike

if TYPE_CHECKING:
    from .combine.combination import Combination

# By a file's kind. Only the module that a file needs is imported.
_READERS = {
    "combiner": ".combine.model",
    "article-model": ".attribution.models.article_model",
    "grades": ".attribution.grades",
    "index": ".retrieval.index",
}


def load(path: str | os.PathLike[str] | None = None) -> Any:
    """Opens a model or an index. This runs no code from the file, and does not need scikit-learn.

    Args:
        path: A file that a `save` method or a command wrote. By default, the built-in model.

    Returns:
        What the file holds: a `Model`, an `Index`, an `ArticleModel` or `Grades`. A saved
        `Combiner` comes back as a `Model`, which is a measure and has `predict`, `similarity` and
        `explain`.
    """
    from .combine.persistence import container, model_file  # which `import textsim` can do without

    readers = {kind: partial(_read, module) for kind, module in _READERS.items()}
    return container.load(
        model_file.BUILT_IN if path is None else Path(os.path.expanduser(path)), readers
    )


def read(path: str | os.PathLike[str]) -> str:
    """Returns the text of a document, read in the same way as the commands read it.

    Args:
        path: A .md, .html, .docx, .odt, .rtf or .pdf file. Any other file is read as plain text,
            and its encoding is detected.
    """
    from .files.documents.formats import read_document

    return read_document(Path(os.path.expanduser(path)))


def _read(module: str, content: dict[str, Any]) -> Any:
    return import_module(module, __package__).read(content)


@once
def _built_in() -> "Combination":
    from .combine.persistence.model_file import built_in

    return built_in()


def similarity(a: TextLike, b: TextLike) -> float:
    """Scores how similar two texts are in meaning, using the built-in model.

    Args:
        a: The derived, suspect or candidate text: a string, a list of tokens or a spaCy Doc.
        b: The source or reference text.

    Returns:
        A score from 0 to 1. A higher score means closer texts.

    Examples:
        >>> close = similarity("The ferry is running late.", "Our ferry runs late today.")
        >>> close > 0.5 > similarity("The ferry is running late.", "Owls hunt at night.")
        True
    """
    return _built_in().similarity(a, b)


# Where the function is passed as a measure, the model stands in, and so works in batches.
similarity.__textsim_measure__ = _built_in  # type: ignore[attr-defined]
