import { h, oneAtATime } from "../lib/dom.js";
import { complain, toast } from "../lib/notices.js";
import { decide, get, told } from "./api.js";
import { moreButton } from "./parts.js";
import { redraw } from "./router.js";

const PAGE = 100;

export async function historyPage(_, memory = { limit: PAGE }) {
  const changes = await get("history", { limit: memory.limit });
  const list = h("ol.lines.history", changes.map(line));
  function add(more) {
    list.append(...more.map(line));
    memory.limit = Math.min(500, memory.limit + PAGE);
  }
  const content = h(
    "div.page",
    h(
      "header.heading",
      h(
        "div",
        h("h1", "History"),
        h("p.muted", "Every decision outlives a rebuild, and each can be undone by itself."),
      ),
    ),
    changes.length
      ? [list, moreButton(changes, PAGE, (offset) => get("history", { offset, limit: PAGE }), add)]
      : h(
          "div.empty",
          h("p", "Nothing is decided yet."),
          h("a.button.primary", { href: "/review" }, "Start reviewing"),
        ),
  );
  return { title: "History", content, memory, follows: true };
}

function sentences(all, name) {
  if (all.length > 2)
    return h(
      "details",
      h("summary.muted", name),
      all.map((each) => h("div", h("small", each))),
    );
  return all.map((each) => h("div", h("small", each)));
}

function line({ id, time, author, summary, undone, about, effects, details }) {
  const verb = undone ? "Restore" : "Undo";
  const onclick = oneAtATime(() =>
    decide(`history/${id}/${verb.toLowerCase()}`).then((change) => (toast(told(change)), redraw()), complain),
  );
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return h(
    "li",
    h(
      "div.line",
      h(
        "span.what",
        h(undone ? "s.muted" : about ? "span.muted" : "span", summary),
        sentences(details, "Its decisions"),
        sentences(effects, "What else changed"),
        h("small", `${author} · `, h("time", { datetime: time }, when)),
      ),
      !about && h("button.small", { onclick, "aria-label": `${verb}: ${summary}` }, verb),
    ),
  );
}
