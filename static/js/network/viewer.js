// Draws a network, and keeps the graph and the panel beside it on the same incident.

import cytoscape from "../../vendor/cytoscape/cytoscape.esm.min.mjs";
import dagre from "../../vendor/cytoscape-dagre/cytoscape-dagre.min.mjs";
import { byId, onActions } from "../dom.js";
import { layOut } from "./layout.js";
import { fitTitle, loadFonts, stylesheet } from "./style.js";

const PADDING = 24;
const READABLE_ZOOM = 0.7;

function draw(container, { nodes, edges }) {
  cytoscape.use(dagre);
  const graph = cytoscape({
    container,
    elements: [
      ...nodes.map((node) => ({ classes: "card", data: { ...node, title: fitTitle(node.title) } })),
      ...edges.map((data) => ({ data })),
    ],
    style: stylesheet(),
    layout: { name: "preset" },
    minZoom: 0.15,
    maxZoom: 2.5,
    autoungrabify: true,
    autounselectify: true,
  });
  layOut(graph);
  return graph;
}

function fit(graph) {
  graph.fit(graph.nodes(), PADDING);
  if (graph.zoom() > 1.1) graph.zoom(1.1).center();
}

/** Start at a size that can be read, from the top, even if some cards are then out of view. */
function open(graph) {
  fit(graph);
  if (graph.zoom() >= READABLE_ZOOM) return;
  const top = graph.nodes(".card").min((card) => card.position("y")).ele;
  graph.zoom(READABLE_ZOOM);
  const nearlyFitsAcross = graph.nodes().renderedBoundingBox().w < 1.2 * graph.width();
  graph.center(nearlyFitsAcross ? graph.nodes() : top);
  graph.panBy({ x: 0, y: PADDING - top.renderedBoundingBox().y1 });
}

function zoomBy(graph, factor) {
  const renderedPosition = { x: graph.width() / 2, y: graph.height() / 2 };
  graph.zoom({ level: graph.zoom() * factor, renderedPosition });
}

function lightSelected(graph) {
  graph.elements().removeClass("lit");
  const card = graph.getElementById(byId("panel").querySelector("[data-incident]")?.dataset.incident);
  card.union(card.connectedEdges()).addClass("lit");
  if (card.empty()) return;
  const { x1, y1, x2, y2 } = card.renderedBoundingBox();
  if (x1 < 0 || y1 < 0 || x2 > graph.width() || y2 > graph.height()) graph.center(card);
}

function openIncident(id) {
  const url = new URL(location);
  url.searchParams.set("incident", id);
  url.searchParams.delete("passages");
  htmx.ajax("GET", url.pathname + url.search, { source: "#panel" });
}

const container = byId("graph");
if (container) {
  await loadFonts();
  const graph = draw(container, JSON.parse(byId("graph-data").textContent));
  open(graph);
  lightSelected(graph);
  container.dataset.drawn = "";

  graph.on("tap", ".card", ({ target }) => openIncident(target.id()));
  graph.on("mouseover mouseout", ".card", ({ type }) => {
    container.style.cursor = type === "mouseover" ? "pointer" : "";
  });
  document.addEventListener("htmx:afterSwap", () => lightSelected(graph));
  const restyle = () => graph.style(stylesheet());
  document.addEventListener("themechange", restyle);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
  onActions({
    fit: () => fit(graph),
    "zoom-in": () => zoomBy(graph, 1.3),
    "zoom-out": () => zoomBy(graph, 1 / 1.3),
    "all-links"(button) {
      button.ariaPressed = button.ariaPressed !== "true";
      graph.edges().toggleClass("shown", button.ariaPressed === "true");
    },
  });
}
