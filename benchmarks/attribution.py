"""`textsim attribute` on the whole of InSciOut: its time, and the sources that it finds."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import corpora
import numpy as np
from timing import new_process

import textsim
from textsim.attribution.finding import likely_sources, source_scores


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
    names, pool = list(news.sources), [source.text for source in news.sources.values()]
    held_out = names[1::2]
    articles = [own for own in news.articles if own.source_ids[0] in held_out]
    texts = [own.text for own in articles]

    def right(found: list[int]) -> float:
        return np.mean([names[n] in own.source_ids for n, own in zip(found, articles, strict=True)])

    by_tfidf = right(textsim.Index("tfidf", pool).top_k(texts, k=1)[0][:, 0].tolist())
    first = right([scores.argmax() for scores in source_scores(texts, pool)])
    kept = [names[found[0]] if found else "" for found in likely_sources(texts, pool)]
    named = np.mean([name in own.source_ids for name, own in zip(kept, articles, strict=True)])
    none = []
    for withheld in np.array_split(held_out, 20):
        rest = [text for name, text in zip(names, pool, strict=True) if name not in withheld]
        found = zip(articles, likely_sources(texts, rest), strict=True)
        none += [not chosen for own, chosen in found if set(own.source_ids) <= set(withheld)]
    yield f"\n| Of {len(articles):,} articles, among {len(pool)} releases | Share |\n|---|--:|"
    yield f"| The right release is first by `tfidf` | {by_tfidf:.1%} |"
    yield f"| The right release is first by `attribute` | {first:.1%} |"
    yield f"| It is first, and close enough to be named | {named:.1%} |"
    yield f"| No source is named when the right one is withheld | {np.mean(none):.1%} |"
