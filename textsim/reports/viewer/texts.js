// A document's text with its marks. Users' text only ever becomes text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const FOLDED_FROM = 20000, CONTEXT = 400; // characters

function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const percent = (share) => (share > 0 && share < 0.005 ? "under 1" : Math.round(100 * share)) + "%";
const count = (number) => Math.round(number).toLocaleString("en");
const counted = (number, noun) => `${count(number)} ${noun}${Math.round(number) === 1 ? "" : "s"}`;
const named = (number) => element("bdi", {}, data.documents[number].name);

// A page with very many words holds only excerpts of some documents.
function textOf(number, start, end) {
  return data.documents[number].excerpts
    .filter(([at, text]) => at < end && at + text.length > start)
    .map(([at, text]) => text.slice(Math.max(0, start - at), end - at))
    .join(" […] ");
}

// A mark is {start, end, label, className, title, changes, onclick}. It gets its `nodes`.
// Where marks overlap, the shortest shows.
function markedText(number, marks) {
  const own = data.documents[number], root = element("div", { className: "text", tabIndex: 0 });
  const layers = { discounted: own.discounted, quoted: own.quoted, changed: marks.flatMap((mark) => mark.changes ?? []) };
  const events = new Map([[0, []], [own.length, []]]);
  const note = (at, change) => events.set(at, [...(events.get(at) ?? []), change]);
  const depths = { discounted: 0, quoted: 0, changed: 0 }, open = new Set();
  for (const [kind, spans] of Object.entries(layers)) {
    spans.forEach(([start, end]) => (note(start, () => depths[kind]++), note(end, () => depths[kind]--)));
  }
  for (const mark of marks) {
    mark.nodes = [];
    note(mark.start, () => {
      open.add(mark);
      mark.nodes.push(root.appendChild(element("sup", { className: `label ${mark.className}`, onclick: mark.onclick })));
      mark.nodes[0].dataset.label = mark.label;
    });
    note(mark.end, () => open.delete(mark));
  }
  const edges = [...events.keys()].sort((p, q) => p - q);
  edges.forEach((start, n) => {
    events.get(start).forEach((change) => change());
    if (n + 1 === edges.length) return;
    const [top] = [...open].sort((p, q) => p.end - p.start - (q.end - q.start));
    const kinds = Object.keys(depths).filter((kind) => depths[kind]);
    const isShared = top && !kinds.length && top.className.includes("shared");
    const node = root.appendChild(element(isShared ? "mark" : "span", { className: [top?.className ?? "", ...kinds].join(" ") }));
    if (top) Object.assign(node, { title: top.title, onclick: top.onclick, textContent: textOf(number, start, edges[n + 1]) });
    else node.append(...folded(number, start, edges[n + 1], marks.length && own.length > FOLDED_FROM));
    open.forEach((mark) => mark.nodes.push(node));
  });
  return root;
}

function folded(number, start, end, mayFold) {
  const text = textOf(number, start, end);
  if (!text) return ["[…]"];
  if (!mayFold || text.length < 4 * CONTEXT) return [text];
  const first = text.indexOf(" ", CONTEXT) + 1, last = text.lastIndexOf(" ", text.length - CONTEXT);
  if (!first || last <= first) return [text];
  const button = element("button", { className: "skipped" }, `${count(last - first)} more characters`);
  button.onclick = () => button.replaceWith(text.slice(first, last));
  return [text.slice(0, first), button, text.slice(last)];
}

// Scrolls only the text's own box, so that the names above it stay where they are.
function reveal(node) {
  const box = node.closest(".text");
  box.scrollTop += node.getBoundingClientRect().top - box.getBoundingClientRect().top - Math.min(60, box.clientHeight / 5);
}
