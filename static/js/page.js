// What every page does.

import { onActions } from "./dom.js";
import { resetKeys, showKeys } from "./key_list.js";
import { pressButtonForKey, printKeys } from "./keys.js";
import { sendWaiting } from "./outbox.js";

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  document.cookie = `incidentweave_theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
  document.dispatchEvent(new Event("themechange"));
}

function refuseLargeUpload({ target }) {
  if (!target.dataset.maxBytes) return;
  const bytes = [...target.files].reduce((sum, file) => sum + file.size, 0);
  const tooLarge = bytes > Number(target.dataset.maxBytes);
  target.setCustomValidity(tooLarge ? "These files are over the limit. Choose fewer at a time." : "");
}

function askFirst(event) {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
}

onActions({
  "switch-theme": switchTheme,
  "show-keys": showKeys,
  "reset-keys": resetKeys,
  "select-all": (input) => input.select(),
});
document.addEventListener("keydown", pressButtonForKey);
document.addEventListener("change", refuseLargeUpload);
document.addEventListener("submit", askFirst);
// A fragment that cannot be had, say of something just deleted, is explained by its full page.
document.addEventListener("htmx:responseError", ({ detail }) => location.assign(detail.xhr.responseURL));
document.addEventListener("htmx:afterSwap", () => printKeys());
printKeys();
if (document.body.dataset.user) sendWaiting();
