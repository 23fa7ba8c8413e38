// How the graph looks. Colours and fonts come from the page's CSS variables.

import { element } from "../dom.js";

export const CARD = { width: 196, height: 92 };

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
      "font-size": 15,
      "font-weight": 600,
      "line-height": 1.15,
      "text-wrap": "wrap",
      "text-max-width": CARD.width - 18,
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
