// Which incidents step 2 offers for a passage, and what they have in common with it.

// An incident's score is the sum of its passages' pulls, over its size to this power. At 0 the
// largest would win, and at 1 a stray passage would count as much as a well-reported incident.
const CROWDING = 0.7;
const DECISIONS_RECALLED = 300;

export class Ranker {
  #pulls = new Map();
  #mentions = new Map();

  /** `ranking` is the server's, or null where ranking is off. */
  constructor(work, ranking) {
    const listed = ranking?.passages ?? [];
    const passages = listed.map(({ passage }) => work.byReference.get(passage));
    for (const passage of passages) this.#pulls.set(passage, []);
    listed.forEach(({ mentions, earlier, log_odds }, index) => {
      const passage = passages[index];
      this.#mentions.set(passage, mentions.map(([kind, words, key]) => ({ kind, words, key: `${kind}:${key}` })));
      earlier.forEach((other, place) => {
        const pull = Math.exp(log_odds[place]);
        this.#pulls.get(passage).push([passages[other], pull]);
        this.#pulls.get(passages[other]).push([passage, pull]);
      });
    });
  }

  /** The incidents that pull at a passage, the likeliest first, each with its closest passage. */
  rank(passage) {
    const found = new Map();
    for (const [other, pull] of this.#pulls.get(passage) ?? []) {
      if (!other.incident) continue;
      const entry = found.get(other.incident) ?? { score: 0, strongest: 0 };
      const size = other.incident.passages.length - (passage.incident === other.incident);
      entry.score += pull / size ** CROWDING;
      if (pull > entry.strongest) Object.assign(entry, { strongest: pull, closest: other });
      found.set(other.incident, entry);
    }
    return new Map([...found].sort(([, one], [, other]) => other.score - one.score));
  }

  /** The names, places and dates of `passage` that some other passage of `others` has too. */
  shared(passage, others) {
    const mentionsOf = (each) => this.#mentions.get(each) ?? [];
    const theirs = (key) => others.some((each) => each !== passage && mentionsOf(each).some((x) => x.key === key));
    return mentionsOf(passage).filter(({ key }) => theirs(key));
  }
}

/** All the incidents: the last used first, and then the latest in the news. */
export function byLastUse({ work, history }) {
  const used = history.undo
    .slice(-DECISIONS_RECALLED)
    .reverse()
    .map(({ changes }) => changes.find(({ table }) => table === "judgements")?.new[0]?.incident);
  const lastReport = ({ passages }) => passages.at(-1).order;
  const byNews = [...work.incidents.values()].sort((one, other) => lastReport(other) - lastReport(one));
  return [...new Set([...used.map((id) => work.incidents.get(id)).filter(Boolean), ...byNews])];
}
