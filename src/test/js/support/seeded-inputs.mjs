// Seeded play in the game `walk`, and the checks that follow it whatever went wrong on the way.
import assert from "node:assert/strict";
import { becomes } from "../../../../tools/harness/clients.mjs";
import { seededRandom } from "../../../../tools/harness/proxy.mjs";

export const SEED = Number(process.env.ACTION_SEED ?? 1);

/**
 * Every page turns and taps at random, in runs of equal inputs and of changing ones. Each keeps what its fields must come to
 * if the rules apply all its inputs once and in order. Resolves, once `during` has, when every copy shows that.
 */
export async function playSeeded(game, pages, during) {
  const expected = pages.map((page, index) => {
    const random = seededRandom(SEED * 100 + index);
    const fields = { x: 100, y: 100, taps: 0, trail: 0 };
    let [x, wobbles] = [0, false];
    page.update = (g, dt) => {
      if (random() < 0.03) wobbles = !wobbles;
      if (wobbles || random() < 0.05) x = 2 * random() - 1;
      const input = { x, y: 0, tap: random() < 0.1 };
      g.input(input);
      const { steps: _steps, ...next } = game.move(g, { ...fields, input }, dt);
      Object.assign(fields, next);
    };
    return fields;
  });
  const playsOn = async () => {
    const before = expected.map(({ taps }) => taps);
    await becomes(() => expected.every(({ taps }, index) => taps > before[index] + 3), true);
  };
  await playsOn();
  await during(playsOn);

  for (const page of pages) {
    page.update = undefined;
    page.g.input({ x: 0, tap: false });
  }
  const fieldsIn = ({ players }) => players.map(({ x, y, taps, trail }) => ({ x, y, taps, trail }));
  for (const { room, errors, corrections } of pages) {
    await becomes(() => fieldsIn(room), expected);
    await becomes(() => fieldsIn(room.eased()), expected);
    assert.deepEqual([errors, corrections], [[], []], `with ACTION_SEED=${SEED}`);
  }
}
