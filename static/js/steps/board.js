// The board: every incident at once, to search, move, merge, split and rename.

import { byId, counted, element, onActions } from "../dom.js";
import { Listbox } from "./listbox.js";
import { pickIncident } from "./picker.js";
import { askForName, fromUrl, newIncidentId, rememberPlace } from "./room.js";
import { merging } from "./rules.js";
import { tell } from "./status.js";
import { Store } from "./store.js";
import { highlighted, searchIncidents, sourceOf, summaryOf, wordsIn } from "./text.js";

// Passages that are on subject and in no incident are listed as if they were one.
const LOOSE = { id: null, label: "Not in an incident yet", passages: [] };
let linkCounts = new Map();
let dragged = null;

const store = new Store((subject) => {
  clearSelection();
  const { work } = store;
  draw(work.byReference.get(subject?.passage)?.incident ?? work.incidents.get(incidents.active?.id ?? fromUrl("at")));
  if (document.activeElement === document.body) incidents.box.focus();
});
const words = () => wordsIn(byId("search").value);
const marked = (text) => highlighted(text, words().map((each) => ({ words: each })), { wholeWords: false });
const referencesOf = (chosen) => chosen.map(({ reference }) => reference);
const real = (chosen) => chosen.filter((each) => each !== LOOSE);

const incidents = new Listbox(byId("incidents"), {
  contentOf(incident) {
    const links = linkCounts.get(incident.id)?.length;
    const facts = [summaryOf(incident), links && counted(links, "link")].filter(Boolean).join(" · ");
    return [
      element("span", { class: "headline", dir: "auto" }, ...marked(store.work.titleOf(incident))),
      element("span", { class: "byline" }, facts, incident.is_key && element("span", { class: "tag accent" }, "key")),
    ];
  },
  onChange: drawPassages,
});
const passages = new Listbox(byId("passages"), {
  contentOf: ({ text, article, reference }) => [
    element("span", { class: "prose", dir: "auto" }, ...marked(text)),
    element("span", { class: "byline" }, sourceOf(article)),
    element("small", { class: "note", dir: "auto" }, store.work.notes.get(reference)),
  ],
  onChange: drawCommands,
});

function draw(active = incidents.active) {
  const { work } = store;
  LOOSE.passages = work.passages.filter(({ row, incident }) => row?.answer === "yes" && !incident);
  const ends = [...work.pairs.values()].filter(({ linked }) => linked).flatMap(({ source, target }) => [source, target]);
  linkCounts = Map.groupBy(ends, (id) => id);
  const all = [...(LOOSE.passages.length ? [LOOSE] : []), ...work.incidentsByDate()];
  const found = searchIncidents(work, all, words());
  byId("loading").hidden = true;
  byId("workbench").hidden = !all.length;
  byId("nothing").hidden = all.length > 0;
  const total = counted(work.incidents.size, "incident");
  byId("tally").textContent = words().length ? `${real(found).length} of ${total}` : total;
  incidents.show(found, active);
  drawPassages();
}

function drawPassages() {
  const { active } = incidents;
  byId("shown-incident").textContent = active ? store.work.titleOf(active) : "No incident has those words.";
  passages.show(active?.passages ?? [], passages.active, 0);
  rememberPlace(active?.id);
  drawCommands();
}

function drawCommands() {
  const counts = [[incidents, "incident"], [passages, "passage"]].filter(([{ selected }]) => selected.size);
  const selection = counts.map(([{ selected }, noun]) => counted(selected.size, noun)).join(" and ");
  byId("suggestion").textContent = selection && `${selection} selected`;
  for (const button of document.querySelectorAll("[data-needs]")) {
    button.disabled = button.dataset.needs === "incident" ? !real([incidents.active]).at(0) : !passages.chosen.length;
  }
}

function clearSelection() {
  incidents.selected.clear();
  passages.selected.clear();
}

function finish(isMade, active, news) {
  if (!isMade) return;
  clearSelection();
  draw(active());
  if (news && !byId("news").textContent) tell(news);
}

