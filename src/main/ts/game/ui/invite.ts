import type { Room } from "../../room/api.ts";
import type { Context } from "./context.ts";
import { button, focusField, panelButton } from "./controls.ts";
import { type Child, h, type Tag } from "./dom.ts";
import { loadQr } from "./on-demand.ts";

export function copyButton(ui: Context, room: Room): Tag {
  return button("", "Copy invite link", async () => {
    try {
      await navigator.clipboard.writeText(ui.inviteLink(room.code));
      ui.say("Link copied.");
    } catch {
      // Plain http has no clipboard, and a portal's iframe may block it.
      ui.open("link");
    }
  });
}

export function privacyButton(ui: Context, room: Room, look: string): Tag {
  const label = room.isPrivate ? "Invite anyone" : "Make it private";
  return button(look, label, () => ui.report(room, room.setPrivate(!room.isPrivate)));
}

export function linkField(ui: Context, room: Room): Child {
  const field = h("input", { readonly: true, value: ui.inviteLink(room.code), mounted: focusField });
  return ui.panel === "link" && h("label", {}, "Copy this link by hand", field);
}

function qrCode(ui: Context, link: string): Tag {
  const mounted = (canvas: HTMLCanvasElement) =>
    loadQr().then(
      ({ paintQr }) => paintQr(canvas, link),
      () => ui.say("The QR code could not be loaded."),
    );
  return h("canvas", { key: link, role: "img", "aria-label": "QR code of the invite link", mounted });
}

export function invite(ui: Context, room: Room): Tag {
  return h(
    ".invite",
    {},
    h("h2", {}, room.isPrivate ? "Private room" : "Room code"),
    h("p.code", { translate: "no" }, room.code),
    h(".row", {}, copyButton(ui, room), panelButton(ui, "", "QR code", "qr")),
    linkField(ui, room),
    ui.panel === "qr" && qrCode(ui, ui.inviteLink(room.code)),
  );
}
