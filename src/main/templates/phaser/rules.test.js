// Plays the rules with no hub or browser. Run it with: npm test
import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "roomhub/test";

test("whoever keeps sliding off the ice loses", () => {
  const game = play("src/referee.ts");
  const [ann, ben] = [game.join("Ann"), game.join("Ben")];
  game.start();

  ann.input({ x: -1 });
  game.stepUntil(() => game.result);
  assert.deepEqual(game.result, { winner: ben.id });
});

test("the bot beats someone who stands still", () => {
  const game = play("src/referee.ts");
  const ann = game.join("Ann");
  game.start();
  game.stepUntil(() => game.result);
  assert.equal(game.result.winner, game.players.find(({ id }) => id !== ann.id).id);
});
