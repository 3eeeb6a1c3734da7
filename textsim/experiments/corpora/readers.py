"""Reading a corpus by name, and fetching it if it is not on this machine."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from ...basics.errors import InputError, MissingResource
from ...basics.validation import argument, check_choice
from ...files.news.corpus import News, news_files, read_news
from ...resources.folders import data_folder
from . import clss, evouna, lee, li, meter, mohler, pan, paraphrases, planted, rewrite, sts, wice
from .corpus_files import ARCHIVE_SUFFIXES, CorpusFiles
from .dataset import Dataset

T = TypeVar("T")


class Reader(NamedTuple):
    read: Callable[..., Dataset]
    layout: str  # what a user's folder or archive must hold
    takes_labels: bool = False


READERS = {
    "sts2012": Reader(sts.sts2012, "both train and test-gold, as folders or archives"),
    "stsb": Reader(sts.stsb, "sts-train.csv, sts-dev.csv and sts-test.csv"),
    "lee2005": Reader(lee.lee2005, "lee.cor, lee_background.cor and similarities0-1.txt"),
    "li2006": Reader(li.li2006, "a file for each pair, such as 13.txt", takes_labels=True),
    "msrp": Reader(paraphrases.msrp, "msr_paraphrase_train.txt and msr_paraphrase_test.txt"),
    "wikipedia-rewrite": Reader(
        rewrite.wikipedia_rewrite, "the texts, and corpus-final09.xls or file_information.csv"
    ),
    "webis-cpc-11": Reader(paraphrases.webis, "each pair's original, paraphrase and metadata"),
    "meter": Reader(meter.meter, "PA/rawtexts and newspapers/rawtexts", takes_labels=True),
    "clss": Reader(clss.clss, "the inputs and ratings of paragraph2sentence, training and test"),
    "mohler": Reader(mohler.mohler, "pairs.csv, with answer, reference, score and assignment"),
    "evouna": Reader(evouna.evouna, evouna.LAYOUT),
}


def read_dataset(name: str, path: Path | None = None, labels: Path | None = None) -> Dataset:
    """The corpus in a folder or an archive, or else in the data folder, fetched if it is absent.

    `labels` is the file of ratings for li2006, or what holds METER's file_index.
    """
    check_choice("The data set", name, READERS)
    reader = READERS[name]
    if not reader.takes_labels:
        refuse_labels(name, labels)
    read = partial(reader.read, labels=labels) if labels else reader.read
    return _read(name, read, reader.layout, path, labels)


def refuse_labels(name: str, labels: Path | None) -> None:
    if labels:
        raise InputError(f"{name} comes with its labels. Leave {argument('labels')} out.")


def read_pan(name: str, path: Path | None) -> list[pan.AnnotatedPair]:
    check_choice("The data set", name, ["pan13"])
    return _read(name, pan.pan, pan.LAYOUT, path, None)


def read_wice(path: Path | None) -> list[wice.Claim]:
    return _read("wice", wice.wice, wice.LAYOUT, path or data_folder() / "wice", None)


def read_planted(folder: Path | None) -> list[pan.AnnotatedPair]:
    """From three corpora, each in the folder under its own name."""
    paths = {name: folder and folder / name for name in ("webis-cpc-11", "wikipedia-rewrite")}
    hppt = (folder or data_folder()) / "hppt"
    rewrites = _read("hppt", planted.hppt, planted.LAYOUT, hppt, None)
    return planted.planted(rewrites, *(read_dataset(*both).test[0] for both in paths.items()))


def _read(
    name: str, read: Callable[[CorpusFiles], T], layout: str, path: Path | None, labels: Path | None
) -> T:
    for given in (path, labels):
        if given and not given.exists():
            raise MissingResource(f"There is no file or folder {given}. Check the path.")
    if path is None:
        folder = data_folder() / name
        roots = [folder, *(folder.with_name(name + suffix) for suffix in ARCHIVE_SUFFIXES)]
        try:
            with CorpusFiles(*roots) as files:
                return read(files)
        except MissingResource as absence:
            _fetch(name, absence)
    else:
        roots = [path]
    try:
        with CorpusFiles(*roots) as files:
            return read(files)
    except MissingResource as absence:
        raise MissingResource(
            f"{absence} For {name}, give a folder or an archive that holds {layout}."
        ) from None


def read_named_news(name: str, folder: Path | None) -> News:
    """From a user's folder, or else from the one of that name in the data folder."""
    if folder is None and not name:
        raise InputError(
            f"Give a folder with articles.jsonl and sources.jsonl as {argument('data')}."
        )
    try:
        return read_news(*news_files(folder or data_folder() / name))
    except MissingResource as absence:
        raise MissingResource(
            f"{absence} Give a folder that has both the articles and the sources as "
            f"{argument('data')}."
        ) from None


def _fetch(name: str, absence: MissingResource) -> None:
    from ...resources.downloads import fetch  # slow to import, and needed once

    try:
        fetch(name)
    except OSError as error:
        raise MissingResource(f"{absence} {error}") from error
