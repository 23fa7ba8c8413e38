// What every participant's page does: it draws any network, and sends answers that are left over.

import { byId, onActions } from "../dom.js";
import { Graph, zoomActions } from "../network/graph.js";
import { sendLeftovers } from "./waiting.js";

if (!byId("answers")) sendLeftovers();

if (byId("graph")) {
  const graph = new Graph(byId("graph"));
  graph.centreFirstCard();
  onActions(zoomActions(() => graph));
  // The upper bound counts on each passage being shown whole.
  await document.fonts.ready;
  for (const passage of document.querySelectorAll(".told .passage")) {
    for (let size = 15; size > 5 && passage.scrollHeight > passage.clientHeight; size -= 1) {
      passage.style.fontSize = `${size}px`;
    }
  }
}
