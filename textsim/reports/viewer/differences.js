// What changed within a passage, word by word and sign by sign.

const TOKEN = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Khmr}\p{sc=Laoo}\p{sc=Mymr}]\p{M}*|[\p{L}\p{N}\p{M}\p{Cf}]+|\S/gu;
const MOST_CELLS = 4e6, MOVED_RUN = 5;

function tokensOf(text) {
  return Array.from(text.matchAll(TOKEN), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    key: match[0].replace(/\p{Cf}/gu, "").normalize("NFKC").toLowerCase()
      .replace(/[‘’]/g, "'").replace(/[“”„]/g, '"').replace(/[‐‑–—−]/g, "-"),
  }));
}

// For each of the two texts, the [start, end] of each stretch that the other lacks at that place.
function changes(a, b) {
  const x = tokensOf(a), y = tokensOf(b);
  matchInOrder(x, y);
  matchMoved(x, y);
  return [x, y].map((tokens) => {
    const spans = [];
    tokens.forEach((token, n) => {
      if (token.matched) return;
      if (n && !tokens[n - 1].matched) spans.at(-1)[1] = token.end;
      else spans.push([token.start, token.end]);
    });
    return spans;
  });
}

// The longest common subsequence. A long passage is first cut at a run that both sides have.
function matchInOrder(x, y) {
  let first = 0, last = 0;
  const shorter = Math.min(x.length, y.length);
  while (first < shorter && x[first].key === y[first].key) x[first].matched = y[first++].matched = true;
  while (last < shorter - first && x.at(-1 - last).key === y.at(-1 - last).key) {
    last++;
    x.at(-last).matched = y.at(-last).matched = true;
  }
  [x, y] = [x, y].map((tokens) => tokens.slice(first, tokens.length - last));
  if (x.length * y.length > MOST_CELLS) {
    const places = runsOf(y);
    for (let step = 0, middle = x.length >> 1; step < x.length; step++) {
      const i = (middle + step) % x.length, found = places.get(runAt(x, i));
      if (found?.length !== 1) continue;
      matchInOrder(x.slice(0, i), y.slice(0, found[0]));
      return matchInOrder(x.slice(i), y.slice(found[0]));
    }
    return;
  }
  const width = y.length + 1, lengths = new Uint16Array((x.length + 1) * width);
  for (let i = x.length - 1; i >= 0; i--) {
    for (let j = y.length - 1, at = i * width + j; j >= 0; j--, at--) {
      lengths[at] = x[i].key === y[j].key ? lengths[at + width + 1] + 1 : Math.max(lengths[at + 1], lengths[at + width]);
    }
  }
  for (let i = 0, j = 0; i < x.length && j < y.length;) {
    if (x[i].key === y[j].key) x[i++].matched = y[j++].matched = true;
    else if (lengths[(i + 1) * width + j] >= lengths[i * width + j + 1]) i++;
    else j++;
  }
}

// A clause that only changed places is still shared.
function matchMoved(x, y) {
  const places = runsOf(y);
  const isOpen = (tokens, at) => tokens.slice(at, at + MOVED_RUN).filter((token) => !token.matched).length > MOVED_RUN / 2;
  for (let i = 0; i < x.length; i++) {
    let j = isOpen(x, i) ? places.get(runAt(x, i))?.find((at) => isOpen(y, at)) : undefined;
    while (j < y.length && i < x.length && x[i].key === y[j].key) x[i++].matched = y[j++].matched = true;
  }
}

function runAt(tokens, at) {
  return tokens.slice(at, at + MOVED_RUN).map((token) => token.key).join(" ");
}

function runsOf(tokens) {
  const places = new Map();
  for (let at = 0; at + MOVED_RUN <= tokens.length; at++) {
    const run = runAt(tokens, at);
    places.has(run) ? places.get(run).push(at) : places.set(run, [at]);
  }
  return places;
}
