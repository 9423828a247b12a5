import type { RoomGame } from "../../room/api.ts";
import { isFramed, showInAddress, webAddress, withRoom } from "../invites/address.ts";
import { isOtherGame, type Refusal } from "../invites/refusal.ts";
import { button } from "../ui/controls.ts";
import { type Child, h } from "../ui/dom.ts";
import { t } from "../words/words.ts";

const isNewer = (version: string, than: string) =>
  /^[\d.]+$/.test(version + than) && version.localeCompare(than, "en", { numeric: true }) > 0;

/**
 * The room `code` runs `game`, and the page `own`. A page that `isFresh` from its server has the current version even
 * if that is a lower one.
 */
export function explainMismatch(game: RoomGame, code: string, own: RoomGame, isFresh?: boolean): Refusal {
  const title = game.title || game.namespace;
  const page = webAddress(game.link);
  const isOtherPage = page && game.link !== own.link;
  const elsewhere = page ? { title, url: new URL(withRoom(page, code)) } : undefined;
  // One version may have pages with different options, and neither is going to become the other.
  if (isOtherGame({ game }, own) || (isOtherPage && game.version === own.version)) {
    const message = t(title === own.title ? "otherKind" : "otherGame", { title });
    return { message: page ? message : `${message} ${t("enterThere")}`, elsewhere };
  }
  const isBehind = isNewer(game.version, own.version);
  const waits = isFresh || !isBehind;
  return {
    message: t(isBehind ? (waits ? "newerOrWait" : "newerVersion") : "otherVersion"),
    code,
    waits,
    reloadInto: code,
    elsewhere: isOtherPage ? elsewhere : undefined,
  };
}

/** The room's maker chose the title and the address, so another site is named before the player goes there. */
export function linkElsewhere({ elsewhere }: Refusal): Child {
  if (!elsewhere) return null;
  const { title, url } = elsewhere;
  const isForeign = url.origin !== location.origin;
  return h(
    "a",
    { href: url.href, rel: "noreferrer", target: isForeign && isFramed() && "_blank" },
    h("bdi", {}, t("goTo", { title })),
    isForeign && h("span", {}, ` ${t("onSite", { host: url.host })}`),
  );
}

export function reloadButton({ reloadInto }: Refusal): Child {
  const reload = () => {
    showInAddress(reloadInto ?? "");
    location.reload();
  };
  return reloadInto !== undefined && button("", t("reload"), reload);
}
