import type { Room } from "../../room/api.ts";
import { t } from "../words/words.ts";
import type { Context } from "./context.ts";
import { button, focusField } from "./controls.ts";
import { type Child, h, type Tag } from "./dom.ts";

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

export function linkField(ui: Context, room: Room): Child {
  const field = h("input", { readonly: true, value: ui.inviteLink(room.code), mounted: focusField });
  return ui.panel === "link" && h("label", {}, t("copyByHand"), field);
}

export function invite(ui: Context, room: Room): Tag {
  const qr = ui.extras?.qr(room);
  return h(
    ".invite",
    {},
    h("h2", {}, t(room.isPrivate ? "privateRoom" : "roomCode")),
    roomCode(room),
    h(".row", {}, copyButton(ui, room), qr?.[0]),
    linkField(ui, room),
    qr?.[1],
  );
}
