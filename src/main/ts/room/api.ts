/**
 * The public face of room.js. The shell in game.js uses nothing else of it. Time is in seconds.
 * `S` is a game's shared state and `P` its player fields. The build ships this file as the declarations.
 */

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json };

/** JSON whose shape only the game knows. */
// biome-ignore lint/suspicious/noExplicitAny: plain JavaScript games read their own data without casts.
export type GameData = any;
export type Untyped = { [key: string]: GameData };

/** Read-only all the way down. */
export type Frozen<T> = Json extends T ? T : T extends object ? { readonly [K in keyof T]: Frozen<T[K]> } : T;

declare const replaces: unique symbol;
/** Made by `replace(value)`: inside a patch it replaces instead of merging. */
export interface Replacement<T = unknown> {
  readonly [replaces]: T;
}

/** A deep merge: `null` removes a key, `undefined` is skipped, a list is replaced whole. */
export type Patch = { readonly [key: string]: unknown };

type Merged<T> = T extends readonly unknown[] ? Frozen<T> : T extends object ? PatchOf<T> : T;

/** A patch that fits `T`. */
export type PatchOf<T> = Json extends T[keyof T]
  ? Readonly<Untyped>
  : { readonly [K in keyof T]?: Merged<T[K]> | Replacement<Frozen<T[K]>> | null };

export interface SetOptions {
  /** The interpolated fields in this patch jump on other screens instead of sliding. */
  snap?: boolean;
}

/** `[lo, hi]`, any finite number, a flag, or text of a limited length. */
export type FieldSpec =
  readonly [number, number] | readonly number[] | NumberConstructor | BooleanConstructor | { readonly text: number };

type Declarations = { readonly [field: string]: FieldSpec };

type DeclarationOf<V> = V extends number
  ? readonly number[] | NumberConstructor
  : V extends boolean
    ? BooleanConstructor
    : { readonly text: number };

type ValueOf<D> = D extends BooleanConstructor ? boolean : D extends { readonly text: number } ? string : number;

/** `multiplayer.player`. Where a game names `P` it is checked against that; otherwise `P` is inferred from it. */
export type Declared<P> = string extends keyof P
  ? Declarations
  : P extends Declarations
    ? P
    : NoInfer<{ readonly [K in keyof P]: DeclarationOf<P[K]> }>;

/** The values of the player fields, whether `P` was named or inferred. */
export type Fields<P> = string extends keyof P ? P : P extends Declarations ? { [K in keyof P]: ValueOf<P[K]> } : P;

export type Selected = string | number | boolean;

/** Text, or one for each language, as in `{en: "Map", de: "Karte"}`. The first serves all others. */
export type Label = string | { readonly [lang: string]: string };

/** A setting or a choice: whole numbers in a `range`, one of some `options`, or with a boolean `default` a switch. */
export interface Selectable {
  /** On the card. Default: its name. Pages may differ in their labels and still share a room. */
  readonly label?: Label;
  readonly range?: Pair;
  readonly options?: readonly (string | number)[];
  /** What the card calls each option. Default: the option itself. */
  readonly labels?: Readonly<Record<string, Label>>;
  /** Default: its first value. */
  readonly default?: Selected;
}

export type Selectables = { readonly [name: string]: Selectable };
export type Selection = { readonly [name: string]: GameData };

export interface Multiplayer<P = Untyped> {
  /** Room size, watchers included. Default 8; at most 64, 256 with `dropIn`, or 1,000 with `dropIn` and a `view`. */
  max?: number;
  /** Players needed to start. Default `seats`, else 1. */
  min?: number;
  /** Every field that a player sets. */
  player?: Declared<P>;
  /** Every field of a player's input to the rules. */
  input?: Declarations;
  /** Updates a second: 10, 20, 30 or 60. Default 20. */
  rate?: number;
  teams?: number;
  /** That many play, the rest watch. */
  seats?: number;
  seatNames?: readonly string[];
  /** A knockout bracket over the room; implies two seats. */
  cup?: boolean;
  /** Seconds between a start and `startsAt`. */
  countdown?: number;
  /** What the leader sets for the room. */
  settings?: Selectables;
  /** What each player picks for themselves. */
  choices?: Selectables;
  /** False: newcomers are turned away while a match runs. */
  lateJoin?: boolean;
  /** The card offers a quick match. */
  quick?: boolean;
  /** Bots fill each match up to this many players. */
  bots?: number;
  /** False: the lobby shows no other rooms. */
  roomList?: boolean;
  /** No lobby: join the fullest public room with space and play at once, also while the link is down. */
  dropIn?: boolean;
  /** A page is sent the players and things within this radius of its `x` and `y`. */
  view?: number;
  /** A player with `vx` and `vy` is sent only when it leaves its predicted path, and is drawn at the present time. */
  predict?: boolean;
}

