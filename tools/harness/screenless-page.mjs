// A game's page without a browser: the built room.js under game.js's rules engine, with screen frames from a timer.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { WebSocket } from "ws";
import { tickcli } from "./clients.mjs";
import { target } from "./hub.mjs";

const entry = fileURLToPath(new URL("../../src/main/ts/rules/engine.ts", import.meta.url));
const [bundle] = buildSync({ entryPoints: [entry], bundle: true, write: false, globalName: "rules" }).outputFiles;
const { Engine } = new Function(`${bundle.text}; return rules`)();

function bundleOf(name, file, options) {
  const entryPoints = [join(target, "classes/webroot/games", name, file)];
  return buildSync({ entryPoints, bundle: true, write: false, ...options }).outputFiles[0].text;
}

/** The options that an example game gives to `Game`, in the `file` that calls it first. */
export function exampleGame(name, file = "main.js") {
  const games = [];
  new Function("Game", bundleOf(name, file))((options) => games.push(options));
  return { namespace: name, ...games[0] };
}

/** What another file of an example game exports. */
export function exampleModule(name, file) {
  return new Function(`${bundleOf(name, file, { globalName: "exported" })}; return exported`)();
}

/** The file that makes a game refereed. `makeGame` must use nothing from outside but its JSON `settings`. */
export const refereeOf = (makeGame, settings) => `Game((${makeGame})(${JSON.stringify(settings)}));\n`;

/** The same for one that takes planck after its settings. */
export function planckRefereeOf(makeGame, settings) {
  const contents = `import * as planck from "planck"; Game((${makeGame})(${JSON.stringify(settings)}, planck));`;
  const stdin = { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
  return buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles[0].text;
}

/**
 * Joins with the options of a `Game`, whose `frame` is the drawing callback. `door` has the client's options, and `request`
 * those of the join.
 */
export async function openPage(game, { door, hz = 60, ...request }) {
  const errors = [];
  const corrections = [];
  const engine = new Engine(game, {
    tools: tickcli,
    boardSize: () => game.size ?? [800, 600],
    showError: (message) => errors.push(message),
    reportError() {},
  });
  const spec = { namespace: game.namespace, ...game.multiplayer };
  const room = await tickcli.create({ WebSocket, ...door, spec, loop: true }).join(request);
  room.on("correction", (each) => corrections.push(each));
  engine.enter(room);

  function screenFrame() {
    engine.step();
    if (engine.progress.ready) engine.draw(() => engine.callbacks.call("drawing", "frame", 1 / hz));
  }
  const gap = 1000 / hz;
  let dueAt = performance.now();
  let timer;
  function tick() {
    const late = performance.now() - dueAt;
    // A timer can fire early, and a screen that is late leaves frames out.
    if (late > -1) dueAt += gap * Math.max(1, Math.ceil(late / gap));
    timer = setTimeout(tick, dueAt - performance.now());
    if (late > -1) screenFrame();
  }
  tick();
  room.on("close", () => clearTimeout(timer));
  return { g: engine.g, room, errors, corrections };
}
