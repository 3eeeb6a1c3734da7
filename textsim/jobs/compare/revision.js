// All that differs between two whole texts, within their passages and outside them.

const SURE_RUN = 8; // tokens in a row that do not match by chance

// Gives the `changes` and the `runs` of equal text, each with its [start, end] in a and in b, and
// each side's `layers` of spans to mark. It gives nothing for unrelated texts.
function revisionOf(pair) {
  const [x, y] = [pair.a, pair.b].map((number) => data.documents[number].excerpts.flatMap(([at, text]) => tokensOf(text, at)));
  y.forEach((token, place) => (token.place = place)); // across excerpts
  matchWhole(x, y, pair.passages);
  // A capital letter or a raised figure is a change, though the words belong together.
  for (const token of x) if (token.twin && token.twin.spelling !== token.spelling) token.twin = undefined;
  markMoves(x);
  const twins = new Set(x.map((token) => token.twin).filter(Boolean));
  if (!pair.passages.length && !pair.reworded.length && 4 * twins.size < x.length + y.length) return;
  const runs = equalRuns(x), placed = ({ a, b }) => ({ a: characters(x, a), b: characters(y, b) });
  const layers = { a: layersOf(x, "a", pair, runs), b: layersOf(y, "b", pair, runs) };
  return { changes: changesBetween(runs, x, y, twins).map(placed), runs: runs.map(placed), layers };
}

// Each step overrules the one before it.
function layersOf(tokens, side, pair, runs) {
  const paint = (own, layer) => own.forEach((token) => (token.layer = layer));
  paint(tokens, "alone");
  for (const passage of pair.reworded) paint(within(tokens, passage[side]), "reworded");
  for (const passage of pair.passages) paint(within(tokens, passage[side]), "changed");
  for (const run of runs) if (run.moved) paint(tokens.slice(...run[side]), "moved");
  for (const run of runs) if (!run.moved) paint(tokens.slice(...run[side]), "kept");
  return Object.fromEntries(["changed", "alone", "moved"].map((layer) => [layer, spansOf(tokens, (token) => token.layer === layer)]));
}

const within = (tokens, [start, end]) => tokens.slice(...[start, end].map((at) => firstWith(tokens, (token) => token.start >= at)));

// Where there is no token, the place is just after the one before.
function characters(tokens, [first, stop]) {
  const end = tokens[stop - 1]?.end ?? 0;
  return [first < stop ? tokens[first].start : end, end];
}

function matchWhole(x, y, passages) {
  for (const passage of passages) within(x, passage.a).forEach((token) => (token.passage = passage));
  matchInOrder(x, y);
  tidy(x, y);
  dropChance(x, y);
  const elsewhere = passages.filter(({ a }) => 2 * within(x, a).filter((token) => token.twin).length < within(x, a).length);
  matchMoved(x, y);
  // These are matched as copies, since several passages may have the same place in b.
  for (const { a, b } of elsewhere) {
    const copies = [within(x, a), within(y, b)].map((own) => own.map((token, place) => ({ ...token, place, twin: undefined, token })));
    match(...copies);
    for (const { token, twin } of copies[0]) token.twin = twin?.token;
  }
  dropChance(x, y);
}

// Outside the passages, a few equal words between larger differences mean nothing. Dropping some lays others bare.
function dropChance(x, y) {
  const between = (p, q) => Math.max(q.a[0] - p.a[1], Math.abs(q.b[0] - p.b[1]));
  for (let round = 0; round < 3; round++) {
    equalRuns(x).forEach((run, n, runs) => {
      const before = runs[n - 1] ?? { a: [0, 0], b: [0, 0] }, after = runs[n + 1] ?? { a: [x.length], b: [y.length] };
      if (run.a[1] - run.a[0] > Math.min(SURE_RUN - 1, between(before, run), between(run, after))) return;
      const own = x.slice(...run.a);
      if (own.some(({ passage, twin }) => twin.start >= passage?.b[0] && twin.start < passage.b[1])) return;
      for (const token of own) token.twin = token.twin.twin = undefined;
    });
  }
}

// As much as possible stayed in its place, and the rest has moved.
function markMoves(x) {
  const matched = x.filter((token) => token.twin);
  matched.forEach((token) => (token.moved = true));
  longestRising(matched, (token) => token.twin.place).forEach((token) => (token.moved = false));
}

// These count in tokens, and are in the order of a.
function equalRuns(x) {
  const runs = [];
  x.forEach(({ twin, moved }, place) => {
    const last = runs.at(-1);
    if (!twin) return;
    if (last?.a[1] === place && last.b[1] === twin.place && last.moved === moved) last.a[1]++, last.b[1]++;
    else runs.push({ a: [place, place + 1], b: [twin.place, twin.place + 1], moved });
  });
  return runs;
}

// A change is what follows a run on either side, or a move.
function changesBetween(runs, x, y, twins) {
  const changes = [], counted = new Set(), size = ({ a, b }) => Math.max(a[1] - a[0], b[1] - b[0]);
  [{ a: [0, 0], b: [0, 0] }, ...runs].forEach((run, n) => {
    const next = runs[n], last = changes.at(-1);
    let stop = run.b[1];
    while (stop < y.length && !twins.has(y[stop]) && !counted.has(run.b[1])) stop++;
    counted.add(run.b[1]);
    const edit = { a: [run.a[1], next?.a[0] ?? x.length], b: [run.b[1], stop] };
    // The few words that a rewritten sentence keeps do not make several changes of it.
    const isJoined = last?.a[1] === run.a[0] && last.b[1] === run.b[0] && size(run) <= Math.min(MOVED_RUN, size(last), size(edit));
    if (isJoined) [last.a[1], last.b[1]] = [edit.a[1], stop];
    else if (size(edit)) changes.push(edit);
    const goesOn = run.moved && next?.b[0] === stop;
    if (next?.moved && !goesOn) changes.push({ a: [...next.a], b: [...next.b] });
  });
  return changes;
}
