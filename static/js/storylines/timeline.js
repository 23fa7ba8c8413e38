// Narrow a storyline by length, dates and sub-event. Everything is already on the page, and the URL
// holds the view. This file imports nothing, since it is also copied into the offline page.

const DAY_MS = 86_400_000;
const LEAST_DRAG = 4; // pixels
const find = (id) => document.getElementById(id);
const [form, chart] = [find("view"), find("chart")];
const { sentences: slider, from, to, aspect } = form.elements;
const [knotDays, knotPositions] = JSON.parse(chart.dataset.knots);
const marks = chart.querySelectorAll(".mark");
const aspectButtons = [...document.querySelectorAll(".bursts button")];
const days = [...find("timeline").children].map((item) => ({
  item,
  lines: [...item.querySelectorAll(".sentence")].map((line) => ({
    line,
    words: line.querySelector(".text").textContent.trim().split(/\s+/).length,
  })),
}));
const fields = [slider, from, to, aspect].filter(Boolean);
const usual = (field) => field.dataset.usual ?? "";
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function interpolate(value, inputs, outputs) {
  const next = inputs.findIndex((input) => input > value);
  if (next <= 0) return outputs.at(next);
  const share = (value - inputs[next - 1]) / (inputs[next] - inputs[next - 1]);
  return outputs[next - 1] + share * (outputs[next] - outputs[next - 1]);
}

const positionOf = (day, later) => interpolate(Date.parse(day) / DAY_MS + later, knotDays, knotPositions);

function dayAt(clientX) {
  const { left, width } = chart.getBoundingClientRect();
  const day = interpolate((100 * (clientX - left)) / width, knotPositions, knotDays);
  return new Date(Math.min(day, knotDays.at(-1) - 1) * DAY_MS).toISOString().slice(0, 10);
}

function showEntries() {
  const length = slider ? slider.valueAsNumber : Infinity;
  const dates = new Set();
  let words = 0;
  days.forEach(({ item, lines }, number) => {
    for (const { line } of lines) {
      const isOther = aspect.value && line.dataset.aspect !== aspect.value;
      line.hidden = Number(line.dataset.rank) > length || Boolean(isOther);
    }
    const shown = lines.filter(({ line }) => !line.hidden);
    const isOutside = item.dataset.end < from.value || Boolean(to.value && item.dataset.date > to.value);
    item.hidden = isOutside || !shown.length;
    marks[number].classList.toggle("off", !shown.length);
    marks[number].classList.toggle("outside", isOutside);
    if (item.hidden) return;
    dates.add(item.dataset.date);
    for (const each of shown) words += each.words;
  });
  find("shown").value = `${counted(dates.size, "date")}, ${counted(words, "word")}`;
  find("nothing").hidden = dates.size > 0;
}

function showChart() {
  const start = from.value ? positionOf(from.value, 0) : 0;
  const stop = to.value ? positionOf(to.value, 1) : 100;
  find("brush").setAttribute("x", `${start}%`);
  find("brush").setAttribute("width", `${from.value || to.value ? Math.max(0, stop - start) : 0}%`);
  const chosen = aspectButtons.find((button) => button.dataset.aspect === aspect.value);
  for (const button of aspectButtons) button.ariaPressed = button === chosen;
  find("overlay").setAttribute("d", chosen?.querySelector(".curve").getAttribute("d") ?? "");
  for (const each of [chart, find("overlay-key")]) each.setAttribute("class", chosen?.className ?? "");
  find("overlay-key").textContent = chosen
    ? `${chosen.textContent.trim()} (up to ${chosen.dataset.tallest} of its sentences)`
    : "";
}

function show() {
  showEntries();
  showChart();
  find("show-all").hidden = !(from.value || to.value || aspect.value);
  for (const link of slider ? document.querySelectorAll("[data-follows-length]") : []) {
    const query = new URLSearchParams(link.search);
    query.set("sentences", slider.value);
    link.search = query;
  }
}

function showAndRemember() {
  show();
  const url = new URL(location);
  for (const field of fields) {
    if (field.value === usual(field)) url.searchParams.delete(field.name);
    else url.searchParams.set(field.name, field.value);
  }
  if (url.href !== location.href) history.pushState(null, "", url);
}

function showFromUrl(fallback) {
  const asked = new URLSearchParams(location.search);
  for (const field of fields) field.value = asked.get(field.name) ?? fallback(field);
  show();
}

function goToEntryNear(day) {
  const away = ({ item }) => Math.abs(Date.parse(item.dataset.date) - Date.parse(day));
  const [nearest] = days.filter(({ item }) => !item.hidden).sort((a, b) => away(a) - away(b));
  nearest?.item.scrollIntoView({ behavior: "smooth" });
}

let drag = null;

function endDrag() {
  drag = null;
  showAndRemember();
}

chart.addEventListener("pointerdown", ({ clientX, pointerId, button }) => {
  if (button) return;
  drag = { clientX, isBrush: false };
  chart.setPointerCapture(pointerId);
});
chart.addEventListener("pointermove", ({ clientX }) => {
  if (!drag || !(drag.isBrush ||= Math.abs(clientX - drag.clientX) >= LEAST_DRAG)) return;
  [from.value, to.value] = [dayAt(drag.clientX), dayAt(clientX)].sort();
  show();
});
chart.addEventListener("pointerup", ({ clientX }) => {
  if (drag && !drag.isBrush) goToEntryNear(dayAt(clientX));
  endDrag();
});
chart.addEventListener("pointercancel", endDrag);
for (const button of aspectButtons) {
  button.addEventListener("click", () => {
    aspect.value = aspect.value === button.dataset.aspect ? "" : button.dataset.aspect;
    showAndRemember();
    chart.closest("figure").scrollIntoView({ block: "nearest" });
  });
}
find("show-all").addEventListener("click", () => {
  from.value = to.value = aspect.value = "";
  showAndRemember();
});
form.addEventListener("input", show);
form.addEventListener("change", showAndRemember);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("popstate", () => showFromUrl(usual));
showFromUrl((field) => field.defaultValue);
