// A network, held in the page so that a key press never waits for the server.
// It changes only by `replace`, with the same rows as annotation/editing.py.

export const pairKey = (one, other) => (one < other ? `${one}\n${other}` : `${other}\n${one}`);

export function judgementRow(passage, answer, fields = {}) {
  return { passage, answer, incident: null, confidence: null, incident_confidence: null, ...fields };
}

export class Work {
  incidents = new Map();
  pairs = new Map();

  constructor({ documents, network, titles, notes, key_incidents }) {
    this.titles = new Map(Object.entries(titles));
    this.notes = new Map(Object.entries(notes));
    let order = 0;
    this.passages = documents.flatMap((article) => {
      article.passages = article.passages.map((text, index) => ({
        reference: `${article.id}#${index}`,
        text,
        article,
        index,
        order: order++,
        row: null, // not yet judged
        incident: null,
      }));
      return article.passages;
    });
    this.byReference = new Map(this.passages.map((passage) => [passage.reference, passage]));

    const keys = new Set(key_incidents);
    this.replace("incidents", [], network.incidents.map(({ id, label = "" }) => ({ id, label, is_key: keys.has(id) })));
    this.replace("judgements", [], this.#judgementsIn(network));
    this.replace("pairs", [], [
      ...network.judged_pairs.map(([source, target]) => ({ source, target, linked: false, type: null })),
      ...network.links.map(({ from, to, ...rest }) => ({ source: from, target: to, linked: true, ...rest })),
    ]);
  }

  replace(table, old, fresh) {
    if (table === "judgements") {
      this.#replaceJudgements(old, fresh);
    } else if (table === "incidents") {
      const kept = fresh.map((row) => Object.assign(this.incidents.get(row.id) ?? { passages: [] }, row));
      for (const { id } of old) if (!fresh.some((row) => row.id === id)) this.incidents.delete(id);
      for (const incident of kept) this.incidents.set(incident.id, incident);
    } else if (table === "pairs") {
      for (const { source, target } of old) this.pairs.delete(pairKey(source, target));
      for (const row of fresh) this.pairs.set(pairKey(row.source, row.target), row);
    } else {
      for (const { passage } of old) this.notes.delete(passage);
      for (const { passage, text } of fresh) this.notes.set(passage, text);
    }
  }

  apply(changes) {
    for (const change of changes) this.replace(change.table, change.old, change.new);
  }

  revert(changes) {
    for (const change of changes.toReversed()) this.replace(change.table, change.new, change.old);
  }

  pairsTouching(ids) {
    return [...this.pairs.values()].filter(({ source, target }) => ids.includes(source) || ids.includes(target));
  }

  /** In the order in which they were first reported. */
  incidentsByDate() {
    return [...this.incidents.values()].sort((one, other) => one.passages[0].order - other.passages[0].order);
  }

  titleOf({ label, passages: [first] }) {
    return label || (this.titles.get(first.reference) ?? first.text);
  }

  #judgementsIn({ judged, unsure = [], relevant, incidents, label_confidence = {}, incident_confidence = {} }) {
    const answers = new Map((judged ?? [...this.byReference.keys()]).map((reference) => [reference, "no"]));
    for (const reference of unsure) answers.set(reference, "unsure");
    for (const reference of relevant) answers.set(reference, "yes");
    const homes = new Map(incidents.flatMap(({ id, passages }) => passages.map((reference) => [reference, id])));
    return [...answers].map(([reference, answer]) =>
      judgementRow(reference, answer, {
        incident: homes.get(reference) ?? null,
        confidence: label_confidence[reference] ?? null,
        incident_confidence: incident_confidence[reference] ?? null,
      }),
    );
  }

  #replaceJudgements(old, fresh) {
    const touched = new Set();
    for (const row of old) {
      const passage = this.byReference.get(row.passage);
      if (passage.incident) touched.add(passage.incident);
      Object.assign(passage, { row: null, incident: null });
    }
    for (const incident of touched) incident.passages = incident.passages.filter((each) => each.incident);
    for (const row of fresh) {
      const passage = this.byReference.get(row.passage);
      Object.assign(passage, { row, incident: this.incidents.get(row.incident) ?? null });
      passage.incident?.passages.push(passage);
      if (passage.incident) touched.add(passage.incident);
    }
    for (const { passages } of touched) passages.sort((one, other) => one.order - other.order);
  }
}

/** A person has answered, and not a system or a majority. */
export const isAnswered = ({ row }) => row?.confidence === null;
export const isPlaced = ({ row, incident }) => incident !== null && row.incident_confidence === null;
export const isChecked = (pair) => pair !== undefined && (pair.confidence ?? null) === null;
