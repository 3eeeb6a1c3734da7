"""What sentence-transformers does before and after a model's network, as the model's files say.

It follows that library's `Transformer` and `Pooling` modules.
"""

import logging
import math
import os
import re
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from ...basics.errors import InputError
from ..loading import once
from .loading import settings

_FAMILIES = "bert", "roberta", "distilbert", "camembert", "albert", "xlm-roberta", "xlnet"
_FILES = "modules.json", "sentence_bert_config.json", "1_Pooling/config.json"
_POOLING_FLAGS = {"pooling_mode_mean_tokens": "mean", "pooling_mode_cls_token": "cls"}
_BERT_NORMALIZER = {
    "do_lower_case": "lowercase",
    "strip_accents": "strip_accents",
    "tokenize_chinese_chars": "handle_chinese_chars",
}
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")

_log = logging.getLogger(__name__)


class Steps(NamedTuple):
    folder: str  # of the network and its tokenizer
    window: float
    lowercase: bool
    bert_normalizer: dict[str, Any]  # what the tokenizer's config puts in place of its own
    prompt: str
    pooling: str
    dimensions: int | None  # how many of the vector's first ones count
    others: list[str]  # in words


@once
def steps_of(model: str, revision: str | None) -> Steps:
    described = _described_by(model, revision)
    own, saved = partial(_read, model, revision), partial(_read, *described)
    modules = settings(described[0], "modules.json", described[1]) or []
    folders = {module["type"].rpartition(".")[2]: module["path"] for module in modules}
    inner = folders.get("Transformer", "")
    module = next(filter(None, (saved(inner, f"sentence_{f}_config") for f in _FAMILIES)), {})
    folder = inner if described[0] == model else ""
    overrides = module.get("tokenizer_args") or module.get("processor_kwargs") or {}
    tokenizer = own(folder, "tokenizer_config") | overrides
    positions = own(folder, "config").get("max_position_embeddings")
    window = (
        overrides.get("model_max_length")
        or module.get("max_seq_length")
        or min(_size(tokenizer.get("model_max_length")), _size(positions))
    )
    pooling = saved(folders.get("Pooling", "1_Pooling"), "config")
    general = saved("", "config_sentence_transformers")
    others = sorted(folders.keys() - {"Transformer", "Pooling", "Normalize"})
    return Steps(
        folder,
        window,
        bool(module.get("do_lower_case")),
        {name: tokenizer[key] for key, name in _BERT_NORMALIZER.items() if key in tokenizer},
        (general.get("prompts") or {}).get(general.get("default_prompt_name")) or "",
        _mode(pooling),
        general.get("truncate_dim"),
        others + ["pooling without the prompt"] * (not pooling.get("include_prompt", True)),
    )


def _described_by(model: str, revision: str | None) -> tuple[str, str | None]:
    """An export often holds only the network, and names the model that has the other steps."""
    if any(settings(model, file, revision) for file in _FILES):
        return model, revision
    original = (settings(model, "config.json", revision) or {}).get("_name_or_path") or ""
    if original == model or not _HUB_NAME.fullmatch(original):
        return model, revision
    # A folder must work offline, and a name from the hub must never be read as a folder.
    if not os.path.isdir(model) and not os.path.isdir(original):
        with suppress(OSError):
            return (original, None) if settings(original, _FILES[0], None) else (model, revision)
    _log.warning(
        "%s was exported from %s without its window and pooling, so the scores may differ from "
        "that model's. Put its JSON files and its pooling folder in one folder with the export.",
        *(model, original),
    )
    return model, revision


def _read(model: str, revision: str | None, folder: str, name: str) -> dict[str, Any]:
    file = PurePosixPath(folder, f"{name}.json")
    if file.is_absolute() or ".." in file.parts:
        raise InputError(f"{model} names a folder outside itself. Get the model again.")
    return settings(model, str(file), revision) or {}


def _size(given: int | None) -> float:
    return given if given and given > 0 else math.inf


def _mode(pooling: dict[str, Any]) -> str:
    flags = [key for key in pooling if key.startswith("pooling_mode_") and pooling[key]]
    modes = pooling.get("pooling_mode") or [_POOLING_FLAGS.get(key, key) for key in flags] or "mean"
    return modes if isinstance(modes, str) else "+".join(modes)
