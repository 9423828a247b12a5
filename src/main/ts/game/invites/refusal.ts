import type { JoinError, RoomGame } from "../../room/api.ts";
import { webAddress, withRoom } from "./address.ts";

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

export const isOtherGame = ({ game }: JoinError, own: Partial<RoomGame>): boolean =>
  !!game && (game.namespace !== own.namespace || game.slot !== own.slot);

export const codeIsFor = (game: string, itsPage: URL | null): string =>
  `That code is for ${game}.${itsPage ? "" : " Open that game, and enter it there."}`;

const isNewer = (version: string, than: string) =>
  /^[\d.]+$/.test(version + than) && version.localeCompare(than, "en", { numeric: true }) > 0;

/**
 * What a failed join of the room `code` means for a page that runs `own`. A page that `isFresh` from its server has the
 * current version even if that is a lower one.
 */
export function explain(error: JoinError, code: string | undefined, own: RoomGame, isFresh = false): Refusal {
  const { game, message } = error;
  if (!code || error.code === "bad-code" || error.code === "kicked") return { message };
  if (!game) return { message, code, reloadInto: error.code === "mismatch" ? code : undefined };

  const title = game.title || game.namespace;
  const page = webAddress(game.link);
  const isOtherPage = page && game.link !== own.link;
  const elsewhere = page ? { title, url: new URL(withRoom(page, code)) } : undefined;
  // One version may have pages with different options, and neither is going to become the other.
  if (isOtherGame(error, own) || (isOtherPage && game.version === own.version)) {
    const what = title === own.title ? `another kind of ${title} room` : title;
    return { message: codeIsFor(what, page), elsewhere };
  }
  const isBehind = isNewer(game.version, own.version);
  const waits = isFresh || !isBehind;
  return {
    message: isBehind
      ? `That room runs a newer version of the game. Reload this page${waits ? ", or wait for its players to" : ""}.`
      : "That room runs another version of the game. Waiting for its players to reload…",
    code,
    waits,
    reloadInto: code,
    elsewhere: isOtherPage ? elsewhere : undefined,
  };
}
