// The rules of Tetris in a well with a fence. No page, no clock: `tick` is given the time that has passed.
//
// A brick appears above the fence, across it. Steered to one side and landed there, it says that this side's pair
// is true. Left alone, it lands on the fence and crumbles, and says nothing.

export const SIDE = 6;
export const WIDTH = 2 * SIDE;
export const HEIGHT = 14;
export const FENCE = 4; // the first row that the fence reaches

export const SHAPES = {
  I: ["....", "####", "....", "...."],
  O: ["##", "##"],
  T: [".#.", "###", "..."],
  S: [".##", "##.", "..."],
  Z: ["##.", ".##", "..."],
  J: ["#..", "###", "..."],
  L: ["..#", "###", "..."],
};
const LINE_SCORES = [0, 100, 300, 500, 800];
const KICKS = [
  [0, 0],
  [-1, 0],
  [1, 0],
  [0, -1],
  [-2, 0],
  [2, 0],
];
const LOCK_DELAY = 450;
const DEAF = 300; // so that a key pressed twice does not answer a brick that nobody has read

export function cellsOf({ shape, turns, x, y }) {
  const size = SHAPES[shape].length;
  return SHAPES[shape].flatMap((line, row) =>
    [...line].flatMap((mark, column) => {
      let [across, down] = [column, row];
      for (let turn = 0; turn < turns; turn++) [across, down] = [size - 1 - down, across];
      return mark === "#" ? [[x + across, y + down]] : [];
    }),
  );
}

/** 0 for the left, 1 for the right, and null across the fence. */
export function sideOf(brick) {
  const sides = new Set(cellsOf(brick).map(([x]) => Number(x >= SIDE)));
  return sides.size === 1 ? [...sides][0] : null;
}

export class Tetris {
  well = Array.from({ length: HEIGHT }, () => Array(WIDTH).fill(""));
  reached = 0; // bricks that have appeared
  score = 0;
  lines = 0;
  over = false;
  events = []; // for the page to take: {item, choice} or {cleared}
  #bag = [];

  constructor(length, random = Math.random) {
    Object.assign(this, { length, random });
    this.next = this.#draw();
    this.#spawn();
  }

  get level() {
    return 1 + Math.floor((this.reached - 1) / 6) + Math.floor(this.lines / 4);
  }

  get lost() {
    return this.well.slice(0, FENCE).some((row) => row.some(Boolean));
  }

  get #fall() {
    return Math.max(160, 900 * 0.86 ** (this.level - 1));
  }

  /** Where the brick would land. */
  get landing() {
    const brick = { ...this.brick };
    while (this.#fits({ ...brick, y: brick.y + 1 })) brick.y++;
    return brick;
  }

  /** The side that the brick would vote for now. Turning can leave it on one side, but only steering chooses one. */
  get chosen() {
    const side = sideOf(this.brick);
    return side !== null && this.steered[side] ? side : null;
  }

  tick(milliseconds) {
    if (this.over) return;
    this.age += milliseconds;
    this.wait -= milliseconds;
    if (this.wait > 0) return;
    if (this.#step(0, 1)) this.wait = this.landing.y === this.brick.y ? Math.max(LOCK_DELAY, this.#fall) : this.#fall;
    else this.#lock();
  }

  act(action) {
    if (this.over || this.age < DEAF) return;
    if (action === "left" || action === "right") {
      this.steered[Number(action === "right")] = true;
      this.#step(action === "left" ? -1 : 1, 0);
    } else if (action === "turn") {
      const turned = { ...this.brick, turns: (this.brick.turns + 1) % 4 };
      const kicked = KICKS.map(([x, y]) => ({ ...turned, x: turned.x + x, y: turned.y + y }));
      this.brick = kicked.find((brick) => this.#fits(brick)) ?? this.brick;
    } else if (action === "down") {
      if (this.#step(0, 1)) [this.score, this.wait] = [this.score + 1, Math.max(LOCK_DELAY, this.#fall)];
    } else if (action === "drop") {
      const { landing } = this;
      if (this.chosen !== null) this.score += 2 * (landing.y - this.brick.y);
      this.brick = landing;
      this.#lock();
    } else if (action === "neither") {
      this.events.push({ item: this.reached - 1, choice: "neither" });
      this.#spawn();
    }
  }

  #fits(brick) {
    const cells = cellsOf(brick);
    const inside = cells.every(([x, y]) => x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT && !this.well[y][x]);
    return inside && (sideOf(brick) !== null || cells.every(([, y]) => y < FENCE));
  }

  #step(x, y) {
    const moved = { ...this.brick, x: this.brick.x + x, y: this.brick.y + y };
    if (!this.#fits(moved)) return false;
    this.brick = moved;
    return true;
  }

  #lock() {
    const side = this.chosen;
    this.events.push({ item: this.reached - 1, choice: ["left", "right"][side] ?? null });
    if (side !== null) {
      for (const [x, y] of cellsOf(this.brick)) this.well[y][x] = this.brick.shape;
      this.#clear(side);
      this.over = this.lost;
    }
    this.#spawn();
  }

  /** Each side has lines of its own. */
  #clear(side) {
    const half = this.well.map((row) => row.slice(side * SIDE, (side + 1) * SIDE));
    const rows = [...half.keys()].filter((y) => half[y].every(Boolean));
    if (!rows.length) return;
    const fallen = [...rows.map(() => Array(SIDE).fill("")), ...half.filter((_, y) => !rows.includes(y))];
    fallen.forEach((cells, y) => this.well[y].splice(side * SIDE, SIDE, ...cells));
    this.score += LINE_SCORES[rows.length] * this.level;
    this.lines += rows.length;
    this.events.push({ cleared: rows, side });
  }

  /** All seven shapes come before any comes again. */
  #draw() {
    if (!this.#bag.length) this.#bag = Object.keys(SHAPES);
    return this.#bag.splice(Math.floor(this.random() * this.#bag.length), 1)[0];
  }

  #spawn() {
    this.over ||= this.reached === this.length;
    if (this.over) return;
    this.reached++;
    this.brick = { shape: this.next, turns: 0, x: SIDE - Math.ceil(SHAPES[this.next].length / 2), y: 0 };
    this.next = this.#draw();
    this.steered = [false, false];
    this.age = 0;
    this.wait = Math.max(2500, 5000 - 300 * this.level); // it hangs there while it is read
  }
}
