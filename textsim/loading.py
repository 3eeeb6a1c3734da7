"""Opening a model file, and the model that ships with textsim."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .text.inputs import TextLike

if TYPE_CHECKING:
    from .combine.model import Model


def load(path: str | os.PathLike[str] | None = None) -> Any:
    """What a model file holds; without a path, the built-in model.

    A combiner's has `predict`, `similarity` and `explain`, and is a measure. The others hold an
    `ArticleModel` or `Grades`. Loading runs no code from the file, and needs no scikit-learn.
    """
    from .attribution import grades  # `import textsim` can do without these
    from .attribution.models import article_model
    from .combine import container, model_file

    readers = {module.KIND: module.read for module in (model_file, article_model, grades)}
    return container.load(model_file.BUILT_IN if path is None else Path(path).expanduser(), readers)


def _built_in() -> "Model":
    from .combine.model_file import built_in

    return built_in()


def similarity(a: TextLike, b: TextLike) -> float:
    """How alike two texts are in meaning, from 0 to 1, by the built-in model.

    >>> close = similarity("The ferry is running late.", "Our ferry runs late today.")
    >>> close > 0.5 > similarity("The ferry is running late.", "Owls hunt at night.")
    True
    """
    return _built_in().similarity(a, b)


# Where the function is passed as a measure, the model stands in, and so works in batches.
similarity._measure = _built_in  # type: ignore[attr-defined]
