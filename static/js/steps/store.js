// One network on one page: loading it, deciding, undoing, and keeping in step with the server.

import { byId, fetchJson, onActions } from "../dom.js";
import { countWaiting, obstacles, outbox, post, sendWaiting, takeRefusal } from "../outbox.js";
import { lossesIn, subjectOf } from "./consequences.js";
import { applyDecision } from "./rules.js";
import { setFault, showLoadFailure, showSaveState, tell } from "./status.js";
import { Work } from "./work.js";

const CHECK_EVERY_MS = 20_000;
const { stateUrl, saveUrl, rankingUrl } = byId("workbench").dataset;

/** "blind", "assisted" or "draft" */
export const { mode } = byId("workbench").dataset;

/** `redraw(subject)` is called whenever the network changes other than by `decide`. */
export class Store {
  #loading = null;

  constructor(redraw) {
    this.redraw = redraw;
    onActions({ undo: () => this.#reverse("undo", "redo"), redo: () => this.#reverse("redo", "undo") });
    outbox.addEventListener("change", () => {
      if (!this.work) return;
      if (this.#noteRefusal()) this.#load();
      else showSaveState(saveUrl);
    });
    addEventListener("focus", () => this.#catchUp());
    document.addEventListener("visibilitychange", () => this.#catchUp());
    setInterval(() => this.#catchUp(), CHECK_EVERY_MS);
    addEventListener("beforeunload", (event) => {
      if (obstacles.get(saveUrl) === "offline") event.preventDefault();
    });
    this.#load();
  }

  /** What a decision would cost, without making it. */
  preview(decision) {
    const changes = applyDecision(this.work, decision);
    this.work.revert(changes);
    return { changes, ...lossesIn(this.work, changes) };
  }

  /** The only way to change the network. It asks first if links would go, and returns whether it was made. */
  decide(decision, { seconds, losses } = {}) {
    const { changes, text, links } = { ...this.preview(decision), ...losses };
    if (links && !confirm(`This ${text}. You can undo it. Go on?`)) return false;
    const confirmed = links && decision.kind !== "batch" ? { remove_links: true } : {};
    const key = this.#post({ ...decision, ...confirmed, seconds });
    if (!key) return false;
    this.work.apply(changes);
    this.history.undo.push({ key, changes });
    Object.assign(this.history, { redo: [], more_redo: false });
    tell(text && `That ${text}.`);
    this.#showHistory();
    return true;
  }

  #post(decision) {
    try {
      setFault("");
      const key = post(saveUrl, decision);
      this.history.count += 1;
      return key;
    } catch {
      setFault("This browser's storage is full or turned off, so that decision was not made.");
      showSaveState(saveUrl);
      return null;
    }
  }

  async #reverse(kind, opposite) {
    if (!this.history[kind].length && this.history[`more_${kind}`]) await this.#load();
    const entry = this.history[kind].at(-1);
    if (!entry || !this.#post({ kind, of: entry.key })) return;
    this.history[opposite].push(this.history[kind].pop());
    if (kind === "undo") this.work.revert(entry.changes);
    else this.work.apply(entry.changes);
    const subject = subjectOf(entry.changes);
    this.#showHistory();
    this.redraw(subject);
    tell(`${kind === "undo" ? "Undid" : "Redid"} ${subject.words}.`);
  }

  /** Returns whether a decision was refused. */
  #noteRefusal() {
    const reason = !document.hidden && takeRefusal(saveUrl);
    if (reason) setFault(`A decision was not saved, and this page now shows what is stored. Why: ${reason}`);
    return Boolean(reason);
  }

  #showHistory() {
    for (const kind of ["undo", "redo"]) {
      byId(kind).disabled = !this.history[kind].length && !this.history[`more_${kind}`];
    }
  }

  /** Another tab, or another adjudicator, may have decided something. */
  async #catchUp() {
    if (document.hidden || !this.work) return;
    await sendWaiting();
    const { count } = this.history;
    const reply = await fetchJson(`${saveUrl}?page_size=1`);
    if (reply?.ok && reply.data.count !== count && this.history.count === count) this.#load();
  }

  #load() {
    this.#loading ??= this.#fetchUntilCurrent().finally(() => (this.#loading = null));
    return this.#loading;
  }

  async #fetchUntilCurrent() {
    for (;;) {
      await sendWaiting();
      const before = this.history?.count;
      const [state, ranking] = await Promise.all([fetchJson(stateUrl), rankingUrl && fetchJson(rankingUrl)]);
      if (state?.status === 404) return location.reload(); // The page itself says what is gone.
      if (this.history?.count !== before) continue; // What came back is already old.
      if (!state?.ok || obstacles.has(saveUrl)) return this.work || showLoadFailure();
      if (countWaiting(saveUrl)) continue;
      this.work = new Work(state.data);
      this.votes = state.data.votes;
      this.ranking = ranking?.ok ? ranking.data : null;
      this.history = state.data.history ?? { count: 0, undo: [], redo: [] };
      if (rankingUrl && !this.ranking) tell(`Ranking is off: ${ranking?.data.detail ?? "it could not be loaded"}`);
      this.#noteRefusal();
      showSaveState(saveUrl);
      this.#showHistory();
      return this.redraw();
    }
  }
}
