// A refereed game that runs whatever a test sends it, so that each test shows its own rules.
import assert from "node:assert/strict";
import { startMatch } from "../../../../tools/harness/clients.mjs";
import { gameOn } from "./clients.mjs";

/**
 * The files of such a game in the folder `name`, which is its namespace too. Its variable `calls` lists the callbacks
 * that have run, `eachStep` is what `host` calls, and `mine` is free. `more` is source text that adds options.
 */
export function labFiles(name, { multiplayer = {}, steps = true, more = "" } = {}) {
  const fields = "{ x: Number, y: Number }";
  return {
    [`${name}/main.js`]: `const calls = [];
let eachStep, mine;
Game({
  namespace: "${name}",
  multiplayer: { player: ${fields}, ...${JSON.stringify(multiplayer)} },
  onHost: (g) => calls.push("onHost " + (g.shared.count ?? "empty")),
  setup(g) { calls.push("setup"); g.shared.set({ count: 0 }); },
  onJoin: (g, p) => calls.push("onJoin " + p.id),
  onLeave: (g, p) => calls.push("onLeave " + p.id + " at " + p.x + " as " + g.user(p.id)?.id),
  update: () => calls.push("update"),
  onFx: () => calls.push("onFx"),
  ${steps ? "host: (g, dt) => eachStep?.(g, dt)," : ""}
  onAction(g, from, name, data) {
    if (name === "count") return g.shared.set({ count: g.shared.count + 1 });
    g.shared.set({ out: JSON.stringify(eval(data)(g, from) ?? null) });
  },
  ${more}
});
`,
    [`${name}/referee.js`]: 'import "./main.js";\n',
  };
}

/** Runs a function of `(g, from)` as an action on the referee, and resolves to what it gave. */
export async function onReferee(room, work) {
  assert.deepEqual(await room.act("run", `${work}`), { ok: true });
  return JSON.parse(room.shared.out);
}

/** `gameOn` for such a game. Its `match(count)` resolves to that many people in a running match. */
export function labOn(t, hub, name, options) {
  const game = gameOn(t, hub, { namespace: name, ...options });
  return Object.assign(game, {
    async match(count = 1) {
      const rooms = await game.party(count);
      await startMatch(...rooms);
      return rooms;
    },
  });
}
