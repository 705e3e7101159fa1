import { fill, h } from "../lib/dom.js";
import { cellsOf, FENCE, HEIGHT, SIDE, Tetris, WIDTH } from "./rules/tetris.js";
import { write } from "./running.js";

const blocks = (rows) =>
  h(
    "span.blocks",
    { style: { "--columns": rows[0].length } },
    [...rows.join("")].map((shape) => h("i", { class: shape })),
  );

export const tetris = {
  kind: "tetris",
  name: "Tetris",
  pitch: "Steer each brick to the term that it is a kind of.",
  art: () => blocks(["...TTT..", "....T...", "J......L", "JJJ..LLL", "OO.SS...", "OOSSIIII"]),
  steps: [
    [["←", "→"], ["←", "→"], "Steer the brick to the side that it ", h("b", "is a kind of"), "."],
    [["Space"], ["Neither"], "It is a kind of ", h("b", "neither"), "."],
    [["↑", "Enter"], ["↻", "Drop"], "Turn it, and drop it. Fill a line on one side to clear it."],
    [[], [], "Not sure? Leave it on the fence."],
  ],
  controls: [
    { action: "left", label: "←", name: "Left", keys: ["ArrowLeft", "a"], repeats: true },
    { action: "turn", label: "↻", name: "Turn", keys: ["ArrowUp", "w"] },
    { action: "down", label: "↓", name: "Down", keys: ["ArrowDown", "s"], repeats: true },
    { action: "right", label: "→", name: "Right", keys: ["ArrowRight", "d"], repeats: true },
    { action: "neither", label: "Neither", hint: "Space", keys: [" "] },
    { action: "drop", label: "Drop", hint: "Enter", keys: ["Enter"] },
  ],
  defeat: "The bricks have reached the top.",
  create,
};

function create(items) {
  const rules = new Tetris(items.length);
  const cells = Array.from({ length: WIDTH * HEIGHT }, () => h("i"));
  const tag = h("p.tag.label", { "aria-live": "polite" });
  const sides = [h("p.label"), h("p.label")];
  const [level, lines, next] = [h("b"), h("b"), h("span")];
  const well = h(
    "div.well",
    { style: { "--columns": WIDTH, "--rows": HEIGHT, "--fence": FENCE } },
    cells,
    h("span.fence"),
  );
  const node = h(
    "div.pit",
    h("div.aside", h("p", "Level", level), h("p", "Lines", lines)),
    well,
    h("div.aside", h("p", "Next", next)),
    h("div.sides", sides),
    tag,
  );
  let drawn = "";

  function draw() {
    const { brick, chosen, over } = rules;
    const state = JSON.stringify([brick, rules.reached, chosen, over, node.clientWidth, node.clientHeight]);
    if (state === drawn) return;
    drawn = state;
    const shown = rules.well.flat();
    const put = (placed, look) => cellsOf(placed).forEach(([x, y]) => (shown[y * WIDTH + x] = look));
    if (!over) put(rules.landing, `${brick.shape} ghost`);
    if (!over) put(brick, brick.shape);
    cells.forEach((cell, at) => cell.className === shown[at] || (cell.className = shown[at]));

    const item = items[rules.reached - 1];
    sides.forEach((side, at) => {
      if (side.textContent !== item[at].broader)
        side.replaceWith((side = sides[at] = h("p.label.fresh", item[at].broader)));
      side.classList.toggle("chosen", chosen === at);
    });
    write(tag, item[0].narrower);
    write(level, String(rules.level));
    write(lines, String(rules.lines));
    const coming = cellsOf({ shape: rules.next, turns: 0, x: 0, y: 0 }).map(String);
    fill(
      next,
      rules.reached < items.length &&
        blocks([0, 1].map((y) => [0, 1, 2, 3].map((x) => (coming.includes(`${x},${y}`) ? rules.next : ".")).join(""))),
    );
    tag.hidden = over;
    placeTag();
  }

  /** The label rides on the brick, and stays over the well where it fits. */
  function placeTag() {
    const [xs, ys] = [0, 1].map((axis) => cellsOf(rules.brick).map((cell) => cell[axis]));
    const size = well.clientWidth / WIDTH;
    const middle = well.offsetLeft + ((Math.min(...xs) + Math.max(...xs) + 1) / 2) * size;
    const margin = tag.offsetWidth > well.clientWidth ? 0 : well.offsetLeft;
    tag.style.left = `${Math.max(margin, Math.min(node.clientWidth - margin - tag.offsetWidth, middle - tag.offsetWidth / 2))}px`;
    tag.style.top = `${Math.max(0, well.offsetTop + Math.min(...ys) * size - tag.offsetHeight - 6)}px`;
    tag.dataset.shape = rules.brick.shape;
  }

  function react({ cleared = [], side }) {
    for (const row of cleared) {
      const style = {
        top: `${(100 * row) / HEIGHT}%`,
        left: `${side * 50}%`,
        width: `${(100 * SIDE) / WIDTH}%`,
        height: `${100 / HEIGHT}%`,
      };
      const flash = well.appendChild(h("span.flash", { style }));
      setTimeout(() => flash.remove(), 450);
    }
  }
  return { rules, node, draw, react };
}
