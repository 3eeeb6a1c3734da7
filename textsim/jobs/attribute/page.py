"""An article's sentences beside the source sentences behind them."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise

from ...reports.pages import page
from ...text.marking import Segment, marker, words_of
from .flags import Flag
from .grading.grades import NAMES
from .sentences import Attribution, Sentence, rounded_percentages, shares_by_grade

_FLAGS = {
    "number": "changed number",
    "rounding": "rounded number",
    "negation": "flipped negation",
    "direction": "opposite direction",
    "strength": "stronger claim",
    "subject": "other subjects",
}


def flag_text(flag: Flag) -> str:
    if flag.kind.endswith("quotation"):
        return "reused quotation" if flag.kind == "quotation" else "quotation that no source has"
    if flag.kind == "translation":
        return "possible translation"
    if not flag.source_text:
        return " ".join(f'number that no source has: "{flag.text}"'.split())
    told = f'{_FLAGS[flag.kind]}: "{flag.text}" for the source\'s "{flag.source_text}"'
    return " ".join(told.split())


def attribution_page(
    name: str, attribution: Attribution, sources: list[tuple[str, str]], study: str | None = None
) -> str:
    """`sources` has each one's name and text. `study` is the address of a study's report."""
    users: list[dict[tuple[int, int], list[int]]] = [{} for _ in sources]
    rows = []
    for number, sentence in enumerate(attribution, 1):
        alone = (match for own in attribution.by_source for match in own.get(number - 1, ()))
        for match in dict.fromkeys([*sentence.matches, *alone]):
            users[match.source].setdefault((match.start, match.end), []).append(number)
        theirs = [word for match in sentence.matches for word in words_of(match.text)]
        in_source = marker(words_of(sentence.text))
        matches = [(match, in_source(match.text)) for match in sentence.matches]
        flags = list(dict.fromkeys(map(flag_text, sentence.flags)))
        rows.append((sentence, list(_pieces(sentence, marker(theirs))), matches, flags))
    whole = [
        (source, list(_parts(text, used)))
        for (source, text), used in zip(sources, users, strict=True)
    ]
    by_grade = shares_by_grade(attribution)
    values = {"rows": rows, "sources": whole, "names": NAMES, "by_grade": by_grade, "study": study}
    percentages = rounded_percentages(by_grade)
    return page("attribute", name=name, found=attribution, percentages=percentages, **values)


def _pieces(
    sentence: Sentence, mark: Callable[[str], list[Segment]]
) -> Iterator[tuple[Segment, bool]]:
    """Each with whether nothing supports it. In a novel sentence, that goes without saying."""
    edges = [
        edge - sentence.start
        for span in sentence.unsupported * (sentence.grade > 0)
        for edge in span
    ]
    reached = 0
    for piece in mark(sentence.text):
        stop = reached + len(piece.text)
        cuts = [reached, *(edge for edge in edges if reached < edge < stop), stop]
        for a, b in pairwise(cuts):
            yield piece._replace(text=sentence.text[a:b]), bisect_right(edges, a) % 2 == 1
        reached = stop


def _parts(
    text: str, used: dict[tuple[int, int], list[int]]
) -> Iterator[tuple[int, str, list[int]]]:
    """The whole text: each part's start, its text, and the sentences that it is behind."""
    reached = 0
    for (start, stop), numbers in sorted(used.items()):
        yield from ((reached, text[reached:start], []), (start, text[start:stop], numbers))
        reached = stop
    yield reached, text[reached:], []
