// Articles and passages, as the steps show them.

import { byId, counted, element } from "../dom.js";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const MOST_PASSAGES_SHOWN = 30;
const STRETCH = 60; // A very long article is drawn three stretches at a time.

function dateOf(article) {
  if (!article.date) {
    const day = new Date(article.published?.trim().slice(0, 10));
    article.date = Number.isNaN(day.getTime()) ? (article.published ?? "No date") : DATE.format(day);
  }
  return article.date;
}

export const sourceOf = (article) => [dateOf(article), article.source_name].filter(Boolean).join(" · ");

export const summaryOf = ({ passages }) => `${dateOf(passages[0].article)} · ${counted(passages.length, "passage")}`;

/** The text, with each of `marks` ({words, kind}) highlighted wherever it stands. */
export function highlighted(text, marks, { wholeWords = true } = {}) {
  if (!marks.length) return [text];
  const kinds = new Map(marks.map(({ words, kind }) => [words.toLowerCase(), kind]));
  const longestFirst = [...kinds.keys()].sort((one, other) => other.length - one.length);
  const choices = longestFirst.map((words) => words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  const isLetter = (character = "") => wholeWords && character.toLowerCase() !== character.toUpperCase();
  return text.split(new RegExp(`(${choices})`, "i")).map((part, index, parts) => {
    const isMatch = index % 2 && !isLetter(parts[index - 1].at(-1)) && !isLetter(parts[index + 1][0]);
    return isMatch ? element("mark", { class: kinds.get(part.toLowerCase()) ?? null }, part) : part;
  });
}

let drawn = null;

function drawArticle(article, stretch) {
  const passages = article.passages.slice(Math.max(0, stretch - 1) * STRETCH, (stretch + 2) * STRETCH);
  const rows = passages.map(({ reference, text }) =>
    element(
      "div",
      { class: "passage", "data-action": "show-passage", "data-reference": reference },
      element("span"),
      element("p", { dir: "auto" }, text),
      element("small", { class: "note", dir: "auto" }),
    ),
  );
  const title = article.title && element("h2", { dir: "auto" }, article.title);
  const header = element("header", {}, element("p", { class: "byline" }, sourceOf(article)), title);
  byId("article").replaceChildren(element("article", { class: "article prose" }, header, ...rows));
  drawn = { article, stretch, passages, rows };
}

/** Show a passage inside its article. `tagOf(passage)` gives the word in each one's margin. */
export function drawInArticle(work, current, tagOf, marks = []) {
  const stretch = Math.floor(current.index / STRETCH);
  if (drawn?.article !== current.article || drawn.stretch !== stretch) drawArticle(current.article, stretch);
  drawn.passages.forEach((passage, index) => {
    const row = drawn.rows[index];
    const [tag, body, note] = row.children;
    const { text = "", style = "" } = tagOf(passage);
    const noted = work.notes.get(passage.reference) ?? "";
    if (tag.textContent !== text) tag.textContent = text;
    if (note.textContent !== noted) note.textContent = noted;
    if (tag.className !== `tag ${style}`) tag.className = `tag ${style}`;
    const own = passage === current ? marks : [];
    if (own.length || body.children.length) body.replaceChildren(...highlighted(passage.text, own));
    row.ariaCurrent = passage === current ? "true" : null;
  });
  drawn.rows[drawn.passages.indexOf(current)].scrollIntoView({ block: "center" });
}

/** Passages, each under its date and source. */
export function reportsOf(passages, most = MOST_PASSAGES_SHOWN) {
  const box = element("div", { class: "reports" });
  const fill = (count) => {
    const reports = passages.slice(0, count).flatMap(({ article, text }, index) => [
      article !== passages[index - 1]?.article && element("p", { class: "byline report" }, sourceOf(article)),
      element("p", { class: "prose", dir: "auto" }, text),
    ]);
    const more = passages.length > count && element("button", { class: "quiet" }, `Show ${passages.length - count} more`);
    if (more) more.addEventListener("click", () => fill(Infinity));
    box.replaceChildren(...[...reports, more].filter(Boolean));
  };
  fill(most);
  return box;
}

export const wordsIn = (query) => query.toLowerCase().split(/\s+/).filter(Boolean);

export function holdsWord(passage, word) {
  passage.lowerCase ??= passage.text.toLowerCase();
  return passage.lowerCase.includes(word);
}

/** Those with every word in their title come before those with the words only in their passages. */
export function searchIncidents(work, incidents, words) {
  if (!words.length) return incidents;
  const inTitle = (incident, word) => work.titleOf(incident).toLowerCase().includes(word);
  const holds = (incident, word) => inTitle(incident, word) || incident.passages.some((each) => holdsWord(each, word));
  const found = incidents.filter((incident) => words.every((word) => holds(incident, word)));
  const byTitle = Map.groupBy(found, (incident) => words.every((word) => inTitle(incident, word)));
  return [...(byTitle.get(true) ?? []), ...(byTitle.get(false) ?? [])];
}
