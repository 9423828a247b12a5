// All that the rules engine needs from outside. It has no DOM, no timers and no clock: `RulesRoom.now` is its only time.
import type { GameData, Player, Room, RoomEvents, Tickcli } from "../room/api.ts";

/** What the engine itself reads and calls. */
type Driven = "spec" | "now" | "started" | "closed" | "loop" | "on" | "onAction" | "notes" | "eased";

/** What it hands on to the game, through `g`. */
type Shown =
  | ("match" | "startsAt" | "gameOver" | "online")
  | ("me" | "players" | "user" | "teams" | "seats" | "cup" | "isBot")
  | ("settings" | "setSettings" | "choose")
  | ("isHost" | "hostId" | "refereed" | "isLeader" | "leaderId")
  | ("shared" | "secrets" | "act" | "fx" | "input" | "setPlayer" | "seenBy")
  | ("things" | "spawn" | "change" | "remove")
  | ("save" | "saved" | "savedVersion")
  | ("profile" | "setProfile" | "earn" | "score");

/** A room as the rules need it. Whoever has `isHost` is the authority. A room.js room is one. */
export type RulesRoom = Pick<Room, Driven | Shown>;

/** `room.on`, for as long as the engine is in that room. */
export type Listen = <E extends keyof RoomEvents>(event: E, listener: (...args: RoomEvents[E]) => void) => unknown;

/** Where the rules run. */
export interface Platform {
  /** Those of the code that keeps the room's state, since it has to recognise what they make. */
  readonly tools: Pick<Tickcli, "readOnly" | "replace" | "checkOptions">;
  /** The board's size in the game's units, for a game that declares no ranges to spawn in. */
  boardSize(): readonly [number, number];
  /** Tells the game's author of a mistake. Each is told once. */
  showError(message: string): void;
  /** Logs what a callback threw, with its stack. */
  reportError(error: unknown): void;
}

/** What the engine reads of a game's options. Each callback's first argument is `g`. */
export interface Rules {
  world?: readonly number[] | number;
  /** False where the game draws its own, which shows players who have no starting values yet. */
  lobby?: unknown;
  onHost?(g: never): unknown;
  setup?(g: never): unknown;
  update?(g: never, dt: number): unknown;
  move?(g: never, player: Player, dt: number): unknown;
  simulate?(g: never, dt: number): unknown;
  host?(g: never, dt: number): unknown;
  onAction?(g: never, from: string, name: string, data: GameData): unknown;
  onLobbyAction?(g: never, from: string, name: string, data: GameData): unknown;
  bot?(b: never, dt: number): unknown;
  onJoin?(g: never, player: Player): unknown;
  onLeave?(g: never, player: Player): unknown;
  onFx?(g: never, from: string, name: string, data: GameData): unknown;
}

/** Whether the rules have anything to do as time passes. */
export const hasSteps = ({ host, move, simulate, bot }: Rules, spec: RulesRoom["spec"]): boolean =>
  !!(host ?? move ?? simulate ?? bot ?? Object.keys(spec.input).length);
