// A page is `async (id) => ({title, content, keys?, follows?, shown?})`. One that `follows` is drawn again with the tree.

import { fill, h, isTaken } from "../lib/dom.js";
import { events } from "./api.js";

const main = document.getElementById("main");
let routes = [];
let current = {};
let latest = 0;
let arriving = false;

export function start(table) {
  routes = table;
  addEventListener("popstate", () => draw());
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='/']:not([target], [download])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.pathname);
  });
  document.addEventListener("keydown", (event) => {
    const act = current.keys?.[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!act || arriving || event.defaultPrevented || isTaken(event)) return;
    event.preventDefault();
    // A key held down must not give a row of verdicts.
    if (!event.repeat || /^(Arrow|[jk]$)/.test(event.key)) act();
  });
  for (const name of ["tree", "decided"]) events.addEventListener(name, () => (arriving || current.follows) && redraw());
  return draw();
}

export function go(path, { replace } = {}) {
  history[replace || path === location.pathname ? "replaceState" : "pushState"](null, "", path);
  return draw();
}

export const redraw = () => draw(!arriving);

async function draw(again = false) {
  const turn = ++latest;
  arriving = !again;
  const [, name, id] = location.pathname.split("/");
  const [, section, page] = routes.find(([path]) => path === `/${name}${id ? "/*" : ""}`) ?? routes[0];
  const view = await page(id, again ? current.memory : undefined).catch(failure);
  if (turn !== latest) return;
  [current, arriving] = [view, false];
  document.title = `${view.title} · suchas`;
  for (const link of document.querySelectorAll("[data-section]")) {
    link.ariaCurrent = link.dataset.section === section ? "page" : null;
  }
  document.getElementById("side").hidden = section !== "explore" || Boolean(view.locked);
  const inTree = document.activeElement.closest("[role=tree]");
  const focused = main.contains(document.activeElement) ? signature(document.activeElement) : null;
  const scrolled = main.scrollTop;
  fill(main, view.content);
  main.scrollTop = again ? scrolled : 0;
  if (!again && !inTree && turn > 1) main.focus({ preventScroll: true });
  if (!again) scrollTo(0, 0);
  if (again && focused) {
    const same = [...main.querySelectorAll("a, button, summary")].find((node) => signature(node) === focused);
    (same ?? main).focus({ preventScroll: true });
  }
  view.shown?.(again);
}

const signature = (node) => `${node.tagName} ${node.ariaLabel} ${node.textContent}`;

function failure(error) {
  const locked = error.status === 401;
  const title = locked ? "This needs your link" : error.status === 404 ? "Not here" : "That did not work";
  const ways = h("p.buttons", h("a.button", { href: "/" }, "The whole taxonomy"), h("a.button", { href: "/history" }, "History"));
  return { title, locked, follows: true, content: h("div.empty", h("h1", title), h("p", error.message), !locked && ways) };
}
