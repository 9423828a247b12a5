import assert from "node:assert/strict";
import { test } from "node:test";
import { GATES, ROAD, race, rehearse, road, towards } from "../support/example-players.mjs";
import { begin, FOUR_PEOPLE, steerUntil } from "../support/rules.ts";

test("no lap is timed that goes the wrong way or round the line, and none is won on the grass or by a diagonal", () => {
  const at = (laps, out) => ({ ...road(laps, out), angle: 0, vx: 0, vy: 0, reload: 0, gate: 0, lapFrom: 0, lap: 0 });
  const lapsOf = ({ x, y }) => Math.atan2((x - road(0).x) / 1.3, (road(0).y + road(0.5).y) / 2 - y) / (2 * Math.PI);
  const honest = rehearse(at(-0.02), race);
  assert.equal(honest.car.lap, Math.ceil((honest.steps / 60) * 100) / 100);

  const backwards = rehearse(at(-0.02), (car) => towards(car, road(lapsOf(car) - 0.05)), 20_000).car;
  assert.deepEqual([backwards.gate > 2 * GATES, backwards.lap], [true, 0]);
  assert.equal(rehearse(at(0.03), race).car.gate, 2 * GATES + 1);
  const infield = rehearse(at(-0.02, -2 * ROAD), (car) => race(car, -1.5 * ROAD)).car;
  assert.ok(infield.lap > honest.car.lap, `${infield.lap} s`);
  const [long, unit] = [1, Math.SQRT1_2].map((way) => rehearse(at(0), () => ({ x: way, y: way }), 20).car);
  assert.ok(Math.abs(long.vx - unit.vx) < 1e-9);
});

test("a car waits for the countdown, three laps win through a move of the rules, and the best is on the board", () => {
  const [game, ann] = begin("rally/referee.js", FOUR_PEOPLE);
  const grid = ann.me;
  ann.hold({ x: 1 });
  game.step(3);
  assert.deepEqual(ann.me, grid);
  const laps = new Set<number>();
  const drive = ({ me }) => laps.add(me.lap) && race(me);
  steerUntil(game, [[ann, drive]], () => ann.me.gate > GATES / 2);
  game.moveRules();
  steerUntil(game, [[ann, drive]], () => game.result);
  assert.deepEqual([game.result, ann.me.gate], [{ winner: ann.id }, 3 * GATES + 1]);
  laps.add(ann.me.lap).delete(0);
  assert.deepEqual(game.board("lap"), [{ name: "Ann", value: Math.min(...laps) }]);
});
