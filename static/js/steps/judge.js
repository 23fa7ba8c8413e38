// Step 1: is this passage on subject?

import { onActions } from "../dom.js";
import { drawInArticle } from "./text.js";
import { Workbench } from "./workbench.js";

const bench = new Workbench({
  noun: "passage",
  queue: (work) => work.passages,
  idOf: (passage) => passage.reference,
  isDone: (passage) => passage.answer !== null,
  draw() {
    drawInArticle(bench.current, ({ answer }) => ({ text: answer ?? "", style: answer ?? "" }));
    for (const button of document.querySelectorAll("[data-action=answer]")) {
      button.ariaPressed = button.value === bench.current.answer;
    }
  },
});

onActions({
  answer: ({ value }) =>
    bench.decideOnPassage({ kind: "judge", answer: value }, { leavesIncident: value !== "yes" }),
  "show-passage": (row) => bench.show(row.dataset.reference),
});
