import assert from "node:assert/strict";
import { test } from "node:test";
import { begin, gather } from "../support/rules.ts";

const FILE = "dig/main.js";
const TILES = [...Array(81).keys()];
const distance = (a, b) => Math.max(Math.abs((a % 9) - (b % 9)), Math.abs(Math.floor(a / 9) - Math.floor(b / 9)));
const edgeOf = ({ dug }) => TILES.filter((i) => !(i in dug) && Object.keys(dug).some((j) => distance(i, j) === 1));

/** Digs the first tile at the tunnel's edge that is gas, or that is none, until the level is over. */
function tunnel(game, player, intoGas = false) {
  while (!game.result && !game.shared.nextAt) {
    const { gas } = game.secrets;
    const edge = edgeOf(game.shared);
    assert.ok(player.act("dig", edge.find((i) => gas.includes(i) === intoGas) ?? edge[0]).ok);
    game.step();
  }
}

test("only an unflagged tile beside the tunnel can be dug, and no page is told where the gas is", () => {
  const [game, ann] = begin(FILE, ["Ann"]);
  const [tile] = edgeOf(game.shared);
  assert.deepEqual(ann.sees.secrets, {});
  for (const other of [0, 80, 81, "9", null]) assert.ok(!ann.act("dig", other).ok);
  assert.deepEqual(
    ["flag", "dig", "flag", "dig", "dig"].map((name) => ann.act(name, tile).ok),
    [true, false, true, true, false],
  );
});

test("three pockets of gas end the game, and save nothing", () => {
  const [game, ann] = begin(FILE, ["Ann"]);
  tunnel(game, ann, true);
  assert.deepEqual([game.result, game.save], [{ text: "The gas got you on level 1." }, null]);
});

test("each level is saved with a life more, and the last one deletes the save", () => {
  const [game, ann] = gather(FILE, ["Ann"]);
  game.start({ saved: { level: 4, lives: 30 } });
  tunnel(game, ann);
  const { save, shared } = game;
  assert.deepEqual(save, { level: 5, lives: shared.lives + 1 });
  game.moveRules();
  game.step(1.3);
  assert.deepEqual([game.shared.level, game.shared.lives, game.shared.gems.length], [5, save.lives, 7]);
  tunnel(game, ann);
  assert.deepEqual([game.result, game.save], [{ text: "You dug up every gem!" }, null]);
});
