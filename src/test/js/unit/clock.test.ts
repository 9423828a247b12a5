import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Clock } from "../../../main/ts/room/link/clock.ts";
import { RateRequest } from "../../../main/ts/room/link/rate-request.ts";
import { SEEDED } from "../support/arbitraries.ts";

const OFFSET = 300_000;
const between = (min, max) => fc.integer({ min, max });

function ping(clock, sentAt, up, down, offset = OFFSET) {
  clock.measure(sentAt, sentAt + up + down, sentAt + up + offset);
}

test("the first offset is taken at once, and a better one is reached over a second", () => {
  const clock = new Clock();
  ping(clock, 0, 0, 200);
  assert.equal(clock.now(200) - 200, OFFSET - 100);
  ping(clock, 980, 10, 10);
  assert.deepEqual(
    [1000, 1500, 2000, 3000].map((at) => clock.now(at) - at - OFFSET),
    [-100, -50, 0, 0],
  );
});

test("the fastest ping counts until it is the ninth last, or a minute old", () => {
  for (const [pause, lasts] of [
    [5000, 7],
    [25_000, 2],
  ]) {
    const clock = new Clock();
    ping(clock, 0, 5, 5);
    for (let count = 1; count <= lasts + 1; count++) {
      ping(clock, count * pause, 100, 20);
      const at = count * pause + 2000;
      assert.equal(clock.now(at) - at - OFFSET, count <= lasts ? 0 : 40);
    }
  }
});

test("a clock that was far off heals with the next ping, however fast the old ones were", () => {
  const clock = new Clock();
  ping(clock, 0, 1, 1);
  ping(clock, 5000, 50, 50, OFFSET + 600_000);
  assert.equal(clock.now(6100) - 6100, OFFSET + 600_000);
});

test("the clock never runs backwards, and settles within half a round trip", () => {
  const pings = fc.array(fc.tuple(between(0, 6000), between(0, 500), between(0, 500), between(-2000, 2000)), {
    minLength: 1,
  });
  const holds = (all) => {
    const clock = new Clock();
    let [at, last] = [0, 0];
    for (const [pause, up, down, skew] of all) {
      ping(clock, at, up, down, OFFSET + skew);
      at += up + down;
      for (const end = at + pause; at < end; at += 100) {
        assert.ok(clock.now(at) >= last);
        last = clock.now(at);
      }
    }
    const [, up, down, skew] = all.at(-1);
    assert.ok(Math.abs(clock.now(at + 9000) - (at + 9000 + OFFSET + skew)) <= 1.5 * (up + down) + 5);
  };
  fc.assert(fc.property(pings, holds), SEEDED);
});

/** Delivers a frame every 50 ms, and returns when the request changed, and to what. */
function changes(request, from, until, delay) {
  const seen = [];
  for (let now = from; now < until; now += 50) {
    const before = request.div;
    request.observe(now, now + OFFSET - delay(now));
    if (request.div !== before) seen.push([now - from, request.div]);
  }
  return seen;
}

test("late frames ask for half, then a quarter, and calm steps back", () => {
  const request = new RateRequest();
  assert.deepEqual(
    changes(request, 0, 1000, () => 30),
    [],
  );
  assert.deepEqual(
    changes(request, 1000, 2900, () => 300),
    [],
  );
  assert.deepEqual(
    changes(request, 2900, 3000, () => 30),
    [],
  );
  assert.deepEqual(
    changes(request, 3000, 10_000, () => 300),
    [
      [2000, 2],
      [4000, 4],
    ],
  );
  assert.deepEqual(
    changes(request, 10_000, 60_000, () => 50),
    [
      [15_000, 2],
      [30_000, 1],
    ],
  );
});

test("a steady link asks for nothing, however far", () => {
  const holds = (far, jitter) =>
    assert.deepEqual(
      changes(new RateRequest(), 0, 70_000, (now) => far + jitter[(now / 50) % jitter.length]),
      [],
    );
  fc.assert(fc.property(between(0, 3000), fc.array(between(0, 250), { minLength: 1 }), holds), SEEDED);
});

test("the kind of connection sets the start, and slow drawing asks for half", () => {
  const kinds = [
    undefined,
    { effectiveType: "4g" },
    { saveData: true },
    { effectiveType: "3g" },
    { effectiveType: "slow-2g" },
  ];
  assert.deepEqual(
    kinds.map((kind) => new RateRequest(kind).div),
    [1, 1, 2, 2, 4],
  );
  assert.equal(Object.assign(new RateRequest(), { slowDrawing: true }).div, 2);
});
