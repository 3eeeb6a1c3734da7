"""Reading a setup file. Each key must keep its meaning."""

import tomllib
from importlib import import_module
from pathlib import Path
from typing import Any

from ...basics.errors import InputError
from ...basics.validation import check_choice, did_you_mean, whole_number
from ...files.decoding import read_text
from .keys import check_keys
from .setup import Setup

FORMAT = 1

# Imported on use, since each needs other slow libraries.
_TASKS = {
    "pairs": (".tasks.pairs.setup", "PairsSetup"),
    "attribution": (".tasks.articles", "ArticleSetup"),
    "alignment": (".tasks.alignment", "AlignmentSetup"),
    "rewording": (".tasks.alignment", "RewordingSetup"),
    "evidence": (".tasks.evidence", "EvidenceSetup"),
}
_KEYS = {"format": 1, "about": "", "task": "", "dataset": "", "defaults": {}, "systems": []}
_PACKAGE = Path(__file__).parents[2]
# In a wheel, and in a checkout.
_FOLDERS = (_PACKAGE / "experiments" / "shipped", _PACKAGE.parent / "experiments")


def shipped() -> dict[str, Path]:
    folder = next(folder for folder in _FOLDERS if folder.is_dir())
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def about(content: dict[str, Any]) -> str:
    return " ".join(content.get("about", "").split())


def read_setup(given: str) -> Setup:
    """`given` is the name of a setup that ships with textsim, or a path."""
    path = shipped().get(given, Path(given))
    if not path.is_file():
        raise InputError(
            f"{given!r} is neither a file nor one of the setups {', '.join(shipped())}."
            + did_you_mean(given, shipped())
        )
    text = read_text(path)
    try:
        return _setup(path, text, tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not TOML: {error}. Correct that line.") from None
    except (TypeError, ValueError) as error:
        raise InputError(f"In {path}: {error}") from None


def _setup(path: Path, text: str, content: dict[str, Any]) -> Setup:
    if whole_number("format", content.get("format", FORMAT)) > FORMAT:
        raise InputError(f"this textsim reads setups up to format {FORMAT}. Upgrade textsim.")
    check_choice("task", task := content.get("task", "pairs"), _TASKS)
    module, name = _TASKS[task]
    kind: type[Setup] = getattr(import_module(module, __package__), name)
    check_keys(content, _KEYS | kind.keys, "the setup")
    return kind(path, text, about(content), **kind.fields_from(content, path.parent))
