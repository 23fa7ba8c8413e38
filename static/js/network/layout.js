// Each linked group is laid out on its own by dagre. The groups are then set in rows, like words.

import { CARD } from "./style.js";

const GAP = 28;
// Cards are wide, so arrows that run down need far less room than arrows that run across.
const DAGRE = { name: "dagre", rankDir: "TB", nodeSep: 22, rankSep: 46, edgeSep: 8, fit: false };

function inRows(boxes, rowWidth) {
  let [x, y, width, height] = [0, 0, 0, 0];
  const shifts = boxes.map(({ x1, y1, w, h }) => {
    if (x > 0 && x + w > rowWidth) [x, y] = [0, height + GAP];
    const shift = { x: x - x1, y: y - y1 };
    [width, height] = [Math.max(width, x + w), Math.max(height, y + h)];
    x += w + GAP;
    return shift;
  });
  return { shifts, width, height };
}

export function layOut(graph) {
  const groups = graph
    .elements(".card, edge[!minor]")
    .components()
    .sort((one, other) => other.length - one.length);
  const boxes = groups.map((group) => {
    group.layout(DAGRE).run();
    return group.nodes().boundingBox({ includeLabels: false });
  });

  const zoomOf = ({ width, height }) => Math.min(graph.width() / width, graph.height() / height);
  const [best] = Array.from({ length: 12 }, (_, index) => inRows(boxes, (index + 1) * (CARD.width + GAP)))
    .sort((one, other) => zoomOf(other) - zoomOf(one));
  groups.forEach((group, index) => group.nodes().shift(best.shifts[index]));

  // A node has one label in one font, so each card's date and count are a second, inert node.
  graph.add(
    graph.nodes(".card").map((card) => ({
      classes: "caption",
      data: { detail: card.data("detail") },
      position: { x: card.position("x"), y: card.position("y") + CARD.height / 2 - 14 },
    })),
  );
}
