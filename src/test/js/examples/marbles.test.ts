import assert from "node:assert/strict";
import { test } from "node:test";
import { begin, FOUR_PEOPLE } from "../support/rules.ts";

/** Ann and Bo after the countdown, with the others away. */
function island() {
  const [game, ann, bo, ...others] = begin("marbles/main.js", FOUR_PEOPLE);
  for (const other of others) other.drop();
  game.step(3);
  return [game, ann, bo] as const;
}

function collect(game, player, count) {
  const place = () => player.set({ ...game.shared.gems[0], vx: 0, vz: 0 });
  game.stepUntil(() => game.shared.score[player.id] >= count || place(), 1);
}

test("a marble hands its speed to the one that it hits", () => {
  const [game, ann, bo] = island();
  bo.set({ x: 0, z: 0 });
  // Ann's page has him a little in the past.
  game.step(0.3);
  ann.set({ x: -1.9, z: 0, vx: 10 });
  game.step();
  assert.ok(bo.me.vx > 9 && ann.me.vx < 0, `${bo.me.vx} and ${ann.me.vx}`);
});

test("a fall costs two gems and ends back on the island, and ten gems win", () => {
  const [game, ann] = island();
  collect(game, ann, 5);
  const had = game.shared.score[ann.id];
  ann.set({ x: 11, z: 0 });
  game.step(0.2);
  assert.deepEqual([ann.me.y < 0, game.shared.score[ann.id]], [true, had - 2]);
  game.moveRules();
  game.stepUntil(() => ann.me.y === 0, 2);
  collect(game, ann, 10);
  assert.deepEqual(game.result, { winner: ann.id });
});
