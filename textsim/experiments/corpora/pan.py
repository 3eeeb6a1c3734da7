"""PAN's text alignment corpora: pairs of documents, with the offsets of what was reused."""

import re
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

from ...evaluation.plagdet import Box
from .corpus_files import CorpusFiles, Member

LAYOUT = "susp/, src/ and a folder of XML files for each kind of obfuscation"


class AnnotatedPair(NamedTuple):
    name: str
    kind: str  # of obfuscation
    number: int  # of the suspicious document
    a: str
    b: str
    cases: list[Box]


def pan(files: CorpusFiles) -> list[AnnotatedPair]:
    documents = files.every("susp/*.txt") | files.every("src/*.txt")

    @cache
    def text(name: str) -> str:
        """As it lies, line ends too, since the offsets count its characters."""
        member = documents.get(name) or files.one(name)
        try:
            return member.read().decode("utf-8-sig")
        except UnicodeDecodeError:
            raise member.malformed("it is not text in UTF-8") from None

    pairs = []
    for path, member in files.every("*/suspicious-document[0-9]*-source-document*.xml").items():
        folder, _, name = path.removesuffix(".xml").partition("/")
        a, _, b = name.partition("-source")
        kind = re.sub(r"^\d+-|-obfuscation$", "", folder.replace("no-obfuscation", "none"))
        texts = text(f"susp/{a}.txt"), text(f"src/source{b}.txt")
        pairs.append(AnnotatedPair(name, kind, int(re.sub(r"\D", "", a)), *texts, _cases(member)))
    return pairs


def _cases(member: Member) -> list[Box]:
    keys = "this_offset", "this_length", "source_offset", "source_length"
    try:
        features = ElementTree.fromstring(member.read()).iterfind("feature[@name='plagiarism']")
        rows = [[int(feature.attrib[key]) for key in keys] for feature in features]
    except (ElementTree.ParseError, KeyError, ValueError) as error:
        raise member.malformed(f"it is not PAN's XML ({error})") from None
    return [(a, a + in_a, b, b + in_b) for a, in_a, b, in_b in rows]
