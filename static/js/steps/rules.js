// What each decision does to a network. These are the rules of annotation/decisions.py.

import { judgementRow, pairKey } from "./work.js";

const incidentRow = ({ id, label, is_key }) => ({ id, label, is_key });
const passagesOf = (work, { passage, passages = [passage] }) => passages.map((each) => work.byReference.get(each));
const pairRows = (work, { source, target }) => [work.pairs.get(pairKey(source, target))].filter(Boolean);

function rewrite(work, replace, passages, rowOf) {
  const left = new Set(passages.map(({ incident }) => incident).filter(Boolean));
  replace("judgements", passages.map(({ row }) => row).filter(Boolean), passages.map(rowOf));
  const emptied = [...left].filter((incident) => !incident.passages.length);
  if (!emptied.length) return;
  replace("pairs", work.pairsTouching(emptied.map(({ id }) => id)), []);
  replace("incidents", emptied.map(incidentRow), []);
}

function amend(work, replace, id, fields) {
  const old = incidentRow(work.incidents.get(id));
  replace("incidents", [old], [{ ...old, ...fields }]);
}

const RULES = {
  judge(work, replace, { answer, ...which }) {
    rewrite(work, replace, passagesOf(work, which), ({ reference, row }) =>
      row?.answer === answer ? { ...row, confidence: null } : judgementRow(reference, answer),
    );
  },
  group(work, replace, { incident, ...which }) {
    if (!work.incidents.has(incident)) replace("incidents", [], [{ id: incident, label: "", is_key: false }]);
    rewrite(work, replace, passagesOf(work, which), ({ reference }) => judgementRow(reference, "yes", { incident }));
  },
  name: (work, replace, { incident, label }) => amend(work, replace, incident, { label }),
  mark: (work, replace, { incident, is_key }) => amend(work, replace, incident, { is_key }),
  link(work, replace, { source, target, linked, type = null }) {
    replace("pairs", pairRows(work, { source, target }), [{ source, target, linked, type }]);
  },
  forget: (work, replace, pair) => replace("pairs", pairRows(work, pair), []),
  note(work, replace, { passage, text }) {
    const old = work.notes.has(passage) ? [{ passage, text: work.notes.get(passage) }] : [];
    replace("notes", old, text ? [{ passage, text }] : []);
  },
  batch(work, replace, { decisions }) {
    for (const decision of decisions) RULES[decision.kind](work, replace, decision);
  },
};

/** Change `work`, and return the changes. */
export function applyDecision(work, decision) {
  const changes = [];
  const replace = (table, old, fresh) => {
    work.replace(table, old, fresh);
    changes.push({ table, old, new: fresh });
  };
  RULES[decision.kind](work, replace, decision);
  return changes;
}

/**
 * The batch that puts `sources` into `target`, and how many links it costs. The target takes over
 * their pairs. A link beats "no link", and of two links that disagree, the target's stays.
 */
export function merging(work, sources, target) {
  const ids = sources.map(({ id }) => id);
  const moved = (id) => (ids.includes(id) ? target.id : id);
  const carried = new Map();
  let lostLinks = 0;
  for (const { linked, type, ...pair } of work.pairsTouching(ids)) {
    const [from, to] = [moved(pair.source), moved(pair.target)];
    const held = carried.get(pairKey(from, to)) ?? work.pairs.get(pairKey(from, to));
    const isRepeat = held?.linked && (held.source === from || (type === "related" && held.type === type));
    if (from === to || (held?.linked && !isRepeat)) {
      lostLinks += linked;
    } else if (!held || (linked && (!held.linked || (type && !held.type)))) {
      carried.set(pairKey(from, to), { kind: "link", source: from, target: to, linked, type });
    }
  }
  const label = target.label || sources.find((each) => each.label)?.label;
  const passages = sources.flatMap((each) => each.passages.map(({ reference }) => reference));
  const decisions = [
    ...carried.values(),
    label && { kind: "name", incident: target.id, label },
    sources.some(({ is_key }) => is_key) && { kind: "mark", incident: target.id, is_key: true },
    { kind: "group", passages, incident: target.id, remove_links: true },
  ];
  return { decision: { kind: "batch", decisions: decisions.filter(Boolean) }, lostLinks };
}
