import { fill, h } from "../lib/dom.js";
import { Invaders, ROW, SHIELDS } from "./rules/invaders.js";
import { write } from "./running.js";

// The left half of each creature; the right is its mirror.
const CREATURES = [
  ["..#..", "...##", ".####", "##..#", "#####", ".#.#.", "#...."],
  ["....#", "..###", ".#.##", "#####", "#.###", "..#..", ".##.."],
  ["#...#", ".####", ".#..#", "#####", ".####", ".#..#", "..#.."],
];
const CANNON = [".....", "....#", "....#", "..###", ".####", "#####", "##.##"];

function sprite(half) {
  const squares = half.flatMap((line, y) =>
    [...line].flatMap((mark, x) => (mark === "#" ? [`M${x} ${y}h1v1h-1z`, `M${9 - x} ${y}h1v1h-1z`] : [])),
  );
  return h("svg.sprite", { viewBox: "0 0 10 7", "aria-hidden": true }, h("path", { d: squares.join("") }));
}

export const invaders = {
  kind: "invaders",
  name: "Invaders",
  pitch: "Shoot the ships that do not belong, and let the others in.",
  art: () => h("span.fleet", CREATURES.map(sprite), sprite(CANNON)),
  steps: [
    [["←", "→"], ["←", "→"], "Move under a ship, and dodge its bombs."],
    [["Space"], ["Shoot"], "Shoot it if it is ", h("b", "not a kind of"), " the cannon's term."],
    [["↓"], ["Let in"], "Let it in if it ", h("b", "is"), "."],
    [[], [], "Not sure? Leave it. That costs a shield, but no points."],
  ],
  controls: [
    { action: "left", label: "←", name: "Left", keys: ["ArrowLeft", "a"] },
    { action: "right", label: "→", name: "Right", keys: ["ArrowRight", "d"] },
    { action: "shoot", label: "Shoot: it is not", hint: "Space", keys: [" ", "ArrowUp", "w"] },
    { action: "welcome", label: "Let in: it is", hint: "↓", keys: ["ArrowDown", "s", "Enter"] },
  ],
  defeat: "Your last shield is gone.",
  create,
};

function create(items) {
  const lanes = innerWidth < 700 ? 2 : 3;
  const rules = new Invaders(
    items.map(([card]) => card.broader),
    lanes,
  );
  const sprites = new Map(); // ship or bomb → its node
  const cannon = h("div.cannon", sprite(CANNON));
  const sight = h("div.sight");
  const broader = h("span.label", { "aria-live": "polite" });
  const [shields, streak] = [h("span.shields", { role: "img" }), h("span.streak")];
  const onpointerdown = (event) =>
    rules.steer(Math.floor(((event.clientX - sky.getBoundingClientRect().left) / sky.clientWidth) * lanes));
  const sky = h("div.sky", { onpointerdown }, sight);
  const node = h(
    "div.space",
    { style: { "--lanes": lanes, "--row": ROW } },
    sky,
    h("div.ground", cannon),
    h("div.base", shields, h("p", h("small", "Let in each kind of"), broader), streak),
  );
  const at = ({ lane, y }) => ({ "--lane": lane, "--y": y });

  function draw() {
    const things = [...rules.bombs, ...rules.ships];
    for (const [thing, old] of sprites) if (!things.includes(thing)) old.remove(), sprites.delete(thing);
    for (const thing of things) {
      if (!sprites.has(thing))
        sprites.set(thing, sky.appendChild(thing.item === undefined ? h("i.bomb", { style: at(thing) }) : ship(thing)));
      sprites.get(thing).style.setProperty("--y", thing.y);
      sprites.get(thing).classList.toggle("aimed", thing === rules.target);
      sprites.get(thing).classList.toggle("far", thing.y < ROW);
    }
    node.style.setProperty("--cannon", rules.lane);
    write(broader, rules.broader);
    write(shields, "●".repeat(rules.shields) + "○".repeat(SHIELDS - rules.shields));
    shields.ariaLabel = `${rules.shields} shields`;
    write(streak, rules.multiplier > 1 ? `×${rules.multiplier}` : "");
  }

  const ship = (thing) =>
    h(
      "div.ship",
      { style: at(thing) },
      sprite(CREATURES[rules.wave % CREATURES.length]),
      h("p.label", items[thing.item][0].narrower),
    );

  function react(event) {
    if (!event.hit && !event.choice) return;
    const effect = event.hit
      ? h("i.hurt")
      : h(event.choice === "false" ? "i.ray.shot" : "i.ray.beam", { style: at(event) });
    sky.append(fill(effect, event.choice && h("span", event.choice === "false" ? "✕" : "✓")));
    setTimeout(() => effect.remove(), 450);
  }
  return { rules, node, draw, react };
}
