"""`align` against text-matcher, what the index keeps, and `scan` on folders with planted copies."""

import gzip
import io
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import chain, combinations, product
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import corpora
from report import row
from timing import Race, new_process, seconds

import textsim
from textsim.alignment import by_words
from textsim.jobs.folders import read_documents
from textsim.jobs.scan.candidates import candidates
from textsim.jobs.scan.collection import Collection
from textsim.text.word_lists import ENGLISH_STOP_WORDS

PROMPT = (
    "Write about five hundred words on a subject of your choice. Explain it to a reader who has "
    "never heard of it, use your own words throughout, and hand the essay in by Friday."
)


def aligning() -> Iterator[str]:
    from text_matcher import matcher

    def peer(a: str, b: str) -> object:
        return matcher.Matcher(matcher.Text(a, "a"), matcher.Text(b, "b")).extended_matches

    pairs, rounds = corpora.pan(), []
    for pair in pairs[::500]:
        textsim.align(pair.a, pair.b)  # compilation is measured elsewhere
    stop_words = SimpleNamespace(words=lambda _: sorted(ENGLISH_STOP_WORDS))  # spares a download
    with mock.patch("nltk.corpus.stopwords", stop_words), redirect_stdout(io.StringIO()):
        for turn in range(7):
            sample, times = pairs[turn::50], []
            for job in (peer, textsim.align):
                start = time.perf_counter()
                for pair in sample:
                    job(pair.a, pair.b)
                times.append((time.perf_counter() - start) / len(sample))
            rounds.append((*times, times[0] / times[1]))
    found = Race(*map(statistics.median, zip(*rounds, strict=True)))
    yield row("`align`, PAN documents", "text-matcher", found)


def index() -> Iterator[str]:
    pairs = corpora.pan()
    suspects, sources = (list(dict.fromkeys(getattr(p, side) for p in pairs)) for side in "ab")
    collection = Collection.of(suspects + sources)
    own, others = range(len(suspects)), range(len(suspects), len(suspects) + len(sources))
    kept = {pair[:2] for pair in candidates(collection, own, others)}
    in_a, in_b = dict(zip(suspects, own, strict=True)), dict(zip(sources, others, strict=True))
    sets = {
        "PAN's pairs with a case": [(in_a[p.a], in_b[p.b]) for p in pairs if p.cases],
        "Every 30th suspicious document with every source": list(product(own[::30], others)),
    }
    yield f"\nThe index proposes {len(kept):,} of {len(own) * len(others):,} pairs.\n"
    yield "| Aligning | Pairs | With passages | Of those, kept | Of their words, kept |"
    yield "|---|--:|--:|--:|--:|"
    for name, tried in sets.items():
        boxes = (by_words.boxes(*map(collection.document, pair)) for pair in tried)
        words = {
            p: sum(b.a_end - b.a_start for b in own)
            for p, own in zip(tried, boxes, strict=True)
            if own
        }
        share = len(words.keys() & kept) / len(words)
        of_words = sum(words[pair] for pair in words.keys() & kept) / sum(words.values())
        yield f"| {name} | {len(tried):,} | {len(words):,} | {share:.1%} | {of_words:.1%} |"


def scanning() -> Iterator[str]:
    yield "\n| `textsim scan` | Seconds | Lowest rank of a copy | Page, MB | Opens in |"
    yield "|---|--:|--:|--:|--:|"
    for count in (200, 2000):
        with tempfile.TemporaryDirectory() as folder:
            planted, page = _write_essays(Path(folder), count), Path(folder, "report.html")
            command = [sys.executable, "-m", "textsim", "scan", folder, "-o", page, "--json"]
            times = []
            for _ in range(4):
                start = time.perf_counter()
                printed = subprocess.run(command, check=True, capture_output=True).stdout
                times.append(time.perf_counter() - start)
            found = [
                {int(Path(p[side]).stem) for side in "ab"} for p in json.loads(printed)["pairs"]
            ]
            lowest = max(found.index(pair) for pair in planted) + 1
            cells = f"{statistics.median(times[1:]):.1f} | {lowest}, of {len(planted)} copied pairs"
            size = page.stat().st_size / 1e6
            yield f"| {count:,} essays | {cells} | {size:.1f} | {_opening(page):.2f} s |"


