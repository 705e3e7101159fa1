// The documents that use a concept or one below it, and its share of each year's.

import { count, fill, h, number } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { get } from "./api.js";
import { moreButton } from "./parts.js";

export const FIRST = 8;
const PAGE = 50;
const FEW = 5; // documents in a year, below which its share says little
const share = (part, whole) => `${(100 * part / whole).toLocaleString("en", { maximumSignificantDigits: 2 })}%`;

export function documentsSection(concept, found) {
  if (!found.count) return null;
  const box = h("div");
  let chosen = null;

  function list(first) {
    const lines = h("ul.lines.close.documents", first.map(line));
    const page = async (offset) => (await get(`concepts/${concept.id}/documents`, { year: chosen, offset, limit: PAGE })).listed;
    const total = chosen ? found.years.find(({ year }) => year === chosen).documents : found.count;
    const more = moreButton(first, PAGE, page, (rest) => lines.append(...rest.map(line)));
    more.hidden = first.length >= total;
    fill(box, chosen && h("p.caption", `${count(total, "document")} of ${chosen}`), lines, more);
  }

  async function choose(year, button) {
    chosen = year === chosen ? null : year;
    for (const each of button.parentNode.querySelectorAll("button")) each.ariaPressed = each === button && chosen !== null;
    list((await get(`concepts/${concept.id}/documents`, { year: chosen, limit: FIRST })).listed);
  }

  list(found.listed);
  const heading = h("h2", "Documents ", h("span.muted", `${number(found.count)} of ${number(found.total)} (${share(found.count, found.total)})`));
  return h("section", { id: "documents" },
    h("div.heading", heading, concept.size > 0 && h("small", "With the concepts below it, each document once")),
    found.years.length > 1 && chart(found.years, (...which) => choose(...which).catch(complain)), box);
}

const line = ({ document, title, year, uses }) =>
  h("li", h("div.line", h("span.what", h("span.prose", title || document), title && h("small", document)), year && h("span.muted", year), h("span.uses", count(uses, "use"))));

function chart(years, choose) {
  // A stray early year would stretch the axis, so at most three empty years stand between two bars.
  const gap = (at) => Math.min(3, at && years[at].year - years[at - 1].year - 1);
  const solid = years.filter(({ total, documents }) => total >= FEW && documents);
  const highest = Math.max(...(solid.length ? solid : years).map(({ documents, total }) => documents / total)) || 1;
  const every = Math.ceil(years.length / (innerWidth < 700 ? 6 : 14));
  const bar = ({ year, documents, total }, at) => {
    const label = `${year}: ${number(documents)} of ${count(total, "document")} (${share(documents, total)})`;
    const style = { "--height": Math.min(1, documents / total / highest) };
    const onclick = (event) => choose(year, event.currentTarget);
    return [
      gap(at) > 0 && h("span", { style: { flex: gap(at) } }),
      h(total < FEW ? "button.few" : "button", { style, onclick, title: label, "aria-label": label, "aria-pressed": false, disabled: !documents },
        h("i"), (years.length - 1 - at) % every === 0 && h("small", year)),
    ];
  };
  const faint = years.some(({ total, documents }) => total < FEW && documents) ? ` Faint bars rest on fewer than ${FEW} documents.` : "";
  return h("figure.years",
    h("div.plot", { role: "group", "aria-label": "Share by year" }, h("small.top", share(highest, 1)), years.map(bar)),
    h("figcaption.caption", `Its share of each year's documents. Choose a year to list them.${faint}`));
}
