import type { JoinOptions, Room, RoomGame, Tickcli } from "../../room/api.ts";
import type { AskOptions } from "../api.ts";
import type { Refusal } from "../invites/refusal.ts";

/** Where the page stands with a room. The shell sets it; the card shows it. */
export type JoinStatus =
  | { readonly is: "joining" }
  | { readonly is: "in"; readonly room: Room }
  /** The join was refused, or the room ended for this page. */
  | { readonly is: "out"; readonly refusal: Refusal };

/** What the lobby card, the corner menu and the notices need from the shell. */
export interface UiOptions {
  readonly title: string;
  /** What this page runs, to tell it from what a room does. */
  readonly game: RoomGame;
  /** The address of the gallery that has this game, if any. */
  readonly gallery: string | undefined;
  /** The game saves, so the card offers Continue. */
  readonly saves: boolean;
  /** There is no lobby: the card shows only for a page that is in no room. */
  readonly dropIn: boolean;
  readonly client: Tickcli;
  /** The element that full screen enlarges. The UI lives in a shadow root inside it, above the game. */
  readonly parent: HTMLElement;
  inviteLink(code: string): string;
  teamColor(team: number): string;
  /** Moves the page to another room. Rejects with a message for the player, and the page stays put. */
  join(options: JoinOptions): Promise<Room>;
  /** Told with each redraw whether the card, or the bracket, lies over the game. */
  covers(on: boolean): void;
  /** The mute switch. */
  readonly sound: { muted: boolean };
}

export interface Ui {
  /** The UI follows a room's events by itself until the next call. */
  show(status: JoinStatus): void;
  /** The card, or the bracket, lies over the game. */
  readonly covering: boolean;
  /** Shows a game's error to its author. */
  showError(message: string): void;
  ask(options: AskOptions): Promise<string | null>;
}
