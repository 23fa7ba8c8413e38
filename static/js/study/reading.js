// A timed reading. The server holds the deadline; this shows it, and saves answers as they are typed.

import { byId, element, onActions } from "../dom.js";
import { keep, waitingFor } from "./waiting.js";

const TYPING_PAUSE = 300;
const CHECK_EVERY = 5000;
const RETRY_AFTER = 500;

const form = byId("answers");
const { url, seconds, secondsLeft, findAttempts, secondsAway } = form.dataset;
const now = () => performance.now() / 1000; // which changing the computer's clock does not move

let deadline = performance.getEntriesByType("navigation")[0].responseStart / 1000 + Number(secondsLeft);
let [searches, away, leftAt] = [Number(findAttempts), Number(secondsAway), null];
let [isOver, isSending, nextSave] = [false, false, null];
let typedAt = Number(waitingFor(url).get("typed_at"));
const unsaved = new Map([...waitingFor(url)].filter(([name]) => /^\d+$/.test(name)));
const fieldOf = (name) => byId(`answer-${name}`);
for (const [name, text] of unsaved) fieldOf(name).value = text;

function body() {
  return new URLSearchParams({
    ...Object.fromEntries(unsaved),
    typed_at: typedAt,
    find_attempts: searches,
    seconds_away: (away + (leftAt ? Math.max(0, Math.min(now(), deadline) - leftAt) : 0)).toFixed(1),
    is_finished: isOver,
  });
}

function saveIn(milliseconds) {
  clearTimeout(nextSave);
  nextSave = setTimeout(save, milliseconds);
}

/** One request at a time. Each reply also sets the clock right. */
async function save() {
  if (isSending) return;
  isSending = true;
  const [sent, wasOver] = [new Map(unsaved), isOver];
  const request = { method: "POST", headers: { Accept: "application/json" }, body: body() };
  const response = await fetch(url, { ...request, signal: AbortSignal.timeout(4000) }).catch(() => null);
  const content = await response?.json().catch(() => null);
  const reply = response?.ok && content;
  isSending = false;
  if (reply) {
    for (const [name, text] of sent) if (unsaved.get(name) === text) unsaved.delete(name);
    if (sent.size) keep(url, unsaved.size && body());
    deadline = now() + reply.seconds_left;
    // The page shows what will be graded, which another tab may have typed.
    for (const [name, text] of Object.entries(reply.answers)) {
      if (!unsaved.has(name) && fieldOf(name).value.trim() !== text) fieldOf(name).value = text;
    }
  }
  if (response?.status === 404 || (reply && wasOver)) return location.reload();
  const cause = response?.status === 503 && content?.detail ? `${content.detail} ` : "";
  byId("saved").textContent = !reply ? `Not saved yet. ${cause}Trying again…` : unsaved.size ? "Saving…" : "Saved";
  saveIn(!reply ? RETRY_AFTER : unsaved.size || isOver ? 0 : CHECK_EVERY);
}

function finish() {
  if (isOver) return;
  isOver = true;
  byId("material").replaceChildren(element("p", { class: "empty" }, "This reading is over. Keep the page open until it moves on."));
  for (const field of form.elements) field.disabled = true;
  // This also goes by itself, in case an earlier request is stuck.
  navigator.sendBeacon(url, body());
  saveIn(0);
}

function tick() {
  const left = Math.max(0, Math.ceil(deadline - now()));
  byId("clock").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (!left) finish();
}

function noteAbsence() {
  const isAway = document.hidden || !document.hasFocus();
  if (isAway === Boolean(leftAt)) return;
  if (leftAt) away += Math.max(0, Math.min(now(), deadline) - leftAt);
  leftAt = isAway ? now() : null;
  saveIn(0);
}

function catchSearch(event) {
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  const isFind = (event.ctrlKey || event.metaKey) && !event.altKey && ["f", "g"].includes(letter);
  const isQuickFind = ["/", "'"].includes(event.key) && !event.target.matches("input");
  if (!isFind && !isQuickFind && event.key !== "F3") return;
  event.preventDefault();
  searches += !event.repeat;
  byId("no-search").hidden = false;
  saveIn(0);
}

form.addEventListener("input", ({ target }) => {
  const wasSaved = !unsaved.size;
  unsaved.set(target.name, target.value);
  typedAt = Math.max(typedAt, Number(seconds) - (deadline - now()));
  keep(url, body());
  byId("saved").textContent = "Saving…";
  if (wasSaved) saveIn(TYPING_PAUSE);
});
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("keydown", catchSearch);
for (const type of ["blur", "focus", "visibilitychange"]) addEventListener(type, noteAbsence);
addEventListener("pagehide", () => navigator.sendBeacon(url, body()));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
onActions({ finish: () => confirm("Finish this reading? You cannot come back to it.") && finish() });
setInterval(tick, 100);
tick();
saveIn(0);
