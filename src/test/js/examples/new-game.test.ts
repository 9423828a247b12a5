import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "../../../main/ts/package/test.ts";

test("in the game that new writes, players start apart, walk, and race to ten coins", () => {
  const game = play("src/main/resources/new-game/main.js");
  const [ann, bo] = [game.join("Ann"), game.join("Bo")];
  game.start();
  assert.ok(Math.hypot(ann.me.x - bo.me.x, ann.me.y - bo.me.y) > 100);
  game.stepUntil(() => {
    const { coin } = game.shared;
    bo.hold({ x: coin.x - bo.me.x, y: coin.y - bo.me.y });
    return game.result;
  }, 30);
  assert.deepEqual([game.result, game.shared.score[bo.id]], [{ winner: bo.id }, 10]);
  assert.equal(game.effects.length, 10 + (game.shared.score[ann.id] ?? 0));
});
