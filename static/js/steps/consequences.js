// What changes do to later steps, in words.

import { counted } from "../dom.js";

const rowsOf = (changes, table, side) => changes.filter((each) => each.table === table).flatMap((each) => each[side]);

/** Call it while `work` is as it was before the changes. */
export function lossesIn(work, changes) {
  const gone = changes.filter((each) => each.table === "incidents" && !each.new.length).flatMap((each) => each.old);
  const pairs = work.pairsTouching(gone.map(({ id }) => id));
  const links = pairs.filter(({ linked }) => linked).length;
  const dropped = new Set(rowsOf(changes, "judgements", "new").filter((row) => !row.incident).map((row) => row.passage));
  const leaving = [...dropped].map((each) => work.byReference.get(each)).filter(({ incident }) => incident);
  const named = (incidents) =>
    incidents.length === 1 ? `“${work.titleOf(incidents[0])}”` : counted(incidents.length, "incident");

  let text = "";
  if (gone.length) {
    const others = [links && counted(links, "link"), pairs.length > links && `${pairs.length - links} “no link”`];
    const along = others.filter(Boolean).join(" and ");
    text = `empties and removes ${named(gone.map(({ id }) => work.incidents.get(id)))}${along && `, with ${along}`}`;
  } else if (leaving.length) {
    text = `takes ${counted(leaving.length, "passage")} out of ${named([...new Set(leaving.map((each) => each.incident))])}`;
  }
  return { text, links };
}

/** What a past decision was about: a few words, and the passage or pair to go back to. */
export function subjectOf(changes) {
  const either = (table) => [...rowsOf(changes, table, "new"), ...rowsOf(changes, table, "old")];
  const [judgement] = rowsOf(changes, "judgements", "new");
  const [[pair], [note]] = [either("pairs"), either("notes")];
  if (judgement) {
    const passages = counted(rowsOf(changes, "judgements", "new").length, "passage");
    const words = judgement.incident ? `the incident of ${passages}` : `“${judgement.answer}” on ${passages}`;
    return { words, passage: judgement.passage };
  }
  if (pair) return { words: "a decision on a pair of incidents", pair };
  if (note) return { words: "a note", passage: note.passage };
  return { words: either("incidents").length ? "a change to an incident" : "an answer that changed nothing" };
}
