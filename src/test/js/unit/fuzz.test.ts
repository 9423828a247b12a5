// A short seeded run by default. bin/fuzz makes it a long one.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { parseCode } from "../../../main/ts/room/client/code.ts";
import { EMPTY } from "../../../main/ts/room/state/json.ts";
import { merge } from "../../../main/ts/room/state/merge.ts";
import { ByteReader, ByteWriter } from "../../../main/ts/room/wire/bytes.ts";
import { Decoder } from "../../../main/ts/room/wire/decode.ts";
import { DeltaDecoder } from "../../../main/ts/room/wire/delta-decoder.ts";
import { DeltaEncoder } from "../../../main/ts/room/wire/delta-encoder.ts";
import * as tag from "../../../main/ts/room/wire/tags.ts";
import { patches, SEEDED } from "../support/arbitraries.ts";

const TARGETS = 3;
const { FUZZ_SECONDS, FUZZ_SEED } = process.env;
const settings = FUZZ_SECONDS
  ? { seed: Number(FUZZ_SEED), numRuns: 1e9, interruptAfterTimeLimit: (FUZZ_SECONDS * 1000) / TARGETS }
  : SEEDED;

function fuzz(name, input, check) {
  test(name, (t) => {
    const run = fc.check(fc.property(input, check), settings);
    assert.ok(!run.failed, fc.defaultReportMessage(run) + run.errorInstance?.stack);
    t.diagnostic(`${run.numRuns} inputs from seed ${run.seed}`);
  });
}

/** Tags and counts are small, so small bytes get furthest. */
const byte = fc.oneof(
  { arbitrary: fc.nat(12), weight: 4 },
  fc.constantFrom(0x10, 0x14, 0x20, 0x40, 0x44, 0x80, 0x84),
  fc.nat(255),
);
const noise = fc.array(byte, { maxLength: 40, size: "max" });
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.array(byte, { maxLength: 2 })), { maxLength: 4 });

/** A real stream of deltas, with a few bytes changed, added or cut out. */
const damagedDeltas = fc.tuple(patches, edits).map(([writes, changes]) => {
  const encoder = new DeltaEncoder();
  let tree = EMPTY;
  const deltas = writes.map((write) => {
    const out = new ByteWriter();
    out.splices = true;
    const before = tree;
    tree = merge(tree, write, "state");
    encoder.encode(out, before, tree);
    return [...out.finish()];
  });
  for (const [place, cut, added] of changes) {
    const delta = deltas[place % deltas.length];
    delta.splice((place >> 8) % (delta.length + 1), cut, ...added);
  }
  return deltas;
});

function assertFrozenJson(value) {
  if (typeof value === "number") assert.ok(Number.isFinite(value));
  else if (value && typeof value === "object") {
    assert.ok(Object.isFrozen(value));
    assert.equal(Object.getPrototypeOf(value), Array.isArray(value) ? Array.prototype : Object.prototype);
    for (const item of Array.isArray(value) ? value : Object.values(value)) assertFrozenJson(item);
  } else assert.ok(value === null || ["string", "boolean"].includes(typeof value));
}

function unlessMalformed(read) {
  try {
    read();
  } catch (error) {
    if (error.message !== "The hub sent a malformed message.") throw error;
  }
}

fuzz("damaged deltas give frozen JSON or are called malformed", damagedDeltas, (deltas) => {
  const decoder = new DeltaDecoder();
  unlessMalformed(() => {
    for (const delta of deltas) assertFrozenJson(decoder.decode(new ByteReader(Uint8Array.from(delta))));
  });
});

const timed = (sections) => [tag.FRAME, tag.TIME, 9, ...sections];
const messages = fc.oneof(
  fc.array(fc.oneof(noise, noise.map(timed)), { minLength: 1, maxLength: 4 }),
  noise.map((bytes) => [timed([tag.DIGEST, ...bytes])]),
  damagedDeltas.map((deltas) => deltas.map((delta) => timed([tag.SHARED, 0, ...delta]))),
);

function decodesCleanly(received) {
  const decoder = new Decoder(["x"]);
  unlessMalformed(() => {
    for (const bytes of received) {
      const message = decoder.decode(Uint8Array.from(bytes).buffer);
      for (const [, { tree }] of message?.samples ?? []) assertFrozenJson(tree);
      if (message?.pawns) assertFrozenJson(message.pawns.tree);
      for (const { values } of message?.inputs ?? []) assertFrozenJson(values);
      for (const { data } of message?.effects ?? message?.calls ?? []) assertFrozenJson(data);
    }
  });
}

fuzz("any binary messages give frames or are called malformed", messages, decodesCleanly);

test("a pose in an open world is frozen like any other sample", () => {
  const [[, { tree }]] = new Decoder(["x"]).decode(Uint8Array.from(timed([tag.POSE, 1, 0, 3, 2])).buffer).samples;
  assert.deepEqual(tree, { x: 1 });
  assertFrozenJson(tree);
});

const typed = fc.string({
  unit: fc.oneof(
    fc.constantFrom("https://a.example/", "?room=", "#room=", "&", "%20", "-", " ", ".", "AB", "c2", "ß", "Ａ"),
    fc.string({ unit: "binary", maxLength: 1 }),
  ),
});

fuzz("any text gives a clean room code or a bad-code error", typed, (text) => {
  let code = "";
  try {
    code = parseCode(text);
  } catch (error) {
    assert.equal(error.code, "bad-code");
    return;
  }
  assert.match(code, /^[A-HJ-NP-Z2-9]{4,8}$/);
  assert.equal(parseCode(code), code);
});