/** Which rooms and saves belong together, and the rules that the hub enforces in them. */
export interface Spec<P = Untyped> extends Multiplayer<P> {
  namespace: string;
  /** Default "1". */
  version?: string;
  /** Default "main". */
  slot?: string;
}

export interface Identity {
  readonly id: string;
  readonly name: string;
  /** A CSS colour that nobody else in the room has. */
  readonly color: string;
  readonly team: number | null;
  readonly seat: number | null;
  /** The link is down and the seat is held. */
  readonly away: boolean;
  /** With `dropIn` or a `view`: false while the player is out of view, and updates are slow. */
  readonly near?: boolean;
}

/** Each is there with the option of its name. `input` is the last that the rules applied. */
export type Player<P = JsonObject> = Identity & Readonly<P> & { readonly input: GameData; readonly choices: GameData };

/** Who a signed-in player is. Only a referee is told; on a page this is `{}`. */
export interface User {
  /** The token's `sub`. */
  readonly id?: string;
  readonly claims?: Readonly<Untyped>;
}

/** `set` and `secret` are not enumerable. */
export type Me<P = JsonObject, Secret = Json | undefined> = Player<P> & {
  set(patch: PatchOf<P>, options?: SetOptions): void;
  /** The entry of the secrets under my id. */
  readonly secret: Secret;
};

/** Frozen state with a `set` that is not enumerable. Only the host may call it. */
export type Writable<S = JsonObject> = Frozen<S> & { set(patch: PatchOf<S>, options?: SetOptions): void };

export interface View<S = JsonObject, P = JsonObject> {
  readonly players: readonly Player<P>[];
  readonly shared: Frozen<S>;
}

/** `reason` is there when the hub or the SDK refused, and absent when the game's rules did. */
export interface Verdict {
  readonly ok: boolean;
  readonly reason?: string;
}

export interface Result {
  readonly winner?: string;
  readonly team?: number;
  readonly text?: string;
}

export interface CupMatch {
  /** From 1. */
  readonly round: number;
  /** Null is a bye, or a place that an earlier match has yet to fill. */
  readonly players: readonly [string | null, string | null];
  readonly winner: string | null;
}

export interface Cup {
  /** The round being played, from 1. */
  readonly round: number;
  readonly rounds: number;
  /** The whole bracket, round by round. */
  readonly matches: readonly CupMatch[];
  readonly champion: string | null;
  /** The index in `matches` of the one being played or coming next; null when the cup is over. */
  readonly current: number | null;
  /** When the hub starts that match, on the shared clock; 0 unless it is waiting to. */
  readonly nextAt: number;
  /** Every entrant's name, those who left included. */
  readonly names: { readonly [id: string]: string };
}

/** Where a thing is and how it moves from now on, with any other data. */
export interface ThingFields {
  x?: number;
  y?: number;
  vx?: number;
  vy?: number;
  rot?: number;
  vrot?: number;
  /** Seconds until it ends by itself. */
  life?: number;
  [data: string]: unknown;
}

/** A thing as of now on the shared clock. */
export type Thing = {
  readonly id: string;
  readonly kind: string;
  readonly owner: string;
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
  readonly rot: number;
  readonly vrot: number;
  /** Seconds since it was spawned. */
  readonly age: number;
} & JsonObject;

/** Two numbers: `[width, height]` or `[low, high]`. */
export type Pair = readonly [number, number] | readonly number[];

export interface ShotFields {
  x: number;
  y: number;
  vx?: number;
  vy?: number;
  /** Seconds until it ends by itself. Default 2. */
  life?: number;
  /** The radius. Default 4. */
  r?: number;
}

export interface SpawnOptions<P = Untyped, K extends string = string> {
  /** The ranges to stay in. Default: the field's declared range, else the world. */
  x?: Pair;
  y?: Pair;
  z?: Pair;
  /** How far from another player. */
  gap?: number;
  /** The two player fields that span the ground. Default `["x", "y"]`. */
  keys?: readonly K[];
  /** True for a player who is not to be spawned near. */
  skip?(player: Player<P>): unknown;
}

export interface Rate {
  /** Every `div`-th frame. */
  readonly div: number;
  /** Milliseconds between them. */
  readonly every: number;
}

