// A key presses the visible button that names it in data-key, so keys and clicks cannot differ.

import { byId, element } from "./dom.js";

const keyedButtons = () =>
  [...document.querySelectorAll("[data-key]")].filter((button) => !button.closest("[hidden]"));

function namesOf(event) {
  const typed = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // The key's position serves where digits need Shift (AZERTY) or letters are not Latin.
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  const letter = /^[^\0-\x7f]$/.test(typed) && /^Key(.)$/.exec(event.code)?.[1].toLowerCase();
  return [typed, digit, letter].filter(Boolean);
}

export function pressButtonForKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !event.key) return;
  if (event.target.closest("input, textarea, select") || document.querySelector("dialog[open]")) return;
  if (event.key === "Enter" && event.target.closest("a, button, summary")) return;
  const buttons = keyedButtons();
  for (const name of namesOf(event)) {
    const button = buttons.find((each) => each.dataset.key.split(" ").includes(name));
    if (!button) continue;
    event.preventDefault();
    // A key that is held down may move, but must not answer for passages nobody has read.
    if (!event.repeat || name.startsWith("Arrow")) button.click();
    return;
  }
}

export function showKeys() {
  const rows = new Map(
    keyedButtons().map((button) => [
      button.getAttribute("data-key-help") ?? button.ariaLabel ?? button.firstChild.textContent,
      button.getAttribute("data-key-range") ?? button.querySelector("kbd").textContent,
    ]),
  );
  byId("keys").querySelector("dl").replaceChildren(
    ...[...rows].flatMap(([meaning, key]) => [
      element("dt", {}, element("kbd", {}, key)),
      element("dd", {}, meaning),
    ]),
  );
  byId("keys").showModal();
}
