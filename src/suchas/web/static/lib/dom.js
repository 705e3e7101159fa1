// Pages are built from nodes, never from markup, so a label or a sentence is always text.

const SVG = new Set(["svg", "path", "rect"]);

/** h("a.chip", {href, onclick}, "text", [more]). Children that are null or false are left out. */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const node = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(properties)) {
    if (value == null || (value === false && !key.startsWith("aria-"))) continue;
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (key === "style") for (const entry of Object.entries(value)) node.style.setProperty(...entry);
    else node.setAttribute(key, value === true && !key.startsWith("aria-") ? "" : value);
  }
  if (classes.length) node.classList.add(...classes);
  return fill(node, rest);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

export const number = (n) => n.toLocaleString("en");
export const count = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const kbd = (key) => h("kbd", { "aria-hidden": true }, key);
export const sentenceCase = (text) => text.charAt(0).toUpperCase() + text.slice(1);

let ids = 0;
export const newId = () => `n${++ids}`;

/**
 * The second click of a double click presses no button, and nor does an Enter that is held down.
 * The first press has done its work, and another button may have taken that one's place since.
 */
export function pressButtonsOnce() {
  function ignore(event) {
    const again = event.type === "click" ? event.detail > 1 : event.repeat && event.key === "Enter";
    if (!again || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const name of ["click", "keydown"]) addEventListener(name, ignore, { capture: true });
}

/** Runs `work`, but not again while it is under way, as after a double click. */
export function oneAtATime(work) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      await work();
    } finally {
      busy = false;
    }
  };
}

/** A form's `onsubmit`. */
export function submitting(work) {
  const run = oneAtATime(work);
  return (event) => {
    event.preventDefault();
    run();
  };
}

/** Whether a key is meant for a field, a dialog or the browser rather than for the page. */
export function isTaken(event) {
  const typing = event.target.closest?.("input:not([type=range], [type=radio], [type=checkbox]), textarea, select");
  return Boolean(typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"));
}

export function table(caption, columns, rows) {
  const cell = (tag, column, content) =>
    h(tag, { class: column.startsWith("#") ? "figure" : null, "data-column": column.replace("#", "") }, content);
  const line = (cells) =>
    h(
      "tr",
      cells.map((content, at) => cell("td", columns[at], content)),
    );
  const body = h("tbody", rows.map(line));
  const head = h(
    "thead",
    h(
      "tr",
      columns.map((column) => cell("th", column, column.replace("#", ""))),
    ),
  );
  const node = h("div.scrolls", { tabindex: 0, role: "region", "aria-label": caption }, h("table", head, body));
  node.add = (more) => body.append(...more.map(line));
  return node;
}

export const figures = (entries) =>
  h(
    "dl.figures",
    entries.map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );

export const field = (label, control, hint) => h("label.field", h("span", label), control, hint && h("small", hint));

export function choice(name, label, checked, type = "radio") {
  const input = h("input", { type, name, checked });
  return Object.assign(h("label.choice", input, h("span", label)), { input });
}

/** A text to be passed on, with a button that copies it where the browser allows that. */
export function copyable(label, text) {
  const input = h("input", {
    type: "text",
    readonly: true,
    value: text,
    "aria-label": label,
    onfocus: () => input.select(),
  });
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => fill(button, "Copied"),
      () => input.select(),
    );
  const button = h("button", { type: "button", onclick: copy }, "Copy");
  return h("div.copyable", input, navigator.clipboard && button);
}
