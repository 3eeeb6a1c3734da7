"""Round trips through Apertium, a rule-based translator that is a pipeline of programs."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from ...basics.errors import MissingResource
from ...text.tokenizers import encodable
from ..loading import once

# Older pairs are named by two-letter codes, and newer ones by three-letter codes.
_CODES = "af afr,ca cat,de deu,en eng,eo epo,es spa,fr fra,gl glg,it ita,nl nld,pt por,ro ron"
_SPELLINGS = {code: both.split() for both in _CODES.split(",") for code in both.split()}
_RESERVED = re.compile(r"[\\\[\]^$/@<>{}]")
_GAP = re.compile(r"[\s\0\uffff]+")  # Apertium takes the last two for the end of its input
_ESCAPED = re.compile(r"\\(.)")
_END = ".[]"  # as Apertium's own plain-text reader ends a text, so that its last word is closed


@dataclass(frozen=True)
class Apertium:
    language: str
    via: str

    def round_trips(self, texts: list[str]) -> list[str]:
        there, back = _stages(self.language, self.via), _stages(self.via, self.language)
        return _translated(_translated(texts, there), back)


def _translated(texts: list[str], stages: list[str]) -> list[str]:
    current = [_RESERVED.sub(r"\\\g<0>", _GAP.sub(" ", encodable(text))) + _END for text in texts]
    for stage in stages:
        if "apertium-tagger" in stage:
            # A word with an unseen set of tags changes how it tags all later unknown words, even
            # past a flush. A process for each text keeps a translation independent of its batch.
            current = [_piped(stage, [text])[0] for text in current]
        else:
            current = _piped(stage, current)
    return [
        _ESCAPED.sub(r"\1", text.removesuffix("[]").removesuffix(".")).strip() for text in current
    ]


def _piped(command: str, texts: list[str]) -> list[str]:
    """A null byte ends each text. The argument -n leaves unknown words unmarked."""
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command, "apertium", "-n"],
        input="".join(f"{text}\0" for text in texts).encode(),
        capture_output=True,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
    )
    outputs = done.stdout.decode(errors="replace").split("\0")
    if done.returncode or len(outputs) <= len(texts) or any(outputs[len(texts) :]):
        raise RuntimeError(
            f"Apertium failed in `{command}`: {done.stderr.decode(errors='replace')[-300:]} "
            "Reinstall the language pair, or use another."
        )
    return outputs[: len(texts)]


@once
def _stages(source: str, target: str) -> list[str]:
    """A direction's pipeline as the `apertium` command builds it, with the tagger set apart."""
    program = shutil.which("apertium-wblank-mode")
    if program is None:
        raise MissingResource(
            "Apertium is not on this machine. On Debian or Ubuntu, get it and a language pair with "
            "`apt-get install apertium apertium-eng-spa`."
        )
    data = (
        os.environ.get("APERTIUM_DATADIR") or Path(program).resolve().parents[1] / "share/apertium"
    )
    modes = {path.stem: path for path in Path(data, "modes").glob("*.mode")}
    for codes in product(_SPELLINGS.get(source, [source]), _SPELLINGS.get(target, [target])):
        if mode := modes.get("-".join(codes)):
            pipeline = subprocess.check_output([program, "-z", mode], text=True)
            parts = re.split(r"\|([^|]*apertium-tagger[^|]*)\|", pipeline)
            return [part.strip() for part in parts]
    raise MissingResource(
        f"Apertium has no pair from {source} to {target} here, only: {', '.join(sorted(modes))}. "
        "On Debian or Ubuntu, get one as in `apt-get install apertium-eng-spa`."
    )
