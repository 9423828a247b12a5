import type { Room } from "../../room/api.ts";
import type { Context } from "./context.ts";
import { textForm } from "./controls.ts";
import type { Child } from "./dom.ts";

export function nameOf(room: Room, playerId: string): string {
  return room.players.find(({ id }) => id === playerId)?.name ?? "someone";
}

export function sayIfNameWasTaken(ui: Context, room: Room): void {
  if (room.nameWasTaken) ui.say(`That name is taken here, so you are ${room.me.name}.`);
}

export function nameForm(ui: Context, room: Room): Child {
  const rename = async (typed: string) => {
    const name = typed.trim();
    ui.open(null);
    if (name && (await ui.report(room, room.rename(name)))) sayIfNameWasTaken(ui, room);
  };
  return ui.panel === "name" && textForm("Your name", { value: room.me.name, maxlength: 24 }, "Save", rename, null);
}
