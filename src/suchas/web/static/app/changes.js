// What has changed since a release or since the previous build, and the making of a release.

import { count, field, figures, h, number, sentenceCase } from "../lib/dom.js";
import { dialog, toast } from "../lib/notices.js";
import { get, outbox, post } from "./api.js";
import { moreButton, releaseName, tabs, term } from "./parts.js";
import { go } from "./router.js";

const PAGE = 30;
const parents = (labels) => labels.join(", ");
const FATES = {
  added: ["Added", ({ after }) => (after.length ? `under ${parents(after)}` : "at the top")],
  moved: [
    "Moved",
    ({ before, after }) =>
      !after.length
        ? `no longer under ${parents(before)}`
        : before.length
          ? `from ${parents(before)} to ${parents(after)}`
          : `now under ${parents(after)}`,
  ],
  renamed: ["Renamed", ({ before }) => `was ${before}`],
  edited: [
    "Edited",
    ({ before, after }) => [...after.map((word) => `+ ${word}`), ...before.map((word) => `− ${word}`)].join("; "),
  ],
  merged: ["Merged", ({ after }) => `into ${after}`],
  retired: ["Retired", ({ after }) => after.length > 0 && `replaced by ${parents(after)}`],
  cut: ["Left out by the shape", ({ before }) => before.length > 0 && `was under ${parents(before)}`],
  unsupported: [
    "No longer supported",
    ({ before, after }) =>
      after.length ? `under ${parents(after)}` : before.length > 0 && `was under ${parents(before)}`,
  ],
};

export async function changesPage(since) {
  const releases = await get("releases");
  const releasing = h("button", { onclick: () => releaseDialog(releases[0]?.name ? releases[0] : null) }, "Release…");
  const frame = (about, buttons, ...rest) => ({
    title: "Changes",
    follows: true,
    content: h(
      "div.page",
      h("header.heading", h("div", h("h1", "Changes"), h("p.muted", about)), h("div.buttons", releasing, buttons)),
      rest,
    ),
  });
  if (!releases.length) {
    return frame(
      "Nothing is released yet.",
      null,
      h(
        "p.empty",
        "A release records the taxonomy as published. Its concepts then keep their IRIs, and this page shows what changes.",
      ),
    );
  }
  since ??= releases[0].number;
  history.replaceState(null, "", `/changes/${since}`);
  const { since: release, counts, waiting, differences } = await get("diff", { since, limit: PAGE });

  function section([fate, [name, detail]]) {
    const line = (each) => {
      const gone = ["retired", "cut"].includes(fate) || (fate === "unsupported" && !each.after.length);
      return h(
        "li",
        h("div.line", h("span.what", term(gone ? { label: each.label } : each), h("small", detail(each)))),
      );
    };
    const first = differences.filter(({ change }) => change === fate);
    const list = h("ul.lines.close", first.map(line));
    const page = async (offset) => (await get("diff", { since, change: fate, offset, limit: PAGE })).differences;
    const more =
      first.length < counts[fate] && moreButton(first, PAGE, page, (found) => list.append(...found.map(line)));
    return first.length > 0 && h("section", h("h2", `${name} `, h("span.muted", number(counts[fate]))), list, more);
  }

  const day = new Date(release.time).toLocaleDateString(undefined, { dateStyle: "medium" });
  return frame(
    `${sentenceCase(releaseName(release))}: ${release.name && `${day}, `}${count(release.concepts, "concept")}`,
    waiting > 0 &&
      h("a.button.primary", { href: `/review-changes/${since}` }, `Review ${count(waiting, "changed link")}`),
    h(
      "div.lead",
      tabs(
        "Compare with",
        releases.map((each) => [`/changes/${each.number}`, `Since ${releaseName(each)}`]),
      ),
    ),
    differences.length
      ? figures(Object.entries(FATES).map(([fate, [name]]) => [name, number(counts[fate] ?? 0)]))
      : h("p.empty", "Nothing has changed."),
    Object.entries(FATES).map(section),
  );
}

function releaseDialog(last) {
  const name = h("input", { type: "text", required: true, maxlength: 200, autocomplete: "off" });
  const base = h("input", { type: "url", value: last?.base_iri, placeholder: "https://example.org/taxonomy/" });
  const fields = [
    field("Name", name, last ? `The last release is ${last.name}.` : "Such as 1.0 or 2025-spring."),
    field("IRIs begin with", base, "Every later export uses this."),
    h("p.muted", "Each concept then stays until a person retires it. A release cannot be undone."),
  ];
  dialog("Release the taxonomy", fields, {
    verb: "Release",
    async submit(signal) {
      await outbox.drained();
      signal.throwIfAborted();
      const release = await post("releases", { name: name.value, base_iri: base.value || null });
      toast(`Released ${release.name}: ${count(release.concepts, "concept")}`);
      go(`/changes/${release.number}`);
    },
  });
}
