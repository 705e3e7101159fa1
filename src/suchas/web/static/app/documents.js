// The documents that use a concept or one below it, and its share of each year's.

import { count, fill, h, number } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { readerPath } from "../lib/sentence.js";
import { get } from "./api.js";
import { firstRows, moreButton } from "./parts.js";

export const FIRST = 8;
const PAGE = 50;
const FEW = 5; // documents in a year, below which its share says little
const share = (part, whole) => `${((100 * part) / whole).toLocaleString("en", { maximumSignificantDigits: 2 })}%`;

/** `memory` has the chosen `year`, if any, and the number to list. */
export async function documentsOf(id, { year, limit: wanted }) {
  let found;
  async function page(offset, limit) {
    found = await get(`concepts/${id}/documents`, { year, offset, limit });
    return found.listed;
  }
  const listed = await firstRows(page, wanted);
  return { ...found, listed };
}

export function documentsSection(concept, found, memory) {
  if (!found.count) return null;
  const box = h("div");
  const line = (use) => documentLine(use, concept);

  function list(first) {
    const { year } = memory;
    const lines = h("ul.lines.close.documents", first.map(line));
    const page = async (offset) =>
      (await get(`concepts/${concept.id}/documents`, { year, offset, limit: PAGE })).listed;
    const total = year ? (found.years.find((each) => each.year === year)?.documents ?? 0) : found.count;
    const more = moreButton(first, PAGE, page, (rest) => {
      lines.append(...rest.map(line));
      memory.limit += PAGE;
    });
    more.hidden = first.length >= total;
    fill(box, year && h("p.caption", `${count(total, "document")} of ${year}`), lines, more);
  }

  async function choose(year, button) {
    Object.assign(memory, { year: year === memory.year ? null : year, limit: FIRST });
    for (const each of button.parentNode.querySelectorAll("button"))
      each.ariaPressed = each === button && memory.year !== null;
    list((await documentsOf(concept.id, memory)).listed);
  }

  list(found.listed);
  const heading = h(
    "h2",
    "Documents ",
    h("span.muted", `${number(found.count)} of ${number(found.total)} (${share(found.count, found.total)})`),
  );
  return h(
    "section",
    { id: "documents" },
    h("div.heading", heading, concept.size > 0 && h("small", "With the concepts below it, each document once")),
    found.years.length > 1 && chart(found.years, memory.year, (...which) => choose(...which).catch(complain)),
    box,
  );
}

const documentLine = ({ document, title, year, uses }, concept) =>
  h(
    "li",
    h(
      "div.line",
      h(
        "span.what",
        h("a.term.prose", { href: readerPath({ document, concept: concept.id }) }, title || document),
        title && h("small", document),
      ),
      year && h("span.muted", year),
      h("span.uses", count(uses, "use")),
    ),
  );

function chart(years, chosen, choose) {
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
      h(
        total < FEW ? "button.few" : "button",
        { style, onclick, title: label, "aria-label": label, "aria-pressed": year === chosen, disabled: !documents },
        h("i"),
        (years.length - 1 - at) % every === 0 && h("small", year),
      ),
    ];
  };
  const faint = years.some(({ total, documents }) => total < FEW && documents)
    ? ` Faint bars rest on fewer than ${FEW} documents.`
    : "";
  return h(
    "figure.years",
    h("div.plot", { role: "group", "aria-label": "Share by year" }, h("small.top", share(highest, 1)), years.map(bar)),
    h("figcaption.caption", `Its share of each year's documents. Choose a year to list them.${faint}`),
  );
}
