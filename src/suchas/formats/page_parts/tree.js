"use strict";
// Only what is unfolded is in the document, a few hundred rows at a time, so size costs nothing.
const AT_A_TIME = 200;
const byId = (id) => document.getElementById(id);
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("-", " ").toLowerCase();
const concepts = JSON.parse(byId("data").textContent).map(([label, others, size, above, notes, related]) => (
  { label, others, size, above, notes, related, below: [] }
));
for (const concept of concepts) for (const [at] of concept.above) concepts[at].below.push(concept);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const name = (concept) => make("button", { onclick: () => describe(concept) }, concept.label);

function pathTo(concept) {
  const path = [concept];
  while (path[0].above.length && !path.includes(concepts[path[0].above[0][0]])) path.unshift(concepts[path[0].above[0][0]]);
  return path.slice(0, -1).map((step) => step.label).join(" › ");
}

function row(concept, note = "") {
  const count = concept.size ? concept.size.toLocaleString("en") : "";
  const item = make("li", { className: count ? "" : "leaf" }, name(concept), make("small", {}, `${count} ${note}`));
  if (!count) return item;
  const fold = make("button", { className: "fold", ariaExpanded: "false", ariaLabel: `Below ${concept.label}` });
  fold.onclick = () => {
    const open = fold.ariaExpanded === "true";
    fold.ariaExpanded = String(!open);
    if (open) item.lastChild.remove();
    else item.append(fill(make("ul"), concept.below, row));
  };
  item.prepend(fold);
  return item;
}

function fill(list, members, draw, start = 0) {
  const end = start + AT_A_TIME;
  list.append(...members.slice(start, end).map((member) => draw(member)));
  if (end < members.length) {
    const more = make("li", { className: "leaf" });
    const onclick = () => {
      fill(list, members, draw, end);
      more.nextSibling.querySelector("button").focus();
      more.remove();
    };
    more.append(make("button", { className: "more", onclick }, `${(members.length - end).toLocaleString("en")} more`));
    list.append(more);
  }
  return list;
}

function describe(concept) {
  const section = (title, parts) => (parts.length ? [make("h3", {}, title), ...parts] : []);
  const link = ([at, confidence, basis, quotes]) => make(
    "div", {}, name(concepts[at]), make("small", {}, `${basis}, ${confidence.toFixed(2)}`),
    ...quotes.map((quote) => make("blockquote", {}, quote)),
  );
  byId("about").replaceChildren(
    make("small", {}, pathTo(concept)),
    make("h2", {}, concept.label),
    ...section("Other labels", concept.others.length ? [make("p", {}, concept.others.join(", "))] : []),
    ...Object.entries(concept.notes).flatMap(([kind, note]) => section(kind.replace("Note", " note"), [make("p", {}, note)])),
    ...section("Broader", concept.above.map(link)),
    ...section("Related", concept.related.map((at) => name(concepts[at]))),
  );
}

function search() {
  const query = plain(byId("search").value).trim();
  const ranks = [[], [], []]; // the whole label, its start, or any part
  for (const concept of query ? concepts : []) {
    concept.text ??= plain(`\n${[concept.label, ...concept.others].join("\n")}\n`);
    const rank = [`\n${query}\n`, `\n${query}`, query].findIndex((part) => concept.text.includes(part));
    if (rank >= 0) ranks[rank].push(concept);
  }
  const found = ranks.flat();
  byId("tree").hidden = Boolean(query);
  byId("found").hidden = !query;
  byId("found").replaceChildren();
  fill(byId("found"), found, (concept) => row(concept, concept.above.length ? `in ${pathTo(concept)}` : ""));
  byId("status").textContent = query ? `${found.length.toLocaleString("en")} found` : "";
}

byId("search").addEventListener("input", search);
fill(byId("tree"), concepts.filter((concept) => !concept.above.length), row);
