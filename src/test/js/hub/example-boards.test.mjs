// What reaches the examples' boards and Kickoff's purse, over real links and from forged pages. The matches run side by side.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { becomes, sleep, until } from "../../../../tools/harness/clients.mjs";
import { freePorts, startHub } from "../../../../tools/harness/hub.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { GATES, race, rehearse, road, stepAside, strike } from "../support/example-players.mjs";
import { forgerOf, play, profileOf, scoreOf, tabOf } from "../support/examples.mjs";
import { section } from "../support/raw-page.mjs";
import { keyFile } from "../support/tokens.mjs";

const args = ["--auth-key", keyFile()];
const MATCH_MS = 90_000;

let hub;
before(async () => {
  hub = await startHub({ args });
});
after(async () => {
  await hub.stop();
  assert.doesNotMatch(hub.output(), /A referee (threw|does not load)/);
});

/** A room of these people, who take the teams in turn. Four leave no place for a bot. */
async function tabsOf(t, game, ...names) {
  const tabs = [];
  for (const name of names) tabs.push(await tabOf(t, hub, game, name, tabs[0]));
  await until(() => tabs[0].room.players.some(({ id }) => id === tabs.at(-1).room.me.id));
  return tabs;
}

async function delayed(t, delay) {
  const proxy = await startProxy(hub, { delay });
  t.after(() => proxy.close());
  return proxy;
}

describe("the examples", { concurrency: true }, () => {
  test("Rally: a lap on a delayed link is on the board, and the car is never put right", async (t) => {
    const ann = await tabOf(t, await delayed(t, 60), "rally", "Ann");
    const drawn = [];
    ann.play = ({ me }) => drawn.push({ ...me }) && race(me);
    await play(ann);
    await until(() => ann.g.me.best, MATCH_MS);
    ann.play = () => ({ x: 0, y: 0, boost: false });
    await becomes(() => scoreOf(hub, "rally", "Ann"), ann.g.me.best);

    const { car, steps } = rehearse(drawn[0], race);
    assert.ok(ann.g.me.best >= steps / 60, `${ann.g.me.best} s for ${steps} steps`);
    const finish = drawn.find(({ lap }) => lap);
    assert.ok(Math.hypot(finish.x - car.x, finish.y - car.y) < 0.01);
  });

  test("Rally: fields, actions and effects give a page nothing, and inputs in bunches no shorter lap", async (t) => {
    const [bob] = await tabsOf(t, "rally", "Bob");
    const forger = await forgerOf(t, hub, "rally", "Mal", bob);
    // The bots would finish first.
    for (const name of ["Cy", "Di"]) await tabOf(t, hub, "rally", name, bob);
    await play(bob);
    await until(() => forger.seen().x);
    const grid = forger.seen();
    forger.write(section.fields({ ...road(0.5), gate: 36, lap: 1, best: 1, vx: 9000 }), section.effect("lap", 1));
    forger.act(1, 1, 2, { lap: 1 });
    await sleep(700);
    assert.equal(await forger.fate(), "open");
    assert.deepEqual(forger.seen(), grid);

    // The whole lap is worked out beforehand, and numbered as if it had been driven long ago.
    const { inputs, steps } = rehearse(grid, race);
    const bunch = inputs.map(({ boost, x, y }, index) => section.input(index + 1, [boost, x, y]));
    while (!forger.seen().best) {
      forger.write(bunch);
      await sleep(500);
      assert.ok(bob.g.now < bob.g.startsAt + MATCH_MS / 1000);
    }
    const { best } = forger.seen();
    assert.ok(best >= steps / 60, `${best} s for ${steps} steps`);
    await becomes(() => scoreOf(hub, "rally", "Mal"), best);
    assert.equal(await scoreOf(hub, "rally", "Bob"), undefined);
  });

  test("Rally: a lap through a move to a new hub is no shorter than it was driven", async (t) => {
    const [port] = await freePorts(1);
    let own = await startHub({ args, port });
    const ann = await tabOf(t, own, "rally", "Ann");
    t.after(() => own.kill());
    let steps = 0;
    ann.play = ({ me }) => {
      if (me.gate && !me.lap) steps++;
      return race(me);
    };
    await play(ann);
    await until(() => ann.g.me.gate > GATES / 2);
    await own.stop();
    own = await startHub({ args, port, data: own.data });
    await until(() => ann.g.me.best, MATCH_MS);
    const { best } = ann.g.me;
    assert.ok(best >= steps / 60, `${best} s for ${steps} steps`);
    await until(async () => (await scoreOf(own, "rally", "Ann")) === ann.g.me.best);
  });

  test("Skirmish: a page's own shots and places do nothing, and a flood of inputs fires no faster", async (t) => {
    const [fay] = await tabsOf(t, "skirmish", "Fay");
    const forger = await forgerOf(t, hub, "skirmish", "Mal", fay);
    for (const name of ["Gus", "Hal"]) await tabOf(t, hub, "skirmish", name, fay);
    await play(fay);
    await until(() => fay.g.me.health && forger.seen().health);
    const [{ x, y }, home] = [fay.g.me, forger.seen()];
    const shots = ["a", "b", "c"].map((id) => section.thing(id, { kind: "shot", x, y, vx: 0, vy: 0, r: 50, life: 99 }));
    forger.write(section.fields({ x, y, firing: true }), shots, section.effect("boom", { x, y }));
    await until(() => fay.g.shots.length === 3);
    await sleep(500);
    assert.deepEqual([fay.g.me.health, forger.seen()], [3, home]);

    const from = fay.g.now;
    forger.write(Array.from({ length: 120 }, (_, index) => section.input(index + 1, [0, false, true, 0, 0])));
    const fired = () => fay.effects.filter(([, name]) => name === "shoot").map(([, , shot]) => shot);
    await until(() => fired().length >= 6);
    for (const [index, shot] of fired().entries()) {
      assert.deepEqual([shot.x, shot.y], [home.x, home.y]);
      // Half a second can be saved up.
      assert.ok(shot.firedAt > from - 0.6 + 0.3 * index && shot.firedAt < fay.g.now + 0.1);
    }
    assert.equal(await scoreOf(hub, "skirmish", "Mal"), undefined);
  });

  test("Kickoff: a goal buys a look that later rooms see, and no page can give itself one", async (t) => {
    const [ann, ...others] = await tabsOf(t, "kickoff", "Ann", "Bob", "Ann", "Cy");
    for (const tab of others) tab.play = stepAside;
    ann.play = strike;
    await play(ann, ...others);
    await until(() => ann.g.profile(ann.g.me.id).coins, MATCH_MS);
    for (const { room } of [ann, ...others]) room.leave();

    const [di, annLater] = await tabsOf(t, "kickoff", "Di", "Ann");
    assert.equal((await annLater.g.act("buy", "star")).ok, true);
    const { coins, owned, look } = await profileOf(hub, "kickoff", "Ann");
    assert.deepEqual([coins, owned, look], [0, { star: true }, "star"]);
    const forger = await forgerOf(t, hub, "kickoff", "Mal", di);
    assert.equal((await di.g.act("wear", "star")).ok, false);
    assert.equal((await di.g.setProfile(di.g.me.id, { look: "crown", coins: 99 })).ok, false);
    await di.room.start();
    await until(() => di.g.player(annLater.g.me.id).sign === "⭐" && forger.room.match);
    forger.write(section.fields({ sign: "👑" }));
    assert.equal(await forger.fate(), "open");
    await sleep(200);
    assert.deepEqual([di.g.me.sign, forger.seen().sign], ["", ""]);
  });
});
