// What only a hub's saves bring: they may be out of reach, or another player's.
import type { Room, SavedGame } from "../../room/api.ts";
import type { Context, Finding, Starter, StartParts } from "../ui/context.ts";
import { button, confirmation } from "../ui/controls.ts";
import { type Child, h } from "../ui/dom.ts";
import { mayStart } from "../ui/start.ts";
import { t } from "../words/words.ts";
import { nameOf } from "./names.ts";

let keepsStorage: boolean | undefined;

/** The saves of those present, offered ones first, while the leader has none. */
function othersSaves(room: Room, finding: Finding): SavedGame[] {
  const leaderHasNone = room.isLeader
    ? finding === "none"
    : (finding === "none" || finding === "found") && !room.savedGames.some(({ id }) => id === room.leaderId);
  return leaderHasNone ? [...room.savedGames].sort((a, b) => +b.offered - +a.offered) : [];
}

function aboutOthersSaves(room: Room, saves: readonly SavedGame[]): string | false {
  const mine = saves.find(({ id }) => id === room.me.id);
  const leader = nameOf(room, room.leaderId);
  if (mine) return !mayStart(room) && t(mine.offered ? "youOffered" : "youHaveSave", { leader });
  const [first, ...rest] = saves;
  if (!first) return false;
  const key = first.offered ? "offersSave" : rest.length ? "haveSaves" : "hasSave";
  return t(key, { name: nameOf(room, first.id), n: rest.length });
}

/** A guest's saves hang on a secret that the browser has to keep. */
function aboutStorage(room: Room): string | false {
  keepsStorage ??= tickcli.storage.browser.set("probe", null);
  return !keepsStorage && !room.signedIn && t("noStorage");
}

function offerButton(ui: Context, room: Room, saves: readonly SavedGame[]): Child {
  const offer = () =>
    room.offerSave().then(
      (found) => found || ui.say(t("saveGone")),
      ({ message }) => room.closed || ui.say(t("notContinued") || message),
    );
  return saves.some(({ id, offered }) => id === room.me.id && !offered) && button("", t("continue"), offer);
}

export function saves(ui: Context, room: Room, starter: Starter): StartParts {
  const others = othersSaves(room, starter.finding);
  const isOutOfReach = starter.finding === "unreachable";
  const text = isOutOfReach ? t("savesUnreachable") : aboutOthersSaves(room, others) || aboutStorage(room);
  const note = text && h("p.note", { "aria-live": "polite" }, text);
  if (!mayStart(room)) return [note, offerButton(ui, room, others)];
  const offers = others.filter(({ offered }) => offered && room.isLeader);
  return [
    note,
    offers.map(({ id }) => starter.button(t("continueTheirs", { name: nameOf(room, id) }), { resume: true, from: id })),
    ui.panel === "anyway" &&
      isOutOfReach &&
      confirmation(t("askAnyway"), starter.button(t("playAnyway"), { keepSave: true }), () => ui.open(null)),
  ];
}
