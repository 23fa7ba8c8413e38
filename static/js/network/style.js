// How the graph looks. Colours and fonts come from the page's CSS variables.

import { element } from "../dom.js";

export const CARD = { width: 216, height: 88 };
const TITLE_SIZE = 15;
const ruler = element("canvas").getContext("2d");

function colour(name) {
  // A variable that holds light-dark() has a value only once it is used.
  const probe = document.body.appendChild(element("span"));
  probe.style.color = `var(--${name})`;
  const value = getComputedStyle(probe).color;
  probe.remove();
  return value;
}

const font = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

export const loadFonts = () =>
  Promise.allSettled([`600 1em ${font("serif")}`, `1em ${font("sans")}`].map((face) => document.fonts.load(face)));

/** Break a title into at most three lines that fit a card. */
export function fitTitle(title) {
  ruler.font = `600 ${TITLE_SIZE}px ${font("serif")}`;
  const lines = [];
  let rest = [...title.slice(0, 300).trim()];
  while (rest.length && lines.length < 3) {
    let end = 1;
    const fits = () => ruler.measureText(`${rest.slice(0, end + 1).join("")}…`).width < CARD.width - 10;
    while (end < rest.length && fits()) end += 1;
    const space = end < rest.length ? rest.lastIndexOf(" ", end) : -1;
    lines.push(rest.splice(0, space > 0 ? space + 1 : end).join("").trim());
  }
  return lines.join("\n") + (rest.length ? "…" : "");
}

export function stylesheet() {
  const rules = {
    ".card": {
      ...CARD,
      shape: "round-rectangle",
      "corner-radius": 3,
      "background-color": colour("raised"),
      "border-color": colour("edge"),
      "border-width": 1,
      label: "data(title)",
      color: colour("ink"),
      "font-family": font("serif"),
      "font-size": TITLE_SIZE,
      "font-weight": 600,
      "line-height": 1.15,
      "text-wrap": "wrap",
      "text-max-width": CARD.width,
      "text-valign": "center",
      "text-margin-y": -9,
      "overlay-opacity": 0,
    },
    ".caption": {
      events: "no",
      "background-opacity": 0,
      label: "data(detail)",
      color: colour("muted"),
      "font-family": font("sans"),
      "font-size": 12,
      "text-valign": "center",
      "z-index": 1,
    },
    edge: {
      events: "no",
      width: 1.5,
      "curve-style": "bezier",
      "line-color": colour("edge"),
      "target-arrow-color": colour("edge"),
      "target-arrow-shape": "triangle",
      label: "data(type)",
      color: colour("muted"),
      "font-family": font("sans"),
      "font-size": 12,
      "text-background-color": colour("paper"),
      "text-background-opacity": 1,
      "text-background-padding": 2,
    },
    "edge[type = 'related']": { "line-style": "dashed", "target-arrow-shape": "none" },
    "edge[?minor]": { display: "none", width: 1, "line-opacity": 0.55 },
    "edge.shown, edge.lit": { display: "element" },
    "edge.lit": { "line-color": colour("accent"), "target-arrow-color": colour("accent") },
    "node.lit": {
      "border-color": colour("accent"),
      "border-width": 2.5,
      "background-color": colour("accent-wash"),
    },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
