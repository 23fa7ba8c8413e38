// A key presses the visible button that names it in data-key, so keys and clicks cannot differ.
// A person's own choice of key, by the button's name, takes the place of data-key.

import { byId } from "./dom.js";

const SYMBOLS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };

export const ownKeys = new Map(Object.entries(JSON.parse(byId("own-keys").textContent) ?? {}));

export const keyedButtons = () =>
  [...document.querySelectorAll("[data-key]")].filter((button) => !button.closest("[hidden]"));

export function nameOf({ dataset, value }) {
  return dataset.keyName ?? [dataset.action ?? dataset.key, value].filter(Boolean).join(":");
}

export const keysOf = (button) => (ownKeys.get(nameOf(button)) ?? button.dataset.key).split(" ");

export const printed = (key) => SYMBOLS[key] ?? (key.length === 1 ? key.toUpperCase() : key);

/** Write each button's key on it, for the eye and for screen readers. */
export function printKeys(within = document) {
  for (const button of within.querySelectorAll("[data-key]")) {
    const [key] = keysOf(button);
    button.setAttribute("aria-keyshortcuts", key);
    const label = button.querySelector("kbd");
    if (label) label.textContent = printed(key);
  }
}

/** What a press can be called, the likeliest first. */
export function namesOf(event) {
  const typed = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // The key's position serves where digits need Shift (AZERTY) or letters are not Latin.
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  const letter = /^[^\0-\x7f]$/.test(typed) && /^Key(.)$/.exec(event.code)?.[1].toLowerCase();
  return [typed, digit, letter].filter(Boolean);
}

function buttonFor(event) {
  const buttons = keyedButtons();
  if (event.ctrlKey || event.metaKey) {
    const action = namesOf(event).includes("z") && (event.shiftKey ? "redo" : "undo");
    return buttons.find((button) => button.dataset.action === action);
  }
  // A key that was chosen on another page wins over a standard key that it meets here.
  const chosenFirst = [...buttons.filter((button) => ownKeys.has(nameOf(button))), ...buttons];
  return namesOf(event)
    .map((name) => chosenFirst.find((button) => keysOf(button).includes(name)))
    .find(Boolean);
}

export function pressButtonForKey(event) {
  if (event.altKey || !event.key || event.defaultPrevented) return;
  if (event.target.closest("input, textarea, select") || document.querySelector("dialog[open]")) return;
  if (event.key === "Enter" && event.target.closest("a, button, summary")) return;
  if (event.key === " " && event.target.closest("button, summary")) return;
  const button = buttonFor(event);
  if (!button) return;
  event.preventDefault();
  // A key that is held down may move, but must not answer for passages nobody has read.
  const moves = event.key.startsWith("Arrow") && !("answers" in button.dataset);
  if (!event.repeat || moves || "repeats" in button.dataset) button.click();
}
