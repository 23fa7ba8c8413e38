// The entries that are on show, under their chart, as one drawing that stands alone.

import { byId, onActions } from "../dom.js";
import { savePicture } from "../pictures.js";

const [WIDTH, MARGIN, SPINE, TEXT_LEFT] = [820, 32, 170, 192];
// A picture is for paper, so it is always light, and uses fonts that any machine has.
const [INK, MUTED, RULE, ACCENT, BLUE] = ["#1e1c19", "#645f55", "#b9b2a2", "#a8321c", "#1c5a8a"];
const [SERIF, SANS] = ["Georgia, 'Times New Roman', serif", "Helvetica, Arial, sans-serif"];
const STYLES = {
  title: { family: SERIF, size: 26, weight: 700, fill: INK },
  text: { family: SERIF, size: 15, weight: 400, fill: INK },
  date: { family: SANS, size: 13, weight: 700, fill: INK },
  note: { family: SANS, size: 11, weight: 400, fill: MUTED },
};
const SLACK = 0.96; // Another machine's font may be a little wider.
const ruler = new OffscreenCanvas(1, 1).getContext("2d");

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function label(words, x, y, { family, size, weight, fill }, more = {}) {
  const font = { "font-family": family, "font-size": size, "font-weight": weight, fill };
  return shape("text", { x, y, ...font, ...more }, words);
}

// XML cannot hold control characters.
const textOf = (node) => node.textContent.replace(/[\s\0-\x1f\ufffe\uffff]+/g, " ").trim();

/** Lines break at spaces, and anywhere in a word that is wider than a line. */
function wrap(words, width, { family, size, weight }) {
  ruler.font = `${weight} ${size}px ${family}`;
  const fits = (line) => ruler.measureText(line.trimEnd()).width <= width * SLACK;
  const lines = [""];
  for (const piece of words.split(/(?<= )/).flatMap((word) => (fits(word) ? [word] : [...word]))) {
    if (fits(lines.at(-1) + piece)) lines.push(lines.pop() + piece);
    else lines.push(piece);
  }
  return lines;
}

class Sheet {
  parts = [];
  y = MARGIN;

  write(words, left, style, isRightToLeft = false) {
    const [x, direction] = isRightToLeft ? [WIDTH - MARGIN, "rtl"] : [left, "ltr"];
    for (const line of wrap(words, WIDTH - MARGIN - left, style)) {
      this.y += style.size * 1.4;
      this.parts.push(label(line, x, this.y, style, { direction }));
    }
  }

  drawChart(chart) {
    const [width, top] = [WIDTH - 2 * MARGIN, this.y + 6];
    const along = (node, name) => MARGIN + (width * parseFloat(node.getAttribute(name))) / 100;
    const transform = `translate(${MARGIN} ${top}) scale(${width / 100} 0.6)`;
    const paths = { bars: RULE, overlay: chart.matches(".local") ? ACCENT : BLUE };
    for (const [id, fill] of Object.entries(paths)) {
      this.parts.push(shape("path", { d: byId(id).getAttribute("d"), transform, fill }));
    }
    this.parts.push(shape("path", { d: `M${MARGIN} ${top + 60}h${width}`, stroke: INK }));
    for (const mark of chart.querySelectorAll(".mark:not(.off, .outside)")) {
      this.parts.push(shape("circle", { cx: along(mark, "cx"), cy: top + 68, r: 2.5, fill: ACCENT }));
    }
    for (const tick of chart.querySelectorAll("text")) {
      const [x, isCut] = [along(tick, "x"), tick.matches(".cut")];
      if (!isCut) this.parts.push(shape("path", { d: `M${x} ${top + 74}v14`, stroke: RULE }));
      this.parts.push(label(tick.textContent, x + 3, top + (isCut ? 64 : 87), STYLES.note));
    }
    this.y = top + 104;
  }

  drawDay(item) {
    const [top, atEnd] = [this.y, { "text-anchor": "end" }];
    for (const sentence of item.querySelectorAll(".sentence:not([hidden])")) {
      const [kicker, text] = [sentence.querySelector(".kicker"), sentence.querySelector(".text")];
      const fill = kicker?.matches(".local") ? ACCENT : BLUE;
      if (kicker) this.write(textOf(kicker), TEXT_LEFT, { ...STYLES.note, weight: 700, fill });
      this.write(textOf(text), TEXT_LEFT, STYLES.text, text.matches(":dir(rtl)"));
      const sources = [...sentence.querySelectorAll(".source")].map(textOf);
      if (sources.length) this.write(sources.join(" · "), TEXT_LEFT, STYLES.note);
      this.y += 8;
    }
    this.y = Math.max(this.y + 8, top + 42);
    this.parts.push(
      shape("path", { d: `M${SPINE} ${top}V${this.y}`, stroke: RULE }),
      shape("circle", { cx: SPINE, cy: top + 15, r: 4.5, fill: ACCENT }),
      label(textOf(item.querySelector(".day")), SPINE - 16, top + 20, STYLES.date, atEnd),
      label(textOf(item.querySelector(".year")), SPINE - 16, top + 34, STYLES.note, atEnd),
    );
  }
}

function draw(title) {
  const sheet = new Sheet();
  sheet.write(title, MARGIN, STYLES.title);
  sheet.y += 6;
  const notices = [...document.querySelectorAll(".story .notice")];
  sheet.write([byId("story-name"), byId("story-origin"), ...notices].map(textOf).join(" · "), MARGIN, STYLES.note);
  sheet.y += 12;
  const keys = [document.querySelector(".coverage .scale"), byId("overlay-key")];
  sheet.write(keys.map(textOf).join(" "), MARGIN, STYLES.note);
  sheet.drawChart(byId("chart"));
  for (const item of byId("timeline").querySelectorAll(":scope > :not([hidden])")) sheet.drawDay(item);
  const size = { width: WIDTH, height: Math.ceil(sheet.y + MARGIN) };
  const viewBox = `0 0 ${WIDTH} ${size.height}`;
  return shape("svg", { ...size, viewBox }, shape("rect", { ...size, fill: "#fff" }), ...sheet.parts);
}

onActions({
  "save-picture": ({ dataset }) => {
    const title = textOf(document.querySelector("h1"));
    savePicture(draw(title), `${title} timeline`.slice(0, 100), dataset.format);
  },
});
