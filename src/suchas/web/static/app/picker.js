// A field that finds concepts and unplaced terms as one types.

import { fill, h, newId, number } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { get } from "./api.js";

export function picker(label, onpick, except) {
  const id = newId();
  let hits = [];
  let at = 0;
  let listedFor;
  let looking = Promise.resolve();

  const list = h("div.hits", { id, role: "listbox", "aria-label": "Concepts found", hidden: true });
  const none = h("p.hits.none", { hidden: true, role: "status" }, "No concept or term has such a label.");
  const input = h("input", {
    type: "text",
    role: "combobox",
    placeholder: label,
    maxlength: 200,
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": label,
    "aria-controls": id,
    "aria-expanded": false,
    "aria-autocomplete": "list",
    oninput: () => (looking = look().catch(complain)),
    // In a dialog the list takes up room, so closing it would move the button from under the pointer.
    onblur: () => input.closest("dialog") || show([]),
    onkeydown,
  });

  async function look() {
    const text = input.value;
    const found = text.trim() ? await get("search", { q: text, limit: 9, unplaced: true }) : [];
    if (text !== input.value || (document.activeElement !== input && !input.closest("dialog"))) return;
    listedFor = text;
    show(found.filter((hit) => hit.concept.id !== except));
    none.hidden = hits.length > 0 || !text.trim();
  }

  function show(found, chosen = 0) {
    [hits, at] = [found, chosen];
    fill(list, hits.map(option));
    list.hidden = !hits.length;
    none.hidden = true;
    input.ariaExpanded = hits.length > 0;
    if (hits.length) input.setAttribute("aria-activedescendant", `${id}-${at}`);
    else input.removeAttribute("aria-activedescendant");
  }

  function option(hit, place) {
    const { concept, matched, parent, placed } = hit;
    return h(
      "div",
      {
        id: `${id}-${place}`,
        role: "option",
        "aria-selected": place === at,
        onmousedown: (event) => event.preventDefault(),
        onclick: () => pick(hit),
      },
      h("span", h("b", concept.label), matched && ` (${matched})`, parent && h("small", ` in ${parent}`)),
      placed ? concept.size > 0 && h("small", number(concept.size)) : h("small", "unplaced"),
    );
  }

  function pick({ concept, placed }) {
    show([]);
    input.value = concept.label;
    onpick(concept, placed);
  }

  async function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && hits.length) {
      event.preventDefault();
      show(hits, (at + step + hits.length) % hits.length);
    } else if (event.key === "Escape") {
      if (hits.length) event.preventDefault();
      if (hits.length || input.closest("dialog")) show([]);
      else input.blur();
    } else if (
      event.key === "Enter" &&
      !event.isComposing &&
      (hits.length || !input.closest("dialog") || node.typing)
    ) {
      event.preventDefault();
      await looking; // a quick typist is ahead of the hits
      if (hits.length) pick(hits[at]);
    }
  }

  const node = h("div.picker", input, list, none);
  input.addEventListener("input", () => (node.typing = true));
  return Object.assign(node, {
    input,
    takeMarked: () => hits.length && listedFor === input.value && pick(hits[at]),
    clear: () => (input.value = ""),
  });
}

/** A picker for a form: `chosen` is the concept that the field names, until it is typed in again. */
export function chooser(label, except, onpick = () => {}) {
  const node = picker(
    label,
    (concept) => onpick(Object.assign(node, { chosen: concept, typing: false }).chosen),
    except,
  );
  node.input.addEventListener("input", () => (node.chosen = null));
  node.required = () => {
    if (!node.chosen) node.takeMarked();
    if (!node.chosen) throw new Error("Type part of a label, and choose a concept from the list.");
    return node.chosen;
  };
  return node;
}
