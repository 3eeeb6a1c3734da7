"""Seeded articles in which a sentence with "said" is copied, and one with "sunny" is not."""

import json
import random

from textsim.files.news.corpus import News, NewsItem

WORDS = [a + b + c for a in "bdfgklmnprt" for b in ("a", "o", "u") for c in ("lk", "mp", "rn", "x")]


def sentence(draw, cue="", words=WORDS):
    return (
        " ".join([*draw.sample(words, draw.randint(5, 9)), *filter(None, [cue])]).capitalize() + "."
    )


def news_of(articles, sources):
    """From {id: (source ids, text)} and {id: text}."""
    return News(
        [NewsItem.of(name, text, source_ids=tuple(own)) for name, (own, text) in articles.items()],
        {name: NewsItem.of(name, text) for name, text in sources.items()},
    )


def made_up(count=20, seed=0):
    draw, articles, sources = random.Random(seed), {}, {}
    for number in range(count):
        own = [sentence(draw, "said") for _ in range(6)]
        sources[f"s{number}"] = " ".join(own)
        for copy in "ab":
            mixed = [*draw.sample(own, 3), *(sentence(draw, "sunny") for _ in range(4))]
            articles[f"{number}{copy}"] = [f"s{number}"], "\n".join(draw.sample(mixed, 7))
    return news_of(articles, sources)


def write_news(folder, news):
    articles = [{"id": a.id, "source_ids": a.source_ids, "text": a.text} for a in news.articles]
    sources = [{"id": source.id, "text": source.text} for source in news.sources.values()]
    paths = folder / "articles.jsonl", folder / "sources.jsonl"
    for path, rows in zip(paths, (articles, sources), strict=True):
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return paths


def write_tiny_bert(folder):
    from textsim.basics.extras import extra

    torch, library = extra("torch", "encoders"), extra("transformers", "encoders")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "said", "sunny", *WORDS]
    library.BertTokenizer({piece: n for n, piece in enumerate(pieces)}).save_pretrained(folder)
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
    config = library.BertConfig(
        vocab_size=len(pieces), num_hidden_layers=4, max_position_embeddings=64, **sizes
    )
    torch.manual_seed(0)
    library.BertModel(config).save_pretrained(folder)
    return str(folder)
