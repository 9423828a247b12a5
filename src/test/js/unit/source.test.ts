import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Source } from "../../../main/ts/room/outbox/source.ts";
import { EMPTY } from "../../../main/ts/room/state/json.ts";
import { merge } from "../../../main/ts/room/state/merge.ts";
import { patch, SEEDED } from "../support/arbitraries.ts";

function writer(start) {
  const source = new Source(start, 50);
  return {
    source,
    set: (time, change) => source.set(merge(source.tree, change, "shared"), time, time),
    take(time, exact = false) {
      const sample = source.take(time, true, exact);
      return sample && [sample.time, sample.tree, sample.rest];
    },
  };
}

test("a field is rounded only while it keeps changing, and one exact sample at rest follows", () => {
  const { source, set, take } = writer({ x: 0, speed: 0 });
  set(0, { x: 1.23456 });
  assert.deepEqual(take(5), [0, { x: 1.23456, speed: 0 }, false]);
  set(50, { x: 2.34567, speed: 1 / 3 });
  assert.deepEqual(take(55), [50, { x: 2.346, speed: 1 / 3 }, false]);
  assert.deepEqual([take(105), source.dueAt], [undefined, 125]);
  assert.deepEqual(take(125), [50, { x: 2.34567, speed: 1 / 3 }, true]);
  assert.deepEqual([take(175), source.dueAt], [undefined, Infinity]);
});

test("a field that stops becomes exact while another moves on", () => {
  const { set, take } = writer({ x: 0, y: 0 });
  const sent = [0, 50, 100, 150].map((time) => {
    set(time, { x: Math.min(time, 50) + 1 / 3, y: time + 1 / 3 });
    return take(time)[1].x;
  });
  assert.deepEqual(sent, [1 / 3, 50.333, 50.333, 50 + 1 / 3]);
});

test("a write between two steps neither restamps the motion nor ends it", () => {
  const { set, take } = writer({ x: 0 });
  set(0, { x: 1 });
  take(0);
  set(30, { score: 1 });
  assert.deepEqual(take(30), [0, { x: 1, score: 1 }, false]);
  set(50, { x: 2.0001 });
  assert.deepEqual(take(50, true), [50, { x: 2.0001, score: 1 }, true]);
});

test("however writes and sends interleave, the last sample is exact and at rest", () => {
  const steps = fc.array(fc.tuple(fc.integer({ min: 0, max: 90 }), patch, fc.boolean()), {
    maxLength: 30,
    size: "max",
  });
  const holds = (all) => {
    const { source, set, take } = writer(EMPTY);
    let [now, last] = [0, [0, EMPTY, true]];
    for (const [pause, change, sends] of all) {
      now += pause;
      set(now, change);
      if (sends) last = take(now) ?? last;
    }
    for (let sends = 0; source.dueAt < Infinity; sends++) {
      assert.ok(sends < 2);
      now = Math.max(now, source.dueAt);
      last = take(now) ?? last;
    }
    assert.deepEqual(last.slice(1), [source.tree, true]);
  };
  fc.assert(fc.property(steps, holds), SEEDED);
});

test("places that only shift along a capped list are neither motion nor rounded", () => {
  let tree = merge({}, { trail: Array.from({ length: 50 }, (_, n) => ({ x: n / 7 })) }, "shared");
  const source = new Source(tree, 50);
  for (let step = 1; step <= 4; step++) {
    tree = merge(tree, { trail: [...tree.trail.slice(1), { x: -step / 7 }] }, "shared");
    source.set(tree, step * 50, step * 50);
    const sample = source.take(step * 50, true, false);
    assert.ok(sample.rest && sample.tree === tree);
  }
});