def rewording() -> Iterator[str]:
    """Articles that are unrelated, apart from the rewrites that are hidden in them."""
    articles = [text[:12_000] for text in corpora.articles() if len(text.split()) > 400][600:]
    with gzip.open(corpora.path("hppt/rewrites.jsonl.gz"), "rt", encoding="utf-8") as file:
        rewrites = list({row["original"]: row["rewrite"] for row in map(json.loads, file)}.items())
    yield "\n| Articles in a scan | Pairs | Wrongly called reworded | Hidden rewrites found |"
    yield "|--:|--:|--:|--:|"
    for size in (20, 120):
        starts, wrong, found = range(0, len(articles) - size + 1, size), 0, []
        for start in starts:
            texts = {str(n): text for n, text in enumerate(articles[start : start + size])}
            wrong += len(textsim.scan(texts).reworded)
            for n, text in enumerate(chain(*rewrites[start // 4 : (start + size) // 4])):
                texts[str(n)] += f"\n{text}"
            result = textsim.scan(texts)
            listed = {pair[:2] for pair in (*result.pairs, *result.reworded)}
            found += [(str(n), str(n + 1)) in listed for n in range(0, size // 2, 2)]
        pairs = len(starts) * size * (size - 1) // 2
        yield f"| {size} | {pairs:,} | {wrong} | {sum(found)} of {len(found)} |"


def theses() -> Iterator[str]:
    yield "\n| `textsim scan` | Seconds | Peak MB | Pairs | Planted ones found |"
    yield "|---|--:|--:|--:|--:|"
    every = re.findall(r"\S+\s*", "\n\n".join(corpora.articles()))
    texts = [every[start : start + 47_000] for start in range(0, 90 * 47_000, 47_000)]
    for count in (9, 90):
        with tempfile.TemporaryDirectory() as folder:
            for number, words in enumerate(texts[:count]):
                copied = texts[number - 1][9000:9060] * (number % 2)
                text = "".join(words[:20_000] + copied + words[20_000:])
                Path(folder, f"{number}.txt").write_text(text, encoding="utf-8")
            page = Path(folder, "report.html")
            taken, peak, printed = new_process(
                "-m", "textsim", "scan", folder, "-o", page, "--json"
            )
        found = 0
        for pair in (pairs := json.loads(printed)["pairs"]):
            first, second = sorted(int(Path(pair[side]).stem) for side in "ab")
            part = "".join(texts[first][9020:9040])
            found += second == first + 1 and any(part in p["a_text"] for p in pair["passages"])
        cells = f"{taken:.1f} | {peak:,.0f} | {len(pairs):,} | {found} of {count // 2}"
        yield f"| {count} theses of 47,000 words | {cells} |"


def reading() -> Iterator[str]:
    import docx

    with tempfile.TemporaryDirectory() as folder:
        for number, sentences in enumerate(corpora.essays(2000, words=500)):
            document = docx.Document()
            for start in range(0, len(sentences), 5):
                document.add_paragraph(" ".join(sentences[start : start + 5]))
            document.save(Path(folder, f"{number}.docx"))
        taken = seconds(lambda: read_documents(Path(folder), [], None, False))
    yield f"\nReading 2,000 Word files takes {taken:.1f} s."


def _write_essays(folder: Path, count: int) -> list[set[int]]:
    """Each has the prompt. Gives the pairs that are copies."""
    essays, draw = corpora.essays(count, words=500), random.Random(0)
    vocabulary = " ".join(essays[-1]).split()

    def edited(sentences: list[str], every: int) -> list[str]:
        words = " ".join(sentences).split()
        return [draw.choice(vocabulary) if n % every == 0 else w for n, w in enumerate(words, 1)]

    copies = {
        1: essays[0],
        3: edited(essays[2], 8),
        5: edited(essays[4], 3),
        7: draw.sample(essays[6], len(essays[6])),
        9: essays[9][:10] + essays[8][5:9] + essays[9][14:],
        11: essays[11][:10] + edited(essays[10][:12], 5) + essays[11][22:],
    }
    ring = {
        number: essays[number][:15] + edited(essays[20][:15], number) for number in range(21, 26)
    }
    for number, parts in (dict(enumerate(essays)) | copies | ring).items():
        (folder / f"{number}.txt").write_text(f"{PROMPT}\n\n{' '.join(parts)}\n", encoding="utf-8")
    return [{n - 1, n} for n in copies] + list(map(set, combinations([20, *ring], 2)))


def _opening(page: Path) -> float:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        tab.goto(page.as_uri())
        tab.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        return time.perf_counter() - start
