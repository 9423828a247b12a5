import type { Room } from "../../room/api.ts";
import type { Context } from "./context.ts";
import { textForm } from "./controls.ts";
import type { Child } from "./dom.ts";

export function nameOf(room: Room, playerId: string): string {
  return room.players.find(({ id }) => id === playerId)?.name ?? "someone";
}

/** Names that a reader would take for the same count as one. */
const look = (name: string) =>
  name
    .normalize("NFKC")
    .replace(/[\s\p{C}]/gu, "")
    .toLowerCase();

/** The hub numbers a name that someone else has. A signed-in player's name is not the one that the page asked for. */
export function sayIfNameWasTaken(ui: Context, { me, players, askedName, signedIn }: Room): void {
  if (!signedIn && players.some((other) => other !== me && look(other.name) === look(askedName))) {
    ui.say(`That name is taken here, so you are ${me.name}.`);
  }
}

export function nameForm(ui: Context, room: Room): Child {
  const rename = async (typed: string) => {
    const name = typed.trim();
    ui.open(null);
    if (name && (await ui.report(room, room.rename(name)))) sayIfNameWasTaken(ui, room);
  };
  return ui.panel === "name" && textForm("Your name", { value: room.me.name, maxlength: 24 }, "Save", rename, null);
}