export interface Closed {
  /** A close code of docs/protocol.md; 1000 after `leave()`. */
  readonly code: number;
  readonly reason: string;
}

/** Someone in the room who has a save of this game. */
export interface SavedGame {
  /** The player's id. */
  readonly id: string;
  /** They have asked the leader to continue it. */
  readonly offered: boolean;
}

export interface BoardRow {
  /** From 1. Of equal values the earlier ranks higher. */
  readonly rank: number;
  readonly name: string;
  readonly value: number;
  readonly you: boolean;
}

export interface ProfileOptions {
  /** Only its namespace counts. */
  spec?: Spec;
  /** Default: that of the last join, or else the client's. */
  token?: TokenSource;
}

export interface BoardOptions extends ProfileOptions {
  /** How many rows, up to 100. Default 10. */
  top?: number;
  /** Round my own row, if I have one. */
  around?: boolean;
  /** The last period of a board that is reset. */
  previous?: boolean;
}

export interface StartOptions {
  /** Continue: load this person's save. */
  resume?: boolean;
  /** With `resume`: load the save that this player has offered instead. The match then saves for them. */
  from?: string;
  /** False for a game that never saves, which spares the database a write. */
  save?: boolean;
  /** The person has not agreed to lose a save: if they turn out to have one, this match does not write over it. */
  keepSave?: boolean;
}

/** A value that this page had predicted wrongly. */
export interface Correction {
  /** Such as `players.ID.x` or `shared.ball.vx`. */
  readonly field: string;
  /** By how much; 1 for what is no number. */
  readonly size: number;
}

export interface RoomEvents<P = JsonObject> {
  frame: [];
  /** On a host without a game loop: each player's `input` is that of a new step. */
  step: [];
  /** An update from the rules differs from what `move` or `simulate` gave on this page. */
  correction: [corrections: readonly Correction[]];
  join: [player: Player<P>];
  leave: [player: Player<P>];
  host: [hostId: string | null];
  start: [match: number];
  over: [result: Result];
  fx: [from: string, name: string, data: Json];
  /** `closesAt` 0 takes the warning back. */
  idle: [warning: { readonly closesAt: number }];
  rate: [rate: Rate];
  drop: [];
  resume: [];
  /** Comes before `resume` when a drop-in room had to be joined afresh: `code` and `match` may have changed. */
  rejoin: [];
  close: [closed: Closed];
  /** Anything that a lobby shows may have changed. Follows the events above that it covers. */
  change: [];
}

export type Phase = "lobby" | "playing" | "over";

export interface Room<S = JsonObject, P = JsonObject> {
  /** Empty in a room without a hub. */
  readonly code: string;
  /** The spec with its defaults filled in. */
  readonly spec: Required<Spec>;
  /** 0 before the first start. */
  readonly match: number;
  readonly phase: Phase;
  /** A match is running, or counting down. */
  readonly started: boolean;
  readonly startsAt: number;
  /** How the last match ended; null unless the phase is "over". */
  readonly result: Result | null;
  /** Null in a refereed room. */
  readonly hostId: string | null;
  readonly isHost: boolean;
  /** The hub runs the game's rules, so no page is ever the host. */
  readonly refereed: boolean;
  /** Who runs the room: its creator while their seat is held, then whoever has been present longest. */
  readonly leaderId: string;
  readonly isLeader: boolean;
  /** Who may start while the leader has been away or hidden for 30 s; else null. */
  readonly deputyId: string | null;
  /** The shared clock. It never runs backwards. */
  readonly now: number;
  /** False while the link is down, and in a room without a hub. */
  readonly online: boolean;
  /** A one-player room inside this page, with no hub behind it. */
  readonly local: boolean;
  /** Made by Play alone: nobody else can join. */
  readonly alone: boolean;
  /** I joined with a token, so my name is not mine to change. */
  readonly signedIn: boolean;
  /** Someone here had the name that I asked for, so mine has a number. */
  readonly nameWasTaken: boolean;
  readonly isPrivate: boolean;
  /** Made for a quick match: it starts by itself, and its leader has no say over the others. */
  readonly quick: boolean;
  /** When such a room starts its next match; 0 while one runs or players are missing. */
  readonly nextAt: number;
  readonly settings: Selection;
  /** No room had the code that this page asked for, so this one was made. */
  readonly madeFromCode: boolean;
  /** Set once the room has ended for this page. */
  readonly closed: Closed | null;
  /** When an idle room closes; 0 while there is no warning. */
  readonly closesAt: number;
  readonly rate: Rate;
  /** The round trip to the room in milliseconds. */
  readonly rtt: number;

