"""Finding models and their files, and telling one version of a model from another."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from ...basics.errors import InputError, MissingResource
from ...basics.extras import extra
from ..loading import is_forked, once


def torch() -> Any:
    """To be called before each use of a model."""
    module = extra("torch", "encoders")
    if is_forked("torch"):
        module.set_num_threads(1)  # after a fork, OpenMP would wait for threads that are gone
    return module


def unmapped(network: Any) -> Any:
    """In single precision, with weights of its own.

    transformers leaves them mapped, so that copying over their file would change them, or crash.
    """
    for tensor in (*network.float().parameters(), *network.buffers()):
        tensor.data = tensor.data.clone()
    return network


def checked_device(device: str | None) -> str:
    """By default, sentence-transformers' choice: an accelerator if there is one."""
    if device is None:
        return str(extra("sentence_transformers.util", "encoders").get_device_name())
    try:
        torch().zeros(1, device=device)
    except (AssertionError, RuntimeError) as error:  # a build without CUDA raises the first
        raise InputError(
            f'torch cannot use device={device!r}: {str(error)[:200]}. Pass "cpu", or leave it out.'
        ) from error
    return device


@contextmanager
def finding(model: str, revision: str | None = None) -> Iterator[None]:
    """Around a call that loads a model: says how to get one that is not there."""
    if not os.path.isdir(model) and (os.path.isabs(model) or model.startswith(".")):
        raise MissingResource(f"There is no folder {model}. Give a model's folder or its hub name.")
    try:
        yield
    except ValueError as error:
        if "trust_remote_code" not in str(error):
            raise
        raise InputError(
            f"{model} needs its own code, which textsim never runs. If you trust that code, load "
            "the model with sentence-transformers, and pass it to sbert as `model`."
        ) from error
    except OSError as error:
        if os.path.isdir(model):
            raise InputError(f"{model} does not hold a complete model: {error}") from error
        model += f" --revision {revision}" if revision else ""
        raise MissingResource(
            f"The model {model} is not on this machine, and could not be downloaded. Check its "
            f"name, and get it with `hf download {model}`; or give a folder that holds it."
        ) from error


@once
def model_kind(model: str, revision: str | None = None) -> str | None:
    """The class of sentence-transformers that a model was made for; None for a bare network.

    That library loads any model as any class, with a random head or a pooling of its own.
    """
    if settings(model, "modules.json", revision) is not None:
        saved = settings(model, "config_sentence_transformers.json", revision) or {}
        return str(saved.get("model_type", "SentenceTransformer"))
    architectures = (settings(model, "config.json", revision) or {}).get("architectures") or []
    if any(name.endswith("ForSequenceClassification") for name in architectures):
        return "CrossEncoder"
    return "CausalLM" if any(name.endswith("ForCausalLM") for name in architectures) else None


def file_of(model: str, file: str, revision: str | None) -> Path | None:
    """One of a model's files, downloaded if need be, or None if it has none of that name."""
    path = Path(model, file)
    if not os.path.isdir(model):
        name, _ = version(model, revision)
        download = extra("huggingface_hub", "encoders").hf_hub_download
        with suppress(extra("huggingface_hub.errors", "encoders").EntryNotFoundError):
            path = Path(download(name, file, revision=revision))
    return path if path.is_file() else None


def settings(model: str, file: str, revision: str | None) -> Any:
    """What one of a model's JSON files holds, or None if it has none of that name."""
    path = file_of(model, file, revision)
    try:
        return path and json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path} is damaged ({error}). Get the model again.") from error


@once
def folder_version(model: str) -> object:
    """Loaders ask too, so that the answer stays that of the files they read. None if no folder."""
    if not os.path.isdir(model):
        return None
    files = [path for path in sorted(Path(model).resolve().rglob("*")) if path.is_file()]
    return [
        (str(path), path.stat().st_size, path.stat().st_mtime_ns)
        for path in files
        if not path.match("embeddings-*.sqlite*")  # the cache may be kept beside the model
    ]


@once
def version(model: str, revision: str | None = None) -> Any:
    """A folder's files, or the commit on the hub; offline, the one last downloaded."""
    if os.path.isdir(model):
        if revision:
            raise InputError(f"{model} is a folder, which has no revisions. Leave revision out.")
        return folder_version(model)
    download = partial(extra("huggingface_hub", "encoders").hf_hub_download, revision=revision)

    def commit(name: str) -> tuple[str, str]:
        # The file is in a folder that is named after the commit. A static model has no config.
        with suppress(extra("huggingface_hub.errors", "encoders").EntryNotFoundError):
            return name, Path(download(name, "config.json")).parent.name
        return name, Path(download(name, "modules.json")).parent.name

    with finding(model, revision):
        if "/" not in model:  # sentence-transformers' own models go by their short names too
            with suppress(OSError):
                return commit(f"sentence-transformers/{model}")
        return commit(model)
