// The parts of prediction, with time passed in.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { createCameraRig } from "../../../main/ts/game/screen/camera.ts";
import { roomOf } from "../../../main/ts/room/facade/room.ts";
import { InputQueue, timed } from "../../../main/ts/room/host/input-queue.ts";
import { LocalLink } from "../../../main/ts/room/link/local-link.ts";
import { checkOptions } from "../../../main/ts/room/options/check.ts";
import { completeSpec } from "../../../main/ts/room/options/spec.ts";
import { EarlyEffects } from "../../../main/ts/room/session/early-effects.ts";
import { Session } from "../../../main/ts/room/session/session.ts";
import { settingsOf } from "../../../main/ts/room/session/settings.ts";
import { replace } from "../../../main/ts/room/state/merge.ts";
import { readOnly } from "../../../main/ts/room/state/read-only.ts";
import { Engine } from "../../../main/ts/rules/engine.ts";
import { firstHit } from "../../../main/ts/rules/first-hit.ts";
import { SEEDED } from "../support/arbitraries.ts";

/** A page and the rules, step by step. `delayOf(step)` is how many steps an input takes, and word of it back. */
function exchange(steps, delayOf, inputAt) {
  const queue = new InputQueue();
  const [made, applied, onTheWay, pawns] = [[], [], [], []];
  let pawn = { ack: 0, at: 0 };
  for (let now = 1; now <= steps + 200; now++) {
    const heard = pawns[now - 4] ?? { ack: 0, at: 0 };
    const pending = made.filter(({ number }) => number > heard.ack);
    const lastAt = pending.reduce((at, input) => timed(input, at).at, heard.at);
    if (now <= steps && pending.length < 60 && lastAt < now) {
      made.push({ number: now, lag: 0, values: [inputAt(now)] });
      onTheWay.push([now + delayOf(now), made.at(-1)]);
    }
    while (onTheWay[0]?.[0] <= now) queue.add(onTheWay.shift()[1]);
    for (const input of queue.take(pawn, now - 30, now, true)) {
      pawn = { ack: input.number, at: input.at };
      applied.push({ ...input, now });
    }
    pawns[now] = pawn;
  }
  return { made, applied };
}

test("inputs are applied once, in order and never ahead of the clock, and only equal ones share a step", () => {
  const delays = fc.array(fc.oneof({ arbitrary: fc.nat(4), weight: 30 }, fc.nat(120)), { minLength: 1, maxLength: 80 });
  const property = fc.property(delays, fc.integer({ min: 1, max: 20 }), (delay, run) => {
    const { made, applied } = exchange(
      400,
      (step) => delay[step % delay.length],
      (step) => Math.floor(step / run),
    );
    assert.deepEqual(
      applied.map(({ number }) => number),
      made.map(({ number }) => number),
    );
    for (const [index, { at, now, values }] of applied.entries()) {
      const [last, lastButOne] = [applied[index - 1], applied[index - 2]];
      assert.ok(at > (last?.at ?? 0) && at <= now + 2 && at >= now - 30 && lastButOne?.now !== now);
      if (last?.now === now) assert.deepEqual(values, last.values);
    }
  });
  fc.assert(property, SEEDED);
});

test("the delay that a stall leaves behind goes away, even if no two inputs are equal", () => {
  for (const stall of [10, 25, 200]) {
    for (const inputAt of [() => 0, (step) => step]) {
      const { made, applied } = exchange(700, (step) => (step === 50 ? stall : 2), inputAt);
      const { now, number } = applied.at(-1);
      assert.ok(now - number <= 3, `${now - number} steps late after a stall of ${stall}`);
      assert.ok(made.length >= 700 - stall - 5, `${700 - made.length} steps lost to a stall of ${stall}`);
    }
  }
});

test("an effect shows once, however often it is replayed and wherever it turns out to be", () => {
  const effects = new EarlyEffects();
  assert.equal(effects.raise("kick", { by: "ann", x: 1.5 }, 0), true);
  effects.beginReplay(10);
  assert.equal(effects.raise("kick", { by: "ann", x: 2.5 }, 10), false);
  assert.equal(effects.raise("kick", { by: "ann", x: 9.5 }, 10), true);
  assert.equal(effects.confirm("kick", { by: "bob", x: 2 }), false);
  assert.deepEqual(
    [1, 2, 3].map((x) => effects.confirm("kick", { by: "ann", x })),
    [true, true, false],
  );

  effects.raise("tap", { seat: 2 }, 10);
  assert.deepEqual(
    [1, 2].map((seat) => effects.confirm("tap", { seat })),
    [false, true],
  );

  effects.raise("goal", null, 20);
  for (const time of [30, 2000]) effects.beginReplay(time);
  assert.equal(effects.confirm("goal", null), false);
});

