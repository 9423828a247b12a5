import type { Cup, Room } from "../../room/api.ts";
import type { Context } from "./context.ts";
import { button, card, panelButton } from "./controls.ts";
import { type Child, h, type Tag } from "./dom.ts";
import { invite, privacyButton } from "./invite.ts";
import { nameOf } from "./names.ts";
import { extras } from "./on-demand.ts";
import { players } from "./players.ts";
import type { RoomList } from "./room-list.ts";
import type { RoomSwitcher } from "./room-switcher.ts";
import { missingPlayers, type StartControls } from "./start.ts";
import { codeForm, galleryLink, newRoomButton } from "./ways-in.ts";

/** The parts of the card that remember something between redraws. */
export interface LobbyParts {
  readonly switcher: RoomSwitcher;
  readonly startControls: StartControls;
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

function links(ui: Context, room: Room, { switcher, startControls }: LobbyParts): Tag {
  const connect = async () => (await switcher.join({}))?.local && ui.say("Still no hub to be reached.");
  if (room.local) return h(".links", {}, button(".link", "Try to connect", connect));
  const playAlone = async () => {
    const own = await switcher.join({ alone: true });
    if (own) startControls.start(own);
  };
  return h(
    ".links",
    {},
    panelButton(ui, ".link", "Join with a code", "code"),
    room.alone ? newRoomButton(ui, switcher, ".link") : room.isLeader && privacyButton(ui, room, ".link"),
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
    room.cup && extras?.bracket(room, room.cup),
    !room.local && !room.alone && invite(ui, room),
    players(ui, room),
    ...parts.startControls.view(room),
    links(ui, room, parts),
    codeForm(ui, parts.switcher),
    parts.list.view(room),
    galleryLink(ui),
  );
}

/** The look at the bracket between two matches of a cup. */
export function intermission(ui: Context, room: Room, cup: Cup, result: Child): Tag {
  const pair = cup.matches[cup.current ?? 0]?.players.map((id) => cup.names[id ?? ""]);
  return card(ui, "cup", `Next: ${pair?.join(" against ")}`, result, extras?.bracket(room, cup));
}
