// The question editor: it shows the first passage that is ticked, and counts them.

import { byId, counted } from "../dom.js";

const boxes = [...document.querySelectorAll("input[name=passages]")];

function count() {
  byId("ticked").textContent = `${counted(boxes.filter((box) => box.checked).length, "passage")} ticked`;
}

boxes.find((box) => box.checked)?.scrollIntoView({ block: "center" });
if (byId("question")) {
  count();
  document.addEventListener("change", count);
}
