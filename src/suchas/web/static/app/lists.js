// Terms, unplaced terms, patterns and rejected pairs.

import { fill, h, number, sentenceCase, table } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { get, state } from "./api.js";
import { placeDialog } from "./edits.js";
import { meter, moreButton, quickVerdicts, sentences, support, tabs, term } from "./parts.js";

const PAGE = 60;
const LISTS = [["/terms", "Terms"], ["/unplaced", "Unplaced terms"], ["/patterns", "Patterns"], ["/rejected", "Rejected pairs"]];

const frame = (title, about, content, filter) => ({
  title,
  content: h("div.page.wide", h("h1.unseen", title), tabs("Lists", LISTS), h("div.heading.lead", h("p.muted", about), filter), content),
});

/** `draw(rows)` gives a node with `add(rows)`. */
async function filtered(title, about, path, query, draw) {
  const box = h("div");
  async function load() {
    const q = filter.value;
    const page = (offset) => get(path, { ...query, q, offset, limit: PAGE });
    const rows = await page(0);
    if (q !== filter.value) return;
    const list = draw(rows);
    fill(box, rows.length ? [list, moreButton(rows, PAGE, page, list.add)] : h("p.empty", "Nothing here."));
  }
  const filter = h("input.filter", { type: "search", placeholder: "Filter", "aria-label": "Filter", maxlength: 200, oninput: () => load().catch(complain) });
  await load();
  return frame(title, about, box, filter);
}

const termTable = (name, columns, cells) => (rows) => {
  const node = table(name, columns, rows.map(cells));
  const { add } = node;
  return Object.assign(node, { add: (more) => add(more.map(cells)) });
};

export const termsPage = () =>
  filtered("Terms", "What the text is about, the best terms first.", "terms", {},
    termTable("Terms", ["Term", "Also written", "#Score", "#Uses", "#Documents"], (row) => [
      term({ id: row.concept, label: row.label }), h("span.muted", row.variants.join(", ")), row.score.toFixed(1), number(row.frequency), number(row.documents),
    ]));

export const unplacedPage = () =>
  filtered("Unplaced terms", "Terms of the text that have no place in the tree.", "terms", { unplaced: true },
    termTable("Unplaced terms", ["Term", "Why", "#Documents", "#Place"], (row) => [
      term(row), h("span.muted", sentenceCase(row.reason)), number(row.documents),
      h("button.plain", { onclick: () => placeDialog(row, state.arranged), "aria-label": `Place ${row.label}` }, "Place…"),
    ]));

export async function patternsPage() {
  const slots = (pattern) =>
    pattern.split(/(NARROWER|BROADER)/).map((part, at) => (at % 2 ? h(`mark.${part.toLowerCase()}`, part.toLowerCase()) : part));
  const cells = ({ pattern, round, reliability, pairs }) => [
    h("span.prose", slots(pattern)),
    h("span.muted", round ? `Learned in round ${round}: it stands between known pairs` : "Known from the start"),
    meter(reliability),
    number(pairs),
  ];
  const rows = (await get("patterns")).map(cells);
  return frame("Patterns", "The ways in which this text says that one thing is a kind of another.", table("Patterns", ["Pattern", "Why", "#Reliability", "#Pairs"], rows));
}

export function rejectedPage() {
  const seen = state.arranged;
  const card = (claim) =>
    h("div.card",
      h("div.line", h("span.what", term(claim.narrower, "term.low"), " → ", term(claim.broader, "term.high"), h("small", sentenceCase(claim.reason))),
        support(claim), meter(claim.confidence), quickVerdicts(claim, seen)),
      sentences(claim));
  return filtered("Rejected pairs", "Pairs that are no links, the surest first. Accept one to make it a link.", "rejected", {}, (rows) => {
    const node = h("div", rows.map(card));
    return Object.assign(node, { add: (more) => node.append(...more.map(card)) });
  });
}
