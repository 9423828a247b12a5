// The rules engine in a realm that has no DOM, no timers and no clock, against a room whose time the test sets.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { checkOptions } from "../../../main/ts/room/options/check.ts";
import { completeSpec } from "../../../main/ts/room/options/spec.ts";
import { Emitter } from "../../../main/ts/room/state/events.ts";
import { EMPTY } from "../../../main/ts/room/state/json.ts";
import { merge, replace } from "../../../main/ts/room/state/merge.ts";
import { readOnly } from "../../../main/ts/room/state/read-only.ts";

const bundle = { entryPoints: ["src/main/ts/rules/engine.ts"], bundle: true, write: false, globalName: "rules" };
const script = `delete globalThis.Date; ${buildSync(bundle).outputFiles[0].text}; rules`;
const { Engine } = runInNewContext(script, { structuredClone });

/** A match that has just started with Ann in it, whose rules run here. */
function play(game, spec = {}) {
  const events = new Emitter();
  const errors = [];
  const me = { id: "ann", name: "Ann", color: "#f00", team: null, seat: null };
  const loop = { ready: () => Object.assign(loop, { sharedReady: true }), step: (_at, run) => run() };
  Object.assign(loop, {
    isReady: () => true,
    beat() {},
    commit() {},
    use() {},
    waits: () => false,
    advance() {},
    greet: (run) => run(false),
  });
  const room = {
    ...{ spec: completeSpec({ namespace: "test", ...spec }), loop, me, players: [me], seats: [], things: [] },
    ...{ now: 0, match: 1, started: true, startsAt: spec.countdown ?? 0, isHost: true },
    on: (event, listener) => events.on(event, listener),
    eased: () => room,
  };
  for (const name of ["shared", "secrets", "notes"]) {
    const store = (tree) => {
      room[name] = readOnly(name, tree, (patch) => store(merge(tree, patch, name)));
    };
    store(EMPTY);
  }
  const engine = new Engine(game, {
    tools: { readOnly, replace, checkOptions },
    boardSize: () => [800, 600],
    showError: (message) => errors.push(message),
    reportError() {},
  });
  engine.enter(room);
  const passUntil = (seconds) => {
    for (let ms = Math.round(room.now * 1000) + 50; ms <= seconds * 1000; ms += 50) {
      room.now = ms / 1000;
      engine.step();
    }
  };
  return { room, events, errors, engine, passUntil };
}

const countsSteps = {
  setup: (g) => g.shared.set({ steps: 0 }),
  host: (g) => g.shared.set({ steps: g.shared.steps + 1, at: g.now }),
};

test("steps come with the time that is passed in, sixty a second, and not without it", () => {
  const { room, engine, passUntil } = play(countsSteps);
  engine.step();
  assert.equal(room.shared.steps, 0);
  passUntil(10.01);
  assert.ok([599, 600].includes(room.shared.steps), `${room.shared.steps} steps`);
  assert.ok(Math.abs(room.shared.at - room.shared.steps / 60) < 1e-6);
});

test("a countdown holds the steps back", () => {
  const { room, passUntil } = play(countsSteps, { countdown: 3 });
  passUntil(3);
  assert.equal(room.shared.steps, 0);
  passUntil(4);
  assert.ok([59, 60].includes(room.shared.steps), `${room.shared.steps} steps`);
});

test("each player is greeted once, before their first action, and seen off once", () => {
  const heard = [];
  const { room, events, passUntil } = play({
    onJoin: (_g, { id }) => heard.push(`hello ${id}`),
    onLeave: (_g, { id }) => heard.push(`bye ${id}`),
    onAction: (_g, from, name) => heard.push(`${from} ${name}`) && name !== "cheats",
  });
  const bob = { ...room.me, id: "bob" };
  room.players = [room.me, bob];
  assert.deepEqual([room.onAction("bob", "plays", null), room.onAction("bob", "cheats", null)], [true, false]);
  room.players = [room.me];
  events.emit("leave", bob);
  passUntil(1);
  assert.deepEqual(heard, ["hello ann", "hello bob", "bob plays", "bob cheats", "bye bob"]);
});

test("only the rules write shared state, and a mistake is told to the platform once", () => {
  const { room, errors, passUntil } = play({ update: (g) => g.shared.set({ forged: true }) });
  passUntil(1);
  assert.equal(room.shared.forged, undefined);
  assert.equal(errors.length, 1);
  assert.match(errors[0], /^update: .*g\.shared\.set works only in/);
});
