// The top concepts on one screen, to rename, merge, move, drop and put in order.

import { count, fill, h } from "../lib/dom.js";
import { keepingFocus } from "../lib/focus.js";
import { complain } from "../lib/notices.js";
import { events, get, outbox, post, state } from "./api.js";
import { mergeDialog, moveDialog, removeDialog, renameDialog } from "./edits.js";
import { firstRows, moreButton, term } from "./parts.js";
import { shapeTabs } from "./shape.js";

const PAGE = 50;

export async function topsPage(_, memory = { limit: PAGE }) {
  const fetchPage = async (offset, limit = PAGE) =>
    (await get("children", { offset, limit })).map(({ concept }) => concept);
  const [box, about] = [h("div"), h("p.muted")];
  let tops = [];
  let total = 0;
  let seen;
  let dragged;
  let turn = 0;

  async function follows() {
    const mine = ++turn;
    await outbox.drained();
    const revision = state.arranged;
    const [found, { counts }] = await Promise.all([firstRows(fetchPage, memory.limit), get("overview")]);
    if (mine !== turn) return;
    [tops, total, seen] = [found, counts.top, revision];
    draw();
  }

  function draw() {
    const list = h("ol.lines.tops", tops.map(line));
    const add = (more) => {
      list.append(...more.map((concept, at) => line(concept, tops.length + at)));
      tops = [...tops, ...more];
      memory.limit = tops.length;
    };
    fill(
      about,
      `${count(total, "concept has", "concepts have")} nothing above. Drag a row, or use its arrows, to change the order.`,
    );
    keepingFocus(box, () => fill(box, list, tops.length < total && moreButton(tops, PAGE, fetchPage, add)));
  }

  function order(keys) {
    turn++;
    outbox.send(() => post("shape/order", keys)).then(() => events.dispatchEvent(new Event("tree")), complain);
  }

  function move(concept, to) {
    if (to < 0 || to >= tops.length) return;
    tops = tops.filter(({ key }) => key !== concept.key).toSpliced(to, 0, concept);
    draw();
    order(tops.map(({ key }) => key));
  }

  function line(concept, at) {
    const button = (text, label, onclick) =>
      h("button.small", { onclick, "aria-label": `${label} ${concept.label}`, title: label }, text);
    const dragging = {
      draggable: "true",
      ondragstart(event) {
        dragged = concept;
        event.dataTransfer.setData("text/plain", concept.label);
      },
      ondragend: () => {
        dragged = null;
      },
      ondragover(event) {
        if (!dragged) return;
        event.preventDefault();
        event.currentTarget.classList.add("target");
      },
      ondragleave: (event) => event.currentTarget.classList.remove("target"),
      ondrop(event) {
        event.preventDefault();
        if (dragged) move(dragged, at);
      },
    };
    return h(
      "li",
      dragging,
      h(
        "div.line",
        h(
          "span.quick",
          button("↑", "Raise", () => move(concept, at - 1)),
          button("↓", "Lower", () => move(concept, at + 1)),
        ),
        h(
          "span.what",
          term(concept),
          h("small", concept.size ? `${count(concept.size, "concept")} below` : "Nothing below"),
        ),
        h(
          "span.buttons",
          button("Rename", "Rename", () => renameDialog(concept, seen)),
          button("Merge", "Merge", () => mergeDialog(concept, seen)),
          button("Move", "Move", () => moveDialog(concept, [], seen)),
          button("Drop", "Drop", () => removeDialog(concept, [], seen)),
        ),
      ),
    );
  }

  await follows();
  const content = h(
    "div.page.wide",
    h("h1", "Shape"),
    shapeTabs(),
    h("div.heading.lead", about, h("button", { onclick: () => order([]) }, "Main subjects first")),
    box,
  );
  return { title: "Top concepts", content, memory, follows, holds: true };
}
