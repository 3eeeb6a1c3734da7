import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.paths import ROOT


def test_the_wheel_is_whole_and_its_setups_are_found(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for folder in ("textsim", "experiments"):
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    files = {p.relative_to(source).as_posix() for p in source.glob("textsim/**/*") if p.is_file()}
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert files <= set(wheel.namelist())
        assert any(name.endswith("/LICENSE") for name in wheel.namelist())
        wheel.extractall(installed)

    listing = (
        "from textsim.jobs.experiment.reading import shipped; print(*shipped().values(), sep='\\n')"
    )
    environment = os.environ | {"PYTHONPATH": str(installed)}
    found = subprocess.check_output([sys.executable, "-c", listing], cwd=tmp_path, env=environment)
    paths = list(map(Path, found.decode().splitlines()))
    assert [path.name for path in paths] == sorted(p.name for p in ROOT.glob("experiments/*.toml"))
    assert all(path.is_relative_to(installed) for path in paths)
