// ConstantsTest holds the hub to the same figures.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as codes from "../../../main/ts/common/close-codes.ts";
import { DEFAULT_FRAME_MS } from "../../../main/ts/common/frame-period.ts";
import * as bounds from "../../../main/ts/room/state/limits.ts";

const { limits, closeCodes, frameMs } = JSON.parse(readFileSync("src/test/vectors/constants.json", "utf8"));

test("the page has the hub's limits, close codes and frame period", () => {
  const own = { ...bounds, ...codes };
  for (const [name, value] of Object.entries({ ...limits, ...closeCodes })) {
    assert.equal(own[name] ?? own[`MAX_${name}`], value, name);
  }
  assert.equal(DEFAULT_FRAME_MS, frameMs);
});
