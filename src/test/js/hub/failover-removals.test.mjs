import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startMatch, until } from "../../../../tools/harness/clients.mjs";
import { enter, everybodyLeaves, newSpec } from "../../../../tools/harness/counting.mjs";
import { loopbackNodes, startFleet } from "../../../../tools/harness/fleet.mjs";
import { every } from "../support/clients.mjs";

let fleet;
before(async () => {
  fleet = await startFleet(await loopbackNodes());
});
after(() => fleet.close());

/** One page spawns things, and three race to remove each. Returns a function that ends the race and checks it. */
async function race(t, node, spec) {
  const owner = await enter(() => fleet.door(node), spec);
  const racers = [];
  for (const each of fleet.nodes) racers.push(await enter(() => fleet.door(each), spec, owner.code));
  if (!spec.dropIn) await startMatch(owner, ...racers);

  const verdicts = new Map();
  const stopSpawning = every(t, 30, () => owner.things.length < 200 && verdicts.set(owner.spawn("coin"), []));
  for (const [index, racer] of racers.entries()) {
    every(t, 20 + 7 * index, () => {
      for (const { id } of racer.things) verdicts.get(id).push(racer.remove(id));
    });
  }
  const goesOn = async () => {
    await until(() => [owner, ...racers].every((room) => room.online));
    const count = verdicts.size;
    await until(() => [...verdicts.values()].slice(count).filter(({ length }) => length).length > 10);
  };
  await goesOn();

  return async () => {
    await goesOn();
    stopSpawning();
    await until(() => [owner, ...racers].every((room) => !room.things.length));
    const winners = await Promise.all(
      [...verdicts.values()].map(async (asked) => (await Promise.all(asked)).filter(({ ok }) => ok).length),
    );
    assert.deepEqual(
      winners.filter((count) => count !== 1),
      [],
      `of ${winners.length} things`,
    );
  };
}

for (const [index, fault] of ["stop", "kill"].entries()) {
  test(`each thing has one winner when its room's node is ${fault === "stop" ? "stopped" : "killed"}`, async (t) => {
    t.after(everybodyLeaves);
    await fleet.whole();
    const node = fleet.nodes[index];
    const open = { dropIn: true, seats: 0 };
    const specs = [{ seats: 0 }, open, { ...open, view: 500, player: { x: Number, y: Number } }].map(newSpec);
    const checks = await Promise.all(specs.map((spec) => race(t, node, spec)));

    await node[fault]();

    await Promise.all(checks.map((check) => check())).finally(() => fault === "stop" && node.start());
  });
}
