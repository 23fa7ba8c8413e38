// Decisions wait here, in localStorage, until the server has them. They are sent one at a time and
// in order. Each has its own key, so it counts once even if a retry or a second tab sends it again.

import { fetchJson } from "./dom.js";

const RETRY_MS = 500;
const TIMEOUT_MS = 30_000;
const PREFIX = `outbox:${document.body.dataset.user}:`;
const REFUSED = `refused-${PREFIX}`;

/** Fires "change". */
export const outbox = new EventTarget();
/** Why the decisions for a URL are held up: "offline", or "denied" until the next sign-in. */
export const obstacles = new Map();
/** Why the server is "offline" for them, as a sentence. */
export let outage = "";

const letters = new Map(); // by slot, so that a long queue is not parsed anew on every key
let sending = null;
let takingOver = null;

export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function waiting() {
  const slots = Object.keys(localStorage).filter((slot) => slot.startsWith(PREFIX));
  if (!slots.length) letters.clear();
  for (const slot of slots) {
    if (!letters.has(slot)) letters.set(slot, { slot, ...JSON.parse(localStorage.getItem(slot)) });
  }
  return slots.sort().map((slot) => letters.get(slot));
}

export const countWaiting = (url) => waiting().filter((letter) => letter.url === url).length;

/** Why the server dropped a decision, once. It is kept, since any page may have been the sender. */
export function takeRefusal(url) {
  const reason = localStorage.getItem(`${REFUSED}${url}`);
  if (reason) localStorage.removeItem(`${REFUSED}${url}`);
  return reason;
}

/** Returns the decision's key. Throws if the browser cannot keep it. */
export function post(url, decision) {
  const key = randomKey();
  // After all that waits, even if another tab wrote that or the clock was put back.
  const last = parseInt(waiting().at(-1)?.slot.slice(PREFIX.length) ?? 0, 10);
  const slot = `${PREFIX}${Math.max(Date.now(), last + 1)}:${key}`;
  localStorage.setItem(slot, JSON.stringify({ url, decision: { ...decision, key } }));
  outbox.dispatchEvent(new Event("change"));
  sendWaiting();
  return key;
}

/** Resolves when all that can be sent has been. */
export function sendWaiting() {
  sending ??= sendInOrder().finally(() => (sending = null));
  return sending;
}

async function sendInOrder() {
  for (;;) {
    const letter = waiting().find(({ url }) => url && obstacles.get(url) !== "denied");
    if (!letter) return;
    const obstacle = await send(letter);
    if (obstacle) obstacles.set(letter.url, obstacle);
    else obstacles.delete(letter.url);
    outbox.dispatchEvent(new Event("change"));
    if (obstacle === "offline") await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

async function send({ slot, url, decision }) {
  const reply = await fetchJson(url, decision, TIMEOUT_MS);
  // Someone who was taken out of a project gets 404, and may be let back in.
  if ([401, 403, 404].includes(reply?.status)) return "denied";
  if (!reply?.ok && reply?.status !== 400) {
    outage = (reply?.status === 503 && reply.data.detail) || "The server cannot be reached.";
    return "offline";
  }
  localStorage.removeItem(slot);
  if (!reply.ok) localStorage.setItem(`${REFUSED}${url}`, reply.data.detail ?? JSON.stringify(reply.data));
  return null;
}

// Another tab may have sent this one's decisions, or be closed before it has sent its own.
addEventListener("storage", () => {
  outbox.dispatchEvent(new Event("change"));
  clearTimeout(takingOver);
  takingOver = setTimeout(sendWaiting, 2 * RETRY_MS);
});