function merge(sources, target) {
  if (!sources.length) return;
  const { decision, lostLinks } = merging(store.work, sources, target);
  const cost = lostLinks ? `, and drops ${counted(lostLinks, "link")} that ran between them or disagreed` : "";
  const text = `merges ${counted(sources.length, "incident")} into “${store.work.titleOf(target)}”${cost}`;
  finish(store.decide(decision, { losses: { text, links: lostLinks } }), () => target);
}

function move(chosen, target) {
  const homes = [...new Set(chosen.map(({ incident }) => incident))].filter((each) => each !== target);
  if (!homes.length) return;
  // Moving the whole of an incident is a merge, which keeps its links.
  if (homes.every((home) => home?.passages.every((each) => chosen.includes(each)))) return merge(homes, target);
  const isMade = store.decide({ kind: "group", passages: referencesOf(chosen), incident: target.id });
  finish(isMade, () => incidents.active, `Moved ${counted(chosen.length, "passage")} to “${store.work.titleOf(target)}”.`);
}

function split(chosen) {
  const [{ incident: home }] = chosen;
  if (home?.passages.length === chosen.length && chosen.every(({ incident }) => incident === home)) {
    return tell("That is the whole incident. Select only the passages that should leave it.");
  }
  const incident = newIncidentId();
  const isMade = store.decide({ kind: "group", passages: referencesOf(chosen), incident });
  finish(isMade, () => store.work.incidents.get(incident), `Made an incident of ${counted(chosen.length, "passage")}.`);
}

onActions({
  search: () => byId("search").select(),
  "to-incidents": () => incidents.box.focus(),
  "to-passages": () => passages.box.focus(),
  "clear-selection"() {
    clearSelection();
    byId("search").value = "";
    draw();
  },
  rename: () => askForName(store, incidents.active, draw),
  "mark-key"() {
    const chosen = real(incidents.chosen);
    const is_key = !chosen.every((each) => each.is_key);
    const decisions = chosen.map(({ id }) => ({ kind: "mark", incident: id, is_key }));
    finish(decisions.length && store.decide({ kind: "batch", decisions }), () => incidents.active);
  },
  merge() {
    const chosen = real(incidents.chosen);
    const [largest, ...others] = chosen.toSorted((one, other) => other.passages.length - one.passages.length);
    if (others.length) return merge(others, largest);
    pickIncident({ work: store.work, question: "Merge it into which incident?", except: chosen }, (target) => merge(chosen, target));
  },
  move() {
    const { chosen } = passages;
    const question = `Move ${counted(chosen.length, "passage")} to which incident?`;
    const except = chosen.every(({ incident }) => incident === chosen[0].incident) ? [chosen[0].incident] : [];
    pickIncident({ work: store.work, question, except }, (target) => move(chosen, target));
  },
  split: () => split(passages.chosen),
  "off-subject"() {
    finish(store.decide({ kind: "judge", passages: referencesOf(passages.chosen), answer: "no" }), () => incidents.active);
  },
});

byId("search").addEventListener("input", () => draw());
byId("search").addEventListener("keydown", (event) => {
  if (event.isComposing || !["Enter", "Escape", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  incidents.box.focus();
});
incidents.box.addEventListener("dblclick", ({ target }) => target.matches(".tick") || byId("rename").click());

// Passages or incidents are dropped on an incident. A drag of a selected row takes the selection.
for (const list of [incidents, passages]) {
  list.box.addEventListener("dragstart", (event) => {
    const item = event.target.closest && list.itemAt(event.target);
    dragged = item && { list, items: list.selected.has(item) ? list.chosen : [item] };
    event.dataTransfer.setData("text/plain", "");
  });
  list.box.addEventListener("dragend", () => {
    dragged = null;
    showDropTarget(null);
  });
}

function showDropTarget(row) {
  incidents.box.querySelector(".target")?.classList.remove("target");
  row?.classList.add("target");
}

incidents.box.addEventListener("dragover", (event) => {
  const canTake = dragged && incidents.itemAt(event.target)?.id;
  if (canTake) event.preventDefault();
  showDropTarget(canTake ? event.target.closest("li") : null);
});
incidents.box.addEventListener("drop", (event) => {
  event.preventDefault();
  const target = incidents.itemAt(event.target);
  if (dragged.list === passages) move(dragged.items, target);
  else merge(real(dragged.items).filter((each) => each !== target), target);
});
