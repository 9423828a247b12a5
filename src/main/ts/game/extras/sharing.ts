// The ways to let others in, or keep them out, besides the card's invite link.
import type { Room } from "../../room/api.ts";
import { loadScript } from "../screen/load-script.ts";
import type { Context } from "../ui/context.ts";
import { button, focusField, panelButton } from "../ui/controls.ts";
import { type Child, h } from "../ui/dom.ts";
import { copyButton, roomCode } from "../ui/invite.ts";
import { heading, people, rows } from "../ui/players.ts";
import { join, report } from "../ui/requests.ts";
import { t } from "../words/words.ts";

declare const roomhubQr: typeof import("./qr.ts");

const canInvite = (room: Room) => !room.local && !room.alone;
/** Whoever happened to be first in a drop-in world or a quick match is a stranger to the rest. */
const leads = (room: Room) => canInvite(room) && room.isLeader && !room.spec.dropIn && !room.quick;

export function privacyButton(ui: Context, room: Room, look: string): Child {
  const label = t(room.isPrivate ? "makePublic" : "makePrivate");
  return leads(room) && button(look, label, () => report(ui, room, room.setPrivate(!room.isPrivate)));
}

export function playAloneButton(ui: Context, room: Room, start: (own: Room) => void): Child {
  const playAlone = async () => {
    const own = await join(ui, { alone: true });
    if (own) start(own);
  };
  return !room.alone && room.spec.min <= (room.spec.bots || 1) && button(".link", t("playAlone"), playAlone);
}

function linkField(ui: Context, room: Room): Child {
  const field = h("input", { readonly: true, value: ui.inviteLink(room.code), mounted: focusField });
  return ui.panel === "link" && h("label", {}, t("copyByHand"), field);
}

/** The button beside Copy, and what unfolds under the two. */
export function qr(ui: Context, room: Room, hub: string | null | undefined): [Child, Child] {
  const link = ui.inviteLink(room.code);
  const mounted = (canvas: HTMLCanvasElement) =>
    (PLAIN_SCRIPT ? loadScript("qr.js", hub, () => roomhubQr) : import("./qr.ts")).then(
      ({ paintQr }) => paintQr(canvas, link),
      () => ui.say(t("qrFailed")),
    );
  return [
    panelButton(ui, "", t("qr"), "qr"),
    [
      linkField(ui, room),
      ui.panel === "qr" && h("canvas", { key: link, role: "img", "aria-label": t("qrLabel"), mounted }),
    ],
  ];
}

/** The top of the corner menu, and its foot, where the leader can remove people. */
export function inMenu(ui: Context, room: Room): [Child, Child] {
  const persons = room.players.filter(({ id }) => !room.isBot(id));
  return [
    canInvite(room) && [roomCode(room), copyButton(ui, room), linkField(ui, room), privacyButton(ui, room, "")],
    leads(room) && people(room) > 1 && h(".players", {}, heading(room), h("ul", {}, rows(ui, room, persons))),
  ];
}
