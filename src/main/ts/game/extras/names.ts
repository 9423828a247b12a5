import type { Room } from "../../room/api.ts";
import type { Context } from "../ui/context.ts";
import { button, panelButton, textForm } from "../ui/controls.ts";
import type { Child } from "../ui/dom.ts";
import { report } from "../ui/requests.ts";
import { t } from "../words/words.ts";

export function nameOf(room: Room, playerId: string): string {
  return room.players.find(({ id }) => id === playerId)?.name ?? t("someone");
}

export function sayIfNameWasTaken(ui: Context, room: Room): void {
  if (room.nameWasTaken) ui.say(t("nameTaken", room.me));
}

function nameForm(ui: Context, room: Room): Child {
  const rename = async (typed: string) => {
    const name = typed.trim();
    ui.open(null);
    if (name && (await report(ui, room, room.rename(name)))) sayIfNameWasTaken(ui, room);
  };
  return ui.panel === "name" && textForm(t("yourName"), { value: room.me.name, maxlength: 24 }, t("saveName"), rename);
}

/** The button beside the players' heading, and what unfolds under it. A signed-in player's name is their token's. */
export function renameOnCard(ui: Context, room: Room): [Child, Child] {
  return [!room.signedIn && panelButton(ui, ".link", t("changeName"), "name"), nameForm(ui, room)];
}

/** For a game that has no card. */
export function renameInMenu(ui: Context, room: Room): Child {
  return !room.signedIn && (nameForm(ui, room) || button("", t("changeName"), () => ui.open("name")));
}
