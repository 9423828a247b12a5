import type { Patch, Player, SetOptions, View, Writable } from "../room/api.ts";
import type { CallbackRunner } from "./callbacks.ts";
import type { Platform, RulesRoom } from "./contract.ts";

const NOTHING: View = { players: [], shared: {} };

/** Gives each piece of the game's code the view that is meant for it, and lets only the authority's rules write. */
export class ScopedViews {
  #interpolated: { view: View; of: View } | null = null;
  readonly #guarded = new WeakMap<object, Writable>();
  /** The rules are where a new key gets assigned, so only they pay for noticing it. */
  readonly #guardedForRules = new WeakMap<object, Writable>();
  readonly #room: () => RulesRoom | undefined;
  readonly #callbacks: Pick<CallbackRunner, "scope" | "refusePredicted" | "options">;
  readonly #tools: Platform["tools"];

  constructor(
    room: () => RulesRoom | undefined,
    callbacks: Pick<CallbackRunner, "scope" | "refusePredicted" | "options">,
    tools: Platform["tools"],
  ) {
    this.#room = room;
    this.#callbacks = callbacks;
    this.#tools = tools;
  }

  /** Time has moved on. Between two calls, callbacks share one interpolated view unless somebody writes. */
  refresh(): void {
    this.#interpolated = null;
  }

  /** A new list each time, so that a game may sort it. */
  get players(): readonly Player[] {
    const room = this.#room();
    return room ? this.#view(room).players.filter((player) => this.#shows(room, player)) : [];
  }

  /** Without fields there is no default spot to flash up at, so a board game can name its players from the start. */
  player(id: unknown): Player | undefined {
    const room = this.#room();
    if (!room) return undefined;
    const hasFields = Object.keys(room.spec.player).length > 0;
    const found = (hasFields ? this.#view(room) : room).players.find((player) => player.id === id);
    return found && (!hasFields || this.#shows(room, found)) ? found : undefined;
  }

  get shared(): Writable {
    const room = this.#room();
    return this.#guard("shared", (room ? this.#view(room, true) : NOTHING).shared);
  }

  get latest(): View {
    const { players, shared } = this.#room() ?? NOTHING;
    const guarded = this.#guard("shared", shared);
    return {
      players: [...players],
      get shared() {
        return guarded;
      },
      set shared(_value) {
        throw new TypeError("g.latest.shared cannot be assigned; use g.shared.set().");
      },
    };
  }

  /** Throws unless the running code may write what is the rules'. False where its writes are ignored. */
  mayWrite(call: string): boolean {
    const { scope } = this.#callbacks;
    if (scope === "rules" || scope === "predicted" || scope === "follower") return scope !== "follower";
    throw new Error(`g.${call} works only in setup, host, onAction, onJoin and onLeave. Ask with g.act.`);
  }

  get secrets(): Writable {
    this.#callbacks.refusePredicted("secrets");
    return this.#guard("secrets", this.#room()?.secrets ?? {});
  }

  #shows(room: RulesRoom, player: Player): boolean {
    const { scope, options } = this.#callbacks;
    const drawsLobby = options.lobby === false && !room.started;
    return scope !== "drawing" || drawsLobby || player === room.me || room.loop.isReady(player.id);
  }

  /** Good for the shared state, or else for the players. Easing a thousand of those is too much to do in vain. */
  #view(room: RulesRoom, ofShared?: boolean): View {
    const { scope } = this.#callbacks;
    if (scope === "predicted" || scope === "bot") return room;
    // A predicted player's last message can be seconds old, so rules get its place as of now.
    if ((scope === "rules" || scope === "follower") && (ofShared || !room.spec.predict)) return room;
    const { players, shared } = room;
    if (
      scope === "outside" ||
      this.#interpolated?.of.players !== players ||
      (ofShared && this.#interpolated.of.shared !== shared)
    ) {
      this.#interpolated = { view: room.eased(), of: { players, shared } };
    }
    return this.#interpolated.view;
  }

  seenBy(id: string): View {
    const { players, shared } = this.#room()?.seenBy(id) ?? NOTHING;
    return { players: [...players], shared: this.#guard("shared", shared) };
  }

  /** The same state with a `set` that minds who is calling. */
  #guard(part: "shared" | "secrets", state: object): Writable {
    const forRules = this.#callbacks.scope === "rules";
    const made = forRules ? this.#guardedForRules : this.#guarded;
    let guarded = made.get(state);
    if (!guarded) {
      const value = (patch: Patch, options?: SetOptions) => {
        if (this.mayWrite(`${part}.set`)) this.#room()?.[part].set(patch, options);
      };
      guarded = this.#tools.readOnly(part, state, value, forRules) as Writable;
      made.set(state, guarded);
    }
    return guarded;
  }
}
