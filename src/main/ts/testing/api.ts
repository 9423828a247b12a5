/**
 * The public face of "roomhub/test". Time is in seconds. `S` is a game's shared state and `P` its player fields.
 * The build ships this file as the declarations.
 */
import type { GameOptions, Player, Point, Thing } from "../game/api.ts";
import type {
  Cup,
  Fields,
  GameData,
  Patch,
  PatchOf,
  Phase,
  Result,
  Selection,
  Untyped,
  User,
  Verdict,
} from "../room/api.ts";

export interface PlayOptions {
  /** Decides all that `Math.random` gives the game. Default 1. */
  seed?: number;
  /** Values for `multiplayer.settings`. */
  settings?: Selection;
  /** Which game, of a file that calls `Game` more than once. Default: the first. */
  slot?: string;
}

export interface JoinOptions {
  team?: number;
  choices?: Selection;
  /** What that person has kept from earlier visits. */
  profile?: Untyped;
  /** Signs them in, for `g.user`. */
  user?: User;
}

export interface StartOptions {
  /** Continues from this data. */
  saved?: unknown;
  /** The `version` that wrote it. Default: the game's. */
  savedVersion?: string;
}

/** What a player holds down. `x` and `y` are the direction of `g.axis()`. */
export interface Controls extends Partial<Point> {
  buttons?: readonly string[];
  /** Spelled as the game gives them to `g.key`. */
  keys?: readonly string[];
  pointer?: Point & { readonly down?: boolean };
}

export interface Effect {
  /** A player's id, or "" for the rules. */
  readonly from: string;
  readonly name: string;
  readonly data: GameData;
}

export interface State<S, P> {
  readonly shared: S;
  readonly secrets: Untyped;
  readonly players: Player<P>[];
  /** Shots too. */
  readonly things: Thing[];
}

/** One player, with a page that runs the game's `setup`, `update` and `onFx`. */
export interface TestPlayer<S = Untyped, P = Untyped> {
  readonly id: string;
  /** Their entry among the players, as the rules have it. */
  readonly me: Player<P>;
  /** What their page has, where `secrets` holds only the entry under their id. */
  readonly sees: State<S, P>;
  readonly profile: Untyped;
  /** `g.act`, with the verdict at once. */
  act(name: string, data?: unknown): Verdict;
  /** `g.me.set`. */
  set(patch: PatchOf<P>): void;
  /** `g.input` after each `update` from now on, until the next `hold`. */
  input(patch: Patch): void;
  /** Holds these controls from now on, and lets go of all others. */
  hold(controls?: Controls): void;
  /** Presses a button for one step. */
  press(button: string): void;
  /** Presses the board, for `onPointer`. */
  tap(x: number, y: number): void;
  choose(choices: Selection): void;
  /** The link goes down. They are `away`, and leave after 30 s. */
  drop(): void;
  /** A new page takes the seat, after a drop too. */
  reload(): void;
  leave(): void;
}

/** A room with a referee. Whatever a callback throws comes out of the call that ran it. What is read here is a copy. */
export interface TestGame<S = Untyped, P = Untyped> extends State<S, P> {
  /** The same name is the same person, with the same profile. Throws if the room turns them away. */
  join(name: string, options?: JoinOptions): TestPlayer<S, P>;
  /** Presses the leader's Start, Play again or Continue. Throws if that is refused. */
  start(options?: StartOptions): void;
  /** Lets that much time pass. Default: one step of 1/60 s. */
  step(seconds?: number): void;
  /** Steps until `isDone`, and returns the time that it took. Throws after `limit`, which is 600 by default. */
  stepUntil(isDone: () => unknown, limit?: number): number;
  /** `step` for a game that waits for promises, whose callbacks then run between the steps. */
  stepAsync(seconds?: number): Promise<void>;
  /** The rules begin again from the room's state, as after a failover: with fresh variables, and `onHost`. */
  moveRules(): void;
  setSettings(settings: Selection): void;
  readonly now: number;
  readonly match: number;
  readonly phase: Phase;
  readonly result: Result | null;
  readonly cup: Cup | null;
  /** Those of this match, oldest first: the last 10,000. */
  readonly effects: Effect[];
  /** What `g.save` wrote last, else null. */
  readonly save: GameData;
  /** A leader board's rows, best first. */
  board(name: string): { name: string; value: number }[];
}

/**
 * `rules` is the options of `Game`, a function that makes them, or a file that calls `Game`. The last two give the
 * referee and each page variables of their own.
 */
export type Play = <S = Untyped, P = Untyped & Point>(
  rules: GameOptions<S, P> | (() => GameOptions<S, P>) | string | URL,
  options?: PlayOptions,
) => TestGame<S, Fields<P>>;
