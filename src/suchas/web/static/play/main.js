// A player's way: join, then lobby, game, corrections, and the lobby again.

import { h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { correct } from "./correcting.js";
import { join } from "./joining.js";
import { lobby } from "./lobby.js";
import { run } from "./running.js";
import { brand, call, player, send, show } from "./session.js";

async function wrapUp(game, reached, arcade) {
  const { cards } = await send(`games/${game}/finish`, { reached });
  const corrections = cards.some((card) => card.answer !== null) ? await correct(cards, arcade) : [];
  return (await send(`games/${game}/confirm`, corrections)).cards;
}

async function standing() {
  for (;;) {
    if (!player.code) await join();
    try {
      return await call("lobby");
    } catch (error) {
      if (error.status !== 401) throw error;
      player.code = null;
    }
  }
}

async function main() {
  const left = (await standing()).open_game;
  let earned = left && (await wrapUp(left, 0).catch(complain));
  for (;;) {
    const choice = await lobby(await standing(), earned);
    earned = null;
    if (!choice) continue;
    try {
      const { game, cards } = await call("games", { kind: choice.game.kind, length: choice.length });
      const { reached, arcade } = await run(choice.game, cards, (answer) => send(`games/${game}/answers`, answer).catch(complain));
      earned = await wrapUp(game, reached, arcade);
    } catch (error) {
      complain(error);
    }
  }
}

main().catch((error) =>
  show("Play", h("div.empty", brand(), h("h1", "That did not work"), h("p", error.message), h("button", { onclick: () => location.reload() }, "Try again"))),
);
