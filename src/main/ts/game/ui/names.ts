import type { Room } from "../../room/api.ts";
import type { Context } from "./context.ts";
import { textForm } from "./controls.ts";
import type { Child } from "./dom.ts";

/** The number that the hub gives to a name that someone in the room has. */
const NUMBER = / \d+$/;

/** Only the last of several renames during a drop is carried out. */
let wanted = "";

export function nameOf(room: Room, playerId: string): string {
  return room.players.find(({ id }) => id === playerId)?.name ?? "someone";
}

const sayNumbered = (ui: Context, { me }: Room) => ui.say(`That name is taken here, so you are ${me.name}.`);

/** For a page that has just come in under its remembered name. */
export function sayIfNameWasTaken(ui: Context, room: Room): void {
  const { id, name } = room.me;
  const brought = name.replace(NUMBER, "").toLowerCase();
  if (room.players.some((other) => other.id !== id && other.name.toLowerCase() === brought)) sayNumbered(ui, room);
}

export function nameForm(ui: Context, room: Room): Child {
  const rename = async (typed: string) => {
    const name = typed.trim();
    ui.open(null);
    if (!name) return;
    wanted = name;
    if (!(await ui.report(room, room.rename(name)))) return;
    if (room.me.name !== wanted && NUMBER.test(room.me.name)) sayNumbered(ui, room);
  };
  return ui.panel === "name" && textForm("Your name", { value: room.me.name, maxlength: 24 }, "Save", rename, null);
}
