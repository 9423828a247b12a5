import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { Advice } from "./advice.ts";

const JAR = "vendor/roomhub.jar";
/** For a quick start. A few players need no more. */
const JVM_OPTIONS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"];
const STOP_DEADLINE_MS = 10_000;
const ROUTINE = /^\S+ INFO /;
const NEEDS_JAVA = "The hub needs Java 17 or newer. Install it, and put java on your PATH.";

/** An error of the rules, or a line that they printed. `line` is one of the bundle's, or 0. */
export interface Report {
  readonly level: "error" | "warn" | "log";
  readonly thrown: boolean;
  readonly text: string;
  readonly line: number;
}

export interface HubListener {
  reported(report: Report): void;
  logged(line: string): void;
  /** Without having been asked to. */
  ended(): void;
}

function findJar(folder: string): string {
  const named = process.env.ROOMHUB_JAR;
  const jar = named ? resolve(named) : join(folder, JAR);
  if (existsSync(jar)) return jar;
  throw new Advice(
    named
      ? `ROOMHUB_JAR: there is no ${jar}.`
      : `There is no ${JAR}. Put it back with Roomhub's "bin/run vendor ${folder}", or set ROOMHUB_JAR to a roomhub.jar.`,
  );
}

/** Without a locale, Java on Linux cannot read a path that has letters outside ASCII. */
function environment(): NodeJS.ProcessEnv {
  const { env, platform } = process;
  const hasNone = ["C", "POSIX"].includes(env.LC_ALL || env.LC_CTYPE || env.LANG || "C");
  return platform === "linux" && hasNone ? { ...env, LC_ALL: "C.UTF-8" } : env;
}

/** A hub under `attach`, whose side of the pipe is DevServerPipe.java. It ends when that closes, so never outlives us. */
export class HubProcess {
  /** Resolves once the hub takes players. */
  readonly port: Promise<number>;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #exited: Promise<unknown>;
  readonly #asked: ((problem: Report | null) => void)[] = [];
  #state: "starting" | "running" | "stopping" = "starting";

  /** `game` is the folder with referee.js. */
  constructor(folder: string, game: string, options: readonly string[], listener: HubListener) {
    const words = [...JVM_OPTIONS, "-jar", findJar(folder), "attach", game, "--port", "0", "--bind", "127.0.0.1"];
    const child = spawn("java", [...words, ...options], { cwd: folder, env: environment() });
    this.#child = child;
    this.#exited = new Promise((done) => child.once("close", done));
    child.stdin.on("error", () => {});

    const early: string[] = [];
    createInterface(child.stderr).on("line", (line) => {
      if (ROUTINE.test(line) && !process.env.ROOMHUB_LOG) return;
      if (this.#state === "starting") early.push(line);
      else listener.logged(line);
    });
    this.port = new Promise((ready, failed) => {
      createInterface(child.stdout).on("line", (line) => {
        if (line.startsWith('{"')) return this.#hear(JSON.parse(line), listener);
        if (line.startsWith("The monitor")) listener.logged(line);
        const [, port] = /^Roomhub is ready at .*:(\d+)\/$/.exec(line) ?? [];
        if (!port || this.#state !== "starting") return;
        this.#state = "running";
        for (const warning of early) listener.logged(warning);
        ready(Number(port));
      });
      child.on("error", () => failed(new Advice(NEEDS_JAVA)));
      child.once("close", () => {
        if (this.#state === "running") listener.ended();
        const said = early.join(" ").replace("roomhub: ", "");
        failed(new Advice(said.includes("UnsupportedClassVersion") ? NEEDS_JAVA : `The hub did not start: ${said}`));
      });
    });
  }

  /** Resolves once the hub has tried the referee.js that is there now, to why it does not load. */
  async reload(): Promise<Report | null> {
    const answer = new Promise<Report | null>((done) => this.#asked.push(done));
    this.#child.stdin.write("\n");
    return Promise.race([answer, this.#exited.then(() => null)]);
  }

  /** It stores its rooms, and the next hub goes on with them. */
  async stop(): Promise<void> {
    this.#state = "stopping";
    const stuck = setTimeout(() => this.#child.kill("SIGKILL"), STOP_DEADLINE_MS);
    this.#child.stdin.end();
    await this.#exited;
    clearTimeout(stuck);
  }

  #hear({ report, problem = null }: { report?: Report; problem?: Report | null }, listener: HubListener): void {
    if (report) listener.reported(report);
    else this.#asked.shift()?.(problem);
  }
}
