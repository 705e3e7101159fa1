// Pieces that several pages share.

import { count, fill, h, kbd, sentenceCase } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { quotation } from "../lib/sentence.js";
import { announce, decide, get } from "./api.js";
import { judgement, nameOf, VERDICTS } from "./verdicts.js";

/** A term: a link, if it is a concept. */
export const term = ({ id, label }, kind = "term") => h(`${id ? "a" : "span"}.${kind}`, { href: id ? `/concepts/${id}` : null }, label);

export const meter = (confidence) =>
  h("span.meter", { title: "Confidence" }, h("i", { style: { "--share": confidence } }), confidence.toFixed(2));

export const badge = (verdict) => verdict && h(`span.badge.${verdict}`, nameOf(verdict));

export function support({ basis, documents }) {
  if (basis === "stated" && documents) return h("span.muted", `stated in ${count(documents, "document")}`);
  return h("span.muted", basis === "head" ? "by its head noun" : basis);
}

export const releaseName = (release) => release.name || "the previous build";

export function crumbs(concepts, href = ({ id }) => `/concepts/${id}`) {
  return h("p.crumbs", h("a", { href: "/" }, "All"), concepts.map((concept) => h("a", { href: href(concept) }, concept.label)));
}

export const tabs = (label, entries) =>
  h("nav.tabs", { "aria-label": label }, entries.map(([href, name]) => h("a", { href, "aria-current": href === location.pathname ? "page" : null }, name)));

/** The sentences of a claim, with a button for the rest. Without any, why the link is there. */
export function sentences(claim) {
  if (!claim.sentences.length) return claim.status === "linked" && h("p.unquoted", `${sentenceCase(claim.reason)}.`);
  async function all() {
    const query = { narrower: claim.narrower.key, broader: claim.broader.key, sentences: 500 };
    fill(box, (await get("pair", query)).sentences.map(quotation)).focus({ preventScroll: true });
  }
  const more = claim.more_sentences && h("button.plain", { onclick: () => all().catch(complain) }, "All its sentences");
  const box = h("div.quotes", { tabindex: -1 }, claim.sentences.map(quotation), more);
  return box;
}

export const verdictBar = (give, verdicts = VERDICTS) =>
  h("div.verdicts", { role: "group", "aria-label": "Verdicts" },
    verdicts.map(({ verdict, key, name }) => h(`button.${verdict}`, { onclick: () => give(verdict), "aria-keyshortcuts": key }, kbd(key.toUpperCase()), name)));

/** Right and wrong, for a pair in a list. The verdict shows at once. */
export function quickVerdicts(claim, seen) {
  const button = (verdict, sign) => {
    const onclick = () => decide("verdicts", [judgement(claim, verdict)], seen).then(announce).then(() => draw(verdict), complain);
    const label = `${nameOf(verdict)}: ${claim.narrower.label} is a kind of ${claim.broader.label}`;
    return h(`button.small.${verdict}`, { onclick, "aria-label": label, title: nameOf(verdict) }, sign);
  };
  const [shown, right, wrong] = [h("span"), button("right", "✓"), button("wrong", "✕")];
  function draw(verdict) {
    fill(shown, !["right", "wrong"].includes(verdict) && badge(verdict));
    right.ariaPressed = verdict === "right";
    wrong.ariaPressed = verdict === "wrong";
  }
  draw(claim.verdict);
  return h("span.quick", shown, right, wrong);
}

/** A button that fetches the next page, and goes when there is none. */
export function moreButton(first, size, fetchPage, add) {
  let offset = first.length;
  async function more() {
    const page = await fetchPage(offset);
    offset += page.length;
    add(page);
    button.hidden = page.length < size;
  }
  const button = h("button.more", { onclick: () => more().catch(complain), hidden: first.length < size }, "Show more");
  return button;
}
