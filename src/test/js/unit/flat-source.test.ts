import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { FlatSource } from "../../../main/ts/referee/flat/flat-source.ts";
import { Source } from "../../../main/ts/room/outbox/source.ts";
import { EMPTY } from "../../../main/ts/room/state/json.ts";
import { merge, replace } from "../../../main/ts/room/state/merge.ts";
import { ByteReader, ByteWriter } from "../../../main/ts/room/wire/bytes.ts";
import { DeltaDecoder } from "../../../main/ts/room/wire/delta-decoder.ts";
import { SEEDED } from "../support/arbitraries.ts";

const START = merge(
  EMPTY,
  {
    left: 90,
    title: "Cup",
    map: [1, 2, 3],
    things: { a: { x: 0, y: 0, hp: 3, kind: "ball" }, b: { x: 5, y: 5 }, 7: { pos: { x: 1, angle: 0 } } },
  },
  "shared",
);

/** A source, and what a hub makes of its sends. */
function writer(source) {
  const hub = new DeltaDecoder(START);
  let time = 0;
  let told = { tree: START, time: 0, rest: true };
  return {
    source,
    flatWrites: 0,
    set(patch, spareBytes = Infinity) {
      time += 16;
      if (source.merge?.(patch, time, time, spareBytes)) this.flatWrites++;
      else {
        const tree = merge(source.tree, patch, "shared");
        if (tree !== source.tree) source.set(tree, time, time);
      }
    },
    wait: (ms) => (time += ms),
    take(exact = false) {
      const sample = source.take(time, true, exact);
      if (!sample) return told;
      const out = new ByteWriter();
      if (sample.compare) sample.encoder.write(out, sample.compare);
      else sample.encoder.encode(out, sample.before, sample.tree);
      const tree = hub.decode(new ByteReader(out.finish()));
      assert.deepEqual(sample.tree, tree);
      told = { tree, time: sample.time, rest: sample.rest };
      // A write that was taken back may cause a sample with nothing in it.
      return out.length > 1 ? { ...told, bytes: out.length } : told;
    },
  };
}

const number = fc.oneof(fc.double({ min: -500, max: 500, noNaN: true }), fc.constantFrom(0, 0.001, 0.0025, 5));
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const motion = some({
  left: number,
  things: some({
    a: some({ x: number, y: number, hp: number }),
    b: some({ x: number }),
    7: some({ pos: some({ x: number }) }),
  }),
});
const other = fc.constantFrom(
  { title: "Cup" },
  { title: "Final" },
  { map: [1, 2] },
  { left: "none" },
  { left: undefined },
  { things: { b: null } },
  { things: { b: { x: 1, y: 2 } } },
  { things: { a: { kind: "ball" } } },
  { things: { a: replace({ y: 1, x: 2 }) } },
  { things: { 7: { pos: { angle: 0 } } } },
);
const step = fc.oneof(
  { weight: 60, arbitrary: motion.map((patch) => (it) => it.set(patch)) },
  { weight: 40, arbitrary: fc.constant((it) => it.take()) },
  { weight: 8, arbitrary: fc.constant((it) => it.source.tree) },
  { weight: 4, arbitrary: fc.constantFrom(80, 3000).map((ms) => (it) => it.wait(ms)) },
  { weight: 2, arbitrary: other.map((patch) => (it) => it.set(patch)) },
  { weight: 1, arbitrary: fc.constant((it) => it.take(true)) },
  { weight: 1, arbitrary: fc.constant((it) => it.source.resend(0)) },
  {
    weight: 3,
    arbitrary: fc.array(fc.oneof(motion, other), { maxLength: 2 }).map((patches) => (it) => {
      const undo = it.source.mark();
      for (const patch of patches) it.set(patch);
      undo();
    }),
  },
);

test("a flat source reads and sends what a plain one does", () => {
  let flatWrites = 0;
  const holds = (steps) => {
    const [plain, flat] = [writer(new Source(START, 50)), writer(new FlatSource(START, 50))];
    for (const run of steps) assert.equal(JSON.stringify(run(flat)), JSON.stringify(run(plain)));
    assert.equal(JSON.stringify(flat.source.tree), JSON.stringify(plain.source.tree));
    flatWrites += flat.flatWrites;
  };
  fc.assert(fc.property(fc.array(step, { minLength: 100, maxLength: 300 }), holds), SEEDED);
  assert.ok(flatWrites > 1000, `only ${flatWrites} writes were flat`);
});

function moving() {
  const it = writer(new FlatSource(START, 50));
  it.set({ things: { a: { x: 1 } } });
  it.take();
  return it;
}

test("a version stays as it was, is frozen, and shares what has not changed", () => {
  const it = moving();
  it.set({ things: { a: { x: 2 } } });
  const unread = it.source.version;
  it.set({ things: { a: { x: 3 }, b: { x: 5 } } });
  const { things, map } = it.source.tree;
  assert.deepEqual([it.flatWrites, unread.tree.things.a.x, things.a.x], [2, 2, 3]);
  assert.ok(Object.isFrozen(things.a) && things.b === START.things.b && map === START.map);
});

test("a patch with a fault changes nothing, and is refused by its path", () => {
  const it = moving();
  assert.throws(() => it.set({ things: { a: { x: 2, y: NaN } } }), /shared.things.a.y is NaN/);
  assert.equal(it.source.tree.things.a.x, 1);
});

test("near the state's limit, writes go the way on which they are measured", () => {
  const it = moving();
  it.set({ things: { a: { x: 1 / 3 } } }, 20);
  assert.deepEqual([it.flatWrites, it.source.tree.things.a.x], [0, 1 / 3]);
});