  readonly me: Me<P>;
  /** In join order. */
  readonly players: readonly Player<P>[];
  readonly shared: Writable<S>;
  /** All of them on the host; elsewhere only the entry under my id. */
  readonly secrets: Writable;
  /** The host's own bookkeeping for this match. It commits with its writes and goes to the next host. */
  readonly notes: Writable;
  /** One list of ids for each team. */
  readonly teams: readonly (readonly string[])[];
  readonly seats: readonly (string | null)[];
  readonly cup: Cup | null;
  readonly things: readonly Thing[];
  /** What Continue loaded, and the version of the game that wrote it. */
  readonly saved: Json;
  readonly savedVersion: string | null;
  /** The players for whom `hasSave` has found one since the last start. */
  readonly savedGames: readonly SavedGame[];
  /** Why the latest save is not on disk, in words for a player; null while nothing is unsaved. */
  readonly unsaved: string | null;

  /** Null for a guest. */
  user(playerId: string): User | null;
  /** Also of a player who has left. */
  isBot(playerId: string | null | undefined): boolean;
  /** As they should be drawn now. `shared` has `set` too. */
  eased(): View<S, P>;
  /** On the host: as that player's screen drew them, at the action being judged or else at their last input. */
  seenBy(playerId: string): View<S, P>;
  /** Sets fields of `multiplayer.input`, for this step of 1/60 s and the following ones. */
  input(patch: Patch): void;
  /** Host only. Sets anyone's fields; what their page wrote before it heard of this does not undo it. */
  setPlayer(playerId: string, patch: PatchOf<P>, options?: SetOptions): void;

  /** Leader, deputy or host. Rejects with a readable message when players are missing or the save cannot be read. */
  start(options?: StartOptions): Promise<void>;
  /** Host only; the first call of a match counts. It travels with the writes made beside it. */
  gameOver(result?: string | Result | null): void;
  act(name: string, data?: unknown): Promise<Verdict>;
  fx(name: string, data?: unknown): void;
  /**
   * Called on the host. `false`, a throw or a promise refuses, and takes back what the call wrote, spawned, sent and saved.
   * While this is null, actions wait up to 2 s and are refused.
   */
  onAction: ((from: string, name: string, data: Json) => unknown) | null;

  /** Host only. `null` deletes. One that fails for now is tried again, and `unsaved` says so meanwhile. */
  save(data: unknown): Promise<Verdict>;
  /** Has this person a save to continue? Rejects with a readable message when the hub cannot tell. */
  hasSave(): Promise<boolean>;
  /** The same, and if so the leader may continue it with `start({resume: true, from})`. */
  offerSave(): Promise<boolean>;

  /** What that person keeps in this game. A referee reads everyone's; to a page all but its own are empty. */
  profile(playerId: string): Frozen<Untyped>;
  /** Merges as shared state does, and is ok once on disk. For the referee if there is one, else for one's own. */
  setProfile(playerId: string, patch: Patch): Promise<Verdict>;
  /** The same, but adds to numbers. On a referee it counts even if the profile could not be read. */
  earn(playerId: string, amounts: { readonly [field: string]: number }): Promise<Verdict>;
  /** Counts on a referee, and is ok once on disk. It does nothing elsewhere, or for a bot. */
  score(board: string, playerId: string, value: number): Promise<Verdict>;

  spawn(kind: string, fields?: ThingFields): string;
  /** The owner changes a thing's course or data. */
  change(id: string, patch: ThingFields): void;
  /** Resolves ok for exactly one caller. */
  remove(id: string): Promise<Verdict>;

  // These six outlast a drop. Each resolves once the room shows the change, and never rejects.
  /** Also remembered for later visits. A name that someone in the room has gets a number. */
  rename(name: string): Promise<Verdict>;
  /** While no match runs. */
  chooseTeam(team: number): Promise<Verdict>;
  /** Sets some of my `choices`, which are also remembered for later visits. */
  choose(patch: Selection): Promise<Verdict>;
  /** Leader only, while no match runs. */
  setSettings(patch: Selection): Promise<Verdict>;
  /** Leader only. */
  setPrivate(isPrivate: boolean): Promise<Verdict>;
  /** Leader only. Removes all that person's pages, and they cannot come back into this room. */
  kick(playerId: string): Promise<Verdict>;
  /** A person did something, so the room is not idle. */
  touch(): void;
  setVisible(visible: boolean): void;
  /** The page draws too slowly to use every frame: ask for half of them, or stop asking. */
  setSlowDrawing(slow: boolean): void;
  leave(): void;
  on<E extends keyof RoomEvents>(event: E, listener: (...args: RoomEvents<P>[E]) => void): () => void;

