// The whole taxonomy, or one branch, as an icicle that zooms.

import { count, figures, h, number } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { get, state } from "./api.js";
import { addDialog, titleDialog } from "./edits.js";
import { crumbs } from "./parts.js";
import { reveal } from "./tree.js";

const ROW = 26; // pixels
const HUES = [185, 70, 265, 20, 145, 325, 230, 105];

export async function mapPage(id) {
  const seen = state.arranged;
  const rows = Math.max(16, Math.min(44, Math.floor((innerHeight - (id ? 230 : 310)) / ROW)));
  const [overview, root, page] = await Promise.all([get("overview"), get("map", { id, rows }), id && get(`concepts/${id}`)]);
  const { counts, title } = overview;
  const levels = Math.max(1, Math.min(innerWidth < 700 ? 2 : 4, depth(root)));

  const heading = page
    ? [crumbs(page.paths[0], (above) => `/map/${above.id}`),
       h("header.heading", h("div", h("h1", page.concept.label), h("p.muted", `${count(page.concept.size, "concept")} below`)),
         h("a.button", { href: `/concepts/${id}` }, "Open its page"))]
    : [h("header.heading", h("h1", title),
         h("div.buttons",
           h("button", { onclick: () => titleDialog(title, seen) }, "Title"),
           h("button", { onclick: () => addDialog(null, seen) }, "Add"),
           counts.waiting > 0 && h("a.button.primary", { href: "/review" }, "Start reviewing"))),
       figures([["Concepts", number(counts.concepts)], ["Links", number(counts.links)], ["To review", number(counts.waiting)], ["Documents", number(counts.documents)]])];

  const content = h(
    "div.page.wide",
    heading,
    h("div.icicle", { role: "group", "aria-label": "Map", style: { height: `${rows * ROW}px` } }, column(root, levels)),
    h("p.caption", "Broader on the left. Heights follow the square root of each branch's size. Choose a branch to zoom in."),
  );
  const shown = (again) => reveal(page ? [...page.paths[0], page.concept] : [], { scroll: !again }).catch(complain);
  return { title: page ? page.concept.label : title, content, shown, follows: true };
}

const depth = (block) => Math.max(0, ...block.blocks.map((child) => 1 + depth(child)));

function column(parent, levels, level = 0) {
  const rest = parent.hidden > 0 && parent.blocks.length > 0;
  const block = (child, at) => {
    const { concept } = child;
    const href = `/${concept.children ? "map" : "concepts"}/${concept.id}`;
    const cell = h(`a.cell${child.rows >= 2.5 ? ".tall" : ""}${level || concept.size ? "" : ".leaf"}`, { href, title: concept.label, style: { width: `${100 / levels}%`, "--level": level } },
      h("span", concept.label), concept.size > 0 && h("small", number(concept.size)));
    const style = { flex: `${child.rows} 1 0`, ...(level ? {} : { "--hue": HUES[at % HUES.length] }) };
    return h("div.block", { style }, cell, levels > 1 && child.blocks.length > 0 && column(child, levels - 1, level + 1));
  };
  const href = parent.concept && `/concepts/${parent.concept.id}`;
  const more = rest && h(href ? "a.rest" : "span.rest", { href }, `${number(parent.hidden)} more${href ? "" : " at the top"}`);
  return h("div.blocks", parent.blocks.map(block), more);
}
