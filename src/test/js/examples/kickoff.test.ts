import assert from "node:assert/strict";
import { test } from "node:test";
import { stepAside, strike } from "../support/example-players.mjs";
import { begin, gather, steerUntil } from "../support/rules.ts";

const FILE = "kickoff/referee.js";

/** The striker drives the ball into team 1's goal until it holds that many, and the others keep out of the way. */
function score(game, goals, striker, ...others) {
  for (const other of others) other.input(stepAside(other));
  steerUntil(game, [[striker, strike]], () => game.shared.score[0] === goals);
}

const finish = (game) => game.stepUntil(() => game.result, 3);

test("a win counts once for a person and under their own name, and each goal but an own goal earns a coin", () => {
  const [game, ann, bo, annToo, cy] = begin(FILE, ["Ann", "Bo", "Ann", "Cy"]);
  score(game, 2, ann, bo, annToo, cy);
  game.moveRules();
  score(game, 3, bo, ann, annToo, cy);
  finish(game);
  assert.deepEqual(game.result, { team: 0, text: "3–0" });
  assert.deepEqual(game.board("wins"), [{ name: "Ann", value: 1 }]);
  assert.deepEqual([ann.profile, bo.profile], [{ coins: 2 }, {}]);
});

test("a win over one's own tabs earns coins and no place on the board", () => {
  const [game, eve, ...others] = begin(FILE, ["Eve", "Eve", "Eve", "Eve"]);
  score(game, 3, eve, ...others);
  finish(game);
  assert.deepEqual([eve.profile, game.board("wins")], [{ coins: 3 }, []]);
});

test("whoever joins for the last goal has no part in the win", () => {
  const [game, fay, gus, hal, ivy] = begin(FILE, ["Fay", "Gus", "Hal", "Ivy"]);
  score(game, 2, fay, gus, hal, ivy);
  hal.leave();
  const late = game.join("Jo");
  assert.equal(late.me.team, 0);
  score(game, 3, fay, gus, ivy, late);
  finish(game);
  assert.deepEqual(game.board("wins"), [{ name: "Fay", value: 1 }]);
});

test("the shop sells a look once and for its price, and the others see it in the match", () => {
  const [game, bo] = gather(FILE, ["Bo"]);
  const ann = game.join("Ann", { profile: { coins: 2 } });
  const actions = [
    ["buy", "panda"],
    ["wear", "panda"],
    ["buy", "star"],
    ["buy", "star"],
    ["wear", "toString"],
    ["buy", {}],
  ] as const;
  assert.deepEqual(
    actions.map(([name, look]) => ann.act(name, look).ok),
    [false, false, true, false, false, false],
  );
  assert.deepEqual(ann.profile, { coins: 1, owned: { star: true }, look: "star" });
  game.start();
  assert.equal(bo.sees.players.find(({ id }) => id === ann.id).sign, "⭐");
});
