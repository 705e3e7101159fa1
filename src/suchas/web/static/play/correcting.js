// After a game: every answer, to be corrected or skipped.

import { count, h, number } from "../lib/dom.js";
import { pills } from "./joining.js";
import { marked, show } from "./session.js";

const ANSWERS = { true: true, false: false, skip: null };

/** Each correction goes to `oncorrect` at once. Resolves with whether the player has confirmed, rather than left. */
export function correct(cards, arcade, oncorrect, leaving) {
  return new Promise((done) => {
    leaving.addEventListener("abort", () => done(false));
    const onchange =
      ({ item, side }) =>
      (event) =>
        oncorrect({ item, side, answer: ANSWERS[event.target.value] });
    const nameOf = (card) => `pair-${card.item}-${card.side}`;
    const row = (card) =>
      h(
        "div.pair",
        { role: "radiogroup", "aria-labelledby": nameOf(card), onchange: onchange(card) },
        h(
          "div",
          h("p", { id: nameOf(card) }, h("b.low", card.narrower), " is a kind of ", h("b.high", card.broader)),
          marked(card.sentence),
        ),
        pills(
          nameOf(card),
          [
            ["true", "True"],
            ["false", "False"],
            ["skip", "Skip"],
          ],
          String(card.answer ?? "skip"),
        ),
      );

    function onsubmit(event) {
      event.preventDefault();
      done(true);
    }

    const open = cards.filter((card) => card.answer === null);
    show(
      "Your answers",
      h(
        "form.screen.corrections",
        { onsubmit },
        h(
          "p.arcade",
          "Game over",
          arcade && [arcade.record ? " · A new best: " : " · Score: ", h("b", number(arcade.score))],
        ),
        h("h1", "Is that what you meant?"),
        h("p.muted", "Mend any slip of the finger, and skip what you do not know. A skip costs nothing."),
        h("div", cards.filter((card) => card.answer !== null).map(row)),
        open.length > 0 &&
          h("details", h("summary", `${count(open.length, "pair")} that you did not answer`), open.map(row)),
        h("div.confirm", h("button.primary", "Confirm and get points")),
      ),
    );
  });
}
