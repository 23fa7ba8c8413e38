// Articles and passages, as the steps show them.

import { byId, element } from "../dom.js";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const MOST_PASSAGES_SHOWN = 30;

export function dateOf({ published }) {
  const day = new Date(published?.trim().slice(0, 10));
  return Number.isNaN(day.getTime()) ? (published ?? "No date") : DATE.format(day);
}

function byline(article) {
  const host = /^https?:\/\/(?:[^?]*:\/\/)?(?:www\.)?([^/:?#]+)/.exec(article.source)?.[1];
  const parts = [dateOf(article), host ?? article.source].filter(Boolean);
  return element("p", { class: "byline" }, parts.join(" · "));
}

let drawn = null;

/** Show a passage inside its article. `markOf(passage)` gives the word in each one's margin. */
export function drawInArticle(current, markOf) {
  const { article } = current;
  if (drawn?.article !== article) {
    const rows = article.passages.map(({ reference, text }) =>
      element(
        "div",
        { class: "passage", "data-action": "show-passage", "data-reference": reference },
        element("span"),
        element("p", { dir: "auto" }, text),
      ),
    );
    const title = article.title && element("h2", { dir: "auto" }, article.title);
    const body = element("article", { class: "article prose" }, element("header", {}, byline(article), title));
    for (const row of rows) body.append(row);
    byId("article").replaceChildren(body);
    drawn = { article, rows };
  }
  article.passages.forEach((passage, index) => {
    const row = drawn.rows[index];
    const { text, style = "" } = markOf(passage);
    if (row.firstChild.textContent !== text) row.firstChild.textContent = text;
    row.firstChild.className = `tag ${style}`;
    row.ariaCurrent = passage === current ? "true" : null;
  });
  drawn.rows[article.passages.indexOf(current)].scrollIntoView({ block: "center" });
}

/** An incident's passages, each under its date and source. */
export function reportsOf({ passages }) {
  const more = passages.length - MOST_PASSAGES_SHOWN;
  const reports = passages.slice(0, MOST_PASSAGES_SHOWN).flatMap(({ article, text }, index) => [
    article !== passages[index - 1]?.article && element("div", { class: "report" }, byline(article)),
    element("p", { class: "prose", dir: "auto" }, text),
  ]);
  return element("div", {}, ...reports, more > 0 && element("p", { class: "hint" }, `And ${more} more.`));
}
