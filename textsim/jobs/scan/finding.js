// Narrowing every list on a scan's first screen to a name, or to a least weight.

const collator = new Intl.Collator("en", { sensitivity: "base" }), ALPHABET = [..."abcdefghijklmnopqrstuvwxyz"];
const SPELLINGS = [...ALPHABET, ...ALPHABET.flatMap((first) => ALPHABET.map((second) => first + second))];

// Unicode does not take ø, ł or æ apart, but its order of sorting knows what they are close to.
const plainLetter = remembering((letter) => SPELLINGS.find((own) => !collator.compare(own, letter)) ?? letter);

const wordsOf = remembering((name) => name
  .normalize("NFKD").replace(/(?=\p{Diacritic})[\p{M}\p{Lm}]|\p{DI}/gu, "")
  .split(/[^\p{L}\p{M}\p{N}\p{So}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u).filter(Boolean)
  .map((word) => word.toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ"))
  .map((word) => word.replace(/\p{sc=Latin}/gu, plainLetter).normalize("NFC")));

// Each word that was typed is somewhere in the name, or runs two of its words together.
function isFound(typed, name) {
  const words = wordsOf(name), whole = words.join("");
  return wordsOf(typed).every((own) => whole.includes(own) || words.some((word) => own.startsWith(word) && words.includes(own.slice(word.length))));
}

// An entry is a row, an item or a quoted text, with its names in <bdi>.
function addFilters(root) {
  const entries = [...root.querySelectorAll(":is(tbody > tr, ul > li, .stretch):has(bdi)")];
  const lists = Array.from(Map.groupBy(entries, (entry) => entry.closest("table, ul, .stretches")), ([list, own]) => {
    const note = element("p", { className: "hides", hidden: true });
    list.before(note);
    return [own, note];
  });
  const opened = new Set();
  root.querySelector(".filters").oninput = () => {
    const typed = root.querySelector("#find").value.trim(), least = +root.querySelector("#least").value;
    opened.forEach((details) => (details.open = false));
    opened.clear();
    for (const entry of entries) {
      const isNamed = [...entry.querySelectorAll("bdi")].some((name) => isFound(typed, name.textContent));
      entry.hidden = !isNamed || Math.round(entry.dataset.weight) < least;
      const closed = typed && !entry.hidden && entry.closest("details:not([open])");
      if (closed) opened.add(Object.assign(closed, { open: true }));
    }
    for (const [own, note] of lists) {
      const left = own.filter((entry) => entry.hidden).length;
      Object.assign(note, { hidden: !left, textContent: `The filter hides ${count(left)} of ${count(own.length)}.` });
    }
  };
}
