// What the three steps share: moving through a queue, and saying how far along it is.

import { byId, counted, onActions } from "../dom.js";
import { subjectOf } from "./consequences.js";
import { askForText, fromUrl, rememberPlace } from "./room.js";
import { announce, tell } from "./status.js";
import { Store } from "./store.js";

const root = byId("workbench");

/**
 * A step gives:
 *   noun                    what its items are called
 *   queue(store)            its items, in order
 *   idOf(item)              a name for an item, which is kept in the URL
 *   idFor(subject)          the name of the item that a past decision was about
 *   isDone(item, store)
 *   draw(item)              which shows it, and returns what a screen reader should say
 * and, if it can:
 *   countDone(store)        quicker than asking of each item
 *   passageOf(item)         the passage that a note is for
 */
export class Workbench {
  queue = [];
  #position = 0;
  #shownAt = 0;
  #resting = false; // The queue has just been finished, so a stray key must not answer again.

  constructor(step) {
    this.step = step;
    this.store = new Store((subject) => this.rebuild(subject));
    onActions({
      back: () => this.#move(this.#position - (this.#resting ? 0 : 1)),
      skip: () => this.#move(this.#position + 1),
      "next-open": () => this.#move(this.#nextOpen()),
      note: () => this.#askForNote(),
    });
  }

  get work() {
    return this.store.work;
  }

  get current() {
    return this.queue[this.#position];
  }

  /** Decide on the current item, and go to the next that is open. */
  answer(decision) {
    // After a correction it is the very next, so that a run of answers can be corrected in order.
    const isCorrection = this.#isDone(this.current) && this.#position + 1 < this.queue.length;
    const seconds = Math.round(performance.now() - this.#shownAt) / 1000;
    if (!this.store.decide(decision, { seconds })) return false;
    const next = isCorrection ? this.#position + 1 : this.#nextOpen();
    this.#resting = next < 0;
    this.#goTo(next);
    return true;
  }

  show(id) {
    this.#move(this.#indexOf(id));
  }

  /** Show an item in place of its like in the queue, or if it has none, here. */
  visit(item) {
    const index = this.#indexOf(this.step.idOf(item));
    this.queue.splice(index < 0 ? this.#position : index, index < 0 ? 0 : 1, item);
    this.#move(index < 0 ? this.#position : index);
  }

  /** Make the queue anew, and stay on the item, or go to the one that an undo was about. */
  rebuild(subject) {
    const isFirstLoad = !this.#shownAt;
    const wanted = [subject && this.step.idFor(subject), this.current ? this.step.idOf(this.current) : fromUrl("at")];
    this.queue = this.step.queue(this.store);
    const found = wanted.map((id) => this.#indexOf(id)).find((index) => index >= 0);
    this.#position = this.#lastDecided();
    const open = this.#nextOpen();
    this.#resting = open < 0 && !subject && (isFirstLoad ? found === undefined : this.#resting);
    this.#position = found ?? Math.max(0, open < 0 ? this.#position : open);
    this.#goTo(this.#position, this.#resting);
  }

  toFirstOpen() {
    this.#position = -1;
    this.#position = Math.max(0, this.#nextOpen());
    this.#move(this.#position);
  }

  draw() {
    const { queue, step, store } = this;
    const done = step.countDone?.(store) ?? queue.reduce((sum, item) => sum + this.#isDone(item), 0);
    byId("tally").textContent = `${done.toLocaleString("en")} of ${counted(queue.length, step.noun)}`;
    byId("done").value = done / (queue.length || 1);
    byId("finished").hidden = !queue.length || done < queue.length;
    byId("nothing").hidden = queue.length > 0;
    byId("loading").hidden = true;
    root.hidden = !queue.length;
    if (!queue.length) return;
    root.classList.toggle("resting", this.#resting);
    const spoken = step.draw(this.current);
    announce(this.#resting ? "" : `${this.#position + 1} of ${queue.length}. ${spoken}`);
    for (const button of root.querySelectorAll("[data-answers]")) {
      button.disabled = this.#resting || button.dataset.answers === "no";
    }
  }

  #isDone(item) {
    return this.step.isDone(item, this.store);
  }

  #indexOf(id) {
    return id ? this.queue.findIndex((item) => this.step.idOf(item) === id) : -1;
  }

  /** Work goes on from there, and what was skipped on the way comes round afterwards. */
  #lastDecided() {
    const last = this.store.history.undo.at(-1);
    const index = last ? this.#indexOf(this.step.idFor(subjectOf(last.changes))) : -1;
    return index >= 0 && this.#isDone(this.queue[index]) ? index : -1;
  }

  #nextOpen() {
    for (let ahead = 1; ahead <= this.queue.length; ahead++) {
      const index = (this.#position + ahead) % this.queue.length;
      if (!this.#isDone(this.queue[index])) return index;
    }
    return -1;
  }

  #move(position) {
    tell("");
    this.#goTo(position);
  }

  #goTo(position, resting = false) {
    this.#shownAt = performance.now();
    if (this.queue[position]) [this.#position, this.#resting] = [position, resting];
    rememberPlace(this.current && !this.#resting && this.step.idOf(this.current));
    this.draw();
  }

  #askForNote() {
    const { reference } = this.step.passageOf(this.current);
    const value = this.work.notes.get(reference) ?? "";
    askForText({ question: "Your note on this passage", value, maxLength: 2000 }, (text) => {
      if (text !== value) this.store.decide({ kind: "note", passage: reference, text });
      this.draw();
    });
  }
}

/** Of an assisted copy: what is checked already, and then the rest, the least certain first. */
export function leastCertainFirst(passages, field) {
  // Remembered, since checking a passage clears its confidence and it must not move.
  const doubt = `first_${field}`;
  for (const passage of passages) passage[doubt] ??= passage.row?.[field] ?? -1;
  return passages.toSorted((one, other) => one[doubt] - other[doubt]);
}

export const sureness = (confidence) => (confidence === 0.5 ? "" : `, ${Math.round(100 * confidence)}% sure`);
