// All that game.js and roomhub-extras.js know of each other.
import type { JoinError, JoinOptions, Player, Room, RoomGame, StartOptions } from "../../room/api.ts";
import type { Refusal } from "../invites/refusal.ts";
import type { Level, Measured } from "../screen/pacer.ts";
import type { Child, Tag } from "./dom.ts";

/** The parts that unfold on request. One is open at a time. */
export type Panel =
  "code" | "name" | "qr" | "link" | "afresh" | "anyway" | "menu" | "identity" | "secret" | `remove ${string}`;

/** Whether this person has a save. */
export type Finding = "looking" | "found" | "none" | "unreachable";

/** What every view gets: a few facts about the game, and the little that the UI itself remembers. */
export interface Context {
  /** What this page runs, to tell it from what a room does. */
  readonly game: RoomGame & { readonly title: string; readonly dropIn?: boolean };
  /** Why a page that is in no room is not. */
  refusal?: Refusal;
  panel?: Panel | null;
  /** A join that the player has asked for is under way. */
  joining?: boolean;
  /** There once their script has loaded. */
  extras?: Extras;
  /** Unfolds a panel, or with null folds it away. */
  open(panel: Panel | null): void;
  /** Shows a passing notice. */
  say(text: string): void;
  redraw(): void;
  inviteLink(code: string): string;
  /** Moves the page to another room. If that fails, the page stays put. */
  move(options: JoinOptions): Promise<Room>;
}

/** The ways into a match in one room. */
export interface Starter {
  readonly finding: Finding;
  /** A button that starts it. */
  button(label: string, how?: StartOptions): Tag;
}

/** Above the start buttons, first among them, and in place of Start. */
export type StartParts = readonly [note: Child, buttons: Child, question?: Child];

/** What the extras add, by the place where it goes. Each may give nothing. */
export interface Extras {
  /** With each redraw. */
  follow(room: Room | null, inLobby: boolean): void;
  /** Nothing may move now. They ask for a redraw when that ends. */
  holdsStill(): boolean;
  /** A panel is about to unfold, or to fold away. */
  opens(panel: Panel | null): void;
  /** After each redraw. */
  drawn(): void;
  /** A move has taken the page to `room`. The game's code had run up to `playedUntil` on the clock of the last. */
  moved(room: Room, playedUntil: number): void;
  /** Gives the level to draw at from now on. */
  paced(measured: Measured): Level;
  mismatch(error: JoinError, code: string, isFresh?: boolean): Refusal | undefined;
  /** For a page that is in no room: better ways forward than trying again, the card's foot, and who hears of a failed try. */
  outside(refusal: Refusal): readonly [first: Child, below: Child, refused: (error: JoinError) => void];
  /** The card between two matches of a cup. */
  intermission(room: Room, result: Child): Child;
  status(room: Room): string | false;
  /** On the card, from the top. */
  notes(room: Room): Child;
  qr(room: Room): readonly [button: Child, under: Child];
  rename(room: Room): readonly [button: Child, under: Child];
  row(room: Room, player: Player): readonly [inside: Child, under: Child];
  seats(room: Room): Child;
  settings(room: Room): Child;
  start(room: Room, starter: Starter): StartParts;
  links(room: Room, start: (own: Room) => void): Child;
  rooms(room: Room): Child;
  /** The game's errors, for its author. To dismiss them is to empty the list. */
  errors(messages: string[]): Child;
  /** Over a match. */
  menu(room: Room): readonly [top: Child, bottom: Child, aboveLeave: Child];
  notices(room: Room, inLobby: boolean): readonly [warning: Child, lostLink: Child];
}
