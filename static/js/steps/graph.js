// The live graph of step 3: the pair being judged, among the links around it. Its list of links
// says the same to those who cannot see it.

import cytoscape from "../../vendor/cytoscape/cytoscape.esm.min.mjs";
import dagre from "../../vendor/cytoscape-dagre/cytoscape-dagre.min.mjs";
import { byId, counted, element } from "../dom.js";
import { isChecked, pairKey } from "./work.js";

cytoscape.use(dagre);

const MOST_INCIDENTS = 10;
const LABEL_LENGTH = 44;
const AFTER_PAINT_MS = 60; // A layout waits, so that it never holds up the next pair.
const LAYOUT = { name: "dagre", nodeSep: 10, rankSep: 26, padding: 10 };

function colour(name) {
  const probe = byId("graph").appendChild(element("span"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

function stylesheet() {
  const [ink, edge, accent, good] = ["ink", "edge", "accent", "good"].map(colour);
  const line = (color) => ({ "line-color": color, "target-arrow-color": color });
  const rules = {
    node: {
      shape: "round-rectangle",
      width: 112,
      height: 46,
      label: "data(label)",
      color: ink,
      "font-family": "Libre Franklin, system-ui, sans-serif",
      "font-size": 11,
      "text-wrap": "wrap",
      "text-max-width": 104,
      "text-valign": "center",
      "background-color": colour("raised"),
      "border-width": 1,
      "border-color": edge,
    },
    edge: { width: 1.5, "curve-style": "bezier", "target-arrow-shape": "triangle", ...line(edge) },
    "edge.related": { "target-arrow-shape": "none", "line-style": "dotted" },
    "edge.unchecked": { "line-style": "dashed" },
    "node.current": { "border-width": 2, "border-color": accent, "background-color": colour("accent-wash") },
    "edge.current": { width: 2.5, ...line(accent) },
    "node.lit": { "border-width": 2, "border-color": good, "background-color": colour("good-wash") },
    "edge.lit": { width: 3, ...line(good) },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}

/** The pair, and then the incidents that are the fewest links away. A small network is whole. */
function around({ incidents }, links, { a, b }) {
  if (incidents.size <= MOST_INCIDENTS) return new Set(incidents.keys());
  const near = new Set([a.id, b.id]);
  for (const id of near) {
    for (const { source, target } of links) {
      if (near.size < MOST_INCIDENTS && (source === id || target === id)) near.add(source).add(target);
    }
  }
  return near;
}

/** Across or down, whichever leaves the words larger. */
function layOut(graph) {
  const zoomOf = (rankDir) => graph.layout({ ...LAYOUT, rankDir }).run() && graph.zoom();
  if (zoomOf("TB") > zoomOf("LR")) zoomOf("TB");
}

export class LiveGraph {
  #timer = null;
  #shape = "";
  #dragFrom = null;

  /** `open(a, b)` shows a pair, and `connect(a, b)` links one. */
  constructor(handlers) {
    this.handlers = handlers;
  }

  showSoon(work, linksOf, pair) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#show(work, linksOf(), pair), AFTER_PAINT_MS);
  }

  #start() {
    const graph = cytoscape({
      container: byId("graph"),
      style: stylesheet(),
      autoungrabify: true,
      autounselectify: true,
      userPanningEnabled: false,
      boxSelectionEnabled: false,
      maxZoom: 1.15,
    });
    graph.on("tapstart", "node", ({ target }) => (this.#dragFrom = target.addClass("lit")));
    graph.on("tapdragover", "node", ({ target }) => this.#dragFrom && target.addClass("lit"));
    graph.on("tapdragout", "node", ({ target }) => target === this.#dragFrom || target.removeClass("lit"));
    graph.on("tapend", ({ target }) => this.#release(target));
    graph.on("tap", "edge", ({ target }) => this.handlers.open(...[target.source(), target.target()].map(incidentOf)));
    graph.on("resize", () => graph.fit(undefined, LAYOUT.padding));
    const restyle = () => graph.style(stylesheet());
    document.addEventListener("themechange", restyle);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
    return graph;
  }

  /** A drag from one incident to another links them, and a click makes one the pair's B. */
  #release(target) {
    const from = this.#dragFrom;
    this.#dragFrom = null;
    this.graph.elements().removeClass("lit");
    if (!from || !target.isNode?.()) return;
    if (target !== from) this.handlers.connect(incidentOf(from), incidentOf(target));
    else if (incidentOf(target) !== this.pair.a) this.handlers.open(this.pair.a, incidentOf(target));
  }

  #show(work, allLinks, pair) {
    const graph = (this.graph ??= this.#start());
    this.pair = pair;
    const ids = around(work, allLinks, pair);
    const links = allLinks.filter(({ source, target }) => ids.has(source) && ids.has(target));
    const shape = JSON.stringify([[...ids].sort(), links.map(({ source, target }) => [source, target]).sort()]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      graph.elements().remove();
      graph.add([...ids].map((id) => ({ data: { id, label: "" } })));
      graph.add(links.map(({ source, target }) => ({ data: { id: pairKey(source, target), source, target } })));
      layOut(graph);
    }
    for (const id of ids) {
      const incident = work.incidents.get(id);
      const side = incident === pair.a ? "A: " : incident === pair.b ? "B: " : "";
      const words = `${side}${incident.is_key ? "★ " : ""}${work.titleOf(incident)}`;
      const label = words.length > LABEL_LENGTH ? `${words.slice(0, LABEL_LENGTH - 1)}…` : words;
      graph.$id(id).data({ label }).scratch("incident", incident).toggleClass("current", Boolean(side));
    }
    byId("links").replaceChildren(...links.map((link) => this.#listed(work, link)));
    const elsewhere = allLinks.length - links.length;
    byId("link-count").textContent = counted(allLinks.length, "link") + (elsewhere ? `, ${links.length} near this pair` : "");
  }

  /** Style the link's edge, and make its row of the list, which lights up both its ends. */
  #listed(work, link) {
    const edge = this.graph.$id(pairKey(link.source, link.target));
    const isCurrent = edge.id() === pairKey(this.pair.a.id, this.pair.b.id);
    const isUnchecked = link.isMajority || !isChecked(link);
    edge.classes([isCurrent && "current", link.type === "related" && "related", isUnchecked && "unchecked"].filter(Boolean));
    const ends = [link.source, link.target].map((id) => work.incidents.get(id));
    const [from, to] = ends.map((each) => element("span", { dir: "auto" }, work.titleOf(each)));
    const arrow = link.type === "related" ? "related to" : `→ ${link.type ?? ""}`;
    const button = element("button", { class: "quiet" }, from, element("b", {}, ` ${arrow} `), to);
    const light = (isOn) => () => edge.connectedNodes().union(edge).toggleClass("lit", isOn);
    Object.assign(button, { onmouseenter: light(true), onfocus: light(true), onmouseleave: light(false), onblur: light(false) });
    button.addEventListener("click", () => {
      light(false)();
      this.handlers.open(...ends);
    });
    return element("li", {}, button);
  }
}

const incidentOf = (node) => node.scratch("incident");
