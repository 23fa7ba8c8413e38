// In adjudication: what each coder said, side by side.

import { byId, element } from "../dom.js";

/** `voteOf(coder, index)` gives {verdict, note, body}, with no verdict where the coder has none. */
export function drawVotes(coders, voteOf) {
  const votes = coders.map((coder, index) => ({ coder, ...voteOf(coder, index) }));
  const cards = votes.map(({ coder, verdict, note, body }) =>
    element(
      "li",
      { class: verdict ? "vote" : "vote absent" },
      element("span", { class: "byline" }, coder.name, coder.is_assisted && " · assisted"),
      element("strong", { dir: "auto" }, verdict ?? "No answer"),
      note && element("small", { class: "note", dir: "auto" }, note),
      body,
    ),
  );
  byId("votes").replaceChildren(...cards);
  return votes.map(({ coder, verdict }) => `${coder.name}: ${verdict ?? "no answer"}.`).join(" ");
}

/** Say what stands unless the person changes it, and let one key accept that. */
export function suggest(text, canAccept) {
  byId("suggestion").textContent = text;
  const accept = document.querySelector("[data-action=accept]");
  if (accept) accept.dataset.answers = canAccept ? "" : "no";
  return text;
}

export const TIE = "There is no majority, so this one is yours to settle.";
