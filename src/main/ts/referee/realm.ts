import { type Context, constants, createContext, Script } from "node:vm";
import type { Reports } from "./reports.ts";

const LEVELS = {
  log: "log",
  info: "log",
  debug: "log",
  dir: "log",
  table: "log",
  warn: "warn",
  error: "error",
} as const;
/** What `g` and the functions below can hand to a game. */
const BORROWED = {
  Object,
  Array,
  Error,
  TypeError,
  RangeError,
  Promise,
  Map,
  Set,
  Date,
  RegExp,
  ArrayBuffer,
  Uint8Array,
};

/**
 * State and `g` are made in the process's own realm, where their code is compiled once for all rooms. This lets a
 * game's `instanceof` take them as its own, as it does in a page.
 */
const adopt = new Script(`(borrowed) => {
  const plain = Function.prototype[Symbol.hasInstance];
  for (const [name, other] of Object.entries(borrowed)) {
    const own = globalThis[name];
    Object.defineProperty(own, Symbol.hasInstance, {
      value(item) {
        return plain.call(this, item) || (this === own && plain.call(other, item));
      },
    });
  }
  // A page cannot block either.
  delete Atomics.wait;
  globalThis.gc = undefined;
}`);

/** Fresh globals for one copy of a game's script: standard JavaScript, `Game`, and the few that docs/referee.md lists. */
export function createRealm(Game: unknown, reports: Pick<Reports, "print">): Context {
  // An ordinary context reaches its globals through an interceptor, which triples the cost of a step.
  const realm = createContext(constants?.DONT_CONTEXTIFY);
  adopt.runInContext(realm)(BORROWED);
  const console = new Script("console").runInContext(realm);
  for (const [method, level] of Object.entries(LEVELS)) {
    console[method] = (...values: unknown[]) => reports.print(level, values);
  }
  // A bundle that holds the npm package sets the page's `Game`, and then calls this one.
  Object.defineProperty(realm, "Game", { get: () => Game, set() {} });
  return Object.assign(realm, {
    structuredClone,
    TextEncoder,
    TextDecoder,
    performance: { now: () => performance.now() },
    crypto: { getRandomValues: (array: Uint8Array<ArrayBuffer>) => crypto.getRandomValues(array) },
  });
}
