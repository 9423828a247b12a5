import type { RoomGame } from "../../room/api.ts";
import { isFramed, webAddress, withRoom } from "../invites/address.ts";
import { codeIsFor, isOtherGame, type Refusal } from "../invites/refusal.ts";
import { type Child, h } from "./dom.ts";

const isNewer = (version: string, than: string) =>
  /^[\d.]+$/.test(version + than) && version.localeCompare(than, "en", { numeric: true }) > 0;

/**
 * The room `code` runs `game`, and the page `own`. A page that `isFresh` from its server has the current version even
 * if that is a lower one.
 */
export function explainMismatch(game: RoomGame, code: string, own: RoomGame, isFresh: boolean): Refusal {
  const title = game.title || game.namespace;
  const page = webAddress(game.link);
  const isOtherPage = page && game.link !== own.link;
  const elsewhere = page ? { title, url: new URL(withRoom(page, code)) } : undefined;
  // One version may have pages with different options, and neither is going to become the other.
  if (isOtherGame({ game }, own) || (isOtherPage && game.version === own.version)) {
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

/** The room's maker chose the title and the address, so another site is named before the player goes there. */
export function linkElsewhere({ elsewhere }: Refusal, look: string): Child {
  if (!elsewhere) return null;
  const { title, url } = elsewhere;
  const isForeign = url.origin !== location.origin;
  return h(
    `a${look}`,
    { href: url.href, rel: "noreferrer", target: isForeign && isFramed() && "_blank" },
    h("bdi", {}, `Go to ${title}`),
    isForeign && h("span", {}, ` on ${url.host}`),
  );
}
