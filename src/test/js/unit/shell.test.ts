import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { AdaptiveQuality } from "../../../main/ts/game/extras/adaptive-quality.ts";
import { Held } from "../../../main/ts/game/input/held.ts";
import { withRoom } from "../../../main/ts/game/invites/address.ts";
import { createCameraRig } from "../../../main/ts/game/screen/camera.ts";
import { Pacer } from "../../../main/ts/game/screen/pacer.ts";
import { NAMED_TONES, synthesise } from "../../../main/ts/game/sound/tones.ts";
import { FixedSteps, STEP } from "../../../main/ts/rules/fixed-steps.ts";
import { ScopedViews } from "../../../main/ts/rules/scoped-views.ts";
import { breadth, nearOthers, onRing } from "../../../main/ts/rules/spawn.ts";

const seeded = { seed: 7, numRuns: 200 };

test("steps keep to the clock at any screen rate, and are never ahead of it", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 80 }), { minLength: 1, maxLength: 200 }), (gaps) => {
      const steps = new FixedSteps();
      let now = 0;
      let count = 0;
      for (const gap of gaps) {
        now += gap / 1000;
        for (const at of steps.due(now)) assert.ok(Math.abs(at - ++count * STEP) < 1e-9 && at <= now + 1e-9);
      }
      assert.ok(now - count * STEP < 1.25 * STEP);
    }),
    seeded,
  );
});

test("a stall is caught up by a tenth of a second at most", () => {
  assert.equal(new FixedSteps().due(5).length, 6);
});

test("a jittering 60 Hz screen settles on one step a frame", () => {
  const steps = new FixedSteps();
  const counts = Array.from({ length: 100 }, (_, i) => steps.due((i + 1) * STEP + (i % 2 ? 0.001 : -0.001)).length);
  assert.deepEqual(new Set(counts.slice(2)), new Set([1]));
});

Object.assign(globalThis, { devicePixelRatio: 3 });

function device(automatic = true) {
  const quality = new AdaptiveQuality(automatic);
  const pace = new Pacer((measured) => {
    quality.judge(measured);
    return quality.level;
  });
  let time = 0;
  const run = (seconds: number, fps: number, cost: number) => {
    for (let frame = 0; frame < seconds * fps; frame++) {
      time += 1000 / fps;
      pace.frame(time, () => cost);
    }
    return `${pace.level.cap}${pace.level.halfRate ? " half" : ""}`;
  };
  return { pace, quality, run };
}

test("drawing steps down every three slow seconds and up every fifteen fast ones", () => {
  const { pace, run } = device();
  assert.equal(run(2.5, 40, 1), "2");
  assert.deepEqual([run(0.6, 40, 1), run(3.1, 60, 13)], ["1.5", "1"]);
  assert.deepEqual([run(3.1, 30, 1), run(3.1, 40, 1)], ["0.75", "0.75 half"]);
  assert.equal(run(30, 60, 8), "0.75 half");
  assert.equal(pace.fps, 30);
  assert.deepEqual([run(13, 60, 1), run(4, 60, 1), run(60, 60, 1)], ["0.75 half", "0.75", "2"]);
});

test("a step that brings no more frames is undone, and tried again only when the frames fall further", () => {
  const { run } = device();
  const seconds = Array.from({ length: 300 }, () => run(1, 30, 0.2));
  assert.match(seconds.join(" "), /^(2 ){3}(1\.5 ){3}(2 ){60,66}(1 ){3,4}2( 2)+$/);
  assert.deepEqual([run(4.2, 20, 0.2), run(10, 30, 0.2), run(7, 30, 0.2)], ["1.5", "1.5", "2"]);
  run(2, 60, 0.2);
  assert.equal(run(4.2, 30, 0.2), "1.5");
});

test("a device that needs two steps to reach its screen's next rate gets them in the end", () => {
  const { pace, run } = device();
  for (let second = 0; second < 80; second++) run(1, pace.level.cap > 1 ? 30 : 60, 6);
  assert.equal(run(60, 60, 6), "1");
});

test("steps that a screen's own pixel ratio makes idle are not judged, and costly drawing is never stepped back up", (t) => {
  t.after(() => Object.assign(globalThis, { devicePixelRatio: 3 }));
  globalThis.devicePixelRatio = 1;
  const plain = device();
  assert.deepEqual([plain.run(9.6, 30, 0.2), plain.run(3.2, 30, 0.2)], ["0.75", "2"]);
  assert.equal(device().run(60, 30, 25), "0.75 half");
});

test("a short stutter changes nothing", () => {
  const { run } = device();
  for (let round = 0; round < 5; round++) assert.deepEqual([run(1, 20, 1), run(3, 60, 1)], ["2", "2"]);
});

