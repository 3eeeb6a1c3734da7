"""An article's sentences beside the source sentences behind them."""

from collections.abc import Iterator
from typing import Any

from ..attribution.flags import Flag
from ..attribution.grades import NAMES
from ..attribution.sentences import Attribution
from ..text.marking import marker, words_of
from .pages import page

COLUMNS = ["start", "end", "text", "score", "grade", "flags", "sources", "source_text"]


def flag_text(flag: Flag) -> str:
    if flag.kind == "quotation":
        return "reused quotation"
    kind = "changed number" if flag.kind == "number" else "flipped negation"
    return " ".join(f'{kind}: "{flag.text}" for the source\'s "{flag.source_text}"'.split())


def table_rows(found: Attribution, names: list[str]) -> Iterator[list[Any]]:
    """For `COLUMNS`. Several flags or matches take a line each in their cell."""
    for own in found:
        flags, sources = map(flag_text, own.flags), (names[match.source] for match in own.matches)
        texts = (" ".join(match.text.split()) for match in own.matches)
        listed = map("\n".join, (flags, sources, texts))
        yield [own.start, own.end, own.text, round(own.score, 6), own.grade, *listed]


def attribution_page(name: str, found: Attribution, sources: list[tuple[str, str]]) -> str:
    """`sources` has each one's name and text."""
    users: list[dict[tuple[int, int], list[int]]] = [{} for _ in sources]
    rows = []
    for number, sentence in enumerate(found, 1):
        for match in sentence.matches:
            users[match.source].setdefault((match.start, match.end), []).append(number)
        theirs = [word for match in sentence.matches for word in words_of(match.text)]
        matches = [(m, marker(words_of(sentence.text))(m.text)) for m in sentence.matches]
        flags = list(dict.fromkeys(map(flag_text, sentence.flags)))
        rows.append((sentence, marker(theirs)(sentence.text), matches, flags))
    whole = [
        (own, list(_parts(text, used))) for (own, text), used in zip(sources, users, strict=True)
    ]
    values = {"rows": rows, "sources": whole, "names": NAMES, "by_grade": found._by_grade()}
    return page("attribution.html", name=name, found=found, **values)


def _parts(
    text: str, used: dict[tuple[int, int], list[int]]
) -> Iterator[tuple[int, str, list[int]]]:
    """The whole text: each part's start, its text, and the sentences that it is behind."""
    reached = 0
    for (start, stop), numbers in sorted(used.items()):
        yield from ((reached, text[reached:start], []), (start, text[start:stop], numbers))
        reached = stop
    yield reached, text[reached:], []
