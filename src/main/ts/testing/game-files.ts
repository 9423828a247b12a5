import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, extname, resolve } from "node:path";
import { type Context, runInContext, Script } from "node:vm";
import { type Transform, transform } from "sucrase";
import { createRealm } from "../referee/realm.ts";
import type { Sandbox } from "./sandbox.ts";

const TRANSFORMS: Readonly<Record<string, Transform[]>> = {
  ".js": ["imports"],
  ".mjs": ["imports"],
  ".ts": ["imports", "typescript"],
  ".mts": ["imports", "typescript"],
};

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();

/** As a bundler would find it. */
function find(specifier: string, importer: string): string {
  const path = resolve(dirname(importer), specifier.replace(/[?#].*/, ""));
  const guesses = ["", ".ts", ".js", "/index.ts", "/index.js"].map((ending) => path + ending);
  const found = [...guesses, path.replace(/js$/, "ts")].find(isFile);
  if (!found) throw new Error(`${importer} imports "${specifier}", and there is no such file.`);
  return found;
}

interface Compiled {
  readonly source: string;
  readonly script: Script;
  readonly imported: readonly (readonly [specifier: string, name: string])[];
}

/** Those that the code takes from the game's other files and from "roomhub". It reads each as a member, which may be missing. */
function importedNames(code: string): Compiled["imported"] {
  return [...code.matchAll(/var (_\w*) = require\('(\..*?|roomhub)'\)/g)].flatMap(([, module, specifier = ""]) =>
    [...code.matchAll(new RegExp(`\\b${module}\\.([\\w$]+)`, "g"))].map(([, name = ""]) => [specifier, name] as const),
  );
}

/**
 * Node.js loads an ES module only once, and never synchronously. So each becomes a function, which can run again for
 * every copy of the game. Its lines keep their numbers.
 */
function compile(path: string, source: string): Compiled {
  const transforms = TRANSFORMS[extname(path)];
  const isJson = extname(path) === ".json";
  if (!transforms && !isJson) throw new Error(`A test loads only .js, .mjs, .ts, .mts and .json files, not ${path}.`);
  const code = transforms
    ? transform(source, { transforms, filePath: path, disableESTransforms: true }).code
    : `Object.assign(exports, { __esModule: true, default: JSON.parse(${JSON.stringify(source)}) });`;
  try {
    const script = new Script(`(exports, require) => {${code}\n}`, { filename: path });
    return { source, script, imported: importedNames(code) };
  } catch (error) {
    if (!/await|import\.meta/.test(`${error}`)) throw error;
    const advice = "Import the rules in the test, and give play their options.";
    throw new SyntaxError(`${path} uses import.meta, or await as it loads. ${advice}`, { cause: error });
  }
}

const compiled = new Map<string, Compiled>();

function compiledOf(path: string): Compiled {
  const source = readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  const known = compiled.get(path);
  const current = known?.source === source ? known : compile(path, source);
  compiled.set(path, current);
  return current;
}

/** A file that calls `Game`, with all that it imports. */
export class GameFiles {
  readonly #entry: string;
  readonly #sandbox: Sandbox;

  constructor(entry: string, sandbox: Sandbox) {
    this.#entry = entry;
    this.#sandbox = sandbox;
  }

  /** Runs them afresh, among a referee's globals. */
  evaluate(Game: unknown): void {
    const realm = createRealm(Game, { print: (level, values) => console[level](...values) });
    this.#sandbox.furnish(runInContext("globalThis", realm));
    const loaded = new Map<string, object>([["roomhub", { Game: realm.Game }]]);
    this.#load(this.#entry, realm, loaded);
    // Only now, since files may import each other.
    for (const path of [...loaded.keys()].slice(1)) {
      for (const [specifier, name] of compiledOf(path).imported) {
        if (name in (loaded.get(specifier) ?? loaded.get(find(specifier, path)) ?? {})) continue;
        throw new SyntaxError(`${path} imports "${name}", which "${specifier}" does not export to a referee.`);
      }
    }
  }

  #load(path: string, realm: Context, loaded: Map<string, object>): object {
    const known = loaded.get(path);
    if (known) return known;
    const exports = {};
    loaded.set(path, exports);
    compiledOf(path).script.runInContext(realm)(exports, (specifier: string) => {
      if (specifier === "roomhub") return loaded.get(specifier);
      return specifier.startsWith(".")
        ? this.#load(find(specifier, path), realm, loaded)
        : createRequire(path)(specifier);
    });
    return exports;
  }
}
