// One pair side by side, and one document with all its sources.

const template = (id) => document.getElementById(id).content.cloneNode(true);
let step = () => {}; // to the next or the previous passage of what is on screen

document.addEventListener("keydown", (event) => {
  const by = { n: 1, j: 1, ArrowRight: 1, p: -1, k: -1, ArrowLeft: -1 }[event.key];
  if (by && !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not([type=checkbox]), select"))) step(by);
});

function passagesOf(pair) {
  const kinds = [...pair.passages.map((own) => [own, "shared"]), ...pair.reworded.map((own) => [own, "reworded"])];
  return kinds.map(([own, kind]) => ({ ...own, kind })).sort((p, q) => p.a[0] - q.a[0]);
}

function described(passage, isChanged = passage.score < 1) {
  if (passage.kind === "reworded") return passage.translated ? "a possible translation" : "possibly reworded";
  return isChanged ? `edited, ${percent(Math.min(0.99, passage.score))} alike` : "the same words";
}

// Picks out a mark on each side, and scrolls to them.
function showCurrent(root, marks) {
  root.querySelectorAll(".text .current").forEach((node) => node.classList.remove("current"));
  marks.forEach((mark) => mark.nodes.forEach((node) => node.classList.add("current")));
  marks.forEach((mark) => reveal(mark.nodes[0]));
}

// A scan marks only what differs within the passages.
function differencesOf(pair) {
  const changed = pair.passages.map((passage) => changedIn(pair, passage));
  const sideOf = (s) => ({ layers: { changed: changed.flatMap((sides) => sides[s]) } });
  return { a: sideOf(0), b: sideOf(1) };
}

// `added` has the options of `markedText` for a and for b.
function pairView(pair, root, added = differencesOf(pair)) {
  root.replaceChildren(template("pair"));
  const part = (name) => root.querySelector(name), passages = passagesOf(pair), marks = { a: [], b: [] };
  let current = 0;
  const select = (number) => {
    current = (number + passages.length) % passages.length;
    part("select").value = current;
    root.querySelectorAll(".lined").forEach((table) => table.classList.toggle("current", +table.dataset.number === current));
    showCurrent(root, [marks.a[current], marks.b[current]]);
  };
  passages.forEach((passage, n) => {
    const isChanged = [..."ab"].some((side) => added[side].layers.changed.some(([start, end]) => start < passage[side][1] && end > passage[side][0]));
    const description = described(passage, isChanged), title = `Passage ${n + 1}: ${description}`;
    for (const side of "ab") {
      const [start, end] = passage[side];
      marks[side].push({ start, end, title, label: n + 1, className: passage.kind, onclick: () => select(n) });
    }
    part("select").append(element("option", { value: n }, `${n + 1} of ${passages.length}, ${description}: ${textOf(pair.a, ...passage.a).slice(0, 50)}`));
    if (passage.sentences) part(".sentences").append(linedUp(pair, passage, n));
  });
  [..."ab"].forEach((side, s) => {
    const name = data.isScan ? element("a", { href: `#document-${pair[side] + 1}` }, named(pair[side])) : named(pair[side]);
    const coverage = element("span", { className: "aside" }, ` ${percent(pair.coverage[s])} in shared passages`);
    const heading = element("h3", {}, name, pair.coverage[s] || data.isScan ? coverage : "");
    part(".sides").append(element("div", {}, heading, markedText(pair[side], marks[side], added[side])));
  });
  for (const [dimension, scores] of Map.groupBy(pair.scores, (score) => score[0])) {
    const figures = scores.map(([, measure, score]) => `${measure}\xa0${score.toFixed(2)}`).join(", ");
    part(".scores").append(element("div", {}, element("b", {}, dimension[0].toUpperCase() + dimension.slice(1)), ` ${figures}`));
  }
  step = (by) => passages.length && select(current + by);
  part(".passages").hidden = !passages.length;
  part(".previous").onclick = () => select(current - 1);
  part(".next").onclick = () => select(current + 1);
  part("select").onchange = (event) => select(+event.target.value);
  part(".print").onclick = () => print();
  step(0);
}

function linedUp(pair, passage, number) {
  const cell = (sentence, side) => element("td", {}, textOf(pair[side], ...sentence[side]));
  const rows = passage.sentences.map((own) => element("tr", {}, cell(own, "a"), cell(own, "b")));
  const caption = element("caption", {}, `Passage ${number + 1} is ${described(passage)}. Its sentences line up like this:`);
  const table = element("table", { className: "lined" }, caption, ...rows);
  table.dataset.number = number;
  return table;
}

function documentView(number, root) {
  root.replaceChildren(template("document"));
  const part = (name) => root.querySelector(name), own = data.documents[number], marks = [];
  const share = own.coverage === null ? "" : ` ${percent(own.coverage)} of them are in shared passages.`;
  part(".facts").append(`${counted(own.words, "word")}.${share}`);
  part(".notices").append(...own.notices.map((notice) => element("li", {}, notice)));
  const pairs = data.pairs.map((pair, rank) => [pair, rank + 1]).filter(([pair]) => pair.a === number || pair.b === number);
  pairs.forEach(([pair, rank], n) => {
    const [side, other] = pair.a === number ? "ab" : "ba";
    for (const passage of passagesOf(pair)) {
      const [start, end] = passage[side], title = `${data.documents[pair[other]].name}: ${described(passage)}`;
      marks.push({ start, end, title, label: n + 1, className: passage.kind, onclick: () => (location.hash = `pair-${rank}`) });
    }
    const figures = [percent(pair.coverage["ab".indexOf(side)]), count(pair.weight), pair.passages.length, pair.reworded.length];
    part("tbody").append(element("tr", {},
      element("td", {}, element("b", {}, n + 1)),
      element("td", {}, element("a", { href: `#pair-${rank}` }, named(pair[other]))),
      ...figures.map((figure) => element("td", { className: "figure" }, figure))));
  });
  part(pairs.length ? ".clean" : "table").hidden = true;
  root.append(markedText(number, marks));
  part(".print").onclick = () => print();
  marks.sort((p, q) => p.start - q.start);
  let current = -1;
  step = (by) => marks[current = (Math.max(current + by, -1) + marks.length) % marks.length]?.nodes[0].scrollIntoView({ block: "center" });
}
