import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { blend } from "../../../main/ts/room/interpolation/blend.ts";
import { Source } from "../../../main/ts/room/outbox/source.ts";
import { growth, jsonSize } from "../../../main/ts/room/state/limits.ts";
import { merge } from "../../../main/ts/room/state/merge.ts";
import { ByteReader, ByteWriter } from "../../../main/ts/room/wire/bytes.ts";
import { DeltaDecoder } from "../../../main/ts/room/wire/delta-decoder.ts";
import { SEEDED } from "../support/arbitraries.ts";

const wide = (size) =>
  merge({}, Object.fromEntries(Array.from({ length: size }, (_, n) => [`k${n}`, { x: n }])), "shared");

/** A writer and a reader. `send` gives the tree that was sent, and the one that arrived. */
function pair(start) {
  const source = new Source(start, 50);
  const decoder = new DeltaDecoder(merge({}, start, "shared"));
  let arrived = start;
  let sent = start;
  const send = (now) => {
    const sample = source.take(now, true, false);
    if (sample) {
      const out = new ByteWriter();
      sample.encoder.encode(out, sample.before, sample.tree);
      [sent, arrived] = [sample.tree, decoder.decode(new ByteReader(out.finish()))];
    }
    return [sent, arrived];
  };
  return { source, send };
}

test("a wide object arrives whole and in order, and its size is known, whatever is written, undone and sent", () => {
  const key = fc.constantFrom("k0", "k1", "k2", "k129", "a", "b", "x", "7", "3");
  const value = fc.oneof(fc.constant(null), fc.nat(9), fc.record({ x: fc.nat(99).map((n) => n / 7) }));
  const step = fc.tuple(fc.dictionary(key, value, { maxKeys: 3 }), fc.constantFrom("keep", "send", "send", "undo"));
  const holds = (steps) => {
    const { source, send } = pair(wide(130));
    const trees = [source.tree];
    let now = 0;
    let drawn = source.tree;
    for (const [patch, then] of steps) {
      const undo = source.mark();
      now += 30;
      source.set(merge(source.tree, patch, "shared"), now, now);
      const other = trees.at(-1 - (now % 7)) ?? trees[0];
      assert.equal(growth(other, source.tree), jsonSize(source.tree) - jsonSize(other));
      trees.push(source.tree);
      if (then === "undo") undo();
      if (then !== "send") continue;
      const [sent, arrived] = send(now);
      assert.equal(JSON.stringify(arrived), JSON.stringify(sent));
      assert.equal(
        JSON.stringify(blend([drawn, arrived], 0.5)),
        JSON.stringify(blend([{ ...drawn }, { ...arrived }], 0.5)),
      );
      drawn = arrived;
    }
    send(now);
    assert.equal(JSON.stringify(send(now + 100)[1]), JSON.stringify(source.tree));
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 120, size: "max" }), holds), { ...SEEDED, numRuns: 40 });
});

test("changing, adding or removing a key of a wide object lists the others only to copy them", (t) => {
  const { source, send } = pair(wide(1000));
  let [, drawn] = send(0);
  const change = (patch, now) => {
    const tree = merge(source.tree, patch, "shared");
    growth(source.tree, tree);
    source.set(tree, now, now);
    const [, arrived] = send(now);
    blend([drawn, arrived], 0.5);
    drawn = arrived;
  };
  change({ k0: { x: 1 } }, 0);
  const { mock } = t.mock.method(Object, "keys");
  for (let n = 1; n < 20; n++) change({ k0: { x: n + 1 / 3 }, [`k${n}`]: null, [`new${n}`]: n }, 50 * n);
  // The writer's patch and its rounding; the reader's numbers and its patch.
  assert.equal(mock.calls.filter(({ result }) => result.length > 100).length, 19 * 4);
});
