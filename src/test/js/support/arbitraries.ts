// Random state and patches for property tests. Few keys, so that writes collide.
import fc from "fast-check";
import { replace } from "../../../main/ts/room/state/merge.ts";

export const SEEDED = { seed: 20_260_101, numRuns: 300 };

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

export const patch = objectOf(fc.oneof({ arbitrary: anyValue(3), weight: 6 }, anyValue(2).map(replace)));
export const patches = fc.array(patch, { minLength: 1, maxLength: 25, size: "max" });
