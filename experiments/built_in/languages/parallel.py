"""Sentences with their English translations, to learn from and to test on."""

import csv
import gzip
from functools import cache
from pathlib import Path

from textsim.resources.folders import data_folder

# Each language's code, and its file in NTREX.
LANGUAGES = {
    **{"de": "deu", "ru": "rus", "zh": "zho-CN", "ja": "jpn", "es": "spa", "pl": "pol"},
    **{"fr": "fra", "it": "ita", "nl": "nld", "pt": "por", "ar": "arb", "tr": "tur"},
    **{"ko": "kor", "bg": "bul", "bn": "ben", "ca": "cat", "cs": "ces", "da": "dan"},
    **{"el": "ell", "et": "est", "fa": "fas", "fi": "fin", "gl": "glg", "gu": "guj"},
    **{"he": "heb", "hi": "hin", "hr": "hrv", "hu": "hun", "hy": "hye", "id": "ind"},
    **{"ka": "kat", "lt": "lit", "lv": "lav", "mk": "mkd", "mn": "mon", "mr": "mar"},
    **{"ms": "msa", "nb": "nob", "ro": "ron", "sk": "slk", "sl": "slv", "sq": "sqi"},
    **{"sr": "srp-Cyrl", "sv": "swe", "th": "tha", "uk": "ukr", "ur": "urd", "vi": "vie"},
}
RATED = "de", "ru", "zh", "ja", "es", "pl", "fr", "it", "nl", "pt"
NEWS_LEARNT = 1000  # the later lines of NTREX are kept for tests
GROUPS_TESTED = 15  # and so are the first of the written groups
WRITTEN = Path(__file__).with_name("written")


@cache
def news(language: str) -> list[str]:
    """NTREX, by a language's code or by the name of a file."""
    name = "eng" if language == "en" else LANGUAGES.get(language, language)
    with gzip.open(data_folder() / "ntrex" / f"{name}.txt.gz", "rt", encoding="utf-8") as lines:
        return [line.strip() for line in lines]


@cache
def rated(language: str, split: str) -> list[tuple[str, str, float]]:
    """The STS Benchmark's pairs, which are in the same order in each language."""
    if language == "en":
        path = data_folder() / "stsb" / "stsbenchmark" / f"sts-{split}.csv"
        rows = (line.split("\t") for line in path.read_text("utf-8").split("\n") if line)
        return [(row[5], row[6], float(row[4])) for row in rows]
    path = data_folder() / "stsb-translated" / f"{language}-{split}.csv.gz"
    with gzip.open(path, "rt", encoding="utf-8", newline="") as lines:
        return [(a, b, float(rating)) for a, b, rating in csv.reader(lines)]


def written(kind: str, language: str) -> list[str]:
    """What a language model wrote in English and translated. A language may have only the first.

    "sentences" and "held-out" are everyday speech. "groups" has four lines at a time: a statement,
    its denial, its opposite and a paraphrase.
    """
    return [row[language] for row in _written(kind) if row.get(language)]


@cache
def _written(kind: str) -> list[dict[str, str]]:
    with gzip.open(WRITTEN / f"{kind}.tsv.gz", "rt", encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def glossary() -> list[tuple[str, str, str]]:
    """A language, a word and its English, as a language model wrote them."""
    return [(row["language"], row["word"], row["en"]) for row in _written("glossary")]


def spoken(language: str) -> list[tuple[str, str]]:
    """The written sentences that may be trained on, each with its English."""
    groups, sentences = (
        list(zip(written(kind, language), written(kind, "en"), strict=False))
        for kind in ("groups", "sentences")
    )
    return groups[4 * GROUPS_TESTED :] + sentences


def learnt(language: str) -> list[tuple[str, str]]:
    """What the vectors are trained on: sentences, each with its English translation."""
    pairs = list(zip(news(language), news("en"), strict=True))[:NEWS_LEARNT] + spoken(language)
    if language in RATED:
        tested = {text for split in ("dev", "test") for row in rated("en", split) for text in row}
        rows = zip(rated(language, "train"), rated("en", "train"), strict=True)
        by_english = {y[side]: x[side] for x, y in rows for side in (0, 1) if y[side] not in tested}
        pairs += [(text, english) for english, text in by_english.items()]
    return pairs
