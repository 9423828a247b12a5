import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Gamepads } from "../../../main/ts/game/input/gamepad.ts";

const STILL = { x: 0, y: 0 };

function pad(axes: number[], down: number[] = [], mapping = "standard") {
  const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: down.includes(index) }));
  return { id: "pad", connected: true, mapping, axes, buttons } as unknown as Gamepad;
}
const unmapped = (axes: number[], down: number[] = []) => pad(axes, down, "");

/** Each call is a reading, `after` milliseconds later than the last. */
function reader() {
  const gamepads = new Gamepads();
  let now = 0;
  return (pads: (Gamepad | null)[], after = 16) => {
    now += after;
    const { direction, down, fresh } = gamepads.read(pads, now);
    return { direction, down: [...down], fresh: [...fresh] };
  };
}

test("an untouched device does nothing, wherever it rests and however it trembles", () => {
  const within = (most: number) => fc.integer({ min: -most, max: most }).map((hundredths) => hundredths / 100);
  const jammed = fc.subarray([0, 1, 12, 15]);
  const readings = fc.array(fc.tuple(within(6), within(6), fc.integer({ min: 1, max: 20_000 })), { size: "medium" });
  fc.assert(
    fc.property(within(100), within(100), jammed, fc.constantFrom("standard", ""), readings, (x, y, on, kind, list) => {
      const read = reader();
      for (const [dx, dy, after] of list) {
        assert.deepEqual(read([null, pad([x + dx, y + dy], on, kind)], after), {
          direction: STILL,
          down: [],
          fresh: [],
        });
      }
    }),
    { seed: 7, numRuns: 500 },
  );
});

test("a drifting stick steers when pushed, for any length of time, and stops when let go", () => {
  const read = reader();
  read([pad([0.3, 0])]);
  assert.deepEqual(read([pad([-1, 0])]).direction, { x: -1, y: 0 });
  assert.deepEqual(read([pad([-1, 0])], 600_000).direction, { x: -1, y: 0 });
  assert.deepEqual(read([pad([0, 0])]).direction, STILL);
  assert.deepEqual(read([pad([0.3, 0])]).direction, STILL);
});

test("a stick or a pedal that comes to rest off centre stops steering", () => {
  for (const resting of [pad([0, 0.3]), unmapped([0, -1])]) {
    const read = reader();
    read([{ ...resting, axes: [0, 0] }]);
    assert.equal(read([resting]).direction.y, resting.axes[1]);
    assert.deepEqual(read([resting], 31_000).direction, STILL);
  }
});

test("a wheel steers, and neither its pedal nor its gears do", () => {
  const read = reader();
  for (const pedal of [-1, 0, 1, 0, -1]) assert.deepEqual(read([unmapped([0, pedal])]).direction, STILL);
  assert.deepEqual(read([unmapped([0.6, -1], [12, 14])]).direction, { x: 0.6, y: 0 });
});

test("what is held as a pad connects works once it has been let go", () => {
  for (const mapping of ["standard", ""]) {
    const read = reader();
    read([pad([1, 0], [0], mapping)]);
    read([pad([0, 0], [], mapping)]);
    read([pad([0, 0], [], mapping)], 1100);
    assert.deepEqual(read([pad([1, 0], [0], mapping)]), { direction: { x: 1, y: 0 }, down: [0], fresh: [0] });
  }
});

test("a pad that is listed twice counts once, and one that is unplugged lets go", () => {
  const read = reader();
  const pushed = pad([0.5, 0], [1]);
  read([pad([0, 0]), pad([0, 0])]);
  assert.deepEqual(read([pushed, pushed]), { direction: { x: 0.5, y: 0 }, down: [1], fresh: [1] });
  assert.deepEqual(read([pushed, pushed]).fresh, []);
  assert.deepEqual(read([null, { ...pushed, connected: false }]), { direction: STILL, down: [], fresh: [] });
  assert.deepEqual(read([pushed]), { direction: STILL, down: [], fresh: [] });
});

test("the cross steers", () => {
  const read = reader();
  read([pad([0, 0])]);
  assert.deepEqual(read([pad([0, 0], [12, 15])]).direction, { x: 1, y: -1 });
});
