const NUMBER = new Intl.NumberFormat("en");

export const byId = (id) => document.getElementById(id);

/** Make an element. Strings among the children stay text, and are never read as markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null) made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

/** Call `handlers[name](target)` on a click inside an element with data-action="name". */
export function onActions(handlers) {
  document.addEventListener("click", (event) => {
    const target = event.target.closest("[data-action]");
    handlers[target?.dataset.action]?.(target);
  });
}

/** GET, or POST `body`. Gives null if the site is away, or if something else answers for it. */
export async function fetchJson(url, body, timeout = 120_000) {
  const sending = body && {
    method: "POST",
    // The token is this page's own. If someone else signs in, it stops working, as it should.
    headers: { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf },
    body: JSON.stringify(body),
  };
  try {
    const response = await fetch(url, { ...sending, signal: AbortSignal.timeout(timeout) });
    return { ok: response.ok, status: response.status, data: await response.json() };
  } catch {
    return null;
  }
}

export function counted(number, noun) {
  return `${NUMBER.format(number)} ${noun}${number === 1 ? "" : "s"}`;
}
