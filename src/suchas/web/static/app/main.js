import { fill, h, isTaken } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { switchTheme } from "../lib/theme.js";
import { events, outbox, state, watch } from "./api.js";
import { campaignsPage } from "./campaigns.js";
import { changesPage } from "./changes.js";
import { conceptPage } from "./concept.js";
import { docsPage } from "./docs.js";
import { historyPage } from "./history.js";
import { patternsPage, rejectedPage, termsPage, unplacedPage } from "./lists.js";
import { mapPage } from "./map.js";
import { picker } from "./picker.js";
import { queuePage } from "./queue.js";
import { reportPage } from "./report.js";
import { go, start } from "./router.js";
import { siblingsPage } from "./siblings.js";
import { VERDICTS } from "./verdicts.js";

const KEYS = {
  Everywhere: [["/", "Search"], ["?", "These keys"]],
  "In the tree": [["↑ ↓", "Previous, next"], ["← →", "Fold, unfold"], ["Enter", "Open"], ["M", "Move"]],
  "On a concept": [["A", "Add below"], ["E", "Rename"], ["M", "Move"], ["G", "Merge"], ["D", "Definition"], ["C", "Review its children"], ["X", "Remove"]],
  "In review": [...VERDICTS.map(({ key, name }) => [key.toUpperCase(), name]), ["Z", "Undo"], ["C", "All the children of this parent"]],
};

function help() {
  const group = ([name, keys]) => h("section", h("h3", name), keys.map(([key, what]) => h("p", h("kbd", key), what)));
  const docs = h("a", { href: "/docs", onclick: () => box.close() }, "The JSON API");
  const box = dialog("Keys", [h("div.keys", Object.entries(KEYS).map(group)), h("p", docs, " does all that these pages do.")]);
}

const search = picker("Search concepts", (concept) => {
  search.clear();
  go(`/concepts/${concept.id}`);
});
fill(document.getElementById("search"), search, h("kbd", { "aria-hidden": true }, "/"));
document.getElementById("theme").addEventListener("click", switchTheme);
document.getElementById("help").addEventListener("click", help);
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById("main").focus();
});
document.addEventListener("keydown", (event) => {
  const act = { "/": () => search.input.select(), "?": help }[event.key];
  if (!act || isTaken(event)) return;
  event.preventDefault();
  act();
});

events.addEventListener("state", () => {
  let text = state.arranged < state.revision ? "Saved. Updating the tree…" : "";
  if (state.problem) text = `Saved, but the tree is not updated. ${state.problem}`;
  if (outbox.stuck) text = "Not saved yet. Trying again…";
  if (outbox.stuck?.status === 401) text = "Not saved yet. Open the server's new link; nothing is lost.";
  const activity = document.getElementById("activity");
  if (activity.textContent !== text) activity.textContent = activity.title = text;
});

await watch();
start([
  ["/", "explore", mapPage],
  ["/map/*", "explore", mapPage],
  ["/concepts/*", "explore", conceptPage],
  ["/review", "review", () => queuePage({})],
  ["/review/*", "review", (id) => (["unsure", "labels", "synonyms"].includes(id) ? queuePage({ [id]: true }) : siblingsPage(id))],
  ["/review-changes/*", "review", (since) => queuePage({ since })],
  ["/changes", "changes", changesPage],
  ["/changes/*", "changes", changesPage],
  ["/terms", "lists", termsPage],
  ["/unplaced", "lists", unplacedPage],
  ["/patterns", "lists", patternsPage],
  ["/rejected", "lists", rejectedPage],
  ["/campaigns", "campaigns", campaignsPage],
  ["/campaigns/*", "campaigns", reportPage],
  ["/history", "history", historyPage],
  ["/docs", "", docsPage],
]);
