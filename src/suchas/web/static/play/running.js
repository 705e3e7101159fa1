// What all games share: the introduction, the clock, the keys and buttons, the pause, and the sending of answers.
//
// A game is {kind, name, pitch, art, steps, controls, defeat, create(items) → {rules, node, draw, react}}.
// A step of the introduction is [keys, the buttons that stand for them on a touch screen, ...text].

import { fill, h, kbd, number } from "../lib/dom.js";
import { show } from "./session.js";

const INTRODUCTION = 10; // seconds
const GAME_OVER = 2000; // long enough to be read, and for a last tap to miss the next screen
const LONGEST_FRAME = 100; // after a stall the game goes on from where it was seen

/**
 * Plays the cards, which may be the rest of a longer game, until they end or the signal `leaving` aborts.
 * Resolves with the number of items reached in the whole game, and the arcade score if it has one.
 */
export async function run(game, cards, onanswer, leaving) {
  await introduce(game, leaving);
  if (leaving.aborted) return { reached: 0 };
  const [items, first] = [[], cards[0].item];
  for (const card of cards) (items[card.item - first] ??= []).push(card);
  const { rules, node, draw, react } = game.create(items, act);
  const listening = new AbortController();
  let [paused, quit, unanswered] = [false, false, 0];

  const [progress, counter, score] = [h("i"), h("span"), h("b")];
  const resume = h("button.primary", { onclick: () => pause(false) }, "Go on");
  const curtain = h(
    "div.curtain",
    { hidden: true },
    h("h2", "Paused"),
    resume,
    h("button", { onclick: () => (quit = true) }, "End the game"),
  );
  const controls = h(
    "div.controls",
    game.controls.map((control) => button(control, act)),
  );
  show(
    game.name,
    h(
      `div.game.${game.kind}`,
      h(
        "header.hud",
        h("h1", game.name),
        counter,
        h("span.progress", progress),
        score,
        h("button.small", { onclick: () => pause(!paused) }, kbd("P"), "Pause"),
      ),
      h("div.arena", node, curtain),
      controls,
    ),
  );

  function pause(now) {
    if (rules.over) return;
    paused = now;
    curtain.hidden = !now;
    controls.inert = now;
    (now ? resume : document.getElementById("main")).focus();
  }

  function act(action) {
    if (paused) return;
    unanswered = 0;
    rules.act(action);
    update();
  }

  function update() {
    for (const event of rules.events.splice(0)) {
      if (event.choice) onanswer({ item: first + event.item, choice: event.choice });
      // Nobody is there, so the pairs are kept for later.
      else if (event.choice === null && ++unanswered >= 3) pause(true);
      react?.(event);
    }
    progress.style.width = `${(100 * (first + rules.reached)) / (first + items.length)}%`;
    write(counter, `${first + Math.max(1, rules.reached)} / ${first + items.length}`);
    write(score, rules.score === undefined ? "" : number(rules.score));
    draw();
  }

  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (key === "p" || key === "Escape") return pause(!paused);
    const control = game.controls.find(({ keys }) => keys.includes(key));
    if (!control || paused || (event.target.closest("button") && [" ", "Enter"].includes(key))) return;
    event.preventDefault();
    if (!event.repeat || control.repeats) act(control.action);
  }
  addEventListener("keydown", onkeydown, listening);
  const interrupt = () => rules.score === undefined || pause(true);
  addEventListener("blur", interrupt, listening);
  screen.orientation?.addEventListener("change", interrupt, listening);

  update();
  for (let last = await frame(); !rules.over && !quit && !leaving.aborted; ) {
    const now = await frame();
    if (!paused) rules.tick(Math.min(LONGEST_FRAME, now - last));
    last = now;
    update();
  }
  listening.abort();
  if (rules.over) {
    fill(curtain, h("h2", { role: "alert" }, "Game over"), h("p", rules.lost ? game.defeat : "That was the last one."));
    [curtain.hidden, controls.inert] = [false, true];
    await new Promise((done) => setTimeout(done, GAME_OVER));
  }

  const reached = first + rules.reached;
  if (rules.score === undefined) return { reached };
  const record = rules.score > Number(localStorage[`best ${game.kind}`] ?? 0);
  if (record) localStorage[`best ${game.kind}`] = rules.score;
  return { reached, arcade: { score: rules.score, record } };
}

const frame = () => new Promise(requestAnimationFrame);

/** Sets a text only if it has changed, since games draw on every frame. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** It acts on the press, not the release, and leaves the focus alone so that the space bar stays the game's. */
function button({ action, label, name, hint, repeats }, act) {
  let timer;
  const again = (delay) => (timer = setTimeout(() => (act(action), again(90)), delay));
  const stop = () => clearTimeout(timer);
  function onpointerdown(event) {
    if (event.button) return;
    stop();
    act(action);
    if (repeats) again(230);
  }
  const pointer = { onpointerdown, onpointerup: stop, onpointerleave: stop, onpointercancel: stop };
  const others = {
    onmousedown: (event) => event.preventDefault(),
    onclick: (event) => event.detail || event.pointerType || act(action),
  };
  return h("button", { "data-action": action, "aria-label": name, ...pointer, ...others }, label, hint && kbd(hint));
}

function introduce(game, leaving) {
  return new Promise((begin) => {
    const start = () => (clearInterval(timer), begin());
    leaving.addEventListener("abort", start);
    const seconds = h("span", { "aria-hidden": true }, INTRODUCTION);
    let left = INTRODUCTION;
    const timer = setInterval(() => document.hidden || (--left ? fill(seconds, left) : start()), 1000);
    const touch = matchMedia("(pointer: coarse)").matches;
    const caps = (keys, buttons) =>
      h("span.caps", touch ? buttons.map((label) => h("b", label)) : keys.map((key) => h("kbd", key)));
    const step = ([keys, buttons, ...text]) => h("li", caps(keys, buttons), h("span", text));
    show(
      game.name,
      h(
        `div.screen.narrow.introduction.${game.kind}`,
        h("span.art", { "aria-hidden": true }, game.art()),
        h("h1", game.name),
        h("ul", game.steps.map(step)),
        h("button.primary", { onclick: start, autofocus: true }, "Start", seconds),
      ),
    );
  });
}
