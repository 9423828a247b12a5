import type { Room } from "../../room/api";
import type { Context } from "./context";
import { button } from "./controls";
import { type Child, h, type Tag } from "./dom";
import { copyButton, linkField } from "./invite";
import { nameForm } from "./players";

export function cornerMenu(ui: Context, room: Room): Tag {
  const isOpen = ui.panel === "menu" || ui.panel === "link" || (ui.dropIn && ui.panel === "name");
  const canInvite = !room.local && !room.alone;
  const isFull = document.fullscreenElement;
  const toggleSound = () => {
    ui.sound.muted = !ui.sound.muted;
  };
  const toggleScreen = () => {
    ui.open(null);
    ui.attempt(() => (isFull ? document.exitFullscreen() : ui.parent.requestFullscreen()));
  };
  return h(
    "nav",
    { "aria-label": "Room" },
    button(".icon.burger", "Menu", () => ui.open(isOpen ? null : "menu"), { "aria-expanded": `${isOpen}` }),
    isOpen &&
      h(
        ".menu",
        {},
        canInvite && h("p.code", { translate: "no" }, room.code),
        canInvite && copyButton(ui, room),
        linkField(ui, room),
        ui.dropIn && !room.signedIn && (nameForm(ui, room) || button("", "Change my name", () => ui.open("name"))),
        button("", ui.sound.muted ? "Unmute" : "Mute", toggleSound),
        document.fullscreenEnabled && button("", isFull ? "Exit full screen" : "Full screen", toggleScreen),
        button("", "Leave", () => room.leave()),
      ),
  );
}

export function countdown(room: Room): Child {
  const left = Math.ceil(room.startsAt - room.now);
  const counts = room.started && room.spec.countdown > 0 && left > 0;
  return (
    counts &&
    h(".count", { "aria-live": "polite" }, h("b", { key: left }, `${Math.min(left, Math.ceil(room.spec.countdown))}`))
  );
}

export function idleWarning(room: Room): Child {
  return (
    room.closesAt > 0 &&
    h(
      ".note",
      { role: "alert" },
      h("p", {}, "Nobody has played for a while. This room closes in about a minute."),
      button("", "Keep it", () => room.touch()),
    )
  );
}

export function linkNotice(room: Room): Child {
  if (room.local) return room.started && h("p.pill", {}, "Playing offline");
  return !room.online && h("p.pill", {}, "Reconnecting…");
}
