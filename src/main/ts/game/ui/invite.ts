import type { Room } from "../../room/api.ts";
import { t } from "../words/words.ts";
import type { Context } from "./context.ts";
import { button } from "./controls.ts";
import { h, type Tag } from "./dom.ts";

export const roomCode = (room: Room): Tag => h("p.code", { translate: "no" }, room.code);

export function copyButton(ui: Context, room: Room): Tag {
  return button("", t("copyLink"), async () => {
    try {
      await navigator.clipboard.writeText(ui.inviteLink(room.code));
      ui.say(t("copied"));
    } catch {
      // Plain http has no clipboard, and a portal's iframe may block it.
      ui.open("link");
    }
  });
}

export function invite(ui: Context, room: Room): Tag {
  const qr = ui.extras?.qr(room);
  return h(
    ".invite",
    {},
    h("h2", {}, t(room.isPrivate ? "privateRoom" : "roomCode")),
    roomCode(room),
    h(".row", {}, copyButton(ui, room), qr?.[0]),
    qr?.[1],
  );
}
