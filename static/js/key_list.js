// The list of a page's keys, where each can be changed. Choices are kept with the account.

import { byId, element, fetchJson } from "./dom.js";
import { keyedButtons, keysOf, nameOf, namesOf, ownKeys, printKeys, printed } from "./keys.js";

const NOT_KEYS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock", "Dead", "Tab"];
const { keysUrl } = document.body.dataset;

const say = (text) => (byId("keys-hint").textContent = text);
const meaningOf = (button) => button.dataset.keyHelp ?? button.ariaLabel ?? button.firstChild.textContent.trim();

export function showKeys() {
  drawKeys();
  say(keysUrl ? "Choose a key to change it." : "");
  byId("keys").showModal();
}

export function resetKeys() {
  ownKeys.clear();
  save("The standard keys are back, on every page.");
}

function drawKeys(focused) {
  const buttons = new Map(keyedButtons().map((button) => [nameOf(button), button]));
  const rows = [...buttons].flatMap(([name, button]) => {
    const key = printed(keysOf(button)[0]);
    const changer = element("button", { value: name, "aria-label": `${meaningOf(button)}: ${key}. Change` }, key);
    changer.disabled = !keysUrl;
    changer.addEventListener("click", () => awaitKey(changer, button));
    return [element("dt", {}, changer), element("dd", {}, meaningOf(button))];
  });
  byId("keys").querySelector("dl").replaceChildren(...rows);
  [...byId("keys").querySelectorAll("dt button")].find(({ value }) => value === focused)?.focus();
}

function awaitKey(changer, button) {
  say(`Press the new key for “${meaningOf(button)}”, or Esc to keep this one.`);
  changer.focus();
  changer.onblur = () => (changer.onkeydown = null);
  changer.onkeydown = (event) => {
    if (NOT_KEYS.includes(event.key)) return;
    event.preventDefault();
    changer.onkeydown = null;
    if (event.key === "Escape") say("Nothing was changed.");
    else remap(button, namesOf(event)[0]);
  };
}

/** A key that is taken is swapped, so that no button is left without one. */
function remap(button, key) {
  const holder = keyedButtons().find((each) => nameOf(each) !== nameOf(button) && keysOf(each).includes(key));
  if (holder) ownKeys.set(nameOf(holder), keysOf(holder).find((each) => each !== key) ?? keysOf(button)[0]);
  ownKeys.set(nameOf(button), key);
  const told = [button, holder].filter(Boolean).map((each) => `“${meaningOf(each)}” is ${printed(keysOf(each)[0])}.`);
  save(told.join(" "), nameOf(button));
}

async function save(news, focused) {
  printKeys();
  drawKeys(focused);
  const reply = await fetchJson(keysUrl, { keys: Object.fromEntries(ownKeys) });
  say(reply?.ok ? news : `${news} This could not be saved, so it lasts until you leave the page.`);
}
