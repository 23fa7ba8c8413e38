// The question editor: it finds the passages that have an answer, and counts those that are ticked.

import { byId, counted, onActions } from "../dom.js";

const boxes = [...document.querySelectorAll("input[name=passages]")];
const plain = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;

function count() {
  byId("ticked").textContent = `${counted(boxes.filter((box) => box.checked).length, "passage")} ticked`;
}

function showFirst() {
  boxes.find((box) => box.checked)?.scrollIntoView({ block: "center" });
}

function tickAnswers() {
  const answers = byId("id_accepted").value.split("\n").map(plain).filter((answer) => answer.trim());
  for (const box of boxes) {
    box.checked ||= answers.some((answer) => plain(box.nextSibling.textContent).includes(answer));
  }
  count();
  showFirst();
}

showFirst();
if (byId("question")) {
  count();
  document.addEventListener("change", count);
  onActions({ "tick-answers": tickAnswers });
}
