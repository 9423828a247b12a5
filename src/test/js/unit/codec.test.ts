import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { EMPTY } from "../../../main/ts/room/state/json.ts";
import { copyOf, merge, replace } from "../../../main/ts/room/state/merge.ts";
import { ByteReader, ByteWriter } from "../../../main/ts/room/wire/bytes.ts";
import { DeltaDecoder } from "../../../main/ts/room/wire/delta-decoder.ts";
import { DeltaEncoder } from "../../../main/ts/room/wire/delta-encoder.ts";
import { patches, SEEDED } from "../support/arbitraries.ts";

const vectors = JSON.parse(readFileSync("src/test/vectors/codec.json", "utf8"));
const hexOf = (writer) => Buffer.from(writer.finish()).toString("hex");
const readerOf = (hex) => new ByteReader(Buffer.from(hex, "hex"));

/** Both ends of a stream. Each call sends a state, checks that it arrives, and returns the bytes. */
function stream(start = EMPTY, splices = true) {
  const [encoder, decoder] = [new DeltaEncoder(), new DeltaDecoder(copyOf(start, "start"))];
  let before = start;
  return (state) => {
    const out = new ByteWriter();
    out.splices = splices;
    encoder.encode(out, before, state);
    before = state;
    const input = readerOf(hexOf(out));
    const decoded = decoder.decode(input);
    assert.deepEqual(decoded, state);
    assert.equal(JSON.stringify(decoded), JSON.stringify(state), "the order of keys");
    assert.equal(input.more, false);
    return hexOf(out);
  };
}

test("value vectors", () => {
  for (const { value, hex } of vectors.values) {
    assert.equal(hexOf(new ByteWriter().value(value)), hex);
    assert.deepEqual(readerOf(hex).value(), value);
  }
});

for (const { name, start, steps } of vectors.streams) {
  test(`stream vector: ${name}`, () => {
    const send = stream(start, false);
    for (const { state, hex } of steps) assert.equal(send(state), hex);
  });
}

for (const { name, start, steps } of vectors.splices) {
  test(`splice vector: ${name}`, () => {
    let tree = copyOf(start, "start");
    const send = stream(tree);
    for (const { state, hex } of steps) {
      tree = copyOf(state, "state", tree);
      assert.equal(send(tree), hex);
    }
  });
}

for (const { name, state, hex } of vectors.malformed) {
  test(`malformed vector: ${name}`, () =>
    assert.throws(() => new DeltaDecoder(state).decode(readerOf(hex)), /malformed/));
}

test("any run of states arrives exactly", () => {
  const holds = (all, splices) => {
    const send = stream(EMPTY, splices);
    all.reduce((before, patch) => {
      const state = merge(before, patch, "shared");
      send(state);
      return state;
    }, EMPTY);
  };
  fc.assert(fc.property(patches, fc.boolean(), holds), SEEDED);
});

test("keys arrive in the writer's order, however writes are grouped into sends", () => {
  const holds = (all, every) => {
    const send = stream();
    all.reduce((before, patch, index) => {
      const state = merge(before, patch, "shared");
      if (index % every === 0) send(state);
      return state;
    }, EMPTY);
  };
  fc.assert(fc.property(patches, fc.integer({ min: 2, max: 6 }), holds), SEEDED);
});

test("in a wide object, a key that is added again, a new index and a reordered rewrite cost what changed", () => {
  const entries = Array.from({ length: 2000 }, (_, index) => [`k${index}`, index]);
  let state = copyOf(Object.fromEntries(entries), "start");
  const send = stream(state);
  const rewritten = replace({ ...Object.fromEntries(entries.toReversed()), k9: "new" });
  for (const writes of [[{ k5: null }, { k5: 5 }], [{ 3: 1 }], [rewritten]]) {
    state = writes.reduce((tree, patch) => merge(tree, patch, "shared"), state);
    assert.ok(send(state).length / 2 < 20);
  }
});

test("a few cuts anywhere in a long list cost what they add, however its items repeat and whoever made them", () => {
  const kinds = [
    (n) => n,
    (n) => n % 2,
    (n) => +(n % 50 === 0),
    (n) => [n % 3, n % 5],
    (n) => ({ x: n % 1000, p: [n % 7] }),
  ];
  const cuts = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.array(fc.nat(999), { maxLength: 2 })), { maxLength: 5 });
  const seeds = fc.sample(fc.noBias(fc.nat(9999)), { seed: 1, numRuns: 600 });
  const holds = (kind, edits, copied) => {
    const before = copyOf({ list: seeds.map(kind) }, "start");
    const list = edits.reduce(
      (items, [at, removed, added]) => items.toSpliced(at % (items.length + 1), removed, ...added.map(kind)),
      before.list,
    );
    const bytes = stream(before)(merge(before, { list: copied ? structuredClone(list) : list }, "shared")).length / 2;
    const touched = edits.reduce((sum, [, removed, added]) => sum + Math.max(removed, added.length), 0);
    assert.ok(bytes <= 10 + 26 * touched, `${bytes} bytes for ${touched} items`);
  };
  fc.assert(fc.property(fc.constantFrom(...kinds), cuts, fc.boolean(), holds), { ...SEEDED, numRuns: 150 });
});

test("one long run that goes or comes costs what it adds", () => {
  const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
  for (const [list, added] of [
    [range(2000, 6000), 0],
    [range(0, 4000), 0],
    [[...range(0, 1000), ...range(3000, 6000)], 0],
    [[...range(0, 1000), ...range(7000, 7500), ...range(1000, 6000)], 500],
    [range(1, 6500), 500],
  ]) {
    assert.ok(stream({ list: range(0, 6000) })({ list }).length / 2 < 25 + 3 * added);
  }
});

test("any run of numbers at one path arrives exactly", () => {
  const number = fc.oneof(fc.maxSafeInteger(), fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }));
  const holds = (numbers) => {
    const send = stream();
    for (const x of numbers) send({ x: x / 1000 + 0 });
  };
  fc.assert(fc.property(fc.array(number), holds), SEEDED);
});

test("more moving numbers than the table holds still arrive", () => {
  const send = stream();
  for (let step = 0; step < 3; step++) send({ list: Array.from({ length: 5000 }, (_, index) => index + step) });
});

test("steady motion costs a byte a number, and the numbers of removed paths are used again", () => {
  const send = stream();
  let hex = "";
  for (let step = 0; step < 4000; step++) hex = send({ [`ship${step >> 2}`]: { x: step * 25.5 } });
  assert.ok(hex.length / 2 <= 3, hex);
});
