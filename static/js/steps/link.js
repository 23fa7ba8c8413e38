// Step 3: are these two incidents linked, which way, and by which type?

import { byId, element, onActions } from "../dom.js";
import { LiveGraph } from "./graph.js";
import { allPairs, disputedPairs, keyOf, keyPairs } from "./pair_queue.js";
import { pickIncident } from "./picker.js";
import { fromUrl, setInUrl } from "./room.js";
import { tell } from "./status.js";
import { mode } from "./store.js";
import { reportsOf, summaryOf } from "./text.js";
import { TIE, drawVotes, suggest } from "./votes.js";
import { isChecked, pairKey } from "./work.js";
import { Workbench, sureness } from "./workbench.js";

const WORDS = { forward: "A led to B", backward: "B led to A", related: "Only related", none: "No link" };
const PASSAGES_AT_FIRST = 8;
let onlyKeyPairs = fromUrl("only") === "key";
let voted = new Map(); // in adjudication, by pair: each coder's vote and the majority's, as rows
let justDecided = null; // The pair that a type key applies to, while it is the last thing done.
const drawnSides = {};

const bench = new Workbench({
  noun: mode === "draft" ? "disagreement" : "pair",
  queue(store) {
    justDecided = null;
    if (store.votes) {
      voted = new Map(store.votes.pairs.map((pair) => [pairKey(pair.first, pair.second), votesAsRows(pair)]));
      return disputedPairs(store);
    }
    const chosen = onlyKeyPairs ? keyPairs(store) : [];
    onlyKeyPairs = chosen.length > 0;
    return onlyKeyPairs ? chosen : allPairs(store);
  },
  idOf: keyOf,
  idFor: ({ pair }) => pair && pairKey(pair.source, pair.target),
  isDone: (pair, { work }) => isChecked(work.pairs.get(keyOf(pair))),
  countDone: ({ work }) => (mode === "draft" || onlyKeyPairs ? null : [...work.pairs.values()].filter(isChecked).length),
  draw(pair) {
    const { work } = bench;
    const row = rowFor(keyOf(pair));
    for (const side of ["a", "b"]) drawSide(side, pair[side]);
    press("decide", wayOf(row, pair));
    press("key-pairs", onlyKeyPairs && "");
    byId("forget").disabled = !work.pairs.has(keyOf(pair));
    drawTypes();
    const own = voted.get(keyOf(pair))?.votes;
    const votes = mode === "draft" && drawVotes(bench.store.votes.coders, (_, index) => ({ verdict: worded(own?.[index], pair) }));
    const standing = suggest(standingOf(row, pair), row);
    graph.showSoon(work, allLinks, pair);
    return [`A: ${work.titleOf(pair.a)}. B: ${work.titleOf(pair.b)}.`, votes, standing].filter(Boolean).join(" ");
  },
});

const graph = new LiveGraph({
  open: (a, b) => bench.visit({ a, b }),
  connect(a, b) {
    bench.visit({ a, b });
    bench.store.decide(decisionFor("forward"));
    bench.draw();
  },
});

function votesAsRows({ first, second, votes, majority }) {
  const asRow = (vote) => {
    const [source, target] = vote?.way === "backward" ? [second, first] : [first, second];
    return vote && { source, target, linked: vote.way !== "none", type: vote.type, isMajority: true };
  };
  return { votes: votes.map(asRow), majority: asRow(majority) };
}

const rowFor = (key) => bench.work.pairs.get(key) ?? voted.get(key)?.majority;

function allLinks() {
  const { pairs, incidents } = bench.work;
  const rows = [...new Set([...pairs.keys(), ...voted.keys()])].map(rowFor);
  return rows.filter((row) => row?.linked && incidents.has(row.source) && incidents.has(row.target));
}

function wayOf(row, { a }) {
  if (!row?.linked) return row && "none";
  if (row.type === "related") return "related";
  return row.source === a.id ? "forward" : "backward";
}

function worded(row, pair) {
  return row && WORDS[wayOf(row, pair)] + (row.type && row.type !== "related" ? ` (${row.type})` : "");
}

