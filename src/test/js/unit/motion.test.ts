// A writer's motion as another page draws it, with time passed in.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DeadReckoning } from "../../../main/ts/room/interpolation/dead-reckoning.ts";
import { SampleBuffer } from "../../../main/ts/room/interpolation/sample-buffer.ts";
import { PredictedSource } from "../../../main/ts/room/outbox/predicted-source.ts";
import { Source } from "../../../main/ts/room/outbox/source.ts";
import { Things } from "../../../main/ts/room/outbox/things.ts";
import { UndoLog } from "../../../main/ts/room/outbox/undo-log.ts";
import { fit, fitPatch } from "../../../main/ts/room/state/fields.ts";

const near = (actual, expected, within = 1e-6) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected}`);

/** Writes `path(seconds)` and draws it every 10 ms for 2 s. A sample may go out every `gap` ms. */
function watch(fields, path, { predict = false, gap = 50 } = {}) {
  const at = (time) => fitPatch(fields, path(time / 1000));
  const source = predict ? new PredictedSource(at(0), fields) : new Source(at(0), 50);
  source.announce(0);
  const sent = [source.take(0, true, false)];
  const track = predict ? new DeadReckoning(sent[0], fields) : new SampleBuffer(sent[0], 1200, fields);
  const drawn = [];
  for (let now = 10; now <= 2000; now += 10) {
    source.set(at(now), now, now);
    const sample = now % gap === 0 && source.take(now, true, false);
    if (sample) {
      sent.push(sample);
      track.push(sample, gap, now);
    }
    const time = predict ? now : now - 2 * gap;
    if (time > gap) drawn.push({ ...fitPatch(fields, track.at(time)), truth: at(time) });
  }
  return { drawn, sent };
}

const BOARD = { x: [0, 800], y: [0, 800], vx: "number", vy: "number" };

test("a wrap round the board is a jump, while the other field moves on", () => {
  for (const options of [{}, { gap: 200 }, { predict: true }]) {
    for (const vx of [100, -100]) {
      const path = (seconds) => ({ x: (800 + vx * (seconds - 1.025)) % 800, y: 50 * seconds, vx, vy: 50 });
      for (const { x, y, truth } of watch(BOARD, path, options).drawn) {
        assert.ok(x < 110 || x > 690, `drawn at ${x}`);
        near(y, truth.y);
      }
    }
  }
});

test("a wrap gives no speed to a late update, and a step of half the range still slides", () => {
  const drawn = (from, to, fields) => {
    const track = new SampleBuffer({ time: 0, tree: { x: from } }, 1200, fields);
    track.push({ time: 50, tree: { x: to } }, 50);
    return [25, 50, 100].map((time) => track.at(time).x);
  };
  assert.deepEqual(drawn(799, 1, BOARD), [799, 1, 1]);
  assert.deepEqual(drawn(0, 400, BOARD), [200, 400, 800]);
  assert.deepEqual(drawn(0, 800, { x: "number" }), [400, 800, 1600]);
});

test("a predicted wrap is sent without waiting for the next correction", () => {
  const { sent } = watch(BOARD, (s) => ({ x: (796 + 100 * s) % 800, y: 0, vx: 100, vy: 0 }), { predict: true });
  assert.deepEqual(
    sent.map(({ time }) => time),
    [0, 50],
  );
});

test("an angle in degrees turns evenly, and a steady turn needs no corrections", () => {
  for (const name of ["angle", "rot"]) {
    for (const range of [
      [-180, 180],
      [0, 360],
    ]) {
      for (const options of [{}, { gap: 200 }, { predict: true }]) {
        for (const speed of [250, -250]) {
          const fields = { [name]: range, [`v${name}`]: "number" };
          const { drawn, sent } = watch(fields, (s) => ({ [name]: 1 + speed * s, [`v${name}`]: speed }), options);
          for (const frame of drawn) near(frame[name], frame.truth[name]);
          if (options.predict) assert.equal(sent.length, 1);
        }
      }
    }
  }
  for (const { angle, truth } of watch({ angle: [-90, 90] }, (s) => ({ angle: 80 * s - 80 })).drawn)
    near(angle, truth.angle);
});

test("a predicted turn in degrees is corrected the short way", () => {
  const track = new DeadReckoning({ time: 0, tree: { angle: 170 } }, { angle: [-180, 180] });
  track.push({ time: 0, tree: { angle: -170 } }, 50, 0);
  near(track.at(50).angle, -185);
});

// The hub is held to the same cases in FieldRuleTest.
test("angles wrap when their range is a whole turn", () => {
  for (const [name, lo, hi, given, kept] of [
    ["angle", -180, 180, 190, -170],
    ["angle", -180, 180, 180, 180],
    ["rot", 0, 360, -10, 350],
    ["rot", 0, 360, 725, 5],
    ["rot", 0, 359, 361, 1],
    ["rot", 0, 6.28, -1, 5.283185307179586],
    ["angle", 0, 90, 100, 90],
    ["x", 0, 360, 370, 360],
  ]) {
    assert.equal(fit(name, [lo, hi], given), kept);
  }
});

const numbers = (...names) => Object.fromEntries(names.map((name) => [name, "number"]));
const LONGITUDE = 13.404954;

test("slow motion of any field is drawn where it is", () => {
  for (const name of ["x", "y", "z", "angle", "rot", "qx"]) {
    for (const predict of [false, true]) {
      for (const speed of [0.00001, -0.003, 0.1]) {
        const path = (seconds) => ({ [name]: LONGITUDE + speed * seconds, [`v${name}`]: speed });
        for (const frame of watch(numbers(name, `v${name}`), path, { predict }).drawn)
          near(frame[name], frame.truth[name], 1e-12);
      }
    }
  }
});

test("deep in shared state, steps of 0.01 are rounded, and slow ones are exact even across a jump", () => {
  const at = (step) => ({ cars: [{ x: LONGITUDE + step * 1e-6 + (step > 5 ? 1 : 0), y: 1 / 3 + step * 0.01 }] });
  const source = new Source(at(0), 50);
  for (let step = 1; step < 10; step++) {
    source.set(at(step), step * 50, step * 50);
    const [{ x, y }] = source.take(step * 50, true, false).tree.cars;
    assert.equal(x, at(step).cars[0].x);
    if (step > 1) assert.equal(y, (333 + step * 10) / 1000);
  }
});

test("a slow predicted player's turn is sent, a fast one is rounded, and one who glides to a halt falls silent", () => {
  const predicted = (path) => watch(numbers("x", "vx"), path, { predict: true });
  const back = predicted((s) => ({ x: LONGITUDE + 1e-5 * Math.abs(s - 1), vx: s < 1 ? -1e-5 : 1e-5 }));
  for (const { x, truth } of back.drawn) near(x, truth.x, 1e-6);
  const glide = predicted((s) => ({ x: -Math.exp(-10 * s) / 3, vx: Math.exp(-10 * s) / 0.3 }));
  assert.deepEqual(glide.sent[0].tree, { x: -0.333, vx: 3.333 });
  assert.ok(glide.sent.filter(({ time }) => time > 1000).length <= 1);
});

test("a thing is rounded only along the ways that it moves fast", () => {
  const things = new Things(new UndoLog());
  const id = things.spawn("me", 0, "bus", { x: LONGITUDE, vx: 0.00001, y: 1 / 3, vy: 1 / 3, rot: 1 / 7 });
  things.change("me", 1000, id, { riders: 2 });
  const [{ x, y, rot }] = things.at(2000);
  near(x, LONGITUDE + 0.00002, 1e-12);
  near(y, 0.999, 1e-12);
  assert.equal(rot, 1 / 7);
});
