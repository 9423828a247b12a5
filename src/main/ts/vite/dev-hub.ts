import { copyFile, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ViteDevServer } from "vite";
import { HubProcess } from "./hub-process.ts";
import type { Project } from "./project.ts";
import { bundleReferee, REFEREE, type RefereeBundle } from "./referee-bundle.ts";
import { Terminal } from "./terminal.ts";

/** In the project: the hub's data, and the referee as it was last bundled. */
export const WORK_FOLDER = ".roomhub";

/** With this in its place the hub refuses the game's pages. With no referee.js, one of them would host it. */
const NOT_BUNDLED = 'throw new Error("The referee has yet to be bundled.");\n';

/** The hub beside a dev server, with the project's referee kept up to date in it. */
export class DevHub {
  port = 0;
  readonly #project: Project;
  readonly #server: ViteDevServer;
  readonly #terminal: Terminal;
  readonly #game: string;
  #hub: HubProcess | undefined;
  /** The last that the hub could load. */
  #inForce: RefereeBundle | undefined;
  #sources: readonly string[] = [];
  /** Then any file may be the one that mends it. */
  #isBroken = false;
  #updating: Promise<unknown> = Promise.resolve();
  #nextUpdate: Promise<void> | undefined;

  constructor(project: Project, server: ViteDevServer) {
    this.#project = project;
    this.#server = server;
    this.#terminal = new Terminal(server.config.logger);
    this.#game = join(project.folder, WORK_FOLDER, "games", project.name);
  }

  /** Resolves once the referee is in force, or known to be broken. */
  async start(hubOptions: readonly string[]): Promise<void> {
    const { folder } = this.#project;
    await mkdir(this.#game, { recursive: true });
    await writeFile(join(folder, WORK_FOLDER, ".gitignore"), "*\n");
    await this.#put(NOT_BUNDLED);
    const bundle = await this.#bundle();
    this.#hub = new HubProcess(folder, this.#game, ["--data", join(WORK_FOLDER, "data"), ...hubOptions], {
      reported: (report) => this.#terminal.report(report, (report.line && this.#inForce?.placeOf(report.line)) || ""),
      logged: (line) => this.#terminal.say("warn", `hub ${line}`),
      ended: () => this.#terminal.say("error", "The hub has ended. Restart Vite to get another."),
    });
    this.port = await this.#hub.port;
    await this.#load(bundle);
  }

  /** Resolves once the hub has followed an edit of that file. Edits that come during an update share the next. */
  async follow(file: string): Promise<void> {
    const isPage = file === `${this.#project.root}/index.html`;
    if (!(this.#isBroken || isPage || this.#sources.includes(file) || this.#project.isSecret(file))) return;
    this.#nextUpdate ??= this.#updating.then(() => {
      this.#nextUpdate = undefined;
      return this.#update();
    });
    this.#updating = this.#nextUpdate.catch(() => {});
    await this.#nextUpdate;
  }

  async stop(): Promise<void> {
    await this.#hub?.stop();
  }

  async #update(): Promise<void> {
    const wasRefusing = this.#isBroken && !this.#inForce;
    const wasBroken = this.#isBroken;
    const before = this.#inForce?.code;
    await this.#load(await this.#bundle());
    if (this.#isBroken) return;
    if (wasBroken || this.#inForce?.code !== before) {
      this.#terminal.forget();
      this.#terminal.say("log", this.#inForce ? "referee updated" : "referee removed");
    }
    if (wasRefusing) this.#server.ws.send({ type: "full-reload" });
  }

  /** Puts the referee where the hub finds it. Gives nothing if there is none, or it cannot be bundled. */
  async #bundle(): Promise<RefereeBundle | undefined> {
    const { referee, root } = this.#project;
    this.#isBroken = false;
    if (!referee) {
      await rm(join(this.#game, REFEREE), { force: true });
      this.#inForce = undefined;
      return undefined;
    }
    // Its title names a game that gives no namespace.
    await copyFile(join(root, "index.html"), join(this.#game, "index.html")).catch(() => {});
    try {
      const bundle = await bundleReferee(referee, this.#server.config);
      this.#sources = bundle.files;
      this.#server.watcher.add(bundle.files.filter((file) => !file.startsWith(root) && !file.includes("\0")));
      await this.#put(bundle.code);
      return bundle;
    } catch (error) {
      this.#broke(`cannot be bundled. ${(error as Error).message}`);
      if (!this.#inForce) await this.#put(NOT_BUNDLED);
      return undefined;
    }
  }

  async #load(bundle: RefereeBundle | undefined): Promise<void> {
    const problem = await this.#hub?.reload();
    if (!bundle) return;
    if (problem) this.#broke(`does not load. ${problem.line ? bundle.placeOf(problem.line) : ""} ${problem.text}`);
    else this.#inForce = bundle;
  }

  #broke(why: string): void {
    this.#isBroken = true;
    const outcome = this.#inForce ? "Its last good rules stay in force." : "Nobody can play until it is mended.";
    this.#terminal.say("error", `The referee ${why.trimEnd()}\n${outcome}`);
  }

  /** The hub may look at any moment, and must not find half a file. */
  async #put(code: string): Promise<void> {
    const draft = join(this.#game, `.draft-${process.pid}`);
    await writeFile(draft, code);
    await rename(draft, join(this.#game, REFEREE));
  }
}
