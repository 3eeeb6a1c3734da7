"""What can be downloaded, as catalogue.toml lists it, and whether it is on this machine."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from ..basics.errors import InputError, MissingResource
from ..basics.validation import did_you_mean
from .folders import data_folder, nltk_corpus


class File(NamedTuple):
    path: str  # under the data folder
    address: str = ""
    checksum: str = ""  # of what the address gives, as "algorithm:digits"
    part: str = ""  # if the address gives a zip of corpora, a word from the wanted one's name


class Resource(NamedTuple):
    name: str
    kind: str  # "lexicon", "vectors" or "data set"
    about: str
    licence: str
    size: int
    files: list[File]
    way: str = ""  # how to come by one that has no public address

    def found(self, file: File) -> Path | None:
        """Where the file is: in the data folder, or where NLTK or gensim keeps its own."""
        places = [data_folder() / file.path]
        if self.kind == "lexicon":
            try:
                return nltk_corpus(places[0].stem, self.name)
            except MissingResource:
                return None
        if self.kind == "vectors":
            theirs = os.environ.get("GENSIM_DATA_DIR") or os.path.expanduser("~/gensim-data")
            places.append(Path(theirs, self.name, places[0].name))
        return next(filter(os.path.isfile, places), None)

    def missing(self) -> list[File]:
        return [file for file in self.files if not self.found(file)]


@cache
def resources() -> dict[str, Resource]:
    import tomllib  # slow to import, and seldom needed

    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: _resource(name, **entry) for name, entry in listed.items()}


def resource(name: str) -> Resource:
    if name not in resources():
        raise InputError(
            f"There is nothing called {name!r} to fetch.{did_you_mean(name, resources())} `textsim "
            "fetch` lists everything that is available."
        )
    return resources()[name]


def _resource(name: str, files: Any = (), sources: Any = (), **facts: Any) -> Resource:
    addressed = [
        File(
            f"{source['folder']}/{file}",
            source["address"] + quote(source.get("called", {}).get(file, file)),
            checksum,
            source.get("part", ""),
        )
        for source in sources
        for file, checksum in source["files"].items()
    ]
    return Resource(name, files=[*map(File, files), *addressed], **facts)
