"""The time to a first result, in a new process, with and without compiled code on disk."""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import textsim

_EXAMPLES = Path(__file__).parents[1] / "examples"
_PAIR = "The ferry is running late.", "Our ferry runs late today."
_FILES = _EXAMPLES / "rewritten.txt", _EXAMPLES / "source.txt"
_COMPARE = "-m", "textsim", "compare"
_RAPIDFUZZ = "from rapidfuzz import fuzz; fuzz.ratio"
_RUNS = {
    "`import numpy`, for comparison": ("-c", "import numpy"),
    "One call of rapidfuzz, for comparison": ("-c", f"{_RAPIDFUZZ}{_PAIR}"),
    "One call of `textsim.similarity`": ("-c", f"import textsim; textsim.similarity{_PAIR}"),
    "`compare --text` on two sentences": (*_COMPARE, "--text", *_PAIR),
    "`compare` on two short files": (*_COMPARE, *_FILES),
    "`scan examples/essays`": ("-m", "textsim", "scan", _EXAMPLES / "essays", "-o", "page.html"),
}


def _seconds(arguments: tuple[object, ...], cache: str | None = None) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start, environment = time.perf_counter(), os.environ | {"NUMBA_CACHE_DIR": cache or folder}
        command = [sys.executable, *arguments]
        subprocess.run(command, env=environment, cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - start


def start_up() -> Iterator[str]:
    # As pip does on installing: with PYTHONDONTWRITEBYTECODE, a checkout never gets bytecode.
    compileall.compile_dir(Path(textsim.__file__).parent, quiet=1)
    yield "\n| A new process | Seconds, just installed | After `textsim compile` |\n|---|--:|--:|"
    with tempfile.TemporaryDirectory() as filled:
        compiling = _seconds(("-m", "textsim", "compile"), filled)
        for work, arguments in _RUNS.items():
            rounds = [(_seconds(arguments), _seconds(arguments, filled)) for _ in range(7)]
            cold, warm = map(statistics.median, zip(*rounds, strict=True))
            yield f"| {work} | {cold:.2f} | {warm:.2f} |"
        again = _seconds(("-m", "textsim", "compile"), filled)
    yield f"| `textsim compile` | {compiling:.0f} | {again:.0f} |"
