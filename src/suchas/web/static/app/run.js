// The build in the background: watching it, and showing how far it is and what it has read.

import { count, figures, fill, h, number, table } from "../lib/dom.js";
import { complain, toast } from "../lib/notices.js";
import { events, get, post, watch } from "./api.js";
import { moreButton } from "./parts.js";
import { go } from "./router.js";

const PAGE = 1000;
export const run = { current: null, summary: null };
export const running = () => run.current?.status === "running";
let timer;

export async function watchRun() {
  const was = running();
  const fresh = await get("run").catch(() => run);
  if (was && fresh.current?.status !== "running") await watch();
  const ended = running() && fresh.current?.status !== "running";
  Object.assign(run, fresh);
  events.dispatchEvent(new Event(was === running() ? "progress" : "run"));
  if (ended && location.pathname !== "/documents") {
    const action = { label: "Show", run: () => go("/documents") };
    toast(run.current?.status === "done" ? "The build has finished." : "The build did not finish.", { action });
  }
  clearTimeout(timer);
  if (running()) timer = setTimeout(watchRun, 400);
}

export async function startRun(without = []) {
  run.current = await post("run", { without });
  events.dispatchEvent(new Event("run"));
  await watchRun();
}

const duration = (seconds) =>
  seconds < 60 ? `${Math.round(seconds)} s` : `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;

/** It has an `update`, so that Cancel stays in place under the pointer. */
export function progressCard() {
  const [stages, clock] = [h("ol.stages"), h("span.muted")];
  const cancel = h("button", { onclick: () => post("run/cancel").then(watchRun, complain) }, "Cancel");
  const stage = ({ name, done, total }) =>
    h(
      done < total ? "li" : "li.over",
      h("span", name),
      done < total
        ? [
            h("small", total > 1 && `${number(done)} of ${number(total)}`),
            h("progress", { value: done || null, max: total, "aria-label": name }),
          ]
        : h("span.tick", { role: "img", "aria-label": "done" }, "✓"),
    );
  function update() {
    const { stages: listed, seconds } = run.current;
    const busy = listed.some(({ done, total }) => done < total);
    fill(
      stages,
      listed.map(stage),
      !busy && stage({ name: listed.length ? "Working" : "Starting", done: 0, total: 1 }),
    );
    fill(clock, duration(seconds));
  }
  update();
  const note = h("p.caption", "You can leave this page. Nothing changes until the build has finished.");
  return Object.assign(h("section.card.run", h("div.heading", h("h2", "Building… ", clock), cancel), stages, note), {
    update,
  });
}

export function outcome() {
  const { current, summary } = run;
  const kept = summary ? " The taxonomy is as it was." : "";
  return [
    current?.status === "failed" && h("p.problem", { role: "alert" }, `The build failed. ${current.problem}${kept}`),
    current?.skipped.length > 0 && h("section.card.run", skippedList(current.skipped)),
    current?.status === "cancelled" && h("p.notice", { role: "status" }, `The build was cancelled.${kept}`),
  ];
}

export function report(overview, rebuilt) {
  const { current, summary } = run;
  const { documents, words, unreadable, foreign, dropped, skipped, notes, lists, seconds } = summary;
  const remarks = [
    dropped > 0 && `Dropped ${count(dropped, "document")} that the project had before.`,
    foreign > 0 && `Skipped ${count(foreign, "document")} in another language than English.`,
    ...notes,
    ...lists,
  ].filter(Boolean);
  return h(
    "section.card.run",
    h(
      "div.heading",
      h(
        "h2",
        current?.status === "done" ? "The taxonomy is ready " : "The last build ",
        h("span.muted", duration(seconds)),
      ),
      h(
        "div.buttons",
        rebuilt && h("a.button", { href: "/changes/0" }, "See what changed"),
        h("a.button", { href: "/shape" }, "Shape it"),
        h("a.button.primary", { href: "/" }, "Explore it"),
      ),
    ),
    figures([
      ["Documents read", number(documents)],
      ["Words", number(words)],
      ["Skipped", number(unreadable + foreign)],
      ["Concepts", number(overview.counts.concepts)],
      ["Links", number(overview.counts.links)],
    ]),
    remarks.map((remark) => h("p.muted.file", remark)),
    unreadable + skipped.length > 0 && skippedList(skipped, unreadable),
  );
}

/** Every file is named. Of the `unreadable` records of one file, only the first few are. */
function skippedList(skipped, unreadable = 0) {
  const cells = ([name, reason]) => [h("span.file", name), reason];
  const page = (offset) => skipped.slice(offset, offset + PAGE).map(cells);
  const [first, all] = [page(0), Math.max(unreadable, skipped.length)];
  const rows = table("Skipped", ["File", "Why"], first);
  return h(
    "details.skipped",
    { open: all <= 10 },
    h("summary", `What was skipped, and why (${number(all)})`),
    rows,
    skipped.length > PAGE && moreButton(first, PAGE, page, rows.add),
    all > skipped.length && h("p.caption", `And ${count(all - skipped.length, "more record")} of these files.`),
  );
}
