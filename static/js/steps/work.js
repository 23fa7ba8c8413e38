// An annotator's network, held in the page so that a key press never waits for the server.
// `apply` mirrors annotation/decisions.py.

const TITLE_LENGTH = 90;

export const pairKey = (one, other) => JSON.stringify([one, other].sort());

export class Work {
  constructor({ documents, network }) {
    const judged = network.judged && new Set(network.judged);
    this.passages = documents.flatMap((article) => {
      article.passages = article.passages.map((text, index) => {
        const reference = `${article.id}#${index}`;
        const answer = !judged || judged.has(reference) ? "no" : null;
        return { reference, text, article, answer, incident: null };
      });
      return article.passages;
    });
    this.byReference = new Map(
      this.passages.map((passage, order) => [passage.reference, Object.assign(passage, { order })]),
    );
    for (const reference of network.unsure ?? []) this.byReference.get(reference).answer = "unsure";
    for (const reference of network.relevant) this.byReference.get(reference).answer = "yes";

    this.incidents = new Map();
    for (const { id, label = "", passages } of network.incidents) {
      for (const passage of passages) this.apply({ kind: "group", passage, incident: id });
      this.apply({ kind: "name", incident: id, label });
    }
    this.pairs = new Map();
    for (const [source, target] of network.judged_pairs) {
      this.apply({ kind: "link", source, target, linked: false });
    }
    for (const { from, to, type } of network.links) {
      this.apply({ kind: "link", source: from, target: to, linked: true, type });
    }
  }

  apply(decision) {
    const passage = this.byReference.get(decision.passage);
    switch (decision.kind) {
      case "judge":
        if (decision.answer !== "yes") this.#leaveIncident(passage);
        passage.answer = decision.answer;
        break;
      case "group":
        if (passage.incident?.id !== decision.incident) this.#join(passage, decision.incident);
        break;
      case "name":
        this.incidents.get(decision.incident).label = decision.label;
        break;
      case "link":
        this.pairs.set(pairKey(decision.source, decision.target), decision);
    }
  }

  /** The links that would go if this passage, the last of its incident, left it. */
  linksResting(passage) {
    if (passage.incident?.passages.length !== 1) return 0;
    return this.#pairsOf(passage.incident.id).filter(([, pair]) => pair.linked).length;
  }

  #pairsOf(id) {
    return [...this.pairs].filter(([, { source, target }]) => source === id || target === id);
  }

  #join(passage, id) {
    this.#leaveIncident(passage);
    if (!this.incidents.has(id)) this.incidents.set(id, { id, label: "", passages: [] });
    passage.incident = this.incidents.get(id);
    passage.incident.passages.push(passage);
    passage.incident.passages.sort((one, other) => one.order - other.order);
  }

  #leaveIncident(passage) {
    const { incident } = passage;
    if (!incident) return;
    passage.incident = null;
    incident.passages = incident.passages.filter((each) => each !== passage);
    if (incident.passages.length) return;
    this.incidents.delete(incident.id);
    for (const [key] of this.#pairsOf(incident.id)) this.pairs.delete(key);
  }
}

export function titleOf({ label, passages: [{ text }] }) {
  if (label) return label;
  return text.length > TITLE_LENGTH ? `${text.slice(0, TITLE_LENGTH).replace(/\s\S*$/, "")}…` : text;
}
