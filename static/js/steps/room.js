// What the three steps and the board all do: guidelines, asking for text, and care with the mouse.

import { byId, onActions } from "../dom.js";
import { randomKey, sendWaiting } from "../outbox.js";

const root = byId("workbench");
let onText = null;
let urlTimer = null;

/** `use(text)` is called at once on Enter, so that the very next key meets the changed page. */
export function askForText({ question, value, placeholder = "", maxLength }, use) {
  byId("question").textContent = question;
  Object.assign(byId("reply"), { value, placeholder, maxLength });
  onText = use;
  byId("asking").showModal();
  byId("reply").select();
}

export function closeDialog(dialog) {
  dialog.close();
  // Or Enter and Space would go to the button that opened it, or to the dialog's own field.
  if (document.activeElement.matches("button, input")) document.activeElement.blur();
}

export function askForName(store, incident, then) {
  const placeholder = store.work.titleOf({ ...incident, label: "" });
  askForText({ question: "Name the incident", value: incident.label, placeholder, maxLength: 200 }, (label) => {
    store.decide({ kind: "name", incident: incident.id, label });
    then();
  });
}

export function setInUrl(name, value) {
  const url = new URL(location.href);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  history.replaceState(null, "", url);
}

/** The item on show. This waits, as browsers refuse to rewrite the URL many times a second. */
export function rememberPlace(id) {
  clearTimeout(urlTimer);
  urlTimer = setTimeout(() => setInUrl("at", id), 200);
}

export const newIncidentId = () => `i-${randomKey().slice(0, 10)}`;

export const fromUrl = (name) => new URLSearchParams(location.search).get(name);

byId("asking").addEventListener("submit", (event) => {
  event.preventDefault();
  closeDialog(byId("asking"));
  onText(byId("reply").value.replaceAll("\0", "").toWellFormed().trim());
});

onActions({
  "show-guidelines"() {
    byId("guidelines").showModal();
    const headings = [...byId("guidelines").querySelectorAll("h3")];
    const own = headings.find(({ textContent }) => textContent.startsWith(`Step ${root.dataset.step}`));
    if (own && own !== headings[0]) own.scrollIntoView();
  },
  "close-dialog": (button) => closeDialog(button.closest("dialog")),
});

// A clicked button would keep the focus, and Enter or Space would press it again.
byId("main").addEventListener("mousedown", (event) => {
  if (!event.target.closest("button, summary") || event.target.closest("dialog")) return;
  event.preventDefault();
  if (!document.activeElement.matches("[role=listbox]")) document.activeElement.blur();
});
// The next page may count the decisions, or freeze them, so they go first.
document.addEventListener("click", async (event) => {
  const onward = event.target.closest("a[data-key=Enter]");
  if (!onward) return;
  event.preventDefault();
  await sendWaiting();
  location.assign(onward.href);
});
root.addEventListener("click", (event) => {
  // The second half of a double click would answer for the next item, unread.
  if (event.detail > 1 && event.target.closest("[data-answers]")) event.stopPropagation();
});
