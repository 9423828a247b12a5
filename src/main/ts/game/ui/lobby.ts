import type { Room } from "../../room/api.ts";
import { t } from "../words/words.ts";
import type { Context } from "./context.ts";
import { button, card } from "./controls.ts";
import { type Child, h, type Tag } from "./dom.ts";
import { unsavedNotice } from "./hud.ts";
import { invite } from "./invite.ts";
import { players } from "./players.ts";
import { join } from "./requests.ts";
import { missingPlayers, type StartControls } from "./start.ts";

function statusLine(room: Room): string {
  const n = missingPlayers(room);
  if (room.local) return t("statusOffline");
  if (room.alone) return t("statusAlone");
  if (n) return t("statusMissing", { n });
  if (room.isLeader) return t("statusReady");
  return t(
    "statusWaiting",
    room.players.find(({ id }) => id === room.leaderId),
  );
}

function links(ui: Context, room: Room, startControls: StartControls): Child {
  const connect = async () => (await join(ui, {}))?.local && ui.say(t("noHub"));
  if (room.local) return button(".link", t("connect"), connect);
  return ui.extras?.links(room, (own) => startControls.start(own));
}

/** `slot` is the place for the game's own content. */
export function lobby(ui: Context, room: Room, startControls: StartControls, result: Child, slot: Child): Tag {
  return card(
    ui,
    "lobby",
    ui.extras?.status(room) || statusLine(room),
    unsavedNotice(room, "p.note"),
    result,
    ui.extras?.notes(room),
    !room.local && !room.alone && invite(ui, room),
    players(ui, room),
    ui.extras?.settings(room),
    slot,
    startControls.view(room),
    h(".links", {}, links(ui, room, startControls)),
    ui.extras?.rooms(room),
  );
}
