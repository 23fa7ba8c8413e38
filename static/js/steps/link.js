// Step 3: are these two incidents linked, which way, and by which type?

import { byId, element, onActions } from "../dom.js";
import { reportsOf } from "./text.js";
import { pairKey, titleOf } from "./work.js";
import { Workbench } from "./workbench.js";

const choosers = [byId("choose-a"), byId("choose-b")];
const chosenAsA = new Map(); // for the pairs that were picked from the menus
let justDecided = null; // The pair that a type key applies to, while it is the last thing done.

const bench = new Workbench({
  noun: "pair",
  queue(work) {
    const incidents = [...work.incidents.values()].sort((a, b) => a.passages[0].order - b.passages[0].order);
    for (const chooser of choosers) {
      chooser.replaceChildren(...incidents.map((each) => element("option", { value: each.id }, titleOf(each))));
    }
    // Incidents that were reported close together come first, as they are most often linked.
    return incidents.flatMap((_, gap) =>
      incidents.slice(gap + 1).map((b, index) => {
        const a = incidents[index];
        return { a, b, key: pairKey(a.id, b.id) };
      }),
    );
  },
  idOf: (pair) => pair.key,
  isDone: (pair, work) => work.pairs.has(pair.key),
  draw() {
    const [a, b] = sides();
    [choosers[0].value, choosers[1].value] = [a.id, b.id];
    for (const [chooser, other] of [[choosers[0], b], [choosers[1], a]]) {
      for (const option of chooser.options) option.disabled = option.value === other.id;
    }
    byId("incident-a").replaceChildren(reportsOf(a));
    byId("incident-b").replaceChildren(reportsOf(b));
    press("decide", verdictOf(bench.work.pairs.get(bench.current.key), a));

    const link = linkToType();
    const isShown = link && pairKey(link.source, link.target) === bench.current.key;
    const title = (id) => titleOf(bench.work.incidents.get(id));
    byId("typed-link").textContent = link
      ? `${isShown ? "This link" : "Your last link"} (${link.type ?? "no type yet"}): ` +
        `“${title(link.source)}” → “${title(link.target)}”`
      : "After you make a link, a digit gives it a type.";
    press("type", isShown && link.type, !link);
  },
});

function sides() {
  const { a, b, key } = bench.current;
  return chosenAsA.get(key) === b.id ? [b, a] : [a, b];
}

function verdictOf(pair, a) {
  if (!pair?.linked) return pair && "none";
  if (pair.type === "related") return "related";
  return pair.source === a.id ? "forward" : "backward";
}

function press(action, value, disabled = false) {
  for (const button of document.querySelectorAll(`[data-action=${action}]`)) {
    Object.assign(button, { ariaPressed: button.value === value, disabled });
  }
}

function linkToType() {
  const key = justDecided?.nowAt === bench.current.key ? justDecided.key : bench.current.key;
  const pair = bench.work.pairs.get(key);
  return pair?.linked && pair.type !== "related" ? pair : null;
}

onActions({
  decide({ value }) {
    const [a, b] = sides();
    const { key } = bench.current;
    const [source, target] = value === "backward" ? [b.id, a.id] : [a.id, b.id];
    const earlier = bench.work.pairs.get(key);
    const keptType = verdictOf(earlier, a) === value ? earlier.type : null;
    const type = value === "related" ? "related" : keptType;
    bench.decide({ kind: "link", source, target, linked: value !== "none", type });
    bench.advance();
    justDecided = { key, nowAt: bench.current.key };
    bench.draw();
  },
  type({ value }) {
    bench.decide({ ...linkToType(), type: value || null });
    bench.draw();
  },
  back: () => (justDecided = null),
});

for (const chooser of choosers) {
  chooser.addEventListener("change", () => {
    chooser.blur();
    const [a, b] = choosers.map(({ value }) => value);
    chosenAsA.set(pairKey(a, b), a);
    bench.show(pairKey(a, b));
  });
}
