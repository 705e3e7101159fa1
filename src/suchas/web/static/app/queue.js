// One link at a time, one key a verdict. The next shows at once; the verdict follows through the outbox.

import { count, fill, h, kbd, number } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { decide, get, outbox, state, undo } from "./api.js";
import { badge, meter, releaseName, sentences, support, tabs, term, verdictBar } from "./parts.js";
import { go } from "./router.js";
import { judgement, verdictKeys, VERDICTS } from "./verdicts.js";

const BATCH = 16;
const nameOf = ({ claim }) => `${claim.narrower.key || claim.narrower.label}<${claim.broader.key}`;

/** All links, those put off as `unsure`, those changed `since` the release with that number, or the proposed `labels`. */
export async function queuePage({ unsure = false, since, labels = false }) {
  const verdicts = labels ? VERDICTS.slice(0, 2) : VERDICTS;
  const asked = new Set();
  const given = []; // {question, verdict, stored}, the newest last
  let waiting = [];
  let filling = null;
  await outbox.drained();
  const [overview, releases, changes] = await Promise.all([get("overview"), get("releases"), since && get("diff", { since, limit: 1 }), refill()]);
  const total = labels ? overview.waiting_labels : (changes || overview.counts).waiting;

  const stage = h("div.stage", { "aria-live": "polite" });
  const tally = h("p.muted");
  const recent = h("div.recent");
  const bar = verdictBar(give, verdicts);

  async function refill() {
    const seen = state.arranged;
    const limit = Math.min(50, BATCH + (unsure ? asked.size : outbox.waiting));
    for (const question of await (labels ? get("queue/labels", { limit }) : get("queue", { unsure, since, limit }))) {
      if (asked.has(nameOf(question))) continue;
      asked.add(nameOf(question));
      waiting.push({ ...question, seen });
    }
  }

  function give(verdict) {
    const question = waiting.shift();
    if (!question) return;
    const entry = { question, verdict };
    const { narrower, broader } = question.claim;
    const request = labels
      ? [verdict === "right" ? "edits/label" : "edits/unlabel", { concept: broader.key, label: narrower.label }]
      : ["verdicts", [judgement(question.claim, verdict)]];
    entry.stored = decide(...request, question.seen).catch((error) => {
      complain(error);
      if (given.includes(entry)) given.splice(given.indexOf(entry), 1);
      draw();
    });
    given.push(entry);
    if (waiting.length < BATCH / 2) {
      filling ??= entry.stored.then(refill).catch(complain).finally(() => ((filling = null), draw()));
    }
    draw();
  }

  async function takeBack() {
    const entry = given.pop();
    if (!entry) return;
    waiting = [entry.question, ...waiting];
    draw();
    const change = await entry.stored;
    if (change) await undo(change).catch(complain);
  }

  let showing;
  function draw() {
    const now = waiting[0] ?? (filling ? "filling" : "done");
    if (now !== showing) fill(stage, waiting.length ? ask(now, labels) : filling ? h("p.muted", "Fetching more…") : finished(unsure, since, labels));
    showing = now;
    bar.hidden = now === "done";
    const left = !unsure && waiting.length > 0 && `${count(Math.max(total - given.length, waiting.length), labels ? "label" : "link")} to go`;
    fill(tally, [given.length > 0 && `${number(given.length)} judged`, left].filter(Boolean).join(" · "));
    const line = ({ question: { claim }, verdict }) => h("li", badge(verdict), `${claim.narrower.label} → ${claim.broader.label}`);
    fill(recent, given.length > 0 && [h("ul", given.slice(-3).reverse().map(line)), h("button", { onclick: takeBack }, kbd("Z"), "Undo")]);
  }

  draw();
  const siblings = () => waiting[0]?.claim.broader.id && go(`/review/${waiting[0].claim.broader.id}`);
  const compared = since ? changes.since : releases[0];
  const changed = compared ? [[`/review-changes/${compared.number}`, `Changed since ${releaseName(compared)}`]] : [];
  const proposed = labels || overview.waiting_labels ? [["/review/labels", "Proposed labels"]] : [];
  const head = h("div.heading", tabs("Queues", [["/review", "Most worth a verdict"], ...changed, ...proposed, ["/review/definitions", "Definitions"], ["/review/unsure", "Put off as unsure"]]), tally);
  return {
    title: "Review",
    content: h("div.page.review", h("h1.unseen", "Review"), head, stage, h("div.dock", bar, recent)),
    keys: { ...verdictKeys(give, verdicts), z: takeBack, c: siblings },
  };
}

function ask({ claim, above, below }, isLabel) {
  const { narrower, broader } = claim;
  const beneath = narrower.size > 0 && `${number(narrower.size)} below: ${below.join(", ")}${narrower.size > below.length ? "…" : ""}`;
  return [
    h("div.claim",
      h("div", term(narrower, "big.low"), h("small", !isLabel && (beneath || "Nothing below it"))),
      h("span.verb", isLabel ? "is a label of" : "is a kind of"),
      h("div", term(broader, "big.high"), h("small", above.length ? `In ${above.join(" › ")}` : "At the top"))),
    h("div.line", meter(claim.confidence), support(claim), h("span.what"),
      broader.id && h("a.quiet", { href: `/review/${broader.id}` }, kbd("C"), `All the children of ${broader.label}`)),
    sentences(claim),
  ];
}

const finished = (unsure, since, labels) =>
  h("div.empty", h("h2", "Nothing left here"),
    h("p", unsure ? "Links that you mark as unsure wait here." : `Every ${labels ? "proposed label" : since ? "changed link" : "link"} has a verdict.`),
    since ? h("a.button", { href: `/changes/${since}` }, "See the changes") : h("a.button", { href: "/" }, "See the taxonomy"));
