// Step 1: is this passage on subject?

import { counted, onActions } from "../dom.js";
import { tell } from "./status.js";
import { mode } from "./store.js";
import { drawInArticle } from "./text.js";
import { TIE, drawVotes, suggest } from "./votes.js";
import { isAnswered } from "./work.js";
import { Workbench, leastCertainFirst, sureness } from "./workbench.js";

const bench = new Workbench({
  noun: mode === "draft" ? "disagreement" : "passage",
  queue({ work, votes }) {
    if (votes) return votes.passages.map((reference) => work.byReference.get(reference));
    return mode === "assisted" ? leastCertainFirst(work.passages, "confidence") : work.passages;
  },
  idOf: (passage) => passage.reference,
  idFor: (subject) => subject.passage,
  passageOf: (passage) => passage,
  isDone: isAnswered,
  draw(passage) {
    const { row, reference, order } = passage;
    drawInArticle(bench.work, passage, tagOf);
    for (const button of document.querySelectorAll("[data-action=answer]")) {
      button.ariaPressed = button.value === row?.answer;
    }
    const votes =
      mode === "draft" &&
      drawVotes(bench.store.votes.coders, ({ answers, notes }) => ({ verdict: answers[order], note: notes[reference] }));
    const standing = suggest([standingOf(passage), warningFor(passage)].filter(Boolean).join(" "), row);
    return [passage.text, isAnswered(passage) && `You answered ${row.answer}.`, votes, standing].filter(Boolean).join(" ");
  },
});

function tagOf(passage) {
  if (!passage.row) return {};
  const { answer } = passage.row;
  return { text: answer, style: isAnswered(passage) ? answer : `${answer} unchecked` };
}

function standingOf(passage) {
  const { row } = passage;
  if (mode === "blind" || isAnswered(passage)) return "";
  if (mode === "draft") return row ? `The majority says ${row.answer}.` : TIE;
  return row ? `The system says ${row.answer}${sureness(row.confidence)}.` : "";
}

function warningFor({ incident, reference }) {
  return incident && `No or unsure ${bench.store.preview({ kind: "judge", passage: reference, answer: "no" }).text}.`;
}

const answer = (value) => bench.answer({ kind: "judge", passage: bench.current.reference, answer: value });

onActions({
  answer: ({ value }) => answer(value),
  accept: () => answer(bench.current.row.answer),
  "answer-rest"({ value }) {
    const { article, index } = bench.current;
    const rest = article.passages.filter((each) => each.index === index || (each.index > index && !isAnswered(each)));
    const passages = rest.map(({ reference }) => reference);
    const leavesIncidents = rest.some(({ incident }) => incident);
    if (bench.answer({ kind: "judge", passages, answer: value }) && !leavesIncidents) {
      tell(`Answered ${value} for ${counted(passages.length, "passage")}.`);
    }
  },
  "show-passage"({ dataset }) {
    bench.visit(bench.work.byReference.get(dataset.reference));
  },
});
