import { fill, h } from "../lib/dom.js";
import { Quiz } from "./rules/quiz.js";
import { marked } from "./session.js";

export const quiz = {
  kind: "quiz",
  name: "Quiz",
  pitch: "True or false, at your own pace.",
  art: () => h("span.cards", h("i", "✕"), h("i", "✓")),
  steps: [
    [["→", "Y"], ["True"], "It is ", h("b", "true"), " if every one of the first is one of the second."],
    [["←", "N"], ["False"], "It is ", h("b", "false"), " also if it is only a part, or the other way round."],
    [["↓"], ["Skip"], "Not sure? Skip it."],
  ],
  controls: [
    { action: "false", label: "False", hint: "←", keys: ["ArrowLeft", "n", "f"] },
    { action: "skip", label: "Skip", hint: "↓", keys: ["ArrowDown", "s"] },
    { action: "true", label: "True", hint: "→", keys: ["ArrowRight", "y", "t"] },
  ],
  create(items) {
    const rules = new Quiz(items.length);
    const node = h("div.deck", { "aria-live": "polite" });
    let drawn = 0;
    function draw() {
      if (drawn === rules.reached) return;
      drawn = rules.reached;
      const [{ narrower, broader, sentence }] = items[drawn - 1];
      fill(
        node,
        h(
          "div.question",
          h("p.label.low", narrower),
          h("p.verb", "is a kind of"),
          h("p.label.high", broader),
          marked(sentence),
        ),
      );
    }
    return { rules, node, draw };
  },
};
