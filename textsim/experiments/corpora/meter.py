"""METER's newspaper articles, each with the Press Association's copy on the same story."""

import re
from collections import defaultdict
from contextlib import nullcontext
from pathlib import Path
from posixpath import basename, dirname

import numpy as np

from ...basics.arrays import Array
from ...basics.errors import InputError
from ...basics.validation import argument
from .corpus_files import CorpusFiles, Member
from .dataset import Dataset, Part

_ORDER = ("non-derived", "derived")
_LISTS = {"non": "non-derived", "partially": "derived", "wholly": "derived"}
_LAYOUT = "file_index/{courts,showbiz}/{wholly,partially,non}_derived.txt"

_HEADER = re.compile(r"\A(?:.*\n){0,8}[ \t]*-{20,}[ \t]*\n")  # to the last rule of the first lines
_PARAGRAPH_END = re.compile(r"<[ \t]*$", re.MULTILINE)
_SIGN_OFF = re.compile(r"ends?(?: \w\w)?|mfl?", re.IGNORECASE)  # mf: more follows


def meter(files: CorpusFiles, labels: Path | None = None) -> Dataset:
    """Only stories with one source are kept, as in Bär et al. (2012)."""
    sources = defaultdict(list)
    for name, file in files.every("PA/rawtexts/*/*/*/*").items():
        if name.endswith((".txt", ".sub")):
            sources[dirname(_short(name))].append(file)
    articles = {
        _short(name): file
        for name, file in files.every("newspapers/rawtexts/*/*/*/*.txt").items()
        if len(sources[dirname(_short(name))]) == 1
    }
    if not articles:
        raise InputError(
            f"No article in {files.root} has exactly one source. Unpack the corpus again, with "
            "its folders as they are."
        )
    ids, stories = list(articles), list(map(dirname, articles))
    with CorpusFiles(labels) if labels else nullcontext(files) as index:
        lists = index.find("*/*_derived.txt")
        if labels and not lists:
            raise InputError(f"{labels} holds no labels. Give a folder or archive with {_LAYOUT}.")
        classes = _classes(lists, ids, index.root) if lists else None
    a = [file.text().strip() for file in articles.values()]
    b = [agency_text(sources[story][0].text()) for story in stories]
    remedy = (
        "This copy of METER has no labels. They come with the full corpus, for which you register "
        f"at http://nlp.shef.ac.uk/meter/, as meter_corpus/{_LAYOUT}. Put the folder file_index "
        f"in {files.root}, or name it with {argument('labels')}."
    )
    part = Part("meter", a, b, classes, ids, stories)
    return Dataset("meter", [part], order=_ORDER, labels_remedy="" if lists else remedy)


def agency_text(raw: str) -> str:
    """The story without the marks of the wire, and with paragraphs as the newspapers have them."""
    body = _HEADER.sub("", raw).replace("\x19", "").replace("#", "£")
    body = re.sub(r"(?<!\S)_(?!\S)", "-", body)  # the wire's dash
    paragraphs = [" ".join(part.split()) for part in _PARAGRAPH_END.split(body) if part.strip()]
    if paragraphs and _SIGN_OFF.fullmatch(paragraphs[-1]):
        paragraphs.pop()
    return "\n\n".join(paragraphs)


def _short(path: str) -> str:
    """domain/date/story/file"""
    return "/".join(path.split("/")[-4:])


def _key(path: str) -> str:
    """The lists have stray spaces."""
    return _short("".join(path.split()).replace("\\", "/")).lower()


def _classes(lists: dict[str, Member], ids: list[str], root: Path) -> Array:
    listed = defaultdict(set)
    for name, file in lists.items():
        if label := _LISTS.get(basename(name).removesuffix("_derived.txt")):
            for line in file.text().split("\n"):
                listed[_key(line)].add(label)
    by_article = [listed[_key(name)] for name in ids]
    for name, labels in zip(ids, by_article, strict=True):
        if len(labels) != 1:
            fault = "as both derived and not" if labels else "nowhere"
            raise InputError(
                f"The labels in {root} list the article {name} {fault}. Each article's path "
                f"belongs on a line of one of {_LAYOUT}."
            )
    return np.array([label for (label,) in by_article])
