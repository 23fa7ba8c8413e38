// What the three steps share: loading, saving, moving through a queue, and saying how things stand.

import { byId, counted, element, onActions } from "../dom.js";
import { countWaiting, obstacles, outbox, post, sendWaiting } from "../outbox.js";
import { Work, titleOf } from "./work.js";

const root = byId("workbench");
const { stateUrl, saveUrl } = root.dataset;

/**
 * A step gives:
 *   queue(work)  its items, in order
 *   idOf(item)   a name for an item, which is kept in the URL
 *   isDone(item, work)
 *   noun         what the items are called
 *   draw()       which shows `current`
 */
export class Workbench {
  #position = 0;
  #decisionsMade = 0;
  #urlTimer = null;
  #resting = false; // The queue has just been finished, so a stray key must not answer again.

  constructor(step) {
    this.step = step;
    onActions({
      back: () => this.#moveTo(this.#position - (this.#resting ? 0 : 1)),
      skip: () => this.#moveTo(this.#position + 1),
      "next-open": () => this.#moveTo(this.#nextOpen()),
      "show-guidelines": () => byId("guidelines").showModal(),
    });
    // A clicked button would keep the focus, and Enter or Space would press it again.
    root.addEventListener("mousedown", (event) => {
      if (!event.target.closest("button")) return;
      event.preventDefault();
      document.activeElement.blur();
    });
    root.addEventListener("click", (event) => {
      // The second half of a double click would answer for the next item, unread.
      if (event.detail > 1 && event.target.closest("[data-answers]")) event.stopPropagation();
    });
    outbox.addEventListener("change", showSaveState);
    outbox.addEventListener("refused", ({ detail }) => {
      refusal = `A decision was not saved, and this page now shows what is stored. Why: ${detail}`;
      this.#load();
    });
    // Another tab or window may have changed the network meanwhile.
    // Coming back to a tab fires both events, and one load serves them.
    let refreshing = null;
    const refresh = () => (refreshing ??= this.#load().finally(() => (refreshing = null)));
    addEventListener("focus", refresh);
    document.addEventListener("visibilitychange", () => document.hidden || refresh());
    addEventListener("beforeunload", (event) => {
      if (obstacles.get(saveUrl) === "offline") event.preventDefault();
    });
    this.#load();
  }

  get current() {
    return this.queue[this.#position];
  }

  /** The step's only way to change the network. */
  decide(decision) {
    refusal = "";
    post(saveUrl, decision);
    this.work.apply(decision);
    this.#decisionsMade += 1;
  }

  /** Decide on the current passage and go on. Asks first if that would cost links. */
  decideOnPassage(decision, { leavesIncident }) {
    const passage = this.current;
    const links = leavesIncident ? this.work.linksResting(passage) : 0;
    if (links) {
      const question = `Remove that incident and its ${counted(links, "link")}?`;
      if (!confirm(`This is the last passage of “${titleOf(passage.incident)}”. ${question}`)) return;
    }
    this.decide({ ...decision, passage: passage.reference, remove_links: links > 0 });
    this.advance();
  }

  /** Go to the next item, done or not, so that a run of answers can be corrected in order. */
  advance() {
    const atEnd = this.#position === this.queue.length - 1;
    const next = atEnd ? this.#nextOpen() : this.#position + 1;
    this.#resting = next < 0;
    this.#moveTo(next);
  }

  show(id) {
    this.#moveTo(this.#indexOf(id));
  }

  draw() {
    const { queue, step, work } = this;
    const done = queue.filter((item) => step.isDone(item, work)).length;
    byId("tally").textContent = `${done.toLocaleString("en")} of ${counted(queue.length, step.noun)}`;
    byId("done").value = done / (queue.length || 1);
    byId("finished").hidden = !queue.length || done < queue.length;
    byId("nothing").hidden = queue.length > 0;
    root.hidden = !queue.length;
    if (queue.length) step.draw();
    for (const button of root.querySelectorAll("[data-answers]")) button.disabled = this.#resting;
  }

  #indexOf(id) {
    return this.queue.findIndex((item) => this.step.idOf(item) === id);
  }

  #nextOpen() {
    const isOpen = (item) => !this.step.isDone(item, this.work);
    const later = this.queue.findIndex((item, index) => index > this.#position && isOpen(item));
    return later >= 0 ? later : this.queue.findIndex(isOpen);
  }

  #moveTo(position) {
    if (this.queue[position]) {
      [this.#position, this.#resting] = [position, false];
      // Browsers refuse to rewrite the URL many times a second.
      clearTimeout(this.#urlTimer);
      const url = `?${new URLSearchParams({ at: this.step.idOf(this.current) })}`;
      this.#urlTimer = setTimeout(() => history.replaceState(null, "", url), 200);
    }
    this.draw();
  }

  async #load() {
    await sendWaiting();
    const before = this.#decisionsMade;
    const response = await fetch(stateUrl).catch(() => null);
    const state = response?.ok && (await response.json());
    if (response?.status === 404) return location.reload(); // The page itself says what is gone.
    if (!state || countWaiting(saveUrl)) {
      if (!this.work) showTrouble("Your work could not be loaded. ", reloadLink("Try again"));
      return;
    }
    if (this.#decisionsMade !== before) return this.#load(); // What came back is already old.
    const wanted = this.queue?.length
      ? this.step.idOf(this.current)
      : new URLSearchParams(location.search).get("at");
    this.work = new Work(state);
    this.queue = this.step.queue(this.work);
    this.#position = this.#indexOf(wanted);
    if (this.#position < 0) this.#position = Math.max(0, this.#nextOpen());
    this.#resting &&= this.#nextOpen() < 0;
    showSaveState();
    this.draw();
  }
}

let refusal = "";

const reloadLink = (text) => element("a", { href: location.pathname }, text);

function showTrouble(...parts) {
  byId("trouble").replaceChildren(...parts);
  byId("trouble").hidden = !parts[0];
}

function showSaveState() {
  const count = countWaiting(saveUrl);
  const obstacle = count && obstacles.get(saveUrl);
  byId("save-state").textContent = obstacle ? `${count} not saved` : count ? "Saving…" : "All saved";
  const kept = "Your decisions are kept in this browser";
  if (obstacle === "offline") {
    showTrouble(`The server cannot be reached. ${kept}, and will be sent when it is back.`);
  } else if (obstacle) {
    showTrouble(`Your sign-in has ended, or your role has changed. ${kept}.`, reloadLink("Sign in again to send them"));
  } else {
    showTrouble(refusal);
  }
}
