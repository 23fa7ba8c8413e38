// The comparison page: it follows its menus at once, and draws the overlaid links.

import { byId } from "../dom.js";
import { Graph } from "./graph.js";

byId("choice")?.addEventListener("change", ({ currentTarget }) => currentTarget.submit());

if (byId("graph")) new Graph(byId("graph"));
