// A graph that the server has laid out. It has its full size, and scrolls like any other content.

const READABLE_ZOOM = 0.72;
const MAX_ZOOM = 1.6;
const LONGEST_CLICK = 4; // pixels that the mouse may move without it being a drag

export class Graph {
  #dragged = 0;

  /** `onLink(from, to)` is called when a line is clicked. */
  constructor(frame, onLink) {
    this.frame = frame;
    this.lines = frame.querySelector(".lines");
    [this.width, this.height] = ["width", "height"].map((name) => Number(this.lines.getAttribute(name)));
    // The content security policy allows no style attribute in the page itself.
    for (const item of frame.querySelectorAll("[data-box]")) {
      const [left, top, width, height] = item.dataset.box.split(" ").map((each) => `${each}px`);
      Object.assign(item.style, { left, top, width, height });
    }
    this.resize(this.readableZoom());
    frame.addEventListener("pointerdown", () => (this.#dragged = 0));
    frame.addEventListener("pointermove", (event) => this.#panBy(event));
    frame.classList.toggle("selects-links", Boolean(onLink));
    this.lines.addEventListener("click", ({ target }) => {
      const line = target.closest("[data-from]");
      if (line && this.#dragged <= LONGEST_CLICK) onLink?.(line.dataset.from, line.dataset.to);
    });
    frame.dataset.drawn = "";
  }

  /** A drag with the mouse moves the graph. Touch and the wheel scroll it without help. */
  #panBy({ buttons, pointerType, movementX, movementY }) {
    if (buttons !== 1 || pointerType !== "mouse") return;
    this.#dragged += Math.hypot(movementX, movementY);
    this.frame.scrollBy(-movementX, 0);
    (this.frame.closest(".pane") ?? window).scrollBy(0, -movementY);
  }

  readableZoom() {
    return Math.max(READABLE_ZOOM, Math.min(1.1, (this.frame.clientWidth - 1) / this.width));
  }

  /** Show all of it in this height, or if it is shown already, go back to a size for reading. */
  fit(height) {
    const whole = Math.min(this.readableZoom(), this.frame.clientWidth / this.width, height / this.height);
    this.choose(this.zoom > whole + 0.01 ? whole : this.readableZoom());
  }

  choose(zoom) {
    this.resize(zoom);
    this.chosenZoom = this.zoom;
  }

  resize(zoom) {
    this.zoom = Math.min(MAX_ZOOM, Math.max(0.08, zoom));
    const size = { width: `${this.width * this.zoom}px`, height: `${this.height * this.zoom}px` };
    Object.assign(this.frame.querySelector(".sheet").style, size);
    this.frame.querySelector(".layers").style.scale = this.zoom;
  }

  /** On a narrow screen, the first card may lie beyond the edge. */
  centreFirstCard() {
    const card = this.frame.querySelector("[data-box]");
    this.frame.scrollLeft = (card.offsetLeft + card.offsetWidth / 2) * this.zoom - this.frame.clientWidth / 2;
  }

  /** `isLit(from, to)` chooses the lines, which come to the front. */
  light(isLit) {
    for (const line of this.lines.querySelectorAll(".line")) {
      if (line.classList.toggle("lit", isLit(line.dataset.from, line.dataset.to))) line.parentNode.append(line);
    }
  }
}

/** The handlers of the zoom buttons, for whichever graph `current()` gives. */
export const zoomActions = (current) => ({
  fit: () => current().fit(Math.min(innerHeight, current().frame.closest(".pane").clientHeight) - 70),
  "zoom-in": () => current().choose(current().zoom * 1.25),
  "zoom-out": () => current().choose(current().zoom / 1.25),
});
