// The order in which step 3 offers pairs of incidents. A pair is {a, b}.

import { isChecked, pairKey } from "./work.js";

const MOST_PAIRS = 200_000;

export const keyOf = ({ a, b }) => pairKey(a.id, b.id);
const inOrder = (one, other) => (one.passages[0].order < other.passages[0].order ? { a: one, b: other } : { a: other, b: one });

/** Ranked pairs first. Without a ranking, those that were reported closest together. */
function* everyPair(work, ranking) {
  const ranked = (ranking?.incidents ?? []).map((id) => work.incidents.get(id));
  for (let index = 0; index < (ranking?.first.length ?? 0); index++) {
    const [one, other] = [ranked[ranking.first[index]], ranked[ranking.second[index]]];
    if (one && other) yield inOrder(one, other);
  }
  const [known, incidents] = [new Set(ranked), work.incidentsByDate()];
  if (incidents.every((each) => known.has(each))) return;
  for (let gap = 1; gap < incidents.length; gap++) {
    for (let index = 0; index + gap < incidents.length; index++) {
      const [a, b] = [incidents[index], incidents[index + gap]];
      if (!known.has(a) || !known.has(b)) yield { a, b };
    }
  }
}

export function allPairs({ work, ranking }) {
  // A system's links come first, the least certain of them at the head.
  const suggested = [...work.pairs.values()]
    .filter((row) => !isChecked(row))
    .sort((one, other) => one.confidence - other.confidence)
    .map(({ source, target }) => ({ a: work.incidents.get(source), b: work.incidents.get(target) }));
  const taken = new Set(suggested.map(keyOf));
  const queue = [...suggested];
  for (const pair of everyPair(work, ranking)) {
    if (queue.length >= MOST_PAIRS) break;
    if (!taken.size || !taken.has(keyOf(pair))) queue.push(pair);
  }
  return queue;
}

/** Each key incident in turn, as A, with all the others. */
export function keyPairs({ work, ranking }) {
  const byKey = new Map(work.incidentsByDate().filter(({ is_key }) => is_key).map((each) => [each, []]));
  for (const { a, b } of byKey.size ? everyPair(work, ranking) : []) {
    if (byKey.has(a)) byKey.get(a).push({ a, b });
    else byKey.get(b)?.push({ a: b, b: a });
  }
  return [...byKey.values()].flat();
}

/** In adjudication: the pairs on which coders differ, and any other that an adjudicator decided. */
export function disputedPairs({ work, votes }) {
  const disputed = votes.pairs.filter(({ is_disputed }) => is_disputed).map(({ first, second }) => [first, second]);
  const decided = [...work.pairs.values()].map(({ source, target }) => [source, target]);
  const pairs = [...disputed, ...decided]
    .map((ids) => ids.map((id) => work.incidents.get(id)))
    .filter(([one, other]) => one && other)
    .map(([one, other]) => inOrder(one, other));
  return [...new Map(pairs.map((pair) => [keyOf(pair), pair])).values()];
}
