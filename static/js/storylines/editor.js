// The reference editor. Each change to a line goes through the outbox, which outlives the page.

import { byId, counted, fetchJson, onActions } from "../dom.js";
import { countWaiting, obstacles, outage, outbox, post, randomKey, sendWaiting, takeRefusal } from "../outbox.js";

const TYPING_PAUSE_MS = 500;
const HELD = {
  offline: () => `Not saved yet. ${outage} Your changes are kept, and will be sent.`,
  denied: () => "Not saved yet: sign in again, and your changes will be sent.",
};
const list = byId("lines");
const { url } = list.dataset;
const lines = new Map(); // from each list item to its line
const typing = new Set(); // lines that have changed, and are not yet in the outbox
const removed = [];
let timer;

function flush() {
  for (const line of typing) post(url, line);
  typing.clear();
  showState();
}

const complain = (textContent) => Object.assign(byId("refusal"), { hidden: false, textContent });

function showState() {
  const refusal = takeRefusal(url);
  if (refusal) complain(`A change was not saved: ${refusal}`);
  const written = [...lines.values()].filter(({ text }) => text.trim());
  const words = written.reduce((sum, { text }) => sum + text.trim().split(/\s+/).length, 0);
  const dates = new Set(written.map(({ date }) => date)).size;
  byId("count").textContent = `${counted(words, "word")}, ${counted(dates, "date")}`;
  const [state, obstacle] = [byId("save-state"), HELD[obstacles.get(url)]?.()];
  state.textContent = obstacle ?? (typing.size || countWaiting(url) ? "Saving" : "Saved");
  state.classList.toggle("held", Boolean(obstacle));
  byId("no-lines").hidden = lines.size > 0;
  byId("undo").disabled = !removed.length;
}

const pickedItem = (button) =>
  [...lines].find(([, line]) => line.passage === button.dataset.passage && line.text === button.textContent)?.[0];

function showPicks() {
  for (const button of document.querySelectorAll(".offer button")) {
    button.ariaPressed = Boolean(pickedItem(button));
  }
}

/** In order of date. It moves only if it must, as moving takes the focus away. */
function place(item) {
  const { date } = lines.get(item);
  const [before, after] = [item.previousElementSibling, item.nextElementSibling].map((each) => lines.get(each));
  if (item.isConnected && !(before?.date > date) && !(after?.date < date)) return;
  list.insertBefore(item, [...list.children].find((each) => lines.get(each).date > date) ?? null);
}

function draw(line) {
  const item = byId("line").content.firstElementChild.cloneNode(true);
  for (const field of item.querySelectorAll("[name]")) field.value = line[field.name] ?? "";
  item.querySelector("[name=end]").hidden = !line.end;
  item.querySelector("[data-action=add-end]").hidden = Boolean(line.end);
  item.querySelector(".tag").hidden = !line.passage;
  lines.set(item, line);
  place(item);
  return item;
}

function add(line) {
  const item = draw(line);
  typing.add(line);
  flush();
  showPicks();
  if (matchMedia("(min-width: 56rem)").matches) item.scrollIntoView({ block: "nearest" });
  return item;
}

function remove(item) {
  const line = lines.get(item);
  removed.push(line);
  typing.delete(line);
  lines.delete(item);
  item.remove();
  post(url, { id: line.id, remove: true });
  showPicks();
}

function edit({ target }) {
  const item = target.closest("li");
  const line = lines.get(item);
  const [date, end] = item.querySelectorAll("input");
  end.min = date.value;
  // Half-typed dates are not sent, so the text is saved under the last whole ones.
  if (date.validity.valid && end.validity.valid) Object.assign(line, { date: date.value, end: end.value || null });
  line.text = item.querySelector("textarea").value;
  typing.add(line);
  clearTimeout(timer);
  timer = setTimeout(flush, TYPING_PAUSE_MS);
  showState();
}

const dayOnShow = () => byId("day").value || new Date().toISOString().slice(0, 10);

function listen() {
  onActions({
    pick: (button) => {
      const picked = pickedItem(button);
      if (picked) return remove(picked);
      const date = button.closest("article").dataset.date || dayOnShow();
      add({ id: randomKey(), date, text: button.textContent, passage: button.dataset.passage });
    },
    add: () => add({ id: randomKey(), date: dayOnShow(), text: "" }).querySelector("textarea").focus(),
    remove: (button) => remove(button.closest("li")),
    undo: () => add(removed.pop()),
    "add-end": (button) => {
      [button.hidden, button.nextElementSibling.hidden] = [true, false];
      button.nextElementSibling.focus();
    },
  });
  list.addEventListener("input", edit);
  list.addEventListener("focusout", ({ target, relatedTarget }) => {
    flush();
    const item = target.closest("li");
    if (!lines.has(item) || item.contains(relatedTarget)) return;
    place(item);
    showPicks();
  });
  // The next page must show every change, so leaving waits for the outbox.
  for (const button of byId("about").querySelectorAll("a, button")) {
    button.addEventListener("click", async (event) => {
      flush();
      if (!countWaiting(url)) return;
      event.preventDefault();
      await sendWaiting();
      if (!countWaiting(url)) button.click();
    });
  }
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);
  document.addEventListener("htmx:afterSettle", showPicks);
  outbox.addEventListener("change", showState);
}

await sendWaiting();
const stored = await fetchJson(url);
if (stored?.ok) {
  stored.data.sort((a, b) => a.date.localeCompare(b.date)).forEach(draw);
  listen();
  showPicks();
  showState();
} else {
  complain("Your entries could not be loaded. Reload the page to try again.");
}
