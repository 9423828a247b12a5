// The games that a benchmark's hub referees.
import { readFileSync } from "node:fs";
import { burningSource } from "../../tools/harness/burning.mjs";
import { gamesFolder } from "../../tools/harness/games.mjs";

const motion = readFileSync(new URL("../../tools/harness/standard-room.mjs", import.meta.url), "utf8");

/** For the light pages' namespace and the probes'. `rules` is source text with the callbacks. */
const withReferee = (rules) =>
  gamesFolder({
    "load/motion.js": motion,
    "load/referee.js": `import { onEllipse, STANDARD_FIELDS, THING_KEYS } from "./motion.js";
      for (const namespace of ["load", "probe"]) Game({ namespace, multiplayer: { player: STANDARD_FIELDS }, ${rules} });`,
  });

/** How a step ends. A referee keeps numbers in lists, which a read turns into trees and a new key gives up. */
export const STEP_ENDINGS = {
  writes: "g.shared.set({ things });",
  reads: `const last = g.shared.things ?? things;
    if (g.players.length && THING_KEYS.every((key) => last[key].x > 0)) g.shared.set({ things });`,
  reshapes: "g.shared.set({ things, blinks: g.shared.blinks ? null : true });",
};

/** `more` is source text with further callbacks, each followed by a comma. */
export const refereedStandardRoom = (more = "", ending = STEP_ENDINGS.writes) =>
  withReferee(`${more} host(g) {
    const things = {};
    THING_KEYS.forEach((key, index) => (things[key] = onEllipse(g.now, index / 5)));
    ${ending}
  }`);

export const refereedTurns = () =>
  withReferee(`setup: (g) => g.shared.set({ moves: [] }),
    onAction: (g, from) => g.shared.set({ moves: [...g.shared.moves, from] })`);

/** Rules whose every step takes about that long on this machine, and counts itself. */
export const heavyRules = (stepMicros) =>
  gamesFolder({
    "heavy/motion.js": motion,
    "heavy/referee.js": `import { STANDARD_FIELDS } from "./motion.js";
      Game({
        namespace: "load-heavy",
        multiplayer: { player: STANDARD_FIELDS },
        host: (g) => g.shared.set({ steps: (g.shared.steps ?? 0) + 1, sum: ${burningSource(stepMicros)} }),
      });`,
  });

/** Lazeroids with rules that greet every player, and look at them all in every step. */
export const refereedWorld = () =>
  gamesFolder({
    "world/world.js": readFileSync(
      new URL("../../src/main/resources/webroot/games/lazeroids/world.js", import.meta.url),
      "utf8",
    ),
    "world/referee.js": `import { multiplayer } from "./world.js";
      Game({
        namespace: "lazeroids",
        multiplayer,
        onJoin: (g) => g.shared.set({ greeted: (g.shared.greeted ?? 0) + 1 }),
        onLeave: (g) => g.shared.set({ greeted: g.shared.greeted - 1 }),
        host: (g) => g.shared.set({ anyAlive: g.players.filter((ship) => ship.alive).length > 0 }),
      });`,
  });
