// Draws a graph at its full size, so that it scrolls with the page like any other content.

import cytoscape from "../../vendor/cytoscape/cytoscape.esm.min.mjs";
import { byId, element } from "../dom.js";
import { elementsOf, stylesheet } from "./lines.js";

const READABLE_ZOOM = 0.72;
const BEYOND_THE_WINDOW = 120;
const MAX_ZOOM = 1.6;

const place = (each, x, y) => (each.style.translate = `${x}px ${y}px`);

export class Graph {
  /** `onLink(from, to)` is called when a line is clicked. */
  constructor(frame, onLink) {
    this.frame = frame;
    this.data = JSON.parse(byId("graph-data").textContent);
    this.sheet = frame.querySelector(".sheet");
    this.layer = frame.querySelector(".cards-layer");
    this.canvas = frame.querySelector(".lines");
    this.placeCards(onLink);
    this.resize(this.readableZoom());
    this.lines = cytoscape({
      container: this.canvas,
      elements: elementsOf(this.data),
      style: stylesheet(this.data),
      layout: { name: "preset", fit: false },
      zoom: this.zoom,
      pan: { x: 0, y: -this.top },
      userPanningEnabled: false,
      userZoomingEnabled: false,
      boxSelectionEnabled: false,
      autounselectify: true,
    });
    // Its texture caches are for panning a fixed window. Here they only draw each line three times.
    const renderer = this.lines.renderer();
    renderer.drawLayeredElements = (context, all) => renderer.drawElements(context, all.filter((each) => each.isEdge()));
    if (onLink) {
      // Cytoscape remembers where it is on the page, and what is above it may have moved since.
      frame.addEventListener("pointerenter", () => this.lines.resize());
      this.lines.on("tap", "edge", ({ target }) => onLink(target.data("from"), target.data("to")));
      this.lines.on("mouseover mouseout", "edge", ({ type }) => frame.classList.toggle("on-link", type === "mouseover"));
    }
    frame.addEventListener("pointermove", (event) => this.panBy(event));
    this.lines.one("render", () => (frame.dataset.drawn = ""));
    this.listening = new AbortController();
    const [restyle, options] = [() => this.lines.style(stylesheet(this.data)), { signal: this.listening.signal }];
    addEventListener("scroll", () => this.follow(), { ...options, capture: true });
    addEventListener("resize", () => this.resize(this.zoom), options);
    document.addEventListener("themechange", restyle, options);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle, options);
  }

  placeCards(onLink) {
    const { cards, lines } = this.data;
    cards.forEach(({ x, y, width, height }, index) => {
      const item = this.layer.children[index];
      place(item, x, y);
      Object.assign(item.style, { width: `${width}px`, height: `${height}px` });
    });
    for (const { from, to, label, labelAt, look } of lines.filter((line) => line.label)) {
      const text = element("span", { "data-look": look }, label);
      text.addEventListener("click", () => onLink?.(from, to));
      place(this.layer.appendChild(element("li", { class: "label", "aria-hidden": "true" }, text)), ...labelAt);
    }
  }

  /** A drag with the mouse moves the graph. Touch and the wheel scroll it without help. */
  panBy({ buttons, pointerType, movementX, movementY }) {
    if (buttons !== 1 || pointerType !== "mouse") return;
    this.frame.scrollBy(-movementX, 0);
    (this.frame.closest(".pane") ?? window).scrollBy(0, -movementY);
  }

  readableZoom() {
    return Math.max(READABLE_ZOOM, Math.min(1.1, (this.frame.clientWidth - 1) / this.data.width));
  }

  /** Show all of it in this height, or if it is shown already, go back to a size for reading. */
  fit(height) {
    const whole = Math.min(this.readableZoom(), this.frame.clientWidth / this.data.width, height / this.data.height);
    this.choose(this.zoom > whole + 0.01 ? whole : this.readableZoom());
  }

  choose(zoom) {
    this.resize(zoom);
    this.chosenZoom = this.zoom;
  }

  resize(zoom) {
    this.zoom = Math.min(MAX_ZOOM, Math.max(0.08, zoom));
    this.sheet.style.width = `${this.data.width * this.zoom}px`;
    this.sheet.style.height = `${this.data.height * this.zoom}px`;
    this.layer.style.scale = this.zoom;
    this.canvas.style.height = `${Math.min(this.data.height * this.zoom, innerHeight + 2 * BEYOND_THE_WINDOW)}px`;
    this.lines?.resize().zoom(this.zoom);
    this.follow();
  }

  /** On a narrow screen, the first card may lie beyond the edge. */
  centreFirstCard() {
    const [{ x, width }] = this.data.cards;
    this.frame.scrollLeft = (x + width / 2) * this.zoom - this.frame.clientWidth / 2;
  }

  /** A tall canvas is slow to paint, so it covers only what is in view, and moves with it. */
  follow() {
    const { top, height } = this.sheet.getBoundingClientRect();
    this.top = Math.round(Math.max(0, Math.min(-top - BEYOND_THE_WINDOW, height - this.canvas.offsetHeight)));
    this.canvas.style.translate = `0 ${this.top}px`;
    if (this.lines && this.lines.pan().y !== -this.top) this.lines.pan({ x: 0, y: -this.top });
  }

  /** `isLit(from, to)` chooses the lines. */
  light(isLit) {
    this.lines.batch(() => {
      this.lines.edges().forEach((edge) => edge.toggleClass("lit", isLit(edge.data("from"), edge.data("to"))));
    });
  }

  destroy() {
    this.listening.abort();
    this.lines.destroy();
  }
}

/** The handlers of the zoom buttons, for whichever graph `current()` gives. */
export const zoomActions = (current) => ({
  fit: () => current().fit(Math.min(innerHeight, current().frame.closest(".pane").clientHeight) - 70),
  "zoom-in": () => current().choose(current().zoom * 1.25),
  "zoom-out": () => current().choose(current().zoom / 1.25),
});
