// Decisions wait here, in localStorage, until the server has them. They are sent one at a time and
// in order. Each has its own key, so it counts once even if a retry or a second tab sends it again.

const RETRY_MS = 1500;
const TIMEOUT_MS = 30_000;
// The token is this page's own. If someone else signs in, it stops working, as it should.
const { user, csrf } = document.body.dataset;
const PREFIX = `outbox:${user}:`;

/** Fires "change", and "refused" with the server's reason when a decision is dropped. */
export const outbox = new EventTarget();
/** Why the decisions for a URL are held up: "offline" or "signed-out". */
export const obstacles = new Map();

let lastStamp = 0;
let sending = null;

export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function waiting() {
  return Object.keys(localStorage)
    .filter((slot) => slot.startsWith(PREFIX))
    .sort()
    .map((slot) => ({ slot, ...JSON.parse(localStorage.getItem(slot)) }));
}

export const countWaiting = (url) => waiting().filter((letter) => letter.url === url).length;

export function post(url, decision) {
  const key = randomKey();
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  const letter = JSON.stringify({ url, decision: { ...decision, key } });
  localStorage.setItem(`${PREFIX}${lastStamp}:${key}`, letter);
  outbox.dispatchEvent(new Event("change"));
  sendWaiting();
}

/** Resolves when all that can be sent has been. */
export function sendWaiting() {
  sending ??= sendInOrder().finally(() => (sending = null));
  return sending;
}

async function sendInOrder() {
  for (;;) {
    const letter = waiting().find(({ url }) => url && obstacles.get(url) !== "signed-out");
    if (!letter) return;
    const obstacle = await send(letter);
    if (obstacle) obstacles.set(letter.url, obstacle);
    else obstacles.delete(letter.url);
    outbox.dispatchEvent(new Event("change"));
    if (obstacle === "offline") await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

async function send({ slot, url, decision }) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf },
    body: JSON.stringify(decision),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);
  if ([401, 403].includes(response?.status)) return "signed-out";
  if (!response?.ok && ![400, 404].includes(response?.status)) return "offline";
  const reply = await response.json().catch(() => null);
  if (!reply) return "offline"; // Something other than the site answered.
  localStorage.removeItem(slot);
  if (!response.ok) {
    const detail = reply.detail ?? JSON.stringify(reply);
    outbox.dispatchEvent(new CustomEvent("refused", { detail }));
  }
  return null;
}
