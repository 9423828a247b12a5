// What reaches the examples' boards and Kickoff's purse, under their real referees. The matches run side by side.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { becomes, sleep, until } from "../../../../tools/harness/clients.mjs";
import { freePorts, startHub } from "../../../../tools/harness/hub.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { exampleGame, exampleModule } from "../../../../tools/harness/screenless-page.mjs";
import { forgerOf, play, profileOf, scoreOf, tabOf, towards } from "../support/examples.mjs";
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

const { GATES, ROAD, road } = exampleModule("rally", "track.js");
const rally = exampleGame("rally");
const race = (car, out = 0) => ({ ...towards(car, road((car.gate + 0.3) / GATES, out)), boost: true });

/** Drives with Rally's own `move`, until a lap has a time. `steps` is how many inputs that lap took. */
function rehearse(start, steer, most = 2000) {
  const inputs = [];
  let car = start;
  let lapAt;
  while (!car.lap && inputs.length < most) {
    inputs.push(steer(car));
    car = { ...car, ...rally.move({ now: inputs.length / 60 }, { ...car, input: inputs.at(-1) }, 1 / 60) };
    car.reload = Math.max(0, car.reload);
    if (car.gate) lapAt ??= inputs.length;
  }
  return { car, inputs, steps: inputs.length - lapAt };
}

