// Step 2: which incident is this passage about?
// An item is a list of passages: one, or in adjudication, all that every coder keeps together.

import { byId, counted, element, onActions } from "../dom.js";
import { printKeys } from "../keys.js";
import { Ranker, byLastUse } from "./candidates.js";
import { askForName, newIncidentId } from "./room.js";
import { mode } from "./store.js";
import { drawInArticle, highlighted, holdsWord, reportsOf, searchIncidents, summaryOf, wordsIn } from "./text.js";
import { TIE, drawVotes, suggest } from "./votes.js";
import { isPlaced } from "./work.js";
import { Workbench, leastCertainFirst, sureness } from "./workbench.js";

const DIGITS = 9;
const EXCERPTS = 4; // Only the first few candidates quote a passage, so that all nine stay in view.
const EXCERPT_LENGTH = 160;
let ranker = null;
let candidates = [];

const bench = new Workbench({
  noun: mode === "draft" ? "disagreement" : "passage",
  queue({ work, votes, ranking }) {
    if (ranker?.work !== work) ranker = Object.assign(new Ranker(work, ranking), { work });
    const isMarked = (passage) => passage.row?.answer === "yes";
    if (votes) {
      const groups = votes.groups.map((group) => group.map((each) => work.byReference.get(each)).filter(isMarked));
      return groups.filter((group) => group.length);
    }
    const marked = work.passages.filter(isMarked);
    return (mode === "assisted" ? leastCertainFirst(marked, "incident_confidence") : marked).map((each) => [each]);
  },
  idOf: ([passage]) => passage.reference,
  idFor: (subject) => subject.passage,
  passageOf: ([passage]) => passage,
  isDone: (passages) => passages.every(isPlaced),
  draw(passages) {
    const [passage] = passages;
    byId("search").value = "";
    drawCandidates();
    const [first] = candidates;
    drawInArticle(bench.work, passage, tagOf, ranker.shared(passage, first?.passages ?? []));
    const votes = mode === "draft" && drawBundle(passages);
    const standing = suggest(standingOf(passage), mode === "draft" ? passage.incident || majorityPlace(passage) : first);
    byId("in-short").textContent = first ? `1. ${bench.work.titleOf(first)}` : "";
    byId("rename").disabled = !bench.work.incidents.size;
    const offer = first && `First choice: ${bench.work.titleOf(first)}.`;
    return [passage.text, votes, standing, offer].filter(Boolean).join(" ");
  },
});

function tagOf(passage) {
  if (passage.row?.answer !== "yes") return {};
  if (!passage.incident) return { text: "open", style: "accent" };
  return { text: "grouped", style: isPlaced(passage) ? "yes" : "yes unchecked" };
}

/** In adjudication, for a passage with no incident: the id of the majority's, which may be new. */
const majorityPlace = (passage) => !passage.incident && bench.store.votes?.places[passage.reference];

function standingOf(passage) {
  if (majorityPlace(passage)) {
    const home = bench.work.incidents.get(majorityPlace(passage));
    return `The majority puts it in ${home ? `“${bench.work.titleOf(home)}”` : "a new incident"}.`;
  }
  if (!passage.incident) return mode === "draft" ? TIE : "";
  const isAlone = passage.incident.passages.length === bench.current.length;
  const where = isAlone ? "in an incident of its own" : `in “${bench.work.titleOf(passage.incident)}”`;
  if (isPlaced(passage)) return `You put it ${where}.`;
  if (mode === "draft") return `The majority puts it ${where}.`;
  return `The system puts it ${where}${sureness(passage.row.incident_confidence)}.`;
}

/** The other passages that a coder has with these, and the incident that holds most of those. */
function companyOf({ incidents }, passages) {
  const home = incidents[passages[0].order];
  if (home < 0) return null;
  const others = bench.work.passages.filter((each) => incidents[each.order] === home && !passages.includes(each));
  const byIncident = [...Map.groupBy(others.filter((each) => each.incident), (each) => each.incident)];
  return { others, incident: byIncident.sort(([, one], [, other]) => other.length - one.length)[0]?.[0] };
}

function drawBundle(passages) {
  const rest = passages.slice(1);
  byId("bundle").hidden = !rest.length;
  byId("bundle").replaceChildren(
    element("summary", {}, `With it go ${counted(rest.length, "more passage")}, which no coder parts from it`),
    reportsOf(rest),
  );
  return drawVotes(bench.store.votes.coders, (coder) => {
    const company = companyOf(coder, passages);
    const note = coder.notes[passages[0].reference];
    if (!company) return { note };
    if (!company.others.length) return { verdict: "An incident of its own", note };
    const place = candidates.indexOf(company.incident) + 1;
    const verdict = `With ${counted(company.others.length, "other")}${place ? `, as in choice ${place}` : ", not placed yet"}`;
    return { verdict, note, body: reportsOf(company.others, 1) };
  });
}

