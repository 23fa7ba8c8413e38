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

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
