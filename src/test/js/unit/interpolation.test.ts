import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { RenderClock } from "../../../main/ts/room/interpolation/render-clock.ts";
import { SampleBuffer } from "../../../main/ts/room/interpolation/sample-buffer.ts";
import { EMPTY, INTERPOLATED } from "../../../main/ts/room/state/json.ts";
import { merge } from "../../../main/ts/room/state/merge.ts";
import { patch, SEEDED } from "../support/arbitraries.ts";

const REST = { rest: true };
const near = (actual, expected, within = 1e-9) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected}`);

/** Each sample is `[time, tree, flags]`. */
function bufferOf(...given) {
  const [first, ...later] = given.map(([time, tree, flags]) => ({ time, tree, ready: true, rest: false, ...flags }));
  const track = new SampleBuffer(first);
  for (const sample of later) track.push(sample, 50);
  return track;
}

test("eased fields lag at any depth, and everything else is the latest", () => {
  const map = { x: 1 };
  const track = bufferOf(
    [0, { map, a: { b: { x: 0, hp: 9 } } }],
    [50, { map, a: { b: { x: 10, hp: 8 } } }],
    [100, { map, a: { b: { x: 50, hp: 7 } } }],
  );
  assert.deepEqual(track.at(25).a, { b: { x: 5, hp: 7 } });
  assert.equal(track.at(25).map, map);
});

test("angles turn the short way, and quaternions along their arc", () => {
  near(bufferOf([0, { angle: 6 }], [50, { angle: 0.5 }]).at(25).angle, (6.5 + 2 * Math.PI) / 2);
  const aboutZ = (turn, sign) => ({ qx: 0, qy: 0, qz: sign * Math.sin(turn / 2), qw: sign * Math.cos(turn / 2) });
  const drawn = bufferOf([0, aboutZ(0, 1)], [100, aboutZ(2, -1)]).at(25);
  for (const [part, value] of Object.entries(aboutZ(0.5, 1))) near(drawn[part], value);
});

test("late motion keeps its speed for 100 ms and then holds; motion that came to rest does not overshoot", () => {
  const moving = [
    [0, { x: 0 }],
    [50, { x: 5 }],
  ];
  assert.deepEqual(
    [100, 150, 900].map((time) => bufferOf(...moving).at(time).x),
    [10, 15, 15],
  );
  assert.equal(bufferOf(...moving, [50, { x: 5.0004 }, REST]).at(100).x, 5.0004);
});

test("what rested and then moved does not crawl, and a single move does not coast", () => {
  const track = bufferOf([0, { x: 0 }, REST], [5000, { x: 10 }]);
  assert.deepEqual(
    [2500, 4950, 4975, 5100].map((time) => track.at(time).x),
    [0, 0, 5, 10],
  );
});

/** How far each 10 ms of drawing, `delay` behind, moves what is written every `period` at a speed of 1. */
function strides(period, delay) {
  const track = bufferOf([0, { x: 0 }, REST]);
  const drawn = [];
  for (let now = 10; now <= 2000; now += 10) {
    const time = now - (now % period);
    if (now === time || now === time + 80) track.push({ time, tree: { x: time }, ready: true, rest: now > time }, 50);
    drawn.push(track.at(now - delay).x);
  }
  return drawn.slice(50).map((x, index) => x - drawn[49 + index]);
}

test("a writer of ten moves a second is drawn at an even speed, and a slower one without a jump", () => {
  for (const stride of strides(100, 100)) near(stride, 10);
  for (const stride of strides(200, 100)) assert.ok(stride >= 0 && stride <= 20, `${stride}`);
});

test("list items ease by id, else by index while nothing shifts", () => {
  const halfway = (from, to) =>
    bufferOf([0, { list: from }], [50, { list: to }])
      .at(25)
      .list.map(({ x }) => x);
  assert.deepEqual(
    halfway(
      [
        { id: 1, x: 0 },
        { id: 2, x: 100 },
      ],
      [
        { id: 2, x: 110 },
        { id: 3, x: 7 },
        { id: 1, x: 10 },
      ],
    ),
    [105, 7, 5],
  );
  assert.deepEqual(halfway([{ x: 0 }], [{ x: 10 }]), [5]);
  assert.deepEqual(halfway([{ x: 0 }], [{ x: 10 }, { x: 20 }]), [10, 20]);
});

const coins = (...places) => places.map((x) => ({ x }));
const midway = (from, to) => bufferOf([0, { list: from }], [50, { list: to }]).at(25).list;

test("items without ids stay put while others come and go, and a new one does not slide in", () => {
  for (const [from, to] of [
    [coins(100, 200, 300), coins(200, 300, 400)],
    [coins(100, 200, 300), coins(0, 100, 200)],
    [coins(100, 200, 300), coins(100, 300, 700)],
    [coins(100, 200, 300), coins(300, 100, 200)],
    [coins(100, 200, 300), coins(200, 300)],
    [coins(100, 200), coins(200, 600)],
    [coins(1, 1, 2, 2), coins(1, 2, 2, 3)],
    [coins(13.40001, 13.40002, 13.40003), coins(13.40002, 13.40003, 13.40004)],
    [coins(100, 200, 300), coins(150, 260, 340, 40)],
    [[coins(1, 2, 3)], [coins(2, 3, 4)]],
    [
      [coins(1, 2), coins(3, 4)],
      [coins(3, 4), coins(5, 6)],
    ],
    [[1, 2, 3].map((x) => ({ at: { x } })), [2, 3, 4].map((x) => ({ at: { x } }))],
    [[1, 2, 3].map((angle) => ({ x: 0, angle })), [2, 3, 4].map((angle) => ({ x: 0, angle }))],
    [[1, 2, 3].map((x) => ({ x, y: 0, life: 9 })), [2, 3, 4].map((x) => ({ life: 8, y: 0, x }))],
  ]) {
    assert.deepEqual(midway(from, to), to);
  }
  near(midway(coins(1 / 3, 4 / 3, 7 / 3), coins(1.333, 2.333, 9))[0].x, 4 / 3, 0.001);
});

test("an item that moves while another is removed slides from its own place", () => {
  assert.deepEqual(midway(coins(100, 200, 300), coins(210, 300, 900)), coins(205, 300, 900));
  assert.deepEqual(midway(coins(100, 200, 300), coins(110, 310)), coins(105, 305));
  const track = bufferOf(
    [0, { list: coins(100, 200, 300) }],
    [50, { list: coins(200, 300, 400) }],
    [100, { list: coins(210, 310, 410) }],
  );
  assert.deepEqual([track.at(25).list, track.at(75).list], [coins(200, 300, 400), coins(205, 305, 405)]);
});

test("items that follow one another, or swap places under their own names, slide by index", () => {
  assert.deepEqual(midway(coins(30, 20, 10), coins(39, 29, 19)), coins(34.5, 24.5, 14.5));
  const pieces = (...places) => places.map((x, index) => ({ x, color: ["red", "blue"][index] }));
  assert.deepEqual(midway(pieces(0, 10), pieces(10, 0)), pieces(5, 5));
});

test("something new, or back after a removal, waits at its first sample", () => {
  const track = bufferOf([0, { a: { x: 99 } }], [50, {}], [100, { a: { x: 10 } }], [150, { a: { x: 20 } }]);
  assert.deepEqual(
    [25, 75, 125].map((time) => track.at(time).a.x),
    [10, 10, 15],
  );
});

test("a snapped field jumps while its neighbours slide", () => {
  const track = bufferOf([0, { x: 0, y: 0 }], [50, { x: 100, y: 10 }, { snap: { x: true } }]);
  assert.deepEqual(
    [25, 75].map((time) => track.at(time)),
    [
      { x: 0, y: 5 },
      { x: 100, y: 15 },
    ],
  );
});

test("whatever the samples and their order in time, only eased numbers differ from the latest", () => {
  const shape = (tree) =>
    JSON.stringify(tree, (key, value) => (INTERPOLATED.has(key) && typeof value === "number" ? "eased" : value));
  const time = fc.integer({ min: 0, max: 1000 });
  const holds = (steps, drawnAt) => {
    let tree = EMPTY;
    const samples = steps.map(([at, change, rest]) => {
      tree = merge(tree, change, "shared");
      return [at, tree, { rest }];
    });
    assert.equal(shape(bufferOf(...samples).at(drawnAt)), shape(tree));
    assert.equal(bufferOf(...samples, [0, tree, REST]).at(1000), tree);
  };
  fc.assert(fc.property(fc.array(fc.tuple(time, patch, fc.boolean()), { minLength: 1 }), time, holds), SEEDED);
});

/** Feeds an update every 50 ms, and returns the render clock's speed between them. */
function speeds(clock, from, until, delayAt) {
  const seen = [];
  for (let now = from; now < until; now += 50) {
    clock.observe(now, now, now - delayAt(now));
    seen.push((-clock.time(now, now) + clock.time(now + 50, now + 50)) / 50);
  }
  return seen;
}

test("the delay is the measured one plus two gaps, within its bounds", () => {
  for (const [gap, measured, expected] of [
    [50, 0, 100],
    [50, 80, 180],
    [50, 700, 500],
    [200, 80, 480],
    [200, 700, 800],
  ]) {
    const clock = Object.assign(new RenderClock(50), { gap });
    speeds(clock, 0, 1000, () => measured);
    near(1000 - clock.time(1000, 1000), expected);
  }
});

test("the render clock follows a change 4% slow or 2% fast, and ignores jitter", () => {
  const clock = new RenderClock(50);
  speeds(clock, 0, 10_000, (now) => 40 + (now % 7) * 5);
  for (const speed of speeds(clock, 10_000, 20_000, (now) => 40 + (now % 7) * 5)) near(speed, 1);
  near(Math.min(...speeds(clock, 20_000, 40_000, () => 250)), 0.96);
  near(40_000 - clock.time(40_000, 40_000), 350, 40);
  near(Math.max(...speeds(clock, 40_000, 60_000, () => 20)), 1.02);
  near(60_000 - clock.time(60_000, 60_000), 120, 40);
});

test("the history reaches as far back however often samples come", () => {
  for (const gap of [50, 1000 / 60]) {
    const track = new SampleBuffer({ time: 0, tree: { x: 0 } }, 600);
    for (let time = gap; time < 3001; time += gap) track.push({ time, tree: { x: time } }, 50);
    assert.equal(Math.round(track.at(2400).x), 2400);
    assert.ok(track.at(2000).x > 2300, "older ones are gone");
  }
});
