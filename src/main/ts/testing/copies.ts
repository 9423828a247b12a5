import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { GameOptions } from "../game/api.ts";
import { checkOptions, specOf } from "../game/options.ts";
import { ScreenlessGame, tools } from "../referee/screenless-game.ts";
import { completeSpec } from "../room/options/spec.ts";
import { GameFiles } from "./game-files.ts";
import type { Sandbox } from "./sandbox.ts";

export type Rules = GameOptions | (() => GameOptions) | string | URL;

function gameOf(options: GameOptions, sandbox: Sandbox): ScreenlessGame {
  checkOptions(options, tools);
  const spec = completeSpec(specOf(options, options.title ?? "Game"));
  // A page's `update` is wrapped, which must not touch the test's own object.
  const game = new ScreenlessGame({ ...options }, spec, { error: (error) => sandbox.fail(error) });
  const { callbacks } = game.engine;
  const guard = callbacks.guard.bind(callbacks);
  // The engine reports each error only once.
  callbacks.guard = (scope, name, work) =>
    guard(scope, name, () => {
      try {
        return work();
      } catch (error) {
        sandbox.fail(error);
        throw error;
      }
    });
  return game;
}

/** Returns what makes a copy of the game: one for the referee, one for each page, and another after each move. */
export function copiesOf(rules: Rules, slot: string | undefined, sandbox: Sandbox): () => ScreenlessGame {
  if (typeof rules === "function") return () => gameOf(rules(), sandbox);
  if (typeof rules !== "string" && !("href" in Object(rules))) return () => gameOf(rules as GameOptions, sandbox);
  const path = `${rules}`.startsWith("file:") ? fileURLToPath(`${rules}`) : resolve(`${rules}`);
  const files = new GameFiles(path, sandbox);
  return () => {
    const games: ScreenlessGame[] = [];
    files.evaluate((options: GameOptions) => {
      const game = gameOf(options, sandbox);
      games.push(game);
      return game.engine.g;
    });
    const game = games.find(({ spec }) => slot === undefined || spec.slot === slot);
    if (!game) throw new Error(`${path} does not call Game${slot ? ` for the slot "${slot}"` : ""} as it loads.`);
    return game;
  };
}
