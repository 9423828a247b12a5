import type { Room } from "../../room/api";
import { bracket } from "./bracket";
import type { Context } from "./context";
import type { Standing } from "./contract";
import { button, card, codeForm, newRoomButton, panelButton } from "./controls";
import { type Child, h, type Tag } from "./dom";
import { invite } from "./invite";
import { players } from "./players";
import type { RoomList } from "./room-list";
import { missingPlayers, type Starter } from "./start";

function statusLine(room: Room): string {
  const missing = missingPlayers(room);
  if (room.local) return "You are offline, so this is a game for one.";
  if (room.alone) return "You are playing alone.";
  if (missing) return `Waiting for ${missing} more player${missing > 1 ? "s" : ""}.`;
  if (room.isHost) return "Everyone here? Press Start.";
  return `Waiting for ${room.players.find(({ id }) => id === room.hostId)?.name ?? "the host"} to start.`;
}

function links(ui: Context, room: Room, starter: Starter): Tag {
  const connect = () => ui.attempt(async () => (await ui.join({})).local && ui.say("Still no hub to be reached."));
  if (room.local) return h(".links", {}, button(".link", "Try to connect", connect));
  const playAlone = () => ui.attempt(async () => starter.start(await ui.join({ alone: true })));
  const togglePrivate = () => room.setPrivate(!room.isPrivate);
  return h(
    ".links",
    {},
    panelButton(ui, ".link", "Join with a code", "code"),
    room.alone
      ? newRoomButton(ui, ".link")
      : room.isHost && button(".link", room.isPrivate ? "Invite anyone" : "Make it private", togglePrivate),
    !room.alone && room.spec.min <= 1 && button(".link", "Play alone", playAlone),
  );
}

/** `above` is what must be seen first: a warning, the last result. */
export function lobby(ui: Context, room: Room, starter: Starter, list: RoomList, ...above: Child[]): Tag {
  const mayBeTypo = room.madeFromCode && room.isPrivate && !room.match && room.players.length === 1;
  return card(
    ui,
    "lobby",
    statusLine(room),
    ...above,
    mayBeTypo &&
      h("p.note", {}, "No room had that code, so this is a new private room. Looking for friends? Check the code."),
    room.cup && bracket(room, room.cup),
    !room.local && !room.alone && invite(ui, room),
    players(ui, room),
    starter.view(room),
    links(ui, room, starter),
    codeForm(ui),
    list.view(room),
  );
}

/** The card of a page that is in no room. */
export function outside(ui: Context, { message, code, idle }: Standing & { is: "out" }): Tag {
  return card(
    ui,
    "out",
    message,
    h(
      ".start",
      {},
      code && button(".main", `Try ${code} again`, () => ui.attempt(() => ui.join({ code }))),
      newRoomButton(ui, code ? "" : ".main", idle),
    ),
    h(".links", {}, panelButton(ui, ".link", "Join with a code", "code")),
    codeForm(ui),
  );
}
