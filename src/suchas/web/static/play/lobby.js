// The choice of a game, and the leaderboard.

import { copyable, count, h, number } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { invaders } from "./invaders.js";
import { pills } from "./joining.js";
import { quiz } from "./quiz.js";
import { brand, invitation, player, show } from "./session.js";
import { tetris } from "./tetris.js";

const LENGTHS = [["15", "Short · 15"], ["30", "Medium · 30"], ["50", "Long · 50"]];

/** Resolves with the game and the length chosen, or with nothing if the player has left. */
export function lobby({ title, closed, name, players, settled, leaders }, earned) {
  return new Promise((choose) => {
    const lengths = h("fieldset.lengths", h("legend", "Length"), pills("length", LENGTHS, localStorage.gameLength ?? "30"));
    function start(game) {
      localStorage.gameLength = lengths.querySelector(":checked").value;
      choose({ game, length: Number(localStorage.gameLength) });
    }
    const tile = (game) => {
      const best = Number(localStorage[`best ${game.kind}`]);
      return h(`button.tile.${game.kind}`, { onclick: () => start(game) }, h("span.art", { "aria-hidden": true }, game.art()),
        h("span.words", h("b", game.name), h("span", game.pitch), best > 0 && h("small", `Your best: ${number(best)}`)));
    };

    function account() {
      const leave = () => (box.close(), (player.code = null), choose());
      const box = dialog(`Playing as ${name}`, [
        h("p", "To come back on another device, type this code there, or open your own link. Keep them to yourself."),
        h("p.code", player.code.toUpperCase()),
        copyable("Your own link", `${location.origin}/play#${invitation}/${player.code.replace(/[^\w-]/g, "")}`),
        h("p", h("button.plain", { type: "button", onclick: leave }, "Sign out of this device")),
      ]);
    }

    const leader = ({ rank, name, points, answers, me }) =>
      h(me ? "li.me" : "li", h("span.rank", { "data-rank": answers ? rank : null }, answers ? rank : "–"), h("span.who", name), h("small", count(answers, "answer")), h("b", number(points)));
    show("Play", h("div.screen",
      h("header.top", brand(), h("button", { onclick: account }, name, h("small", "Your code"))),
      h("h1", title),
      h("p.muted", settled ? `${count(players, "player has", "players have")} settled ${count(settled, "link")} so far.` : "Every answer helps to check a link."),
      earned && result(earned),
      closed ? h("p.card", "This campaign has ended. Thank you for playing!") : [h("div.tiles", [tetris, invaders, quiz].map(tile)), lengths],
      h("section", h("h2", "Leaderboard"), h("ol.leaders", leaders.map(leader)),
        h("small", "The more players agree on a pair, the more it earns. Some answers are known, and a wrong one there costs points."))));
  });
}

function result(cards) {
  const answered = cards.filter((card) => card.answer !== null);
  const missed = answered.filter((card) => card.points < 0);
  const points = answered.reduce((sum, card) => sum + card.points, 0);
  if (!answered.length) return null;
  const miss = ({ narrower, broader, answer, points }) => h("li", `${narrower} is ${answer ? "not " : ""}a kind of ${broader} (−${-points})`);
  return h("div.result", h("b", `${points < 0 ? "−" : "+"}${number(Math.abs(points))}`),
    h("div", h("p", `points for ${count(answered.length, "answer")}. `, missed.length ? "These were known:" : "You missed no known pair."), h("ul", missed.map(miss))));
}
