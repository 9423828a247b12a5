import type { Room } from "../../room/api.ts";
import { t } from "../words/words.ts";
import type { Context } from "./context.ts";
import { button } from "./controls.ts";
import { type Child, h, type Tag } from "./dom.ts";

export function cornerMenu(ui: Context, room: Room, sound: { muted: boolean }): Tag {
  const isOpen = !!ui.panel;
  const more = ui.extras?.menu(room);
  const toggleSound = () => {
    sound.muted = !sound.muted;
  };
  return h(
    "nav",
    { "aria-label": ui.game.title },
    button(".icon.burger", t("menu"), () => ui.open(isOpen ? null : "menu"), { "aria-expanded": `${isOpen}` }),
    isOpen &&
      h(
        ".menu",
        {},
        more?.[0],
        button("", t(sound.muted ? "unmute" : "mute"), toggleSound),
        more?.[2],
        button("", t("leave"), () => room.leave()),
        more?.[1],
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

export const pill = (text: Child): Child => text && h("p.pill", {}, text);

/** `look` is the notice's selector: it differs on the card and over the game. */
export function unsavedNotice({ unsaved, local }: Room, look: string): Child {
  const why = h("span.why", { key: unsaved ?? "" }, ` ${t(local ? "notStored" : "notSaved") || unsaved}`);
  return unsaved !== null && h(look, { role: "alert" }, t("unsaved"), why);
}

export function linkNotice(room: Room): Child {
  return pill(room.local ? room.started && t("playingOffline") : !room.online && t("reconnecting"));
}
