// Draws the network on a participant's page, if their condition is one.

import { byId, onActions } from "../dom.js";
import { Graph, zoomActions } from "../network/graph.js";

if (byId("graph")) {
  const graph = new Graph(byId("graph"));
  onActions(zoomActions(() => graph));
}
