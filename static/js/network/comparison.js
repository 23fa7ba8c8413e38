// The comparison page: it follows its menus at once, and draws the overlaid links.

import { byId } from "../dom.js";

byId("choice")?.addEventListener("change", ({ currentTarget }) => currentTarget.submit());

if (byId("graph")) {
  const { Graph } = await import("./graph.js");
  new Graph(byId("graph"));
}
