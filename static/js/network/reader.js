// The reader's page. The URL holds the view, and the server sends the parts that it changes.

import { byId, onActions } from "../dom.js";
import { saveAsPng } from "../pictures.js";
import { Graph, zoomActions } from "./graph.js";

const PHONE = matchMedia("(max-width: 40rem)");
let graph = null;

function go(changes, headers = {}) {
  const query = new URLSearchParams(byId("stage").dataset.query);
  for (const [name, value] of Object.entries(changes)) query.set(name, value);
  htmx.ajax("GET", `${location.pathname}?${query}`, { source: "#reader", headers });
}

function lightSelection() {
  const { incident, from, to } = byId("panel").dataset;
  const near = new Set([...byId("panel").querySelectorAll("[data-neighbour]")].map((each) => each.dataset.neighbour));
  for (const card of byId("stage").querySelectorAll("[data-card]")) {
    const isSelected = !from && card.dataset.card === incident;
    card.ariaCurrent = isSelected ? "true" : null;
    card.classList.toggle("near", near.has(card.dataset.card));
    if (isSelected) card.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  graph?.light((one, other) => (from ? one === from && other === to : one === incident || other === incident));
}

function showStage() {
  const zoom = graph?.chosenZoom;
  graph?.destroy();
  graph = byId("graph") && new Graph(byId("graph"), (incident, to) => go({ incident, to }));
  if (zoom) graph?.choose(zoom);
}

/** A topic opens and closes where it stands, so the list keeps its place and the focus. */
function keepPlace({ detail }) {
  const topic = detail.requestConfig.elt.dataset.topic;
  const scrolled = byId("stage").scrollTop;
  const top = detail.requestConfig.elt.getBoundingClientRect().top;
  document.addEventListener(
    "htmx:afterSwap",
    () => {
      const heading = [...document.querySelectorAll("[data-topic]")].find((each) => each.dataset.topic === topic);
      if (heading) {
        byId("stage").scrollTop += heading.getBoundingClientRect().top - top;
        heading.focus({ preventScroll: true });
      } else if (detail.target.id === "panel") {
        byId("stage").scrollTop = scrolled;
      }
      if (detail.target.id !== "panel") byId("open-topic")?.scrollIntoView({ block: "nearest" });
      lightSelection();
      byId("panel").querySelector("h2[tabindex]")?.focus({ preventScroll: true });
    },
    { once: true },
  );
}

function filterAsTyped() {
  let changed;
  byId("filters").addEventListener("htmx:configRequest", ({ target, detail }) => {
    if (target.id !== "filters") return;
    const query = new URLSearchParams(byId("stage").dataset.query);
    detail.parameters.order = query.get("order") ?? "";
    // Another view of the same incidents keeps the place; a new search starts afresh.
    if (!["view", "links"].includes(changed)) return;
    detail.parameters.topic = query.get("topic") ?? "";
    detail.parameters.incident = byId("panel").dataset.incident ?? "";
  });
  document.addEventListener("input", ({ target }) => {
    if (target.form?.id !== "filters") return;
    changed = target.name;
    target.form.requestSubmit();
  });
}

if (byId("reader")) {
  showStage();
  byId("open-topic")?.scrollIntoView({ block: "nearest" });
  lightSelection();
  filterAsTyped();
  document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "reader" && showStage());
  document.addEventListener("htmx:beforeSwap", (event) => {
    if (["reader", "panel"].includes(event.detail.target.id)) keepPlace(event);
  });
  onActions({
    ...zoomActions(() => graph),
    png: ({ dataset }) => saveAsPng(dataset.url, dataset.name),
    search: () => byId("search").select(),
    filters(button) {
      byId("filters").hidden = !byId("filters").hidden;
      button.ariaExpanded = !byId("filters").hidden;
    },
    "weak-links"({ value: links }) {
      byId("filters").elements.links.value = links;
      go({ links, incident: byId("panel").dataset.incident ?? "" });
    },
  });
  if (PHONE.matches && !new URLSearchParams(location.search).has("view")) {
    byId("filters").elements.view.value = "list";
    go({ view: "list", incident: byId("panel").dataset.incident ?? "" }, { "X-Replace": "true" });
  }
}
