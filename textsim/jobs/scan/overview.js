// A scan's first screen: its tables and pictures, and the way to the other views.

const overview = document.getElementById("overview"), view = document.getElementById("view");
const pageTitle = document.title, weighed = data.pairs.filter((pair) => pair.passages.length);
let scrolled = 0;

function route() {
  const [, kind, number] = location.hash.match(/^#(pair|document)-(\d+)$/) ?? [];
  const shown = kind && data[`${kind}s`][number - 1];
  if (!overview.hidden) scrolled = scrollY;
  const wasOpen = overview.hidden;
  overview.hidden = document.querySelector("h1").hidden = Boolean(shown);
  view.hidden = !shown;
  view.className = kind ?? "";
  document.title = pageTitle;
  step = () => {};
  if (!shown) return wasOpen && scrollTo(0, scrolled);
  scrollTo(0, 0);
  kind === "pair" ? pairView(shown, view) : documentView(number - 1, view);
  view.querySelector(".back").focus({ preventScroll: true });
  const weight = shown.passages?.length ? `, weight ${count(shown.weight)}` : "";
  view.querySelector("h2").append(kind === "pair" ? `Pair ${number}${weight}` : named(number - 1));
  document.title = kind === "pair" ? [shown.a, shown.b].map((n) => data.documents[n].name).join(" and ") : shown.name;
}

function sortBy(button) {
  const heading = button.parentNode, body = heading.closest("table").tBodies[0];
  const isFigure = heading.classList.contains("figure"), was = heading.ariaSort;
  const sign = (was ? was === "ascending" : isFigure) ? -1 : 1;
  const key = (row) => row.cells[heading.cellIndex].textContent, figure = (row) => +key(row).replace(/\D/g, "");
  const order = isFigure ? (p, q) => figure(p) - figure(q) : (p, q) => key(p).localeCompare(key(q), undefined, { numeric: true });
  body.append(...[...body.rows].sort((p, q) => sign * order(p, q)));
  [...heading.parentNode.cells].forEach((cell) => (cell.ariaSort = null));
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
}

function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  Object.entries(attributes).forEach(([key, value]) => made.setAttribute(key, value));
  made.append(...children);
  return made;
}

const pairTitle = (pair) => `${data.documents[pair.a].name} and ${data.documents[pair.b].name}: weight ${count(pair.weight)}`;
const pairLink = (pair, drawn) => shape("a", { href: `#pair-${data.pairs.indexOf(pair) + 1}`, tabindex: -1 }, shape("title", {}, pairTitle(pair)), drawn);

// A dot for each pair, piled up by weight, so that an outlier stands alone on the right.
function distribution(box) {
  const width = Math.min(720, box.clientWidth), most = Math.max(50, ...weighed.map((pair) => pair.weight));
  const place = (weight) => 12 + (width - 36) * weight / most, piles = Map.groupBy(weighed, (pair) => Math.round(place(pair.weight) / 10));
  const tallest = Math.max(...[...piles.values()].map((pile) => pile.length)), rise = Math.min(10, 120 / tallest), base = 14 + rise * tallest;
  const unit = 10 ** Math.floor(Math.log10(most / 2)), tick = unit * (most / unit > 10 ? 5 : most / unit > 5 ? 2 : 1);
  const picture = shape("svg", { viewBox: `0 0 ${width} ${base + 22}`, width, role: "group", "aria-label": "The pairs by weight" });
  picture.append(shape("line", { x1: 0, x2: width, y1: base, y2: base }));
  for (let weight = 0; weight <= most; weight += tick) picture.append(shape("text", { x: place(weight), y: base + 16 }, count(weight)));
  for (const [column, pile] of piles) {
    picture.append(...pile.map((pair, n) => pairLink(pair, shape("circle", { cx: 10 * column, cy: base - 7 - rise * n, r: 4.5 }))));
  }
  box.prepend(picture);
}

// A group's documents on a circle, with a thicker line for a weightier pair.
function group(item) {
  const members = JSON.parse(item.dataset.members), most = weighed[0].weight;
  const angle = (number) => 2 * Math.PI * members.indexOf(number) / members.length;
  const place = (number) => [80 + 62 * Math.sin(angle(number)), 80 - 62 * Math.cos(angle(number))];
  const picture = shape("svg", { viewBox: "0 0 160 160", width: 160, role: "group", "aria-label": "The group's pairs" });
  for (const pair of weighed.filter(({ a, b }) => members.includes(a) && members.includes(b))) {
    const [[x1, y1], [x2, y2]] = [place(pair.a), place(pair.b)];
    picture.append(pairLink(pair, shape("line", { x1, y1, x2, y2, "stroke-width": 1 + 6 * pair.weight / most })));
  }
  members.forEach((number, n) => {
    const [x, y] = place(number), r = Math.min(11, 170 / members.length);
    picture.append(shape("a", { href: `#document-${number + 1}` }, shape("title", {}, data.documents[number].name),
      shape("circle", { cx: x, cy: y, r }), r > 6 ? shape("text", { x, y: y + 4, class: "within" }, n + 1) : ""));
  });
  item.prepend(picture);
}

overview.querySelectorAll(".sortable th").forEach((heading) => {
  heading.replaceChildren(element("button", { onclick: (event) => sortBy(event.target) }, heading.textContent));
});
addFilters(overview);
overview.querySelectorAll("#distribution").forEach(distribution);
overview.querySelectorAll("#groups > li").forEach(group);
addEventListener("hashchange", route);
route();
