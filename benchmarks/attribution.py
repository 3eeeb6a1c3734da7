"""`textsim attribute` on the whole of InSciOut: its time, and the sources that it finds."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import corpora
import numpy as np
from timing import new_process

import textsim
from textsim.jobs.attribute.study.finding import source_scores


def study() -> Iterator[str]:
    articles, sources = (corpora.path("insciout") / f"{n}.jsonl" for n in ("articles", "sources"))
    yield "\n| `textsim attribute`, all of InSciOut | Seconds | Peak MB |\n|---|--:|--:|"
    with tempfile.TemporaryDirectory() as folder:
        command = "-m", "textsim", "attribute", articles, "-s", sources, "-o", Path(folder, "a.csv")
        more = "--sentences", Path(folder, "s.csv"), "--html", Path(folder, "report.html")
        for work, options in {
            "A row for each article": (),
            "With sentences and pages": more,
        }.items():
            taken, peak, _ = new_process(*command, *options)
            yield f"| {work} | {taken:.0f} | {peak:,.0f} |"


def sources() -> Iterator[str]:
    """The finder was fitted to every other release, so only the rest are counted."""
    news = corpora.insciout()
    pool = {name: source.text for name, source in news.sources.items()}
    names, held_out = list(pool), list(pool)[1::2]
    articles = {own.id: own for own in news.articles if own.source_ids[0] in held_out}
    texts = [own.text for own in articles.values()]

    def right(found: list[int]) -> float:
        both = zip(found, articles.values(), strict=True)
        return np.mean([names[n] in own.source_ids for n, own in both])

    def named(wanted: list[str], given: list[str]) -> list[tuple[list[str], str]]:
        some = {name: own.text for name, own in articles.items() if own.source_ids[0] in wanted}
        found = textsim.attribute_all(some, {name: pool[name] for name in given})
        return [(own.sources, articles[own.name].source_ids[0]) for own in found.articles]

    by_tfidf = right(textsim.Index("tfidf", [*pool.values()]).top_k(texts, k=1)[0][:, 0].tolist())
    first = right([scores.argmax() for scores in source_scores(texts, [*pool.values()])])
    yield f"\nOf {len(articles):,} articles, among {len(pool)} releases, the right one is first"
    yield f"for {by_tfidf:.1%} by `tfidf`, and for {first:.1%} by `attribute`."
    yield "\n| Releases | The right one is named | Another is named | Without it, none is named |"
    yield "|--:|--:|--:|--:|"
    for size in (5, 19, len(pool)):
        present, absent, rng = [], [], random.Random(0)
        for start in range(0, len(held_out), 5):
            wanted = held_out[start : start + 5]
            others = rng.sample([name for name in names if name not in wanted], len(pool) - 5)
            present += named(wanted, wanted + others[: size - len(wanted)])
            absent += named(wanted, others[:size])
        shares = (
            [own in found for found, own in present],
            [bool(set(found) - {own}) for found, own in present],
            [not found for found, _ in absent],
        )
        yield f"| {size} | {' | '.join(f'{np.mean(own):.1%}' for own in shares)} |"


def flags() -> Iterator[str]:
    def share(articles: list[str]) -> float:
        found = (textsim.attribute(a, [b]) for a, b in zip(articles, text, strict=True))
        kinds = ({flag.kind for sentence in own for flag in sentence.flags} for own in found)
        return sum(bool(own - {"quotation"}) for own in kinds) / len(text)

    text, same, changed = corpora.demetr()
    yield f"\nFlagged: {share(changed):.0%} of changes, and {share(same):.0%} of paraphrases."
