import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { normalizePath, type UserConfig } from "vite";
import { Advice } from "./advice.ts";

const ENTRIES = ["src/referee.ts", "src/referee.js"];
const NAME = /^[\w-][\w.-]*$/;

export interface ProjectOptions {
  readonly name?: string;
  readonly referee?: string;
}

function packageFolder(from: string): string | undefined {
  if (existsSync(join(from, "package.json"))) return from;
  return dirname(from) === from ? undefined : packageFolder(dirname(from));
}

function defaultName(folder: string): string {
  const manifest = join(folder, "package.json");
  const name = existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).name;
  const words = basename(name || folder).match(/[\w-][\w.-]*/g);
  return words?.join("-") ?? "game";
}

/** Where a game's files are. Paths are absolute and have slashes, as Vite's own do. */
export class Project {
  readonly root: string;
  /** The one with package.json. */
  readonly folder: string;
  readonly name: string;
  readonly #entries: readonly string[];

  constructor(config: UserConfig, options: ProjectOptions) {
    this.root = normalizePath(realpathSync(resolve(config.root ?? ".")));
    this.folder = normalizePath(packageFolder(this.root) ?? this.root);
    this.name = options.name ?? defaultName(this.folder);
    this.#entries = (options.referee ? [options.referee] : ENTRIES).map((file) =>
      normalizePath(resolve(this.root, file)),
    );
    if (!NAME.test(this.name)) throw new Advice(`The option "name" takes only a to z, digits, "-", "_" and ".".`);
    if (options.referee && !this.referee) throw new Advice(`The option "referee": there is no ${this.#entries[0]}.`);
  }

  /** Its entry, if the game has one at present. */
  get referee(): string | undefined {
    return this.#entries.find((file) => existsSync(file));
  }

  /** The files and folders that are the referee's alone: as on a hub, its entry and `referee/` beside that. */
  get secrets(): string[] {
    return this.#entries.flatMap((entry) => [entry, `${dirname(entry)}/referee`]);
  }

  isSecret(file: string): boolean {
    return this.secrets.some((secret) => `${normalizePath(file)}/`.startsWith(`${secret}/`));
  }

  /** What to say if the page has asked for that module, and must not have it. */
  leakIn(id: string): Advice | undefined {
    const file = id.replace(/\?.*/, "");
    if (!this.isSecret(file)) return undefined;
    return new Advice(`The page uses ${relative(this.root, file)}, which is the referee's: players could read it.`);
  }
}
