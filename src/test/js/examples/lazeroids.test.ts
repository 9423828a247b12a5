import assert from "node:assert/strict";
import { test } from "node:test";
import { gather } from "../support/rules.ts";

const FILE = "lazeroids/main.js";

async function fire(game, shooter, target) {
  shooter.set({ x: target.x - 100, y: target.y, vx: target.vx, vy: target.vy, rot: 0 });
  shooter.press("fire");
  await game.stepAsync(0.3);
}

test("a rock that two shoot at once scores for one, and splits in two", async () => {
  const [game, ann, bo] = gather(FILE, ["Ann", "Bo"]);
  await game.stepAsync(1.5);
  const [rock] = game.things;
  for (const [player, side] of [
    [ann, 1],
    [bo, -1],
  ] as const) {
    player.set({ x: rock.x - 100 * side, y: rock.y, vx: rock.vx, vy: rock.vy, rot: side > 0 ? 0 : Math.PI });
    player.press("fire");
  }
  await game.stepAsync(0.1);
  assert.equal(ann.me.score + bo.me.score, 10);
  const sizes = game.things.filter(({ id, size }) => id === rock.id || size < 3).map(({ size }) => size);
  assert.deepEqual(sizes, [2, 2]);
});

test("a shot does nothing to a shielded ship, and later wrecks it and pays once", async () => {
  const [game, ann, bo] = gather(FILE, ["Ann", "Bo"]);
  // Far from every rock, and new ones take a while to harden.
  const duelAt = async (x) => {
    bo.set({ x, y: 0 });
    await fire(game, ann, bo.me);
  };
  await duelAt(10_000);
  assert.deepEqual([bo.me.alive, ann.me.score < 200], [true, true]);
  await game.stepAsync(3.6);
  for (const [index, player] of [ann, bo].entries()) player.set({ x: 20_000, y: 500 * index });
  await game.stepAsync(0.2);
  const { score } = ann.me;
  await duelAt(30_000);
  assert.deepEqual([bo.me.alive, ann.me.score], [false, score + 200]);
  ann.reload();
  await game.stepAsync(2);
  assert.deepEqual([bo.me.alive, ann.me.score], [true, score + 200]);
});
