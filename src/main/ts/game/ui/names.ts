import type { Room } from "../../room/api.ts";
import { t } from "../words/words.ts";
import type { Context } from "./context.ts";
import { textForm } from "./controls.ts";
import type { Child } from "./dom.ts";
import { report } from "./requests.ts";

export function nameOf(room: Room, playerId: string): string {
  return room.players.find(({ id }) => id === playerId)?.name ?? t("someone");
}

export function sayIfNameWasTaken(ui: Context, room: Room): void {
  if (room.nameWasTaken) ui.say(t("nameTaken", room.me));
}

export function nameForm(ui: Context, room: Room): Child {
  const rename = async (typed: string) => {
    const name = typed.trim();
    ui.open(null);
    if (name && (await report(ui, room, room.rename(name)))) sayIfNameWasTaken(ui, room);
  };
  return ui.panel === "name" && textForm(t("yourName"), { value: room.me.name, maxlength: 24 }, t("saveName"), rename);
}
