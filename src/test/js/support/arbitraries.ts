// Random state and patches for property tests. Few keys, so that writes collide.
import fc from "fast-check";
import { replace } from "../../../main/ts/room/state/merge.ts";

export const SEEDED = { seed: 20_260_101, numRuns: 450 };

const key = fc.constantFrom("x", "y", "angle", "a", "b", "constructor", "0", "12", "012", "é");
const number = fc.oneof(
  fc.integer({ min: -5000, max: 5000 }).map((count) => count / 1000),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
);
const leaf = fc.oneof({ arbitrary: number, weight: 4 }, fc.constant(null), fc.boolean(), fc.string({ unit: "binary" }));
const objectOf = (value) => fc.dictionary(key, value, { maxKeys: 4, noNullPrototype: true });

function anyValue(depth) {
  if (!depth) return leaf;
  const inner = anyValue(depth - 1);
  return fc.oneof(leaf, objectOf(inner), objectOf(inner), fc.array(inner, { maxLength: 2 }));
}

const item = fc.oneof(fc.nat(2), anyValue(1), fc.array(fc.nat(2), { maxLength: 6 }));
const cut = fc.record({
  at: fc.nat(),
  removed: fc.nat(3),
  added: fc.array(item, { maxLength: 3 }),
  inner: fc.boolean(),
});

function afterCut(list, { at, removed, added, inner }) {
  const index = at % (list.length + 1);
  if (!inner || !Array.isArray(list[index])) return list.toSpliced(index, removed, ...added);
  return list.with(index, afterCut(list[index], { at: at >> 8, removed, added }));
}

/** Patches that write one list, each after a few cuts into it or into the lists in it. */
const listPatches = fc
  .tuple(fc.array(item, { maxLength: 40, size: "max" }), fc.array(fc.array(cut, { maxLength: 4 }), { maxLength: 12 }))
  .map(([first, rounds]) => {
    const all = [{ list: first }];
    for (const cuts of rounds) all.push({ list: cuts.reduce(afterCut, all.at(-1).list) });
    return all;
  });

export const patch = objectOf(fc.oneof({ arbitrary: anyValue(3), weight: 6 }, anyValue(2).map(replace)));
export const patches = fc.oneof(
  { arbitrary: fc.array(patch, { minLength: 1, maxLength: 25, size: "max" }), weight: 2 },
  listPatches,
);
