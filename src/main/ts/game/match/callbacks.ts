import type { G, GameOptions } from "../api";

/**
 * What the running code may see and write. `rules`: the host's callbacks, which read the latest values and write
 * shared state. `follower`: a `setup` whose shared writes do not count. `drawing` leaves newcomers out.
 */
export type Scope = "rules" | "follower" | "playing" | "drawing" | "outside";

type Callbacks = Required<GameOptions>;
type Name = { [K in keyof Callbacks]: Callbacks[K] extends (...args: never) => unknown ? K : never }[keyof Callbacks];
type Arguments<N extends Name> = Parameters<Callbacks[N]> extends [G, ...infer Rest] ? Rest : never;

/** A fault that words itself anew on every frame must not flood the page. */
const MAX_ERRORS = 20;

/** The only way into the game's code. */
export class Caller {
  scope: Scope = "outside";
  readonly #reported = new Set<string>();

  constructor(
    readonly options: GameOptions,
    private readonly g: () => G,
    private readonly showError: (message: string) => void,
  ) {}

  /** Returns what the callback did, or false when it threw. */
  call<N extends Name>(scope: Scope, name: N, ...args: Arguments<N>): unknown {
    const callback = this.options[name] as ((g: G, ...args: Arguments<N>) => unknown) | undefined;
    const outer = this.scope;
    this.scope = scope;
    try {
      const result = callback?.call(this.options, this.g(), ...args);
      if (result instanceof Promise) result.catch((error) => this.#report(name, error));
      return result;
    } catch (error) {
      this.#report(name, error);
      return false;
    } finally {
      this.scope = outer;
    }
  }

  /** Calls `onAction`. room.js refuses a promise, and reports why to the console. */
  judge(...action: Arguments<"onAction">): unknown {
    // An async one is not even begun, since what it did after an await could not be taken back.
    const isAsync = this.options.onAction?.constructor.name === "AsyncFunction";
    const result = isAsync ? Promise.resolve() : this.call("rules", "onAction", ...action);
    if (result instanceof Promise) {
      this.#show("onAction has to decide at once. It is async or returned a promise, which refuses.");
    }
    return result;
  }

  #report(name: string, error: unknown): void {
    if (this.#show(`${name}: ${error}`)) reportError(error);
  }

  /** False for one that has been shown before, or is one too many. */
  #show(message: string): boolean {
    if (this.#reported.has(message) || this.#reported.size >= MAX_ERRORS) return false;
    this.#reported.add(message);
    this.showError(message);
    return true;
  }
}
