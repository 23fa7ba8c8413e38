// Step 2: which incident is this passage about?

import { byId, counted, element, onActions } from "../dom.js";
import { randomKey } from "../outbox.js";
import { dateOf, drawInArticle, reportsOf } from "./text.js";
import { titleOf } from "./work.js";
import { Workbench } from "./workbench.js";

const MOST_CANDIDATES = 40;
// Kept over a reload, so that the digits stay where they were.
const lastUsed = Object.assign(Object.create(null), JSON.parse(sessionStorage.getItem(location.pathname)));
let candidates = [];

const bench = new Workbench({
  noun: "passage",
  queue: (work) => work.passages.filter((passage) => passage.answer === "yes"),
  idOf: (passage) => passage.reference,
  isDone: (passage) => passage.incident !== null,
  draw() {
    drawInArticle(bench.current, ({ answer, incident }) => {
      if (answer !== "yes") return { text: "" };
      return incident ? { text: "grouped", style: "yes" } : { text: "open", style: "accent" };
    });
    byId("search").value = "";
    drawCandidates();
  },
});

function drawCandidates() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = ({ label, passages }) =>
    words.every((word) => [{ text: label }, ...passages].some(({ text }) => text.toLowerCase().includes(word)));
  const recency = ({ id, passages }) => lastUsed[id] ?? passages.at(-1).order;
  candidates = [...bench.work.incidents.values()].filter(matches).sort((a, b) => recency(b) - recency(a));

  const hidden = candidates.length - MOST_CANDIDATES;
  const none = words.length ? "No incident has those words." : "None yet. Press N to start one with this passage.";
  const hint = hidden > 0 ? `Search to find the other ${hidden}.` : !candidates.length && none;
  byId("candidates").replaceChildren(
    ...candidates.slice(0, MOST_CANDIDATES).map(candidateRow),
    ...(hint ? [element("li", { class: "hint" }, hint)] : []),
  );
  byId("rename").disabled = !candidates.length;
}

function candidateRow(incident, index) {
  const digit = index < 9 ? String(index + 1) : null;
  const button = element(
    "button",
    {
      value: incident.id,
      "data-answers": "",
      "data-action": "pick",
      "data-key": digit,
      "data-key-range": "1–9",
      "data-key-help": "Pick one of your incidents",
      "aria-pressed": incident === bench.current.incident,
    },
    digit && element("kbd", {}, digit),
    element("span", { class: "headline", dir: "auto" }, titleOf(incident)),
  );
  const summary = `${dateOf(incident.passages[0].article)} · ${counted(incident.passages.length, "passage")}`;
  const details = element("details", {}, element("summary", {}, summary));
  details.addEventListener("toggle", () => details.append(reportsOf(incident)), { once: true });
  return element("li", {}, button, details);
}

function putIn(id) {
  lastUsed[id] = Date.now();
  sessionStorage.setItem(location.pathname, JSON.stringify(lastUsed));
  const leavesIncident = bench.current.incident?.id !== id;
  bench.decideOnPassage({ kind: "group", incident: id }, { leavesIncident });
}

onActions({
  pick: ({ value }) => putIn(value),
  "new-incident"() {
    const { incident } = bench.current;
    putIn(incident?.passages.length === 1 ? incident.id : `i-${randomKey().slice(0, 10)}`);
  },
  search: () => byId("search").focus(),
  rename() {
    const [incident] = candidates;
    Object.assign(byId("label"), { value: incident.label, placeholder: titleOf(incident), name: incident.id });
    byId("naming").showModal();
    byId("label").select();
  },
  "show-passage": (row) => bench.show(row.dataset.reference),
});

byId("naming").addEventListener("submit", (event) => {
  event.preventDefault();
  const { name, value } = byId("label");
  bench.decide({ kind: "name", incident: name, label: value.trim() });
  byId("naming").close();
  document.activeElement.blur(); // or the next key would go to the button that opened the dialog
  bench.draw();
});

byId("search").addEventListener("input", drawCandidates);
byId("search").addEventListener("keydown", (event) => {
  if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  event.target.blur();
  if (event.key === "Enter" && candidates.length) putIn(candidates[0].id);
  bench.draw();
});
