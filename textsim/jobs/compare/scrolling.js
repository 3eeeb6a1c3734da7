// Scrolling one text brings the same place in the other beside it.

// `sides` has the two boxes of `markedText`, which must be cut at the edges of the `runs`.
// Call the function that this gives after you have scrolled a box yourself.
function scrollTogether(sides, runs, isOn) {
  const settled = new Map(); // where a script left a box, so that this is not taken for the reader's scrolling
  const settle = () => Object.values(sides).forEach((box) => settled.set(box, box.scrollTop));
  for (const [own, other] of ["ab", "ba"]) {
    const [leader, follower] = [sides[own], sides[other]], sorted = runs.toSorted((p, q) => p[own][0] - q[own][0]);
    // The heights on the two sides of the nth edge of a run. Beyond the runs, they are the boxes' ends.
    const heights = (n) => [own, other].map((side) => (n < 0 ? 0 : heightOf(sides[side], sorted[n >> 1]?.[side][n % 2])));
    const edges = Array.from({ length: 2 * sorted.length }, (_, n) => n);
    leader.onscroll = () => {
      if (leader.scrollTop === settled.get(leader) || !isOn()) return;
      const line = readingLine(leader), at = leader.scrollTop + line;
      const n = firstWith(edges, (edge) => heights(edge)[0] > at), [from, to] = [heights(n - 1), heights(n)];
      const share = (at - from[0]) / (to[0] - from[0] || 1);
      const wanted = from[1] + share * Math.max(0, to[1] - from[1]) - line;
      follower.scrollTop = !leader.scrollTop ? 0 : line > leader.clientHeight - 2 ? follower.scrollHeight : wanted;
      settle();
    };
  }
  return settle;
}

function heightOf(box, offset) {
  const node = box.pieces.get(offset);
  return node ? node.offsetTop : box.scrollHeight;
}

// It lies where `reveal` puts things, but slides to the top and the bottom, so that both texts reach their ends.
function readingLine(box) {
  const { scrollTop, clientHeight } = box, most = box.scrollHeight - clientHeight;
  return Math.max(Math.min(scrollTop, headroom(box)), clientHeight * (1 - (most - scrollTop) / Math.min(clientHeight, most || 1)));
}
