// How things stand: whether all is saved, what went wrong, and what the last key did.

import { byId, element } from "../dom.js";
import { countWaiting, obstacles, outage } from "../outbox.js";

let fault = "";

const reloadLink = (text) => element("a", { href: location.href }, text);

/** Text that is the same is left alone, so that it is neither laid out nor spoken again. */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** It stays until the next decision. */
export function setFault(text) {
  fault = text;
}

function showTrouble(...parts) {
  if (byId("trouble").textContent === parts.map((part) => part.textContent ?? part).join("")) return;
  byId("trouble").replaceChildren(...parts);
  byId("trouble").hidden = !parts[0];
}

export const showLoadFailure = () => showTrouble("Your work could not be loaded. ", reloadLink("Try again"));

export function showSaveState(saveUrl) {
  const count = countWaiting(saveUrl);
  const obstacle = count && obstacles.get(saveUrl);
  setText("save-state", obstacle ? `${count} not saved` : count ? "Saving…" : "All saved");
  const kept = "Your decisions are kept in this browser";
  if (obstacle === "offline") {
    showTrouble(`${outage} ${kept}, and will be sent as soon as they can be.`);
  } else if (obstacle) {
    showTrouble(`Your sign-in has ended, or your role has changed. ${kept}. `, reloadLink("Sign in again to send them"));
  } else {
    showTrouble(fault);
  }
}

export const tell = (text) => setText("news", text);

/** For screen readers alone, which cannot see that the page has moved on. */
export const announce = (text) => setText("announcer", text);
