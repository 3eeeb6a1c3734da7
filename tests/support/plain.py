"""Each kernel's job in plain Python, written for clarity and with no thought of speed."""

import math
import statistics
from collections import Counter
from itertools import combinations

import regex

_ALONE = (
    r"[[[\u0e01-\u0e46\u0e81-\u0ec6\u1000-\u103f\u1780-\u17b3\u3005-\u3007\u3021-\u303c"
    r"\u3041-\u30ff\u31f0-\u31ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9d\U0001aff0-\U0001b16f"
    r"\U00020000-\U0003ffff]&&[\p{L}\p{Nl}\p{No}]]\u2f00-\u2fd5]"
)
_LETTER = rf"[[\p{{L}}\p{{Nl}}\p{{No}}]--{_ALONE}]"
_WORD = regex.compile(
    rf"{_ALONE}\p{{M}}*"
    rf"|[{_LETTER}\p{{Nd}}]"
    rf"(?:[{_LETTER}\p{{Nd}}\p{{M}}]|(?<!\p{{Nd}})'(?={_LETTER})|(?<=\p{{Nd}})[.,](?=\p{{Nd}})"
    rf"|(?<!\p{{Nd}})[+#](?=\+?+(?![{_LETTER}\p{{Nd}}+])))*",
    regex.V1,
)


def words(text):
    return _WORD.findall(text)


def ngrams(units, n):
    return Counter(tuple(units[i : i + n]) for i in range(len(units) - n + 1))


def overlap(a, b, n):
    x, y = ngrams(a, n), ngrams(b, n)
    shared = x.keys() & y.keys()
    return [
        len(x),
        len(y),
        len(shared),
        (x & y).total(),
        sum(x[gram] * y[gram] for gram in shared),
        sum(count**2 for count in x.values()),
        sum(count**2 for count in y.values()),
        sum(x[gram] ** 2 for gram in shared),
        sum(y[gram] ** 2 for gram in shared),
    ]


def bleu(a, b, depth):
    logs, halvings = [], 0
    for n in range(1, min(depth, len(a)) + 1):
        matched = (ngrams(a, n) & ngrams(b, n)).total()
        halvings += not matched
        logs.append(math.log((matched or 0.5**halvings) / (len(a) - n + 1)))
    if not set(a) & set(b):
        return 0.0
    return min(1, math.exp(1 - len(b) / len(a))) * math.exp(statistics.fmean(logs))


def chrf(a, b, depth):
    counts = [(ngrams(a, n), ngrams(b, n)) for n in range(1, min(depth, len(a), len(b)) + 1)]
    if not set(a) & set(b):
        return 0.0
    precision = statistics.fmean((x & y).total() / x.total() for x, y in counts)
    recall = statistics.fmean((x & y).total() / y.total() for x, y in counts)
    return 5 * precision * recall / (4 * precision + recall)


def _subsequence_table(a, b):
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            table[i + 1][j + 1] = (
                table[i][j] + 1 if x == y else max(table[i][j + 1], table[i + 1][j])
            )
    return table


def subsequence(a, b):
    return _subsequence_table(a, b)[-1][-1]


def union_hits(sentences_a, sentences_b):
    on_a_subsequence = Counter()
    for b in sentences_b:
        places = set()
        for a in sentences_a:
            table, i, j = _subsequence_table(b, a), len(b), len(a)
            while i and j:
                if b[i - 1] == a[j - 1]:
                    i, j = i - 1, j - 1
                    places.add(i)
                elif table[i][j - 1] > table[i - 1][j]:
                    j -= 1
                else:
                    i -= 1
        on_a_subsequence.update(b[i] for i in places)
    return (on_a_subsequence & Counter(unit for a in sentences_a for unit in a)).total()


def _match_length(a, b, i, j):
    length = 0
    while i + length < len(a) and j + length < len(b) and a[i + length] == b[j + length]:
        length += 1
    return length


def longest_substring(a, b):
    starts = ((i, j) for i in range(len(a)) for j in range(len(b)))
    return max((_match_length(a, b, i, j) for i, j in starts), default=0)


def tiling(a, b, shortest):
    a, b, covered = list(a), list(b), 0
    while (length := longest_substring(a, b)) >= shortest:
        for i in range(len(a)):
            for j in range(len(b)):
                if _match_length(a, b, i, j) >= length:
                    a[i : i + length], b[j : j + length] = ["a"] * length, ["b"] * length
                    covered += length
    return covered


def local_alignment(a, b, groups):
    matched, gapped_a, gapped_b = Counter(), Counter(), Counter()
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            gain = 5 if x == y else 3 if groups[x] == groups[y] != 0 else -3
            before = max(table[i - 1, j - 1] for table in (matched, gapped_a, gapped_b))
            matched[i, j] = max(0, before + gain)
            gapped_a[i, j] = max(0, matched[i - 1, j] - 5, gapped_a[i - 1, j] - 1)
            gapped_b[i, j] = max(0, matched[i, j - 1] - 5, gapped_b[i, j - 1] - 1)
    return max(matched.values(), default=0)


def _word_pair_distances(a, b):
    couples = list(combinations([unit for unit in dict.fromkeys(a) if unit in b], 2))
    return [[text.index(v) - text.index(u) for u, v in couples] for text in (a, b)]


def order_correlation(a, b):
    _, in_b = _word_pair_distances(a, b)
    return statistics.fmean(1 if d > 0 else -1 for d in in_b) if in_b else math.nan


def distance_correlation(a, b):
    in_a, in_b = _word_pair_distances(a, b)
    return statistics.correlation(in_a, in_b) if len(in_a) >= 3 else math.nan


def mtld(units, threshold):
    def one_pass(units):
        factors, segment = 0, []
        for unit in units:
            segment.append(unit)
            if len(set(segment)) / len(segment) < threshold:
                factors, segment = factors + 1, []
        if segment:
            factors += (1 - len(set(segment)) / len(segment)) / (1 - threshold)
        return len(units) / (factors or 1)

    return (one_pass(units) + one_pass(units[::-1])) / 2


def keselj(a, b, n, size):
    x, y = (
        Counter({gram: count / grams.total() for gram, count in grams.most_common(size)})
        for grams in (ngrams(a, n), ngrams(b, n))
    )
    return sum((2 * (x[gram] - y[gram]) / (x[gram] + y[gram])) ** 2 for gram in x | y)


def tfidf(a, b, corpus, orders):
    def vector(units):
        return {
            gram: count * (1 + math.log((1 + len(corpus)) / (1 + frequency(gram))))
            for n in orders
            for gram, count in ngrams(units, n).items()
        }

    def frequency(gram):
        return sum(gram in ngrams(text, len(gram)) for text in corpus)

    x, y = vector(a), vector(b)
    product = sum(weight * y.get(gram, 0) for gram, weight in x.items())
    return product and product / math.hypot(*x.values()) / math.hypot(*y.values())


def meteor_matches(a, b, stages):
    """`stages` are functions that say whether a word of a takes a word of b."""
    partners = {}
    for takes in stages:
        for i in reversed(range(len(a))):
            free = [j for j in range(len(b)) if j not in partners.values() and takes(a[i], b[j])]
            if i not in partners and free:
                partners[i] = free[-1]
    return [len(partners), sum(partners.get(i - 1) != j - 1 for i, j in partners.items())]
