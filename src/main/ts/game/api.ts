/**
 * The public face of game.js: `Game(options)` and the `g` that its callbacks get. Time is in seconds.
 * `S` is a game's shared state and `P` its player fields; `P` is inferred where a game does not name it.
 * The build ships this file as the declarations.
 */
import type {
  Cup,
  Fields,
  GameData,
  Label,
  Me,
  Multiplayer,
  Pair,
  Patch,
  PatchOf,
  Replacement,
  Result,
  Room,
  Player as RoomPlayer,
  Selection,
  SetOptions,
  ShotFields,
  SpawnOptions,
  ThingFields,
  TokenSource,
  Untyped,
  User,
  Verdict,
  View,
  Writable,
} from "../room/api.ts";

export type Player<P = Untyped> = RoomPlayer<P>;

/** `{name}` and the like are filled in. A phrase with `{n}` may have a form for each of its language's plurals. */
export type Phrase = string | ({ readonly [Form in Intl.LDMLPluralRule]?: string } & { readonly other: string });

export interface AskOptions {
  label?: string;
  /** The most characters. */
  max?: number;
  /** When the field closes by itself, on the shared clock. */
  until?: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Rect extends Point {
  readonly w: number;
  readonly h: number;
}

export interface Camera {
  /** Centres the view there, as far as the world's edges allow. */
  follow(x: number, y: number): void;
  /** 2 shows things twice as large. */
  zoom: number;
  /** The visible part of the world. */
  readonly view: Rect;
}

/** A shot as of now on the shared clock. */
export interface Shot extends Point {
  readonly id: string;
  readonly owner: string;
  readonly vx: number;
  readonly vy: number;
  readonly r: number;
  readonly age: number;
}

/** A thing as of now on the shared clock, with the game's own data. */
export interface Thing extends Point, Readonly<Untyped> {
  readonly id: string;
  readonly kind: string;
  readonly owner: string;
  readonly vx: number;
  readonly vy: number;
  readonly rot: number;
  readonly vrot: number;
  /** Seconds since it was spawned. */
  readonly age: number;
}

export type ToneName = "beep" | "click" | "coin" | "jump" | "shoot" | "hit" | "boom" | "win" | "lose";

/** A synthesised sound. */
export interface Tone {
  /** Hertz; for noise, the highest pitch that is let through. Default 440. */
  freq?: number;
  /** The frequency that it sweeps to. */
  to?: number;
  /** Default 0.15 s. */
  duration?: number;
  /** Default "sine". */
  type?: "sine" | "square" | "sawtooth" | "triangle" | "noise";
}

export interface SoundOptions {
  loop?: boolean;
  /** From 0 to 1. Default 1. */
  volume?: number;
}

export interface Quality {
  readonly tier: "high" | "medium" | "low";
  /** Frames drawn in the last second. */
  readonly fps: number;
  /** Canvas pixels for each CSS pixel. */
  readonly scale: number;
  /** Drawing is held to 30 frames a second. */
  readonly halfRate: boolean;
  /** Updates a second from the hub. */
  readonly rate: number;
  /** The round trip in milliseconds. */
  readonly rtt: number;
}

export interface G<S = Untyped, P = Untyped> {
  /** In join order, me and watchers included. */
  readonly players: readonly Player<P>[];
  player(id: string | null | undefined): Player<P> | undefined;
  readonly me: Me<P, GameData>;
  /** Null for a guest. For a signed-in player `{id, claims}` on a referee, and `{}` on a page. */
  user(id: string): User | null;
  /** The rules run here: on the hosting page, or on the referee. */
  readonly isHost: boolean;
  /** Null in a refereed room. */
  readonly hostId: string | null;
  /** The hub runs the rules, from the game's referee.js. */
  readonly refereed: boolean;
  /** Who runs the room: its creator while their seat is held, then whoever has been present longest. */
  readonly leaderId: string;
  readonly isLeader: boolean;
  /** One list of ids for each team. */
  readonly teams: readonly (readonly string[])[];
  teamColor(team: number | null): string;
  readonly seats: readonly (string | null)[];
  readonly cup: Cup | null;
  /** Also of a player who has left. */
  isBot(id: string | null | undefined): boolean;
  /** The values of `multiplayer.settings`. */
  readonly settings: Selection;
  /** Leader only, between matches. */
  setSettings(patch: Selection): Promise<Verdict>;
  /** Sets some of my `choices`, which the browser remembers. */
  choose(patch: Selection): Promise<Verdict>;

