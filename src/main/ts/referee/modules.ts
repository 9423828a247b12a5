import { posix } from "node:path";
import { type Context, type Module, runInContext, SourceTextModule, SyntheticModule } from "node:vm";
import { lineAt } from "../common/source-text.ts";
import { PlacedError } from "./reports.ts";

/** By their path in the game's folder. Null is a file that the folder lacks. */
export type Files = Readonly<Record<string, string | null>>;

const PACKAGE = "roomhub";

/** One copy of a game's ES modules, in a realm of its own. */
export class Modules {
  /** What has been imported that the hub has not looked for yet. */
  readonly unknown = new Set<string>();
  readonly #files: Files;
  readonly #realm: Context;
  readonly #made = new Map<string, Module>();
  #linking: Promise<unknown> = Promise.resolve();

  constructor(files: Files, realm: Context) {
    this.#files = files;
    this.#realm = realm;
  }

  async import(specifier: string, importer: string): Promise<Module> {
    const module = this.#resolve(specifier, importer);
    // Two links at once would meet each other's modules half linked.
    const linked = this.#linking.then(async () => {
      if (module.status === "unlinked")
        await module.link((wanted, { identifier }) => this.#resolve(wanted, identifier));
    });
    this.#linking = linked.catch(() => {});
    await linked;
    await module.evaluate();
    return module;
  }

  #resolve(specifier: string, importer: string): Module {
    const path = specifier === PACKAGE ? PACKAGE : this.#pathOf(specifier, importer);
    if (!this.#made.has(path)) this.#made.set(path, this.#make(path));
    return this.#made.get(path) as Module;
  }

  #pathOf(specifier: string, importer: string): string {
    const refuse = (why: string) => {
      const source = this.#files[importer] ?? "";
      const line = lineAt(source, Math.max(source.indexOf(`"${specifier}"`), source.indexOf(`'${specifier}'`)));
      return new PlacedError(`Cannot import "${specifier}": ${why}.`, importer, line);
    };
    const path = posix.join(posix.dirname(importer), decodeURI(specifier.replace(/[?#].*/, "")));
    if (!/^\.\.?\//.test(specifier) || path.startsWith("../")) {
      throw refuse("a referee imports only files of its own folder. Bundle a package into one");
    }
    if (!/\.(m?js|json)$/i.test(path)) throw refuse("a referee imports only .js, .mjs and .json files");
    if (this.#files[path] === null) throw refuse("there is no such file");
    if (this.#files[path] !== undefined) return path;
    this.unknown.add(path);
    throw refuse("a referee imports its files as it loads");
  }

  #make(path: string): Module {
    if (path === PACKAGE) return this.#exporting(path, "Game", this.#realm.Game);
    const source = (this.#files[path] as string).replace(/^\uFEFF/, "");
    if (/\.json$/i.test(path)) return this.#exporting(path, "default", this.#parse(path, source));
    return new SourceTextModule(source, {
      identifier: path,
      context: this.#realm,
      initializeImportMeta: (meta) => Object.assign(meta, { url: `file:///${path}` }),
      importModuleDynamically: (specifier) => this.import(specifier, path),
    });
  }

  #parse(path: string, source: string): unknown {
    try {
      return runInContext("JSON", this.#realm).parse(source);
    } catch (error) {
      // V8 quotes the text around the fault, which may be the answers.
      const position = Number(/position (\d+)/.exec(`${error}`)?.[1] ?? 0);
      throw new PlacedError("SyntaxError: this is not JSON.", path, lineAt(source, position));
    }
  }

  #exporting(path: string, name: string, value: unknown): Module {
    const module = new SyntheticModule([name], () => module.setExport(name, value), {
      identifier: path,
      context: this.#realm,
    });
    return module;
  }
}
