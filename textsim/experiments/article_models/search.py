"""Trying each point of a grid, and keeping the one with the least error on other articles."""

import hashlib
import logging
from dataclasses import asdict, dataclass, fields
from itertools import product
from pathlib import Path
from typing import Any

from ...basics.arrays import State
from ...basics.errors import InputError
from ...basics.validation import did_you_mean
from ...basics.version import __version__
from ...resources.encoders.loading import version
from . import checkpoints
from .base import Articles, Recipe, Training

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Trial:
    recipe: Recipe
    learnt: State
    error: float


def grid_of(kind: type[Recipe], name: str, settings: dict[str, Any]) -> list[Recipe]:
    """A setting that is a list is searched, and one that is not given keeps the paper's grid."""
    known = [setting.name for setting in fields(kind)]
    for key in (key for key in settings if key not in known):
        raise InputError(
            f"{name} has no setting {key!r}.{did_you_mean(key, known)} It takes "
            f"{', '.join(known) or 'none'}."
        )
    grid = kind.grid | {k: v if isinstance(v, list | tuple) else [v] for k, v in settings.items()}
    for key in (key for key, values in grid.items() if not values):
        raise InputError(f"{key} is an empty list. Give at least one value.")
    return [kind(**dict(zip(grid, point, strict=True))) for point in product(*grid.values())]


def searched(
    grid: list[Recipe], train: Articles, dev: Articles, seed: int, folder: Path | None
) -> Trial:
    def tried(number: int) -> Trial:
        recipe = grid[number]
        path = None if folder is None else folder / _key(recipe, train, dev, seed)
        saved = checkpoints.read(path)
        if saved is None:
            if hasattr(recipe, "epochs") or (len(grid) > 1 and number % 10 == 0):
                _log.info("  %d of %d: %s", number + 1, len(grid), recipe)
            unfinished = path and path.with_suffix(".epoch")
            learnt = recipe.learnt(Training(train, dev, seed, unfinished))
            saved = {"learnt": learnt, "error": dev.error(recipe.scores(learnt, dev))}
            checkpoints.write(path, saved)
            if unfinished and unfinished.exists():
                unfinished.unlink()
        return Trial(recipe, saved["learnt"], saved["error"])

    return min(map(tried, range(len(grid))), key=lambda trial: trial.error)


def _key(recipe: Recipe, train: Articles, dev: Articles, seed: int) -> str:
    encoder = version(recipe.encoder) if hasattr(recipe, "encoder") else None
    parts = __version__, asdict(recipe), encoder, train.digest, dev.digest, seed
    digest = hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
    return f"{type(recipe).__name__.lower()}-{digest}"