  /** Frozen. `set` works only inside `onHost`, `setup`, `simulate`, `host`, `onAction`, `onJoin` and `onLeave`. */
  readonly shared: Writable<S>;
  /** All of them on the host; elsewhere only the entry under my id. */
  readonly secrets: Writable<Untyped>;
  /** Players and shared state without interpolation. */
  readonly latest: View<S, P>;
  /** For the rules: as that player's screen drew them, in `onAction` at that action and elsewhere at their last input. */
  seenBy(id: string): View<S, P>;
  /** For the rules: sets anyone's fields. */
  setPlayer(id: string, patch: PatchOf<P>, options?: SetOptions): void;
  /** Sets fields of `multiplayer.input`, for this step and the following ones. The rules read them as `player.input`. */
  input(patch: Patch): void;
  /** Inside a patch: replaces what is there instead of merging with it. */
  replace<T>(value: T): Replacement<T>;

  readonly match: number;
  /** This page came into the match while it was running. */
  readonly late: boolean;
  /** The shared clock. It never runs backwards. */
  readonly now: number;
  /** When the countdown ends. */
  readonly startsAt: number;
  /** Host only; the first call of a match counts. */
  gameOver(result?: string | Result | null): void;

  /** Asks the host. Resolves once the action's writes are visible here, and never rejects. */
  act(name: string, data?: unknown): Promise<Verdict>;
  /** A cosmetic effect, for everyone's `onFx`. */
  fx(name: string, data?: unknown): void;

  /** The direction held, y down, at most 1 long. */
  axis(): Point;
  /** True while held. */
  button(id: string): boolean;
  /** True for one step after each press, and in `frame` for one frame. */
  pressed(id: string): boolean;
  /** True while that key is held; `code` or `key` spelling. */
  key(code: string): boolean;
  /** In world units. */
  readonly pointer: Point & { readonly down: boolean };
  readonly camera: Camera;

  shoot(shot: ShotFields): void;
  readonly shots: readonly Shot[];
  /** Removes the shot everywhere. Host only, except with `dropIn`. */
  hit(shot: Shot): void;
  /**
   * The first of `targets` that the shot has touched since the last step. `radius` serves those without `r`.
   * In the rules, players stand where the shooter saw them.
   */
  firstHit<T extends Point & { readonly r?: number }>(
    shot: Shot | Thing,
    targets: readonly T[],
    radius?: number,
  ): T | undefined;
  /** Adds a thing that moves by the clock, and returns its id. */
  spawn(kind: string, fields?: ThingFields): string;
  /** The things nearby, shots included. */
  readonly things: readonly Thing[];
  /** The owner changes a thing's course or data. */
  change(id: string, patch: ThingFields): void;
  /** Resolves ok for exactly one caller; once a drop-in page has been cut off for longer than its seat is held, for this one. */
  remove(id: string): Promise<Verdict>;
  spawnNear<K extends string = "x" | "y">(options?: SpawnOptions<P, K>): NoInfer<Record<K, number>>;

  /** Host only. `null` deletes. One that fails for now is tried again, and players are told meanwhile. */
  save(data: unknown): Promise<Verdict>;
  /** What Continue loaded, else null. */
  readonly saved: GameData;
  readonly savedVersion: string | null;

  /** What that person keeps in this game. A referee reads everyone's; to a page all but its own are empty. */
  profile(id: string): Readonly<Untyped>;
  /** Merges as shared state does, and is ok once on disk. For the referee if there is one, else for one's own. */
  setProfile(id: string, patch: Patch): Promise<Verdict>;
  /** The same, but adds to numbers. On a referee it counts even if the profile could not be read. */
  earn(id: string, amounts: { readonly [field: string]: number }): Promise<Verdict>;
  /** Counts on a referee, and is ok once on disk. It does nothing elsewhere, or for a bot. */
  score(board: string, id: string, value: number): Promise<Verdict>;

  /** Shows a text field. Null when it is closed, or past `until`. */
  ask(options?: AskOptions): Promise<string | null>;
  /** Plays a file, a frequency in hertz, a named tone or a described one. */
  sound(source: ToneName | (string & {}) | URL | number | Tone, options?: SoundOptions): { stop(): void };

  /** The language of the card, such as "de". On a referee, that of the option `lang`, else "en". */
  readonly lang: string;
  readonly quality: Quality;
  /** The board's element. With `canvas: false` it is empty, for the game to fill. Null on a referee. */
  readonly el: HTMLElement;
  /** The room.js room underneath; there from the first callback on. */
  readonly room: Room<S, P>;
  /** False while the link is down, and without a hub. */
  readonly online: boolean;