function drawCandidates() {
  const { store, work, current } = bench;
  const [passage] = current;
  const ranked = ranker.rank(passage);
  const voted = store.votes?.coders.map((coder) => companyOf(coder, current)?.incident) ?? [];
  const ordered = new Set([passage.incident ?? work.incidents.get(majorityPlace(passage)), ...voted, ...ranked.keys(), ...byLastUse(store)]);
  const words = wordsIn(byId("search").value);
  const found = searchIncidents(work, [...ordered].filter(Boolean), words);
  candidates = found.slice(0, DIGITS);

  const rows = candidates.map((incident, index) => {
    const match = words.length && incident.passages.find((each) => holdsWord(each, words[0]));
    const excerpt = match || ranked.get(incident)?.closest || incident.passages.findLast((each) => each !== passage);
    return candidateRow(incident, index, index < EXCERPTS && excerpt, words);
  });
  const none = words.length ? "No incident has those words." : "None yet. Start one with this passage.";
  const hint = found.length > DIGITS ? `Search to find the other ${found.length - DIGITS}.` : !found.length && none;
  byId("candidates").replaceChildren(...rows, ...(hint ? [element("li", { class: "hint" }, hint)] : []));
  printKeys(byId("candidates"));
}

function candidateRow(incident, index, excerpt, words) {
  const [passage] = bench.current;
  const shared = new Map(ranker.shared(passage, incident.passages).map((mention) => [mention.key, mention]));
  const marks = words.length ? words.map((each) => ({ words: each })) : ranker.shared(excerpt || incident.passages[0], [passage]);
  const marked = (text) => highlighted(text, marks, { wholeWords: !words.length });
  const title = bench.work.titleOf(incident);
  const quoted = excerpt && around(beyond(title, excerpt.text), marks);
  const button = element(
    "button",
    {
      value: incident.id,
      "data-answers": "",
      "data-action": "pick",
      "data-key": index + 1,
      "data-key-name": `pick:${index + 1}`,
      "data-key-help": `Pick incident ${index + 1}`,
      "aria-pressed": incident === passage.incident,
    },
    element("kbd"),
    element("span", { class: "headline", dir: "auto" }, ...marked(title)),
    quoted && element("span", { class: "excerpt", dir: "auto" }, ...marked(quoted)),
  );
  const chips = [...shared.values()].slice(0, 4).map(({ kind, words: text }) => element("mark", { class: kind }, text));
  const details = element("details", {}, element("summary", {}, summaryOf(incident), ...chips));
  details.addEventListener("toggle", () => details.append(reportsOf(incident.passages)), { once: true });
  return element("li", {}, button, details);
}

/** A passage that opens with the title goes on from there. */
function beyond(title, text) {
  const opening = title.replace(/…$/, "");
  if (!text.startsWith(opening)) return text;
  const rest = text.slice(opening.length).replace(/^[\s,.;:]+/, "");
  return rest && `… ${rest}`;
}

/** About two lines of the text, with the first of the marks among them. */
function around(text, marks) {
  const places = marks.map(({ words }) => text.toLowerCase().indexOf(words.toLowerCase())).filter((place) => place >= 0);
  const first = places.length ? Math.min(...places) : 0;
  const start = first > EXCERPT_LENGTH / 2 ? text.lastIndexOf(" ", first - EXCERPT_LENGTH / 4) + 1 : 0;
  const end = start + EXCERPT_LENGTH;
  return `${start ? "… " : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

function putIn(incident) {
  bench.answer({ kind: "group", passages: bench.current.map(({ reference }) => reference), incident });
}

onActions({
  pick: ({ value }) => putIn(value),
  accept: () => putIn(majorityPlace(bench.current[0]) || candidates[0].id),
  "new-incident"() {
    const [{ incident }] = bench.current;
    const isAlone = incident?.passages.every((each) => bench.current.includes(each));
    putIn(isAlone ? incident.id : newIncidentId());
  },
  search: () => byId("search").focus(),
  rename: () => askForName(bench.store, bench.current[0].incident ?? byLastUse(bench.store)[0], () => bench.draw()),
  "show-passage": ({ dataset }) => bench.show(dataset.reference),
});

byId("search").addEventListener("input", drawCandidates);
byId("search").addEventListener("keydown", (event) => {
  if (event.isComposing || !["Enter", "Escape", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  event.target.blur();
  // After the down arrow the matches stay, so that a digit can pick among them.
  if (event.key === "Enter" && candidates.length) putIn(candidates[0].id);
  else if (event.key !== "ArrowDown") bench.draw();
});
