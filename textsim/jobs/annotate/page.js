// Users' text reaches the page only through textContent, so none of it is markup.
"use strict";

const byId = (id) => document.getElementById(id);
let overview, article, number, current;
let run, mayBeStale = false;
// Each saved change, with the label that it replaced. Backspace goes back through the `recent` ones,
// which were made since the last move. On a sentence that was just `picked`, it clears instead.
let changes = [], recent = 0, picked = false;

// One action at a time, so that quick keys reach the sentences that they were meant for.
let queue = Promise.resolve();
let failures = 0;
function act(action) {
  const before = failures;
  queue = queue
    .then(() => before === failures && action())
    .catch(fail)
    .then(() => mayBeStale && reload())
    .catch(fail);
}

function fail(error) {
  failures += 1;
  [recent, picked] = [0, false]; // a Backspace now would be meant for the key that failed
  byId("problem").textContent = error.message;
}

const shown = () => JSON.stringify([overview?.file, overview?.blind, article?.id, article?.sentences]);

// Another tab, an editor or a restart may have changed the labels, or the file that they go to.
async function reload() {
  const problem = byId("problem").textContent;
  const [before, file, place, wasSelected, wasRecent] = [shown(), overview?.file, current, selected(), recent];
  await load().finally(() => (mayBeStale = false));
  const same = before === shown();
  if (same && wasSelected) await select(place);
  else deselect(place); // keys that are on their way were meant for the page as it was
  if (same) recent = wasRecent;
  else changes = [];
  const news = file === overview.file ? "The page now shows the saved labels." : `The page now shows ${overview.file}.`;
  byId("problem").textContent = same ? problem : `${problem} ${news} Choose a sentence to go on.`;
}

async function ask(path, sent) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(sent) };
  const outcome = sent ? "The label was not saved. " : "";
  const response = await fetch(`/articles${path}`, sent && post).catch(() => {
    throw new Error(`${outcome}textsim annotate is not running. Start it again; the earlier labels are safe.`);
  });
  const answering = response.headers.get("Textsim-Run");
  mayBeStale ||= run !== undefined && (run !== answering || !response.ok);
  run = answering;
  const found = await response.json();
  if (!response.ok) throw new Error(outcome + found.error);
  byId("problem").textContent = "";
  return found;
}

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className, dir: "auto" });
}

function showSources(sources) {
  const pane = byId("sources");
  const parts = sources.flatMap((source) => {
    const text = element("div", "");
    for (const [piece, shade, inRun] of source.pieces) {
      if (!shade) text.append(piece);
      else text.appendChild(element("mark", piece, `shade-${shade}${inRun ? " run" : ""}`)).removeAttribute("dir");
    }
    return [element("h2", source.id), text];
  });
  const scrolled = pane.scrollTop;
  pane.replaceChildren(...parts);
  pane.scrollTop = scrolled;
  showBestMatch(pane);
}

// The place where rare words and runs lie thickest.
function showBestMatch(pane) {
  const marks = [...pane.querySelectorAll("mark")].map((mark) => ({
    top: mark.getBoundingClientRect().top - pane.getBoundingClientRect().top,
    weight: Number(mark.className[6]) ** 2 * (mark.matches(".run") ? 3 : 1),
  }));
  let best, most = 0, sum = 0, first = 0;
  for (const mark of marks) {
    sum += mark.weight;
    while (mark.top - marks[first].top > 60) sum -= marks[first++].weight;
    if (sum > most) [best, most] = [mark, sum];
  }
  if (best && (best.top < 80 || best.top > pane.clientHeight - 60)) {
    pane.scrollTop += best.top - pane.clientHeight / 2;
  }
}

function titleOf({ id, labelled, sentences }) {
  return `${id} (${labelled} of ${sentences})`;
}

function showLabels() {
  const own = overview.articles[number];
  own.labelled = article.sentences.filter(({ label }) => label !== null).length;
  byId("articles").options[number].textContent = titleOf(own);
  article.sentences.forEach(({ label }, place) => {
    byId("sentences").children[place].dataset.label = label === null ? "" : Math.round(label * 10) / 10;
  });
  const saved = overview.articles.reduce((sum, { labelled }) => sum + labelled, 0);
  const finished = own.labelled === own.sentences ? " · this article is finished" : "";
  const blind = overview.blind ? " · blind: the sources are hidden" : "";
  byId("progress").textContent = `Labels saved: ${saved}${finished}${blind}`;
}

const selected = () => document.querySelector("[aria-current]");

// Without a selected sentence, no key labels anything. An arrow key comes back to this place.
function deselect(place) {
  selected()?.removeAttribute("aria-current");
  current = Math.min(place, article.sentences.length - 1);
}

