// The links of a graph, as cytoscape elements that follow the routes which the server chose.

import { element } from "../dom.js";

function colour(name) {
  // A variable that holds light-dark() has a value only once it is used.
  const probe = document.body.appendChild(element("span"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** Cytoscape takes each bend as a share of the way between the ends, and a distance from that line. */
function bends(points) {
  const [[x1, y1], [x2, y2]] = [points[0], points.at(-1)];
  const [dx, dy] = [x2 - x1, y2 - y1];
  const length = Math.hypot(dx, dy);
  const inner = points.length > 2 ? points.slice(1, -1) : [[x1 + dx / 2, y1 + dy / 2]];
  return {
    weights: inner.map(([x, y]) => ((x - x1) * dx + (y - y1) * dy) / length ** 2),
    distances: inner.map(([x, y]) => ((y - y1) * dx - (x - x1) * dy) / length),
  };
}

export function elementsOf({ cards, lines }) {
  const centres = new Map(cards.map(({ id, x, y, width, height }) => [id, { x: x + width / 2, y: y + height / 2 }]));
  const offset = (id, [x, y]) => `${x - centres.get(id).x}px ${y - centres.get(id).y}px`;
  return [
    ...cards.map(({ id, width, height }) => ({ data: { id: `card ${id}`, width, height }, position: centres.get(id) })),
    ...lines.map(({ from, to, points, look }) => ({
      data: {
        source: `card ${from}`,
        target: `card ${to}`,
        from,
        to,
        look,
        start: offset(from, points[0]),
        end: offset(to, points.at(-1)),
        ...bends(points),
      },
    })),
  ];
}

export function stylesheet({ looks }) {
  const painted = (name, value = colour(name)) => ({ "line-color": value, "target-arrow-color": value });
  const rules = [
    ["core", { "active-bg-opacity": 0 }],
    ["node", { width: "data(width)", height: "data(height)", shape: "rectangle", "background-opacity": 0, events: "no" }],
    [
      "edge",
      {
        "curve-style": "round-segments",
        "edge-distances": "endpoints",
        "segment-weights": "data(weights)",
        "segment-distances": "data(distances)",
        "segment-radii": 7,
        "source-endpoint": "data(start)",
        "target-endpoint": "data(end)",
        "arrow-scale": 0.9,
        "overlay-opacity": 0,
      },
    ],
    ...looks.map(({ name, colour: shade, width, dashes, head }) => [
      `edge[look = "${name}"]`,
      {
        ...painted(shade),
        width,
        "target-arrow-shape": head,
        ...(dashes.length && { "line-style": "dashed", "line-dash-pattern": dashes }),
      },
    ]),
    ["edge.lit", { ...painted("accent"), width: 2.2, "z-index": 1 }],
  ];
  return rules.map(([selector, style]) => ({ selector, style }));
}
