import type { Player, Room } from "../../room/api";
import type { Context } from "./context";
import { button, panelButton, textForm } from "./controls";
import { type Child, h, type Tag } from "./dom";

const dot = (color: string) => h("i.dot", { style: `background:${color}` });
const mark = (text: Child) => text && h("small", {}, text);

function playerRow(room: Room, player: Player, place?: string): Tag {
  const isMe = player.id === room.me.id;
  return h(
    "li",
    { key: player.id, class: player.away && "away" },
    dot(player.color),
    h("b", { dir: "auto" }, player.name),
    mark(isMe && "you"),
    mark(player.id === room.hostId && "host"),
    mark(player.away && "away"),
    h("span", {}, place),
    room.isHost && !isMe && button(".icon", `Remove ${player.name}`, () => room.kick(player.id)),
  );
}

function team(ui: Context, room: Room, index: number): Tag {
  const choose = () => room.chooseTeam(index);
  return h(
    ".team",
    { style: `border-color:${ui.teamColor(index)}` },
    h(
      ".bar",
      {},
      h("h3", {}, `Team ${index + 1}`),
      room.me.team !== index && button(".link", `Switch to team ${index + 1}`, choose),
    ),
    h("ul", {}, ...room.players.map((player) => player.team === index && playerRow(room, player, place(room, player)))),
  );
}

/** A cup seats its pairs by the bracket, so its lobby has no seats to show. */
const hasSeats = (room: Room) => room.spec.seats > 0 && !room.spec.cup;
const seatName = (room: Room, seat: number) => room.spec.seatNames[seat] ?? `Seat ${seat + 1}`;

function place(room: Room, { seat }: Player): string {
  if (!hasSeats(room)) return "";
  if (seat !== null) return seatName(room, seat);
  // After a match the seats stay as they were, for the game's last picture, until the next start fills them.
  return room.players.length > room.spec.seats ? "Watching" : "Plays next";
}

function everyone(room: Room): Tag {
  const freeSeat = (seat: number) =>
    h("li.away", { key: `seat ${seat}` }, dot("none"), h("b", {}, "Free seat"), h("span", {}, seatName(room, seat)));
  const empty = hasSeats(room) ? room.seats.flatMap((id, seat) => (id ? [] : [seat])) : [];
  const unseated = room.players.filter(({ seat }) => seat === null);
  return h(
    "ul",
    {},
    ...room.players.map((player) => playerRow(room, player, place(room, player))),
    ...empty.slice(unseated.length).map(freeSeat),
  );
}

export function nameForm(ui: Context, room: Room): Child {
  const rename = (name: string) => {
    if (name.trim()) room.rename(name.trim());
    ui.open(null);
  };
  return ui.panel === "name" && textForm("Your name", { value: room.me.name, maxlength: 24 }, "Save", rename, null);
}

export function players(ui: Context, room: Room): Tag {
  const count = room.local || room.alone ? "" : ` ${room.players.length} / ${room.spec.max}`;
  return h(
    ".players",
    {},
    h(".bar", {}, h("h2", {}, `Players${count}`), !room.signedIn && panelButton(ui, ".link", "Change my name", "name")),
    nameForm(ui, room),
    ...(room.spec.teams ? room.teams.map((_, index) => team(ui, room, index)) : [everyone(room)]),
  );
}