  /** For clients with a game loop (`ClientOptions.loop`). */
  readonly loop: Loop;
}

/** The callbacks that run for the rules, and on each page ahead of them. They write through the room. */
export interface LoopRules {
  /** For each of a player's inputs. */
  move?(player: Player): void;
  /** In each step, after the moves. */
  simulate?(): void;
  /** `onAction` is for the time between matches too. */
  readonly lobby?: boolean;
  /** Other code of the rules is running, which must see no prediction. */
  isRuling?(): boolean;
}

/** Of a thing, in seconds. */
export interface Flight {
  /** How long it has flown since the last step, or outside one since the last screen frame; Infinity if it is new to this page. */
  readonly unseen: number;
  /** How far in the past its owner's screen drew the others, as it got to where it is. */
  readonly lag: number;
}

/** What a game loop tells the room, and asks of it, around a match's `setup` and its steps. */
export interface Loop {
  use(rules: LoopRules): void;
  /** The loop is running. Call it on every screen frame: a host that stops for 5 s loses its duty. */
  beat(): void;
  /** Runs one fixed step. Its writes are stamped with `at`, the step's time on the shared clock. */
  step(at: number, run: () => void): void;
  /** This page is too far ahead of the rules to make an input for that step. */
  waits(at: number): boolean;
  /** Inside a step: makes its input if this page's player `plays` it, and runs `move` and `simulate`. */
  advance(at: number, plays: boolean): void;
  /** Inside `run`, `me` and `eased()` are smoothed. They are `behind` the last step by that share of one. */
  draw(run: (behind: number) => void): void;
  flight(thingId: string): Flight;
  /** That player's fields on the screen of `viewerId` as it drew the others at `time`, which is held to the last half second. */
  placeAt(playerId: string, time: number, viewerId?: string): JsonObject | undefined;
  /** On the host: the room as that bot has it. What is written and sent through it is the bot's. */
  asBot(botId: string): Room;
  /** How far in the past this page draws the others. */
  readonly lag: number;
  /** What the clock reads for the `move` or `simulate` that is running. */
  readonly stepTime: number | undefined;
  /**
   * My `setup` has run for this match. Publishes my starting values and, on a host of a match that
   * has none yet, the shared ones. Until then this page's writes and `onAction` wait.
   */
  ready(): void;
  /** On the host: `run` greets the newcomers. With `everyone`, also those whose setup is waiting for that. */
  greet(run: (everyone: boolean) => void): void;
  /** Inside `onAction`: what has been written so far stands, even if the action is refused. */
  commit(): void;
  /** Rises whenever the rules begin to run here: in each match, and after each move. 0 while they run elsewhere. */
  readonly term: number;
  /** A host has published this match's starting values. */
  readonly sharedReady: boolean;
  /** This match was running, with its starting values published, when the page first joined. */
  readonly late: boolean;
  /** This page has ended the match as its host, maybe ahead of the hub's word. False again if its duty is undone. */
  readonly ended: boolean;
  /** That player's starting values have arrived. Always true of a client without a loop. */
  isReady(playerId: string): boolean;
}

export interface RoomRow {
  readonly code: string;
  /** The host's name. */
  readonly host: string;
  readonly players: number;
  readonly away: number;
  readonly max: number;
  readonly started: boolean;
  readonly match: number;
  /** The host's round trip in milliseconds; 0 while unknown. */
  readonly ping: number;
  readonly slowed: boolean;
  readonly full: boolean;
  /** There in a game that has any. */
  readonly settings?: Selection;
  readonly you?: true;
}

export type JoinErrorCode = "full" | "bad-code" | "mismatch" | "kicked" | "denied" | "busy" | "offline";

/** The game that a room runs. The hub has the last two from the page that made the room, so they are untrusted. */
export interface RoomGame {
  readonly namespace: string;
  readonly version: string;
  readonly slot: string;
  readonly title?: string;
  /** The game's page: an http or https address. */
  readonly link?: string;
}

/** What `join` rejects with. A player can read its message. */
export interface JoinError extends Error {
  readonly code: JoinErrorCode;
  /** With `mismatch`: what that room runs. */
  readonly game?: RoomGame;
  /** With `bad-code`: a character that no code has. */
  readonly character?: string;
}

