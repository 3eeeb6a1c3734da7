"""MacLaughlin et al.'s rules for a corpus (their section 4)."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from ...basics.errors import InputError
from ...experiments.corpora.splitting import topics_of
from ...files.news.corpus import News, NewsItem
from ...measures.content.profiles import TfIdf
from ...scoring.execution.executor import Executor
from ...scoring.rows import score
from ...searching.all_pairs import pairs_above
from ...searching.best_in_blocks import best_cosines
from ...text.sequences import offsets_of
from .job import blocks_of

MOST_SENTENCES = 75
RULES = {
    "empty": "Articles with no sentence",
    "copy": "Articles whose cosine with a source is above 0.8",
    "copied sentences": "Articles in which over 20% of the sentences are above 0.8",
    "unrelated": "Articles whose cosine with every source is below 0.2",
    "unrelated sentences": "Articles in which under 20% of the sentences are above 0.2",
    "duplicate": "Articles above 0.8 with an earlier one of the same source or study",
    "duplicate source": "Sources above 0.8 with an earlier one of the same article or study",
    "unused source": "Sources that no remaining article names",
    "cap": f"Sentences after a document's first {MOST_SENTENCES}",
}

_SAME, _RELATED, _SHARE = 0.8, 0.2, 0.2
_BAG = TfIdf(drop_stopwords=True)


@dataclass(frozen=True)
class Cleaned:
    """What `clean` kept, and what it removed.

    Attributes:
        news: The articles and sources that are left.
        counts: How many articles, sources or sentences each rule removed, by the rule's name.
        removed: The first rule that each removed article broke, by the article's id.
    """

    news: News
    counts: dict[str, int]
    removed: dict[str, str]


def check_not_empty(cleaned: Cleaned, remedy: str) -> None:
    if not cleaned.news.sizes.sum():
        rules = ", ".join(f"{rule} {n:,}" for rule, n in Counter(cleaned.removed.values()).items())
        why = f"Cleaning removed every article ({rules}). {remedy}"
        raise InputError(
            why
            if any(cleaned.counts.values())
            else "Every article is empty. Check the column text of the articles' table."
        )


def clean(news: News) -> Cleaned:
    """Removes empty, copied and unrelated articles, duplicates, and sources that are not used.

    Each document that is left keeps its first 75 sentences at most. The rules compare texts by the
    cosine of their TF-IDF vectors, without stop words.

    Args:
        news: The articles and their sources. This object is left as it is.

    Returns:
        A result with what is left in `news`, and what was removed in `counts` and `removed`.
    """
    removed = {article.id: "empty" for article in news.articles if not len(article.spans)}
    left = replace(news, articles=[a for a in news.articles if a.id not in removed])
    if not left.articles:
        return Cleaned(News([], {}), _counts(removed), removed)
    bag = _BAG.with_corpus([d.text for d in (*left.articles, *left.sources.values())])
    removed |= _copies_and_unrelated(left, bag)
    articles = [article for article in left.articles if article.id not in removed]
    removed |= dict.fromkeys(_duplicates(articles, map(topics_of, articles), bag), "duplicate")
    left = left.only(article for article in articles if article.id not in removed)
    merged = _with_sources_merged(left, bag)
    documents = [*merged.articles, *merged.sources.values()]
    counts = _counts(removed) | {
        "duplicate source": len(left.sources) - len(merged.sources),
        "unused source": len(news.sources) - len(left.sources),
        "cap": sum(len(document.spans[MOST_SENTENCES:]) for document in documents),
    }
    sources = {name: _capped(source) for name, source in merged.sources.items()}
    return Cleaned(News(list(map(_capped, merged.articles)), sources), counts, removed)


def _counts(removed: dict[str, str]) -> dict[str, int]:
    return dict.fromkeys(RULES, 0) | Counter(removed.values())


def _copies_and_unrelated(news: News, bag: TfIdf) -> dict[str, str]:
    pairs = [(a.text, source.text) for a in news.articles for source in news.sources_of(a)]
    starts = offsets_of(len(article.source_ids) for article in news.articles)[:-1]
    whole = np.maximum.reduceat(score(bag, *zip(*pairs, strict=True)), starts)
    texts, blocks, places = blocks_of(news)
    best = best_cosines(_BAG, texts, blocks, Executor([_BAG], 1))[places]
    starts = offsets_of(news.sizes)[:-1]
    broken = {
        "copy": whole > _SAME,
        "copied sentences": np.add.reduceat(best > _SAME, starts) / news.sizes > _SHARE,
        "unrelated": whole < _RELATED,
        "unrelated sentences": np.add.reduceat(best > _RELATED, starts) / news.sizes < _SHARE,
    }
    removed: dict[str, str] = {}
    for rule, breaks in broken.items():
        for number in np.flatnonzero(breaks):
            removed.setdefault(news.articles[number].id, rule)
    return removed


def _duplicates(
    documents: list[NewsItem], topics: Iterable[list[Hashable]], bag: TfIdf
) -> dict[str, str]:
    """By each duplicate's id, that of the earlier document on one of its topics that is kept."""
    members: dict[Hashable, list[int]] = {}
    for number, its_topics in enumerate(topics):
        for topic in its_topics:
            members.setdefault(topic, []).append(number)
    close = {
        (group[later], group[earlier])
        for group in {tuple(group) for group in members.values() if len(group) > 1}
        for earlier, later, value in pairs_above(
            bag, [documents[n].text for n in group], None, _SAME
        )
        if earlier < later and value > _SAME
    }
    originals: dict[str, str] = {}
    for later, earlier in sorted(close):
        if documents[earlier].id not in originals:
            originals.setdefault(documents[later].id, documents[earlier].id)
    return originals


def _with_sources_merged(news: News, bag: TfIdf) -> News:
    topics = {name: topics_of(source) for name, source in news.sources.items()}
    for article in news.articles:
        for name in article.source_ids:
            topics[name] += [article.source_ids, *(("study", s) for s in article.study_ids)]
    distinct = (list(dict.fromkeys(its_topics)) for its_topics in topics.values())
    kept = _duplicates(list(news.sources.values()), distinct, bag)

    def redirected(article: NewsItem) -> NewsItem:
        names = dict.fromkeys(kept.get(name, name) for name in article.source_ids)
        # The studies of a source that goes must still keep its articles together.
        studies = [s for d in (article, *news.sources_of(article)) for s in d.study_ids]
        return replace(article, source_ids=tuple(names), study_ids=tuple(dict.fromkeys(studies)))

    return news.only(map(redirected, news.articles))


def _capped(document: NewsItem) -> NewsItem:
    spans, labels = document.spans[:MOST_SENTENCES], document.labels[:MOST_SENTENCES]
    return replace(document, spans=spans, labels=labels)
