import assert from "node:assert/strict";
import { test } from "node:test";
import { Invaders, ROW, SHIELDS } from "../../src/suchas/web/static/play/rules/invaders.js";
import { Quiz } from "../../src/suchas/web/static/play/rules/quiz.js";
import { cellsOf, FENCE, HEIGHT, SHAPES, SIDE, sideOf, Tetris } from "../../src/suchas/web/static/play/rules/tetris.js";

const seeded = (seed) => () => (seed = (seed * 16807) % 2147483647) / 2147483647;
const choices = (game) => game.events.filter((event) => event.choice).map(({ item, choice }) => [item, choice]);

function wait(game, milliseconds) {
  for (let time = 0; time < milliseconds; time += 20) game.tick(20);
}

function press(game, ...actions) {
  wait(game, 400);
  for (const action of actions) game.act(action);
}

test("games left running say nothing", () => {
  for (const game of [new Tetris(20, seeded(1)), new Invaders([..."aaaaaabbbcd"], 3, seeded(1))]) {
    wait(game, 600000);
    assert.ok(game.over);
    assert.deepEqual(choices(game), []);
  }
});

test("the seven shapes come in turn, and each has four cells however it is turned", () => {
  const game = new Tetris(7, seeded(2));
  const shapes = [];
  while (!game.over) shapes.push(game.brick.shape), press(game, "neither");
  assert.deepEqual(shapes.sort(), Object.keys(SHAPES).sort());
  const turned = (shape, turns) => cellsOf({ shape, turns, x: 0, y: 0 }).map(String).sort();
  for (const shape of shapes) for (const turns of [0, 1, 2, 3]) assert.equal(new Set(turned(shape, turns)).size, 4);
  assert.deepEqual(turned("T", 1), ["1,0", "1,1", "1,2", "2,1"]);
});

test("a side, neither, and the fence", () => {
  const game = new Tetris(4, seeded(3));
  press(game, "left", "left", "left", "drop");
  press(game, "drop");
  press(game, "neither", "neither");
  press(game, "right", "right", "right");
  wait(game, 30000);
  assert.deepEqual(choices(game), [
    [0, "left"],
    [2, "neither"],
    [3, "right"],
  ]);
});

test("turning a brick onto one side is no choice", () => {
  const game = new Tetris(2, () => 0);
  press(game, "turn");
  assert.equal(sideOf(game.brick), 1);
  game.act("drop");
  assert.deepEqual([choices(game), game.reached], [[], 2]);
});

test("a full line clears on its own side, and what was above it falls", () => {
  const game = new Tetris(2, () => 0);
  game.well[HEIGHT - 1].fill("O", 4, SIDE + 1);
  game.well[HEIGHT - 2][5] = "T";
  press(game, ...Array(4).fill("left"), "drop");
  assert.equal(game.well[HEIGHT - 1].map((cell) => cell || ".").join(""), ".....TO.....");
  assert.equal(game.lines, 1);
});

test("bricks fall faster as the game goes on", () => {
  const fallTime = (before) => {
    const game = new Tetris(50, () => 0);
    while (game.reached <= before) press(game, "neither");
    press(game, "left", "left", "left", "down", "down");
    let time = 0;
    for (; game.brick.y < 9; time += 20) game.tick(20);
    return time;
  };
  assert.ok(fallTime(30) < 0.6 * fallTime(0));
});

test("whatever is pressed, no brick crosses the fence, and no item has two answers", () => {
  const actions = ["left", "left", "right", "right", "turn", "down", "down", "drop"];
  for (let seed = 1; seed < 30; seed++) {
    const random = seeded(seed * 7919);
    const game = new Tetris(50, random);
    while (!game.over) {
      assert.ok(sideOf(game.brick) !== null || cellsOf(game.brick).every(([, y]) => y < FENCE));
      game.tick(100);
      game.act(actions[Math.floor(random() * actions.length)]);
    }
    const answered = choices(game).map(([item]) => item);
    assert.equal(new Set(answered).size, answered.length);
    assert.equal(game.well.flat().filter(Boolean).length, 4 * answered.length - SIDE * game.lines);
  }
});

test("only a ship that can be read can be shot or let in", () => {
  const game = new Invaders(["a", "a", "a", "b"], 2, () => 0);
  game.act("shoot");
  assert.deepEqual([choices(game), game.reached], [[], 0]);
  wait(game, 400);
  press(game, "shoot", "left", "welcome");
  press(game, "welcome", "welcome");
  assert.deepEqual(choices(game), [
    [1, "false"],
    [0, "true"],
  ]);
  assert.ok(game.reached === 2 && game.ships[0].y < ROW);
  wait(game, 400);
  press(game, "welcome");
  assert.equal(game.broader, "b");
});

test("a bomb takes a shield unless it is dodged", () => {
  const shieldsAfter = (lane) => {
    const game = new Invaders(["a"], 3, () => 0);
    game.steer(lane);
    game.bombs.push({ lane: 0, y: 0.9 });
    wait(game, 1000);
    return game.shields;
  };
  assert.deepEqual([shieldsAfter(0), shieldsAfter(1)], [SHIELDS - 1, SHIELDS]);
});

test("the quiz takes one answer a question, and none for a skip", () => {
  const game = new Quiz(3);
  press(game, "true", "true");
  press(game, "skip");
  press(game, "false");
  assert.deepEqual(
    [choices(game), game.over],
    [
      [
        [0, "true"],
        [2, "false"],
      ],
      true,
    ],
  );
});