function standingOf(row, pair) {
  if (!row) return voted.has(keyOf(pair)) ? TIE : "";
  if (row.isMajority) {
    const typesTie = !row.type && voted.get(keyOf(pair)).votes.some((vote) => vote?.type && wayOf(vote, pair) === wayOf(row, pair));
    return `The majority says: ${worded(row, pair)}.${typesTie ? " The type is a tie, and yours to settle." : ""}`;
  }
  if (isChecked(row)) return `You answered: ${worded(row, pair)}.`;
  return `The system says: ${worded(row, pair)}${sureness(row.confidence)}. ${row.reason ?? ""}`;
}

function drawSide(side, incident) {
  byId(`title-${side}`).textContent = bench.work.titleOf(incident);
  byId(`short-${side}`).textContent = `${side.toUpperCase()}: ${bench.work.titleOf(incident)}`;
  byId(`about-${side}`).textContent = summaryOf(incident);
  const star = document.querySelector(`[data-action=mark-key][value=${side}]`);
  if (star) star.ariaPressed = incident.is_key;
  // A side that has not changed keeps its place in the text.
  if (drawnSides[side] === incident.passages) return;
  drawnSides[side] = incident.passages;
  byId(`incident-${side}`).replaceChildren(reportsOf(incident.passages, PASSAGES_AT_FIRST));
  byId(`incident-${side}`).scrollTop = 0;
}

function press(action, value, disabled = false) {
  for (const button of document.querySelectorAll(`[data-action=${action}]`)) {
    Object.assign(button, { ariaPressed: button.value === value, disabled });
  }
}

function linkToType() {
  const here = keyOf(bench.current);
  const row = rowFor(justDecided?.nowAt === here ? justDecided.key : here);
  return row?.linked && row.type !== "related" ? row : null;
}

function drawTypes() {
  const link = linkToType();
  const isShown = link && pairKey(link.source, link.target) === keyOf(bench.current);
  const title = (id) => element("q", { dir: "auto" }, bench.work.titleOf(bench.work.incidents.get(id)));
  const parts = link
    ? [isShown ? "Type of this link: " : "Type of your last link: ", title(link.source), " → ", title(link.target)]
    : ["After you make a link, a digit can give it a type."];
  byId("typed-link").replaceChildren(...parts);
  press("type", link && (link.type ?? ""), !link);
}

function decisionFor(way) {
  const { a, b } = bench.current;
  const [source, target] = way === "backward" ? [b.id, a.id] : [a.id, b.id];
  const earlier = rowFor(keyOf(bench.current));
  const keptType = wayOf(earlier, bench.current) === way ? earlier.type : null;
  return { kind: "link", source, target, linked: way !== "none", type: way === "related" ? way : keptType };
}

function decide(way, { mayType = true } = {}) {
  const [key, decision] = [keyOf(bench.current), decisionFor(way)];
  if (!bench.answer(decision)) return;
  justDecided = decision.linked && mayType ? { key, nowAt: keyOf(bench.current) } : null;
  drawTypes();
}

onActions({
  decide: ({ value }) => decide(value),
  accept: () => decide(wayOf(rowFor(keyOf(bench.current)), bench.current), { mayType: false }),
  type({ value }) {
    const { source, target } = linkToType();
    bench.store.decide({ kind: "link", source, target, linked: true, type: value || null });
    bench.draw();
  },
  forget() {
    bench.store.decide({ kind: "forget", source: bench.current.a.id, target: bench.current.b.id });
    bench.draw();
  },
  "mark-key"({ value }) {
    const { id, is_key } = bench.current[value];
    bench.store.decide({ kind: "mark", incident: id, is_key: !is_key });
    if (onlyKeyPairs) bench.rebuild();
    else bench.draw();
  },
  "key-pairs"() {
    const isWanted = (onlyKeyPairs = !onlyKeyPairs);
    bench.rebuild();
    bench.toFirstOpen();
    setInUrl("only", onlyKeyPairs && "key");
    if (isWanted && !onlyKeyPairs) tell("Mark an incident as key first, here or on the board.");
  },
  "any-pair"() {
    const { work } = bench;
    pickIncident({ work, question: "Which incident is A?" }, (a) =>
      pickIncident({ work, question: `And B, to go with “${work.titleOf(a)}”?`, except: [a] }, (b) => bench.visit({ a, b })),
    );
  },
  back: () => (justDecided = null),
});