test("firstHit takes the nearest target on the part of the path that is new", () => {
  const shot = { id: "s", x: 100, y: 0, vx: 600, vy: 0, age: 1 / 6, r: 2 };
  const [behind, near, far, aside] = [
    { x: 20, y: 0 },
    { x: 92, y: 0, r: 1 },
    { x: 99, y: 0 },
    { x: 50, y: 7.1 },
  ];
  const hit = (unseen, targets) => firstHit({ flight: () => ({ unseen, lag: 0 }) }, undefined, shot, targets, 5);
  assert.equal(hit(Infinity, [far, near, behind]), behind);
  assert.equal(hit(1 / 60, [behind, far, { ...near, x: 90 }])?.x, 90);
  assert.equal(hit(1 / 60, [behind, { x: 108, y: 0 }]), undefined);
  assert.equal(hit(Infinity, [aside]), undefined);
  assert.equal(hit(0, [far]), far);
});

/** Plays a game with no hub on a screen of `hz`, and gives what `read` made of each of its frames after the first second. */
async function drawnAt(t, hz, game, read) {
  let time = 0;
  t.mock.method(performance, "now", () => time);
  const spec = completeSpec({ namespace: "test", player: { x: [0, 1e4] } });
  const session = new Session(settingsOf(spec, true), (listener) => new LocalLink(listener, spec, "", {}, new Map()));
  await session.entered;
  const room = roomOf(session, false, { name: String });
  const drawn = [];
  const tools = { readOnly, replace, checkOptions };
  const engine = new Engine(
    { ...game, frame: (g) => time > 1000 && drawn.push(read(g)) },
    { tools, showError: assert.fail },
  );
  engine.enter(room);
  await room.start({ save: false });
  for (; time < 2000; time += 1000 / hz) {
    engine.step();
    engine.draw(() => engine.callbacks.call("drawing", "frame", 0));
  }
  room.leave();
  return drawn;
}

const OWN_MOTION = {
  "me.set": [{ update: (g, dt) => g.me.set({ x: g.me.x + 120 * dt }) }, (g) => g.players[0].x],
  move: [{ move: (_g, p, dt) => ({ x: p.x + 120 * dt }) }, (g) => g.me.x],
  simulate: [
    { simulate: (g, dt) => g.shared.set({ ball: { x: (g.shared.ball?.x ?? 0) + 120 * dt } }) },
    (g) => g.shared.ball.x,
  ],
  host: [{ host: (g, dt) => g.shared.set({ x: (g.shared.x ?? 0) + 120 * dt }) }, (g) => g.shared.x],
};

for (const [name, [game, read]] of Object.entries(OWN_MOTION)) {
  test(`motion by ${name} is even on every frame of a fast screen`, async (t) => {
    for (const hz of [75, 120, 144]) {
      const drawn = await drawnAt(t, hz, game, read);
      const errors = drawn.slice(1).map((x, index) => Math.abs(x - drawn[index] - 120 / hz));
      assert.ok(drawn.length >= hz - 1 && Math.max(...errors) < 1e-3, `off by ${Math.max(...errors)} at ${hz} Hz`);
    }
  });
}

test("a screen of 60 Hz draws the last step itself, and no screen draws the way to a snap", async (t) => {
  const [game] = OWN_MOTION.move;
  assert.ok(
    (await drawnAt(t, 60, game, (g) => g.me.x / 2)).every((steps) => Math.abs(steps - Math.round(steps)) < 1e-6),
  );
  const hops = { update: (g) => g.me.set({ x: 100 - g.me.x }, { snap: true }) };
  assert.deepEqual(new Set(await drawnAt(t, 144, hops, (g) => g.me.x)), new Set([0, 100]));
});

test("a camera that update moves is as far behind as the picture, and one that draw moves is not", () => {
  const { camera, endStep, trail } = createCameraRig(
    () => [100, 100],
    Infinity,
    () => {},
  );
  for (const x of [10, 20]) {
    camera.follow(x, 0);
    endStep();
  }
  trail(0.25);
  assert.equal(camera.view.x + 50, 17.5);
  camera.follow(30, 0);
  assert.equal(camera.view.x + 50, 30);
});