async function select(place) {
  deselect(place);
  const item = byId("sentences").children[place];
  if (!item) return;
  item.setAttribute("aria-current", "true");
  item.scrollIntoView({ block: "nearest" });
  if (!overview.blind) showSources((await ask(`/${number}/${article.sentences[place].start}`)).sources);
}

async function pick(place) {
  [recent, picked] = [0, true];
  await select(Math.max(0, Math.min(place, article.sentences.length - 1)));
}

// It opens at the sentence with this start, or else at the first one without a label.
async function openArticle(wanted, start) {
  if (!overview.articles[wanted]) return;
  [recent, picked] = [0, false];
  article = await ask(`/${wanted}`);
  byId("articles").selectedIndex = number = wanted;
  history.replaceState(null, "", `#${number + 1}`);
  byId("sentences").replaceChildren(
    ...article.sentences.map(({ text }, place) => {
      const item = element("li", text);
      item.onclick = () => act(() => pick(place));
      return item;
    }),
  );
  showSources(article.sources);
  byId("sources").scrollTop = 0;
  showLabels();
  const place = article.sentences.findIndex((own) => (start === undefined ? own.label === null : own.start === start));
  if (place >= 0) return select(place);
  byId("sentences").scrollTop = 0;
  deselect(0);
}

// The server saves the label only if the file still has what `was` says.
async function save({ number, start, ...sent }) {
  await ask(`/${number}/${start}`, sent);
  picked = false;
}

async function setLabel(label) {
  if (!selected()) return;
  const sentence = article.sentences[current], { start, text, label: was } = sentence;
  if (label === null && was === null) return;
  const change = { number, start, text, label, was, article: article.id, file: overview.file, blind: overview.blind };
  await save(change);
  changes.push(change);
  recent += 1;
  sentence.label = label;
  showLabels();
  if (label !== null) await select(current + 1);
}

async function undo() {
  const change = changes.at(-1), left = Math.max(0, recent - 1);
  if (!change) return;
  await save({ ...change, label: change.was, was: change.label });
  changes.pop();
  await openArticle(change.number, change.start);
  recent = left;
}

const KEYS = {
  ...Object.fromEntries([0, 1, 2, 3].map((label) => [label, () => setLabel(label)])),
  Backspace: () => (recent ? undo() : picked && setLabel(null)),
  Delete: () => setLabel(null),
  ArrowUp: () => pick(selected() ? current - 1 : current),
  ArrowDown: () => pick(selected() ? current + 1 : current),
  ArrowLeft: () => openArticle(number - 1),
  ArrowRight: () => openArticle(number + 1),
};

function actionOf({ key, ctrlKey, metaKey, altKey, shiftKey, target }) {
  if (altKey || target === byId("articles")) return; // in the list, keys choose an article
  if (ctrlKey || metaKey) return key.toLowerCase() === "z" && !shiftKey && undo;
  return Object.hasOwn(KEYS, key) && KEYS[key];
}

document.onkeydown = (event) => {
  const action = actionOf(event);
  // A key that is held down must not label a whole article, nor may Enter on a button.
  if (action || (event.repeat && event.key === "Enter")) event.preventDefault();
  if (action && (!event.repeat || event.key.startsWith("Arrow"))) act(action);
};
// The mouse leaves no focus on a control, where Space or Enter would use it again.
document.onmousedown = (event) => {
  if (!event.target.closest("button")) return;
  event.preventDefault();
  document.activeElement.blur();
};
let listClicked = false;
byId("articles").onpointerdown = () => (listClicked = true);
byId("articles").onblur = () => (listClicked = false);
for (const button of document.querySelectorAll("footer button")) {
  // The second click of a double click would label the next sentence.
  button.onclick = ({ detail }) => detail < 2 && act(KEYS[button.dataset.label]);
}
byId("previous").onclick = () => act(KEYS.ArrowLeft);
byId("next").onclick = () => act(KEYS.ArrowRight);
byId("articles").onchange = ({ target, target: { selectedIndex } }) => {
  if (listClicked) target.blur();
  act(() => openArticle(selectedIndex));
};

async function load() {
  overview = await ask("");
  byId("articles").replaceChildren();
  for (const own of overview.articles) byId("articles").append(new Option(titleOf(own)));
  byId("file").textContent = overview.file.split(/[\\/]/).pop();
  const linked = Number(location.hash.slice(1)) - 1;
  const unfinished = overview.articles.findIndex((own) => own.labelled < own.sentences);
  await openArticle(overview.articles[linked] ? linked : Math.max(0, unfinished));
}

window.onfocus = () => act(async () => {
  if (!article) return;
  const { sentences } = await ask(`/${number}`);
  mayBeStale ||= JSON.stringify(sentences) !== JSON.stringify(article.sentences);
});
act(load);
