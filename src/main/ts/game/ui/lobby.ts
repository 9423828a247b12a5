import type { Room } from "../../room/api";
import { bracket } from "./bracket";
import type { Context } from "./context";
import { button, card, panelButton } from "./controls";
import { type Child, h, type Tag } from "./dom";
import type { Entrance } from "./entrance";
import { invite, privacyButton } from "./invite";
import { nameOf } from "./names";
import { players } from "./players";
import type { RoomList } from "./room-list";
import { missingPlayers, type Starter } from "./start";
import { codeForm, galleryLink, newRoomButton } from "./ways-in";

/** The parts of the card that remember something between redraws. */
export interface LobbyParts {
  readonly entrance: Entrance;
  readonly starter: Starter;
  readonly list: RoomList;
}

function statusLine(room: Room): string {
  const { deputyId, me } = room;
  const missing = missingPlayers(room);
  const leader = nameOf(room, room.leaderId);
  if (room.local) return "You are offline, so this is a game for one.";
  if (room.alone) return "You are playing alone.";
  if (missing) return `Waiting for ${missing} more player${missing > 1 ? "s" : ""}.`;
  if (room.isLeader) return "Everyone here? Press Start.";
  if (deputyId === me.id) return `${leader} is away, so you can press Start.`;
  if (deputyId) return `${leader} is away. Waiting for ${nameOf(room, deputyId)} to start.`;
  return `Waiting for ${leader} to start.`;
}

function links(ui: Context, room: Room, { entrance, starter }: LobbyParts): Tag {
  const connect = async () => (await entrance.join({}))?.local && ui.say("Still no hub to be reached.");
  if (room.local) return h(".links", {}, button(".link", "Try to connect", connect));
  const playAlone = async () => {
    const own = await entrance.join({ alone: true });
    if (own) starter.start(own);
  };
  return h(
    ".links",
    {},
    panelButton(ui, ".link", "Join with a code", "code"),
    room.alone ? newRoomButton(ui, entrance, ".link") : room.isLeader && privacyButton(ui, room, ".link"),
    !room.alone && room.spec.min <= 1 && button(".link", "Play alone", playAlone),
  );
}

/** `above` is what must be seen first: a warning, the last result. */
export function lobby(ui: Context, room: Room, parts: LobbyParts, ...above: Child[]): Tag {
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
    ...parts.starter.view(room),
    links(ui, room, parts),
    codeForm(ui, parts.entrance),
    parts.list.view(room),
    galleryLink(ui),
  );
}
