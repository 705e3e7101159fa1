export const VERDICTS = [
  { verdict: "right", key: "y", name: "Right" },
  { verdict: "wrong", key: "n", name: "Wrong" },
  { verdict: "reversed", key: "r", name: "Reversed" },
  { verdict: "same", key: "s", name: "Same thing" },
  { verdict: "part", key: "p", name: "Part of" },
  { verdict: "instance", key: "i", name: "Instance of" },
  { verdict: "unsure", key: "u", name: "Unsure" },
];

export const nameOf = (verdict) => VERDICTS.find((each) => each.verdict === verdict)?.name ?? "Moved";
/** What a pair says, between its two terms. */
export const verb = (claim) => (claim.topic ? "is a part or a topic of" : "is a kind of");
export const judgement = (claim, verdict) => ({ narrower: claim.narrower.key, broader: claim.broader.key, verdict });
export const verdictKeys = (give, verdicts = VERDICTS) =>
  Object.fromEntries(verdicts.map(({ key, verdict }) => [key, () => give(verdict)]));
