import type { Room } from "../../room/api.ts";
import type { Context } from "./context.ts";
import { button } from "./controls.ts";
import { type Child, h, type Tag } from "./dom.ts";
import { copyButton, linkField, privacyButton } from "./invite.ts";
import { nameForm } from "./names.ts";
import { roster } from "./players.ts";

export function cornerMenu(ui: Context, room: Room): Tag {
  const isOpen = !!ui.panel;
  const canInvite = !room.local && !room.alone;
  // Whoever happened to be first in a drop-in world is a stranger to the rest.
  const leads = canInvite && room.isLeader && !ui.dropIn;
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
        leads && privacyButton(ui, room, ""),
        ui.dropIn && !room.signedIn && (nameForm(ui, room) || button("", "Change my name", () => ui.open("name"))),
        button("", ui.sound.muted ? "Unmute" : "Mute", toggleSound),
        document.fullscreenEnabled && button("", isFull ? "Exit full screen" : "Full screen", toggleScreen),
        button("", "Leave", () => room.leave()),
        leads && room.players.length > 1 && roster(ui, room),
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

/** `look` is the notice's selector: it differs on the card and over the game. */
export function unsavedNotice({ unsaved }: Room, look: string): Child {
  const why = h("span.why", { key: unsaved ?? "" }, ` ${unsaved}`);
  return unsaved !== null && h(look, { role: "alert" }, "Progress is not saved.", why);
}

/** Should the link go, this page plays on by rules that another takes over. */
const hostsOthers = (room: Room) => room.isHost && room.started && room.players.length > 1 && !room.spec.dropIn;

/** Explains why the match jumps when a host comes back to find that its duty has moved. */
export function sayIfUndone(ui: Context, room: Room): void {
  let term = 0;
  room.on("drop", () => {
    term = hostsOthers(room) ? room.loop.term : 0;
  });
  room.on("resume", () => {
    if (term && term !== room.loop.term) ui.say("You were cut off. The game is now as the others saw it.");
  });
}

export function linkNotice(room: Room): Child {
  if (room.local) return room.started && h("p.pill", {}, "Playing offline");
  if (room.online) return null;
  return hostsOthers(room)
    ? h(".note", { role: "alert" }, h("b", {}, "Reconnecting…"), h("p", {}, "What happens meanwhile may not count."))
    : h("p.pill", {}, "Reconnecting…");
}
