"""The pages that show texts with their passages. A script draws them from the page's own data."""

import hashlib
import re
from base64 import b64encode
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...alignment.passage import Passage, RewordedPassage
from ...text.prose import Span
from ..pages import page

Score = tuple[str, str, float]  # a dimension, a measure and its score

_MOST_CHARACTERS, _CONTEXT = 20_000_000, 400  # a browser opens so much at once
_SCRIPTS = [
    Path(__file__).with_name(f"{n}.js") for n in ("basics", "differences", "texts", "views")
]
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Shown(NamedTuple):
    """A document."""

    name: str
    text: str
    words: int = 0
    coverage: float | None = None
    notices: Sequence[str] = ()
    discounted: Sequence[Span] = ()
    quoted: Sequence[Span] = ()


class ShownPair(NamedTuple):
    a: int
    b: int
    passages: Sequence[Passage]  # shared and reworded ones
    weight: float = 0.0
    coverage: tuple[float, float] = (0.0, 0.0)
    scores: Sequence[Score] = ()


def viewer(
    job: str, scripts: list[Path], documents: list[Shown], pairs: list[ShownPair], /, **values: Any
) -> str:
    """The job's page, with the viewer's scripts and then its own."""
    script = "\n".join(file.read_text("utf-8") for file in _SCRIPTS + scripts)
    # Only this script may run, whatever a user's text holds.
    digest = f"sha256-{b64encode(hashlib.sha256(script.encode()).digest()).decode()}"
    data = _data(documents, pairs) | {"isScan": job == "scan"}
    return page(job, data=data, script=script, script_hash=digest, **values)


def _data(documents: list[Shown], pairs: list[ShownPair]) -> dict[str, Any]:
    wide = [[match.start() for match in _TWO_UNITS.finditer(own.text)] for own in documents]

    def units(number: int, offsets: Iterable[int]) -> list[int]:
        """JavaScript counts in UTF-16."""
        return [offset + bisect_left(wide[number], offset) for offset in offsets]

    def plain(passage: Passage, pair: ShownPair) -> dict[str, Any]:
        a, b = (passage.a_start, passage.a_end), (passage.b_start, passage.b_end)
        found = {"a": units(pair.a, a), "b": units(pair.b, b), "score": passage.score}
        if isinstance(passage, RewordedPassage):
            found["sentences"] = [plain(sentence, pair) for sentence in passage.sentences]
            found["translated"] = passage.translated
        return found

    def of_pair(pair: ShownPair) -> dict[str, Any]:
        passages = [plain(passage, pair) for passage in pair.passages]
        shared = [own for own in passages if "sentences" not in own]
        reworded = [own for own in passages if "sentences" in own]
        return pair._asdict() | {"passages": shared, "reworded": reworded}

    def of_document(number: int, excerpts: list[Span]) -> dict[str, Any]:
        fields = (own := documents[number])._asdict()
        del fields["text"]
        return fields | {
            "length": units(number, [len(own.text)])[0],
            "excerpts": [[*units(number, span[:1]), own.text[slice(*span)]] for span in excerpts],
            "discounted": [units(number, span) for span in own.discounted],
            "quoted": [units(number, span) for span in own.quoted],
        }

    shown = [of_document(*both) for both in enumerate(_excerpts(documents, pairs))]
    return {"documents": shown, "pairs": list(map(of_pair, pairs))}


def _excerpts(documents: list[Shown], pairs: list[ShownPair]) -> list[list[Span]]:
    """Whole texts while there is room, those of the first pairs first. Then only the passages."""
    spans: dict[int, list[Span]] = {}
    for pair in pairs:
        spans.setdefault(pair.a, []).extend((own.a_start, own.a_end) for own in pair.passages)
        spans.setdefault(pair.b, []).extend((own.b_start, own.b_end) for own in pair.passages)
    excerpts, room = [list[Span]() for _ in documents], _MOST_CHARACTERS
    for number in dict.fromkeys([*spans, *range(len(documents))]):
        length, own = len(documents[number].text), excerpts[number]
        if length <= room:
            own.append((0, length))
            room -= length
            continue
        for start, stop in sorted([(0, 0), *spans.get(number, [])]):
            start, stop = max(0, start - _CONTEXT), min(length, stop + _CONTEXT)
            if own and start <= own[-1][1]:
                own[-1] = own[-1][0], max(stop, own[-1][1])
            else:
                own.append((start, stop))
    return excerpts