  /** There is something to draw: a match has its starting values here, or the game's own lobby shows. */
  readonly ready: boolean;
  /**
   * For a game with a loop of its own, once in each of its frames: reads input, runs the steps that are due and then, if
   * `g.ready`, `frame` and `draw`. Roomhub's loop stands back for as long as this is called.
   */
  tick(draw?: (g: G<S, P>, dt: number) => void): void;
  /** Takes the game off the page. It leaves its room, unless `Game` is called again within a second. */
  destroy(): void;
}

/** `g` as a bot has it. */
export interface Bot<S = Untyped, P = Untyped> extends G<S, P> {
  /** The bot's own scratch object. It is empty at each match's start, and after the rules have moved. */
  readonly memory: Untyped;
}

export interface BoardSpec {
  /** Which of a person's scores their row holds. Default "highest". Only "lowest" ranks low values first. */
  keep?: "highest" | "lowest" | "sum" | "last";
  /** In UTC. A week begins on Monday. */
  reset?: "daily" | "weekly" | "monthly";
  /** Its heading on the result card. Default: its name. */
  label?: Label;
}

export interface ButtonSpec {
  id: string;
  /** On the touch button. Default: the id. */
  label?: string;
  /** In `key` or `code` spelling: "f", "KeyF", " ", "Space". */
  key?: string;
}

export interface GameOptions<S = Untyped, P = Untyped> extends Callbacks<S, NoInfer<Fields<P>>> {
  title?: string;
  /** Default: the title as a slug. */
  namespace?: string;
  /** Default "1". */
  version?: string | number;
  /** Default "main". */
  slot?: string;
  /** Default: where room.js was loaded from. */
  hub?: string | null;
  /** A JWT from the site around the game, which gives the person and the name. A function is asked at each join. */
  token?: TokenSource;
  /** The address that invite links start with. Default: this page's. */
  inviteUrl?: string | null;
  /** All who give the same key meet in one private room, whatever room the address names. */
  key?: string | null;
  /** The card's language, such as "de" or "pt-BR". Default: the page's, else the browser's, else English. */
  lang?: string | null;
  /** Replaces phrases of the card, by the keys in docs/languages.md. */
  text?: { readonly [key: string]: Phrase };
  /** Called once, in a room, with an element on the card for the game's own content. False: no card. */
  lobby?: false | ((g: G<S, NoInfer<Fields<P>>>, el: HTMLElement) => void);
  /** The board in the game's own units, letterboxed on every screen. */
  size?: Pair;
  /** Without `size`: the board's width over its height, or both. `w` and `h` are then CSS pixels. */
  aspect?: number | Pair;
  /** A world larger than the board, seen through `g.camera`. `Infinity` has no edges. */
  world?: Pair | number;
  /** At most 4. */
  buttons?: readonly ButtonSpec[];
  /** False: no automatic drawing steps. */
  quality?: boolean;
  /** The game saves, so the lobby offers Continue. */
  save?: boolean;
  /** Leader boards, by name. They need a referee. The result card shows the first. */
  boards?: { readonly [name: string]: BoardSpec };
  /** False: no canvas; draw into `g.el` from `frame`. */
  canvas?: boolean;
  multiplayer?: Multiplayer<P>;
}

export interface Callbacks<S = Untyped, P = Untyped> {
  /** Where the rules begin to run: ahead of each match's `setup`, and first of all after they have moved. */
  onHost?(g: G<S, P>): void;
  /** Everyone, once a match, before the countdown. */
  setup?(g: G<S, P>): void;
  /** Everyone who plays, in fixed steps of 1/60 s. */
  update?(g: G<S, P>, dt: number): void;
  /** The rules, for each of a player's inputs, and that player's page ahead of them. Returns the fields that change. */
  move?(g: G<S, P>, player: Player<P>, dt: number): PatchOf<P> | undefined | false;
  /** The rules, in each step after the moves, and every page ahead of them. It must depend on `g` alone. */
  simulate?(g: G<S, P>, dt: number): void;
  /** The host, last in each step. */
  host?(g: G<S, P>, dt: number): void;
  /** The host. `false`, a throw or a promise refuses, and takes back all that the call wrote. */
  onAction?(g: G<S, P>, from: string, name: string, data: GameData): unknown;
  /** The same between matches, for anyone in the room. */
  onLobbyAction?(g: G<S, P>, from: string, name: string, data: GameData): unknown;
  /** The rules, in each step for each bot that plays, ahead of `move`. */
  bot?(b: Bot<S, P>, dt: number): void;
  /** The host, once a player a match. */
  onJoin?(g: G<S, P>, player: Player<P>): void;
  onLeave?(g: G<S, P>, player: Player<P>): void;
  /** Everyone, the sender too. */
  onFx?(g: G<S, P>, from: string, name: string, data: GameData): void;
  /** Everyone who plays, on a press, in world units. */
  onPointer?(g: G<S, P>, x: number, y: number): void;
  /** Each screen frame, with a cleared context in world units. */
  draw?(g: G<S, P>, ctx: CanvasRenderingContext2D, w: number, h: number): void;
  /** After `draw`, in board units. */
  overlay?(g: G<S, P>, ctx: CanvasRenderingContext2D, w: number, h: number): void;
  /** Each screen frame, before `draw`; the place to render with `canvas: false`. */
  frame?(g: G<S, P>, dt: number): void;
}

/** A second call replaces the first game, and keeps its seat. An untyped player has `x` and `y`, so that it fits wherever a point does. */
export type GameFunction = <S = Untyped, P = Untyped & Point>(options: GameOptions<S, P>) => G<S, Fields<P>>;
