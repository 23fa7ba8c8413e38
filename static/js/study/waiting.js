// Answers that the server has yet to confirm wait in the browser, so a reload cannot lose them.

const PREFIX = "incidentweave-study ";

/** A browser may refuse storage, and the reading must go on without it. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const waitingFor = (url) => new URLSearchParams(stored((store) => store.getItem(PREFIX + url)) ?? "");

export function keep(url, body) {
  stored((store) => (body ? store.setItem(PREFIX + url, body) : store.removeItem(PREFIX + url)));
}

/** Those of readings that have ended. The server keeps them as late. */
export async function sendLeftovers() {
  const keys = stored((store) => Object.keys(store).filter((key) => key.startsWith(PREFIX))) ?? [];
  for (const url of keys.map((key) => key.slice(PREFIX.length))) {
    const response = await fetch(url, { method: "POST", body: waitingFor(url) }).catch(() => null);
    if (response && response.status < 500) keep(url, null);
  }
}
