// A list to move through and select from, by keyboard or mouse. Its items are any objects.

import { element } from "../dom.js";

const STRIDES = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };

export class Listbox {
  items = [];
  selected = new Set();
  #index = 0;
  #anchor = 0;

  /** `contentOf(item)` gives a row's children, and `onChange()` follows any move or selection. */
  constructor(box, { contentOf, onChange = () => {}, keysFrom = box }) {
    Object.assign(this, { box, contentOf, onChange, keysFrom });
    this.isMultiple = box.ariaMultiSelectable === "true";
    keysFrom.addEventListener("keydown", (event) => this.#onKey(event));
    box.addEventListener("click", (event) => this.#onClick(event));
  }

  get active() {
    return this.items[this.#index];
  }

  /** What a command acts on: the selection, or if there is none, the row that the cursor is on. */
  get chosen() {
    return this.selected.size ? [...this.selected] : this.items.slice(this.#index, this.#index + 1);
  }

  itemAt(target) {
    return this.items[target.closest("[role=option]")?.dataset.index];
  }

  /** The cursor goes to `active`, or else stays where it was. */
  show(items, active = this.active, fallback = this.#index) {
    this.items = items;
    const rows = items.map((item, index) => {
      const attributes = { role: "option", id: `${this.box.id}-${index}`, "data-index": index };
      const tick = this.isMultiple && element("span", { class: "tick", "aria-hidden": true });
      return element("li", { ...attributes, draggable: this.isMultiple }, tick, ...this.contentOf(item));
    });
    this.box.replaceChildren(...rows);
    this.#anchor = items.includes(active) ? items.indexOf(active) : fallback;
    this.#mark(this.#anchor);
  }

  #mark(index) {
    this.#index = Math.max(0, Math.min(this.items.length - 1, index));
    this.items.forEach((item, place) => {
      const row = this.box.children[place];
      const isSelected = String(this.isMultiple ? this.selected.has(item) : place === this.#index);
      if (row.ariaSelected !== isSelected) row.ariaSelected = isSelected;
      row.classList.toggle("active", place === this.#index);
    });
    const row = this.box.children[this.#index];
    this.keysFrom.setAttribute("aria-activedescendant", row?.id ?? "");
    row?.scrollIntoView({ block: "nearest" });
  }

  #go(index, { extend, toggle }) {
    const to = Math.max(0, Math.min(this.items.length - 1, index));
    if (this.isMultiple && extend) {
      const [from, until] = [this.#anchor, to].sort((one, other) => one - other);
      for (const item of this.items.slice(from, until + 1)) this.selected.add(item);
    } else {
      this.#anchor = to;
      if (this.isMultiple && toggle && !this.selected.delete(this.items[to])) this.selected.add(this.items[to]);
    }
    this.#mark(to);
    this.onChange();
  }

  #onKey(event) {
    const isToggle = event.key === " " && this.isMultiple;
    const stride = isToggle ? 0 : STRIDES[event.key];
    const isForText = this.keysFrom !== this.box && Math.abs(stride) === Infinity;
    if (stride === undefined || isForText || !this.items.length) return;
    event.preventDefault();
    this.#go(this.#index + stride, { extend: event.shiftKey, toggle: isToggle });
  }

  #onClick(event) {
    const index = this.items.indexOf(this.itemAt(event.target));
    const toggle = event.ctrlKey || event.metaKey || event.target.matches(".tick");
    if (index >= 0) this.#go(index, { extend: event.shiftKey, toggle });
  }
}
