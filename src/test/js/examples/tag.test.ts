import assert from "node:assert/strict";
import { test } from "node:test";
import { begin, FOUR_PEOPLE } from "../support/rules.ts";

/** Four people in the corners, with "it" first. */
function corners() {
  const [game, ...players] = begin("tag/main.js", FOUR_PEOPLE);
  for (const [index, player] of players.entries()) player.set({ x: 600 * (index % 2), y: 600 * (index >> 1) });
  game.step();
  return [game, ...players.sort((a, b) => +(b.id === game.shared.it) - +(a.id === game.shared.it))] as const;
}

test("whoever is it runs faster, gets no stars, and catches nobody for 1.5 s", () => {
  const [game, it, runner] = corners();
  const runs = [it, runner].map((player) => {
    const { x } = player.me;
    player.hold({ x: x < 300 ? 1 : -1 });
    game.step(0.1);
    player.hold();
    return Math.round(Math.abs(player.me.x - x));
  });
  assert.deepEqual(runs, [29, 25]);
  it.set(game.shared.star);
  game.step(0.1);
  assert.deepEqual(game.shared.stars, {});
  it.set({ x: runner.me.x, y: runner.me.y });
  assert.equal(game.stepUntil(() => game.shared.it === runner.id).toFixed(1), "1.2");
});

test("someone stands in for an it who is away, until that one is back", () => {
  const [game, it] = corners();
  it.drop();
  game.step(0.1);
  assert.ok(![undefined, it.id].includes(game.shared.it));
  game.moveRules();
  it.reload();
  game.step();
  assert.deepEqual([game.shared.it, game.shared.owing], [it.id, undefined]);
});

test("twelve stars win", () => {
  const [game, , runner] = corners();
  game.stepUntil(() => game.result ?? runner.set(game.shared.star), 1);
  assert.deepEqual([game.result, game.shared.stars], [{ winner: runner.id }, { [runner.id]: 12 }]);
});
