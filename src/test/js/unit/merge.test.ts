import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { hasMoved } from "../../../main/ts/room/state/align.ts";
import { fitPatch } from "../../../main/ts/room/state/fields.ts";
import { EMPTY } from "../../../main/ts/room/state/json.ts";
import { growth, tally } from "../../../main/ts/room/state/limits.ts";
import { copyOf, merge, replace } from "../../../main/ts/room/state/merge.ts";
import { patches, SEEDED } from "../support/arbitraries.ts";

const write = (tree, patch) => merge(tree, patch, "shared");
const size = (tree) => Buffer.byteLength(JSON.stringify(tree));
const nested = (levels) => (levels ? { a: nested(levels - 1) } : 1);
const isDeepFrozen = (value) =>
  Object.isFrozen(value) && (typeof value !== "object" || Object.values(value ?? {}).every(isDeepFrozen));

const vectors = JSON.parse(readFileSync("src/test/vectors/merge.json", "utf8"), (_key, value) =>
  value?.$replace === undefined ? value : replace(value.$replace),
);
for (const vector of vectors) {
  test(`merge vector: ${vector.name}`, () => {
    const after = vector.patches.reduce(write, vector.before);
    assert.deepEqual(after, vector.after);
    assert.equal(JSON.stringify(after), JSON.stringify(vector.after), "the order of keys");
  });
}

test("a write is frozen, is a no-op the second time, and grows the JSON by what was counted", () => {
  const holds = (all) => {
    all.reduce((before, patch) => {
      const after = write(before, patch);
      assert.ok(isDeepFrozen(after));
      assert.equal(write(after, patch), after);
      assert.equal(write(after, replace(structuredClone(after))), after);
      assert.equal(growth(before, after), size(after) - size(before));
      return after;
    }, EMPTY);
  };
  fc.assert(fc.property(patches, holds), SEEDED);
});

test("a tally refuses exactly the trees that pass its limit", () => {
  const holds = (all, limit) => {
    let [tree, count] = [EMPTY, tally(EMPTY, 2)];
    for (const patch of all) {
      const after = write(tree, patch);
      const next = () => count.next(after, "It", limit);
      if (size(after) > limit) assert.throws(next, new RegExp(` ${size(after)} bytes`));
      else [tree, count] = [after, next()];
    }
  };
  fc.assert(fc.property(patches, fc.integer({ min: 2, max: 200 }), holds), SEEDED);
});

test("what did not change keeps its identity, inside lists too", () => {
  const before = write(EMPTY, { map: { a: 1 }, list: [{ id: 1 }, { id: 2 }] });
  const after = write(before, { map: { a: 1 }, list: [{ id: 1 }, { id: 3 }] });
  assert.ok(after.map === before.map && after.list[0] === before.list[0] && after.list !== before.list);
});

test("a write to a long list does not look inside the items that it only shifts", () => {
  const opened = new Set();
  const watched = (n) =>
    new Proxy(Object.freeze({ x: n }), { ownKeys: (item) => opened.add(n) && Reflect.ownKeys(item) });
  const before = { list: Array.from({ length: 6000 }, (_, n) => watched(n)) };
  const after = write(before, { list: [...before.list.slice(1), { x: -1 }] });
  assert.ok(before.list.slice(1).every((item, index) => item === after.list[index]));
  assert.equal(growth(before, after, true), ',{"x":-1}'.length);
  assert.equal(hasMoved(before, after), false);
  assert.ok(opened.size < 10, `${opened.size} were opened`);
});

test("keys keep their places through a replacement, unless a list changes its length", () => {
  const before = write(EMPTY, { r: { a: 2, gone: 0, b: 1 }, list: [{ a: 2, b: 1 }] });
  const given = { c: 0, b: 3, a: 2 };
  const order = (object) => Object.keys(object).join("");
  assert.equal(order(write(before, { r: replace(given) }).r), "abc");
  assert.equal(order(write(before, { list: [given] }).list[0]), "abc");
  assert.equal(order(write(before, { list: [given, 0] }).list[0]), "cba");
  assert.equal(order(copyOf({ b: 1, a: 2 }, "room", before.list[0])), "ba");
});

test("values are copied, and made fit for the wire", () => {
  const given = { list: [undefined, -0], text: "a\uD800", skipped: undefined };
  const tree = write(EMPTY, given);
  given.list.push(1);
  assert.deepEqual(tree, { list: [null, 0], text: "a\uFFFD" });
  assert.deepEqual(copyOf({ a: null }, "data"), { a: null });
});

test("what is not JSON throws with its path", () => {
  const cycle = {};
  cycle.self = cycle;
  for (const value of [Number.NaN, Infinity, () => {}, new Date(), new Map(), 1n, Symbol(), cycle]) {
    assert.throws(() => write(EMPTY, { a: { list: [0, value] } }), /^TypeError: shared\.a\.list\[1\]/);
  }
  assert.throws(() => write(EMPTY, JSON.parse('{"a":{"__proto__":1}}')), /shared\.a\.__proto__/);
  for (const patch of [null, undefined, 1, [], replace(1)]) assert.throws(() => write(EMPTY, patch), /takes an object/);
});

test("nesting stops at 32", () => {
  assert.deepEqual(write(EMPTY, nested(32)), nested(32));
  assert.throws(() => write(EMPTY, nested(33)), /limit of 32/);
});

test("another realm's plain objects are plain", () => {
  assert.deepEqual(write(EMPTY, runInNewContext("({ a: { b: [{ c: 1 }] } })")), { a: { b: [{ c: 1 }] } });
  assert.throws(() => write(EMPTY, runInNewContext("({ a: new Set() })")), /a Set/);
});

test("a player's fields are clamped, wrapped or refused by name", () => {
  const fields = { x: [1, 5], angle: [-Math.PI, Math.PI], rot: [0, 1], on: "boolean" };
  assert.deepEqual(fitPatch(fields, { x: 9, angle: 4, rot: 2 }), { x: 5, angle: 4 - 2 * Math.PI, rot: 1 });
  assert.deepEqual(fitPatch(fields, { x: null, on: undefined }), { x: 1 });
  assert.throws(() => fitPatch(fields, { on: 1 }), /me\.on must be a boolean/);
  assert.throws(() => fitPatch(fields, { toString: 1 }), /me\.toString is not declared/);
});

test("a field that is given no finite number is left out with one warning, and the others are written", (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  for (const x of [Number.NaN, Infinity, -Infinity]) {
    assert.deepEqual(fitPatch({ x: [1, 5], y: "number" }, { x, y: 2 }), { y: 2 });
  }
  assert.deepEqual(
    warn.mock.calls.map((call) => call.arguments),
    [["me.x cannot be NaN, and keeps its last value."]],
  );
});