test("under twenty frames a second a page is starved, with automatic quality off too", () => {
  const { quality, run } = device(false);
  assert.deepEqual([run(2, 15, 30), quality.starved], ["2", false]);
  assert.deepEqual([run(2, 15, 30), quality.starved], ["2", true]);
  run(5, 30, 1);
  assert.equal(quality.starved, false);
});

const field = [
  [0, 0],
  [1000, 800],
] as const;

test("ring places are evenly spread and a gap apart", () => {
  for (let count = 2; count <= 16; count++) {
    const [[ax, ay], [bx, by]] = [onRing(field, 100, 0, count), onRing(field, 100, 1, count)];
    assert.ok(Math.hypot(ax - bx, ay - by) > 99.99);
    assert.ok(Math.abs(Math.hypot(ax - 500, ay - 400) - Math.hypot(bx - 500, by - 400)) < 1e-9);
  }
});

test("on flat ground the first places are in a row, a gap apart where that fits", () => {
  const ground = [
    [0, 400],
    [800, 400],
  ] as const;
  const row = (gap: number) => [0, 1, 2, 3].map((index) => onRing(ground, gap, index, 4).join());
  assert.deepEqual(row(100), ["250,400", "350,400", "450,400", "550,400"]);
  assert.deepEqual(row(500), ["100,400", "300,400", "500,400", "700,400"]);
  assert.equal(breadth(ground), 800);
});

test("looking one player up while drawing asks about that player alone", () => {
  const asked: string[] = [];
  const view = { players: [..."abc"].map((id) => ({ id })), shared: {} };
  const isReady = (id: string) => asked.push(id) && id !== "c";
  const room = { ...view, eased: () => view, spec: { player: { x: Number } }, loop: { isReady } };
  const views = new ScopedViews(() => room as never, { scope: "drawing", options: {} } as never);
  assert.deepEqual([views.player("b"), views.player("c"), asked], [{ id: "b" }, undefined, ["b", "c"]]);
});

test("a later spawn is inside the area, with its nearest neighbour a gap away", () => {
  const spot = fc.tuple(fc.integer({ min: 0, max: 1000 }), fc.integer({ min: 0, max: 800 }));
  const others = fc.array(spot, { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(others, fc.integer({ min: 0, max: 99 }), (others, chance) => {
      const [x, y] = nearOthers(field, 150, others, () => chance / 100);
      assert.ok(x >= 0 && x <= 1000 && y >= 0 && y <= 800);
      assert.ok(Math.abs(Math.min(...others.map(([ox, oy]) => Math.hypot(ox - x, oy - y))) - 150) < 1e-6);
    }),
    seeded,
  );
});

test("the camera stops at the world's edges and centres a world smaller than its view", () => {
  const { camera } = createCameraRig(
    () => [200, 100],
    [1000, 150],
    () => {},
  );
  camera.follow(-50, 999);
  assert.deepEqual(camera.view, { x: 0, y: 50, w: 200, h: 100 });
  camera.zoom = 0.5;
  camera.follow(500, 0);
  assert.deepEqual(camera.view, { x: 300, y: -25, w: 400, h: 200 });
});

test("a tap lasts one step, and a button stays down until its last finger lifts", () => {
  const held = new Held();
  held.press("key", ["fire"]);
  held.release("key");
  assert.deepEqual([held.down("fire"), held.pressed("fire")], [true, true]);
  held.endStep();
  assert.equal(held.down("fire"), false);
  held.press("thumb", ["fire"]);
  held.press("finger", ["fire"]);
  held.endStep();
  held.release("thumb");
  assert.deepEqual([held.down("fire"), held.pressed("fire")], [true, false]);
});

test("a tone has its pitch, and every named one is audible without clipping", () => {
  const samples = synthesise({ freq: 440, duration: 1 }, 48000, true);
  const rises = samples.filter((sample, index) => sample >= 0 && samples[index - 1] < 0).length;
  assert.ok(Math.abs(rises - 440) <= 1);
  for (const [name, tone] of Object.entries(NAMED_TONES)) {
    const peak = synthesise(tone, 48000, false).reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    assert.ok(peak > 0.05 && peak <= 1, name);
  }
});

test("a room code goes into an address, or out of it, and nothing else changes", () => {
  assert.equal(
    withRoom("http://a.example/g/?room=OLD&x=a+b&rooms#h", "NEW"),
    "http://a.example/g/?x=a+b&rooms&room=NEW#h",
  );
  assert.equal(withRoom("http://a.example/g/?room=OLD", ""), "http://a.example/g/");
  assert.equal(withRoom("http://a.example/?cup&amp;ROOM=OLD).&a=1", "NEW"), "http://a.example/?cup&a=1&room=NEW");
});
