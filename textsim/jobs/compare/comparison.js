// The page of `compare`: a pair, with a way through its changes.

const view = document.getElementById("view"), [pair] = data.pairs;
const revision = revisionOf(pair), { changes = [], runs = [] } = revision ?? {};
const LONGEST_UNFOLDED = 20000; // characters

// The sign is not the Greek letter, which would turn an Arabic paragraph left to right.
function sideOf(side) {
  const numbered = changes.map(({ [side]: [start, end] }, n) => ({ start, end, label: `∆${n + 1}`, className: "change", onclick: () => goTo(n) }));
  return { numbered, layers: revision?.layers[side], cuts: runs.flatMap((run) => run[side]), longest: LONGEST_UNFOLDED };
}

const added = { a: sideOf("a"), b: sideOf("b") };
pairView(pair, view, added);
const [a, b] = view.querySelectorAll(".sides .text"), part = (name) => view.querySelector(`.changes ${name}`);
const settle = scrollTogether({ a, b }, runs, () => part("input").checked);
let current = -1;

function goTo(number) {
  current = (number + changes.length) % changes.length;
  showCurrent(view, [added.a.numbered[current], added.b.numbered[current]]);
  part("output").value = `Change ${count(current + 1)} of ${count(changes.length)}`;
}

// Paper has no buttons, and must hold all of the new text.
addEventListener("beforeprint", () => a.querySelectorAll(".skipped").forEach((button) => button.click()));
view.addEventListener("reveal", settle);
settle();
if (revision) view.querySelector("h2").append(`Changes: ${count(changes.length)}.`);
view.querySelectorAll(".changes :is(button, output)").forEach((control) => (control.hidden = !changes.length));
if (changes.length) step = (by) => goTo(Math.max(current + by, -1));
part("output").value = counted(changes.length, "change");
part(".earlier").onclick = () => step(-1);
part(".later").onclick = () => step(1);
