// A dialog that finds any incident by a few typed letters.

import { byId, element } from "../dom.js";
import { Listbox } from "./listbox.js";
import { closeDialog } from "./room.js";
import { searchIncidents, summaryOf, wordsIn } from "./text.js";

const MOST_SHOWN = 60;
const [dialog, input] = [byId("picker"), byId("picker-search")];
let asked = null;

const list = new Listbox(byId("picker-list"), {
  keysFrom: input,
  contentOf: (incident) => [
    element("span", { class: "headline", dir: "auto" }, asked.work.titleOf(incident)),
    element("span", { class: "byline" }, summaryOf(incident)),
  ],
});

export function pickIncident({ work, question, except = [] }, use) {
  asked = { work, use, offered: work.incidentsByDate().filter((each) => !except.includes(each)) };
  byId("picker-question").textContent = question;
  input.value = "";
  dialog.showModal();
  input.focus();
  search();
}

function search() {
  const found = searchIncidents(asked.work, asked.offered, wordsIn(input.value));
  list.show(found.slice(0, MOST_SHOWN), found[0]);
  const more = found.length > MOST_SHOWN ? `Type to find the other ${found.length - MOST_SHOWN}.` : "";
  byId("picker-hint").textContent = found.length ? more : "No incident fits.";
}

function choose(incident) {
  if (!incident) return;
  closeDialog(dialog);
  asked.use(incident);
}

input.addEventListener("input", search);
input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  choose(list.active);
});
list.box.addEventListener("click", ({ target }) => choose(list.itemAt(target)));
