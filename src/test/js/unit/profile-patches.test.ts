// A referee's writes to a profile, as the hub's MergePatch has to read them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { applied, between } from "../../../main/ts/referee/merge-patch.ts";
import { mergeProfile, replace } from "../../../main/ts/room/state/merge.ts";

const vectors = JSON.parse(readFileSync("src/test/vectors/profile-patches.json", "utf8"), (_key, value) =>
  value?.$replace === undefined ? value : replace(value.$replace),
);
for (const vector of vectors) {
  test(`profile vector: ${vector.name}`, () => {
    const before = mergeProfile({}, vector.before);
    const after = mergeProfile(before, vector.write);
    assert.deepEqual(after, vector.after);
    assert.deepEqual([between(before, after), between(after, before)], [vector.patch, vector.undo]);
    assert.deepEqual([applied(before, vector.patch), applied(after, vector.undo)], [after, before]);
  });
}
