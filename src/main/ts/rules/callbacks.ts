import { isAsync, isPromise, NO_PROMISES } from "../common/async.ts";
import type { Platform, Rules } from "./contract.ts";

/**
 * What the running code may see and write. `rules`: the authority's callbacks, which read the latest values and write
 * shared state. `predicted`: `move` and `simulate`, which do too, but also run on pages ahead of the rules.
 * `follower`: a `setup` whose shared writes do not count. `bot` reads the latest values, and writes as
 * a player. `drawing` leaves newcomers out.
 */
export type Scope = "rules" | "predicted" | "follower" | "bot" | "playing" | "drawing" | "outside";

/** What a callback takes after `g`. */
type Arguments<Callback> = Callback extends (g: never, ...rest: infer Rest) => unknown ? Rest : never;

/** A fault that words itself anew on every frame must not flood the page. */
const MAX_ERRORS = 20;

/** The only way into the game's code. `Options` may have callbacks besides the rules, such as those that draw. */
export class CallbackRunner<Options extends Rules = Rules> {
  scope: Scope = "outside";
  /** Rises as each callback begins. */
  serial = 0;
  /** None runs any more, not even the rest of the step in which this was set. */
  stopped = false;
  readonly options: Options;
  readonly #g: () => object;
  readonly #platform: Platform;
  readonly #reported = new Set<string>();

  constructor(options: Options, g: () => object, platform: Platform) {
    this.options = options;
    this.#g = g;
    this.#platform = platform;
  }

  /** Returns what the callback did, or false when it threw. */
  call<N extends keyof Options & string>(scope: Scope, name: N, ...args: Arguments<Options[N]>): unknown {
    const callback = this.options[name] as ((...args: unknown[]) => unknown) | undefined;
    return this.guard(scope, name, () => callback?.call(this.options, this.#g(), ...args));
  }

  /** The same for any work that is done in a callback's name. */
  guard(scope: Scope, name: string, work: () => unknown): unknown {
    if (this.stopped) return false;
    const outer = this.scope;
    this.scope = scope;
    this.serial++;
    try {
      const result = work();
      if (result instanceof Promise) result.catch((error) => this.#report(name, error));
      return result;
    } catch (error) {
      this.#report(name, error);
      return false;
    } finally {
      this.scope = outer;
    }
  }

  /** For the parts of `g` whose use cannot be taken back, or that are not alike on every page. */
  refusePredicted(name: string): void {
    if (this.scope !== "predicted") return;
    throw new Error(`g.${name} cannot be used in move or simulate. Use it in host, or use g.fx.`);
  }

  /** Calls one of the two. The room refuses a promise, and reports why to the console. */
  judge<N extends "onAction" | "onLobbyAction">(name: N, ...action: Arguments<Options[N]>): unknown {
    const result = isAsync(this.options[name]) ? Promise.resolve() : this.call("rules", name, ...action);
    if (isPromise(result)) this.#show(NO_PROMISES);
    return result;
  }

  #report(name: string, error: unknown): void {
    if (this.#show(`${name}: ${error}`)) this.#platform.reportError(error);
  }

  /** False for one that has been shown before, or is one too many. */
  #show(message: string): boolean {
    if (this.#reported.has(message) || this.#reported.size >= MAX_ERRORS) return false;
    this.#reported.add(message);
    this.#platform.showError(message);
    return true;
  }
}