describe("the examples", { concurrency: true }, () => {
  test("Rally times no lap that goes the wrong way or round the line, and none is won on the grass or by a diagonal", () => {
    const at = (laps, out) => ({ ...road(laps, out), angle: 0, vx: 0, vy: 0, reload: 0, gate: 0, lapFrom: 0, lap: 0 });
    const lapsOf = ({ x, y }) => Math.atan2((x - road(0).x) / 1.3, (road(0).y + road(0.5).y) / 2 - y) / (2 * Math.PI);
    const honest = rehearse(at(-0.02), race);
    assert.equal(honest.car.lap, Math.ceil((honest.steps / 60) * 100) / 100);

    const backwards = rehearse(at(-0.02), (car) => towards(car, road(lapsOf(car) - 0.05)), 20_000).car;
    assert.deepEqual([backwards.gate > 2 * GATES, backwards.lap], [true, 0]);
    assert.equal(rehearse(at(0.03), race).car.gate, 2 * GATES + 1);
    const infield = rehearse(at(-0.02, -2 * ROAD), (car) => race(car, -1.5 * ROAD)).car;
    assert.ok(infield.lap > honest.car.lap, `${infield.lap} s`);
    const [long, unit] = [1, Math.SQRT1_2].map((way) => rehearse(at(0), () => ({ x: way, y: way }), 20).car);
    assert.ok(Math.abs(long.vx - unit.vx) < 1e-9);
  });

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

  const { alive, bearing, distance } = exampleModule("skirmish", "arena.js");
  /** Walks up to the player that `targetOf(g)` gives, and fires from close by. */
  const hunt = (targetOf) => (g) => {
    const target = targetOf(g);
    const isNear = distance(g.me, target) < 80;
    const way = isNear ? { x: 0, y: 0 } : towards(g.me, target);
    return { ...way, angle: bearing(g.me, target), dash: distance(g.me, target) > 300, fire: isNear && alive(target) };
  };
  const knockoutsBy = ({ effects, g }) => effects.filter(([, name, { by }]) => name === "boom" && by === g.me.id);

  test("Skirmish: knocking out another person counts, and one's own second tab does not", async (t) => {
    const [ann, annToo, , bob] = await tabsOf(t, "skirmish", "Ann", "Ann", "Cy", "Bob");
    await play(ann);
    ann.play = hunt((g) => g.player((knockoutsBy(ann).length ? bob : annToo).g.me.id));
    await until(() => knockoutsBy(ann).length === 2, MATCH_MS);
    ann.play = () => ({ fire: false });
    assert.equal(bob.g.me.backAt > 0, true);
    await until(() => scoreOf(hub, "skirmish", "Ann"));
    assert.equal(await scoreOf(hub, "skirmish", "Ann"), 1);
  });

  test("Skirmish: knocking out a bot does not count", async (t) => {
    const [eve, , eveToo] = await tabsOf(t, "skirmish", "Eve", "Eve", "Eve");
    await play(eve);
    for (const tab of [eve, eveToo]) tab.play = hunt((g) => g.players.find(({ id }) => g.isBot(id)));
    await until(() => [eve, eveToo].flatMap(knockoutsBy).length, MATCH_MS);
    await sleep(500);
    assert.equal(await scoreOf(hub, "skirmish", "Eve"), undefined);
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

  const { H, W } = exampleModule("kickoff", "pitch.js");
  const stepAside = ({ me }) => ({ x: 0, y: me.y > H / 2 ? 1 : -1 });
  /** Gets behind the ball and drives it into the goal at `goalX`. */
  const strike = (goalX) => (g) => {
    const { ball, goal } = g.shared;
    const way = towards(ball, { x: goalX, y: H / 2 });
    const toBall = towards(g.me, ball);
    const lined = way.x * toBall.x + way.y * toBall.y;
    if (goal) return { x: 0, y: 0, kick: false };
    if (lined > 0.97) return { ...toBall, kick: true };
    const side = lined < 0 ? 60 * (Math.sign(way.x * toBall.y - way.y * toBall.x) || 1) : 0;
    const behind = { x: ball.x - 50 * way.x + side * way.y, y: ball.y - 50 * way.y - side * way.x };
    return { ...towards(g.me, behind), kick: false };
  };
  /** The first tab scores for team 0 until the match is won. `after(goals)` runs after each goal. */
  async function winKickoff(tabs, after = () => {}) {
    for (const tab of tabs) tab.play ??= stepAside;
    if (tabs[0].play === stepAside) tabs[0].play = strike(W);
    await play(...tabs);
    for (const goals of [1, 2, 3]) {
      await until(() => tabs[0].g.shared.score[0] === goals, MATCH_MS);
      await after(goals);
    }
    await until(() => tabs[0].room.result);
  }

  test("Kickoff: a win counts once for a person, and goals but no own goal buy a look that later rooms see", async (t) => {
    const tabs = await tabsOf(t, "kickoff", "Ann", "Bob", "Ann", "Cy");
    const [ann, bob] = tabs;
    await winKickoff(tabs, (goals) => {
      if (goals === 2) [ann.play, bob.play] = [stepAside, strike(W)];
    });
    await becomes(() => scoreOf(hub, "kickoff", "Ann"), 1);
    assert.equal(await scoreOf(hub, "kickoff", "Bob"), undefined);
    await becomes(() => [ann, bob].map(({ g }) => g.profile(g.me.id).coins), [2, undefined]);

    const verdicts = [];
    for (const action of [
      ["buy", "panda"],
      ["wear", "panda"],
      ["buy", "star"],
      ["buy", "star"],
      ["wear", "toString"],
      ["buy", {}],
    ]) {
      verdicts.push((await ann.g.act(...action)).ok);
    }
    assert.deepEqual(verdicts, [false, false, true, false, false, false]);
    const { coins, owned, look } = await profileOf(hub, "kickoff", "Ann");
    assert.deepEqual([coins, owned, look], [1, { star: true }, "star"]);

    const [di, annLater] = await tabsOf(t, "kickoff", "Di", "Ann");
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

  test("Kickoff: a win over one's own tabs earns coins and no place on the board", async (t) => {
    await winKickoff(await tabsOf(t, "kickoff", "Eve", "Eve", "Eve", "Eve"));
    await becomes(async () => (await profileOf(hub, "kickoff", "Eve")).coins, 3);
    assert.equal(await scoreOf(hub, "kickoff", "Eve"), undefined);
  });

  test("Kickoff: whoever joins for the last goal has no part in the win", async (t) => {
    const tabs = await tabsOf(t, "kickoff", "Fay", "Gus", "Hal", "Ivy");
    await winKickoff(tabs, async (goals) => {
      if (goals !== 2) return;
      tabs[0].play = stepAside;
      tabs[2].room.leave();
      await until(() => tabs[0].g.players.some(({ id }) => tabs[0].g.isBot(id)));
      const late = await tabOf(t, hub, "kickoff", "Jo", tabs[0]);
      assert.equal(late.g.me.team, 0);
      [late.play, tabs[0].play] = [stepAside, strike(W)];
    });
    await becomes(() => scoreOf(hub, "kickoff", "Fay"), 1);
    for (const name of ["Hal", "Jo"]) assert.equal(await scoreOf(hub, "kickoff", name), undefined);
  });
});
