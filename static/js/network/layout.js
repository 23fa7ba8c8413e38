// Each linked group is laid out on its own by dagre. The groups are then set in rows, like words.

import { CARD } from "./style.js";

const GAP = 28;
// Cards are wide, so arrows that run down need far less room than arrows that run across.
const DAGRE = { name: "dagre", rankDir: "TB", nodeSep: 22, rankSep: 46, edgeSep: 8, fit: false };

export function layOut(graph) {
  const groups = graph
    .elements(".card, edge[!minor]")
    .components()
    .sort((one, other) => other.length - one.length);
  const boxes = groups.map((group) => {
    group.layout(DAGRE).run();
    return group.nodes().boundingBox({ includeLabels: false });
  });

  const area = boxes.reduce((sum, { w, h }) => sum + (w + GAP) * (h + GAP), 0);
  const rowWidth = Math.max(graph.width(), Math.sqrt((area * graph.width()) / graph.height()));
  let [x, y, rowHeight] = [0, 0, 0];
  groups.forEach((group, index) => {
    const { x1, y1, w, h } = boxes[index];
    if (x > 0 && x + w > rowWidth) [x, y, rowHeight] = [0, y + rowHeight + GAP, 0];
    group.nodes().shift({ x: x - x1, y: y - y1 });
    [x, rowHeight] = [x + w + GAP, Math.max(rowHeight, h)];
  });

  // A node has one label in one font, so each card's date and count are a second, inert node.
  graph.add(
    graph.nodes(".card").map((card) => ({
      classes: "caption",
      data: { detail: card.data("detail") },
      position: { x: card.position("x"), y: card.position("y") + CARD.height / 2 - 14 },
    })),
  );
}