type Token = string | null;

/** A JWT, or null for a guest. A function is asked at each join and each redial. */
export type TokenSource = undefined | Token | PromiseLike<Token> | (() => Token | PromiseLike<Token>);

export interface JoinOptions<P = Untyped> {
  spec?: Spec<P>;
  /** As typed or pasted, an invite link too. None: a new public room. Unknown: a new private one. */
  code?: string;
  /** Any text of up to 256 characters. All who give the same one for this game meet in one private room. */
  key?: string;
  /** Join a room of strangers that starts by itself. An object also asks for those settings. */
  quick?: boolean | Selection;
  /** Default: the remembered name, else the hub picks one. */
  name?: string;
  /** A JWT from the site around the game, which gives the person and the name. Default: the client's. */
  token?: TokenSource;
  /** A room that this join makes is private from the start. */
  private?: boolean;
  /** False: a code that no room has is refused as `bad-code`, and makes no room. */
  create?: boolean;
  /** A new unlisted room that nobody else can join. */
  alone?: boolean;
  /** A one-player room with no hub; its saves go to local storage. With `dropIn` it joins the hub once it can. */
  local?: boolean;
  /** What such a room calls a player who has no name. Default "You". */
  localName?: string;
}

export interface ClientOptions {
  /** Default in a page: where room.js was loaded from. */
  hub?: string;
  /** The default for `join`. */
  token?: TokenSource;
  /** The WebSocket class, where there is no global one. */
  WebSocket?: unknown;
  /** The default for `join` and `rooms`. */
  spec?: Spec;
  /** The language of the names that the hub makes up, such as "de". Default: English. */
  lang?: string;
  /** Told to those who bring the code of a room made here to another game. */
  about?: Pick<RoomGame, "title" | "link">;
  /**
   * The client runs a game loop and uses `room.loop`. Only `touch()` then counts against
   * idleness, not the writes, actions and effects that its code sends.
   */
  loop?: boolean;
}

export interface ClientEvents {
  /** `join` has put this client into a room. */
  room: [room: Room];
}

/** One person, in one room at a time. */
export interface Client {
  readonly room: Room | null;
  /** Leaves the current room once the new one has let this client in. */
  join<S = Untyped, P = Untyped>(options?: JoinOptions<P>): Promise<NoInfer<Room<S, Fields<P>>>>;
  /** Null when the hub lists no rooms. */
  rooms(options?: { spec?: Spec }): Promise<readonly RoomRow[] | null>;
  /** This person's own, with no need of a room. */
  profile(options?: ProfileOptions): Promise<Frozen<Untyped>>;
  board(
    name: string,
    options?: BoardOptions,
  ): Promise<{ readonly rows: readonly BoardRow[]; readonly me: BoardRow | null }>;
  /** Changes the given options. Throws on a wrong one, naming it and the nearest valid one. */
  configure(options: ClientOptions): void;
  on<E extends keyof ClientEvents>(event: E, listener: (...args: ClientEvents[E]) => void): () => void;
}

/** What an option must be, in words and as a test. */
export type OptionRule = readonly [expected: string, holds: (value: unknown) => boolean];
export type OptionRules = { readonly [name: string]: OptionRule };

/** Text by key, kept in memory where the browser's storage is blocked. */
export interface Store {
  get(key: string): string | null;
  /** Null removes. False when the value will not outlive the page. */
  set(key: string, value: string | null): boolean;
}

/** The global `tickcli`: the page's own client, which remembers its person across visits. */
export interface Tickcli extends Client {
  /** What the SDK remembers: for this browser, and for this page or iframe while its tab is open. */
  readonly storage: { readonly browser: Store; readonly frame: Store };
  /** An independent person. */
  create(options?: ClientOptions): Client;
  replace<T>(value: T): Replacement<T>;
  /** The room code in typed or pasted text. Throws a `bad-code` error that names the cause. */
  parseCode(text: string): string;
  /** Throws for the first key of `given` that is not in `known`, naming it and the nearest one, or that breaks its rule. */
  checkOptions(where: string, given: unknown, known: readonly string[] | OptionRules): void;
  /**
   * A frozen copy of `state` that throws when a key is assigned, in any mode, and has `set` as a hidden method.
   * A `watchful` one does so for new keys too, and pays with a prototype that is not `Object.prototype`.
   */
  readOnly<T extends object>(name: string, state: T, set?: unknown, watchful?: boolean): T;
}
