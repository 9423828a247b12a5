import type { JoinError, RoomGame } from "../../room/api.ts";

/** Why the page is not in a room, and the ways forward. */
export interface Refusal {
  readonly message: string;
  /** The room that is worth trying again. */
  readonly code?: string;
  /** The room may yet change to this page's version, so the page keeps asking. */
  readonly waits?: boolean;
  /** This page may be out of date, and is to load afresh into that room. */
  readonly reloadInto?: string;
  /** The page of the game that the room runs, with its code. */
  readonly elsewhere?: { readonly title: string; readonly url: URL };
  /** The room closed because nobody played. */
  readonly idle?: boolean;
}

export const isOtherGame = ({ game }: Pick<JoinError, "game">, own: Partial<RoomGame>): boolean =>
  !!game && (game.namespace !== own.namespace || game.slot !== own.slot);
