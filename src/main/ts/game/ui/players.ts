import type { Player, Room } from "../../room/api.ts";
import type { Context } from "./context.ts";
import { button, confirmation, panelButton } from "./controls.ts";
import { type Child, h, type Tag } from "./dom.ts";
import { nameForm } from "./names.ts";

const dot = (color: string) => h("i.dot", { style: `background:${color}` });
const mark = (text: Child) => text && h("small", {}, text);

/** A row for each, and under one of them the question before a removal. */
function rows(ui: Context, room: Room, group: readonly Player[]): Child[] {
  const asked = room.isLeader && room.players.find(({ id }) => ui.panel === `remove ${id}`);
  const row = (player: Player) => {
    const isMe = player.id === room.me.id;
    // While it asks, the question has the only button that removes anyone.
    const props = { style: asked ? "visibility:hidden" : "" };
    return h(
      "li",
      { key: player.id, class: player.away && "away" },
      dot(player.color),
      h("b", { dir: "auto" }, player.name),
      mark(isMe && "you"),
      mark(player.id === room.leaderId && "leader"),
      mark(player.away && "away"),
      h("span", {}, place(room, player)),
      room.isLeader && !isMe && button(".icon", `Remove ${player.name}`, () => ui.open(`remove ${player.id}`), props),
    );
  };
  return group.flatMap((player) => [row(player), asked && asked.id === player.id && removal(ui, room, player)]);
}

function removal(ui: Context, room: Room, { id, name }: Player): Tag {
  const close = () => ui.open(room.started || room.cup?.nextAt ? "menu" : null);
  const remove = () => {
    close();
    ui.report(room, room.kick(id));
  };
  const text = `Remove ${name}? They cannot come back into this room.`;
  return h("li", { key: `remove ${id}` }, confirmation(text, button("", "Remove", remove), close));
}

function team(ui: Context, room: Room, index: number): Tag {
  const members = room.players.filter((player) => player.team === index);
  const choose = () => ui.report(room, room.chooseTeam(index));
  return h(
    ".team",
    { style: `border-color:${ui.teamColor(index)}` },
    h(
      ".bar",
      {},
      h("h3", {}, `Team ${index + 1}`),
      room.me.team !== index && button(".link", `Switch to team ${index + 1}`, choose),
    ),
    h("ul", {}, ...rows(ui, room, members)),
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

function everyone(ui: Context, room: Room): Tag {
  const freeSeat = (seat: number) =>
    h("li.away", { key: `seat ${seat}` }, dot("none"), h("b", {}, "Free seat"), h("span", {}, seatName(room, seat)));
  const empty = hasSeats(room) ? room.seats.flatMap((id, seat) => (id ? [] : [seat])) : [];
  const unseated = room.players.filter(({ seat }) => seat === null);
  return h("ul", {}, ...rows(ui, room, room.players), ...empty.slice(unseated.length).map(freeSeat));
}

function heading(room: Room): Tag {
  return h("h2", {}, room.local || room.alone ? "Players" : `Players ${room.players.length} / ${room.spec.max}`);
}

/** The list for the corner menu, where the leader can remove people. */
export function roster(ui: Context, room: Room): Tag {
  return h(".players", {}, heading(room), h("ul", {}, ...rows(ui, room, room.players)));
}

export function players(ui: Context, room: Room): Tag {
  return h(
    ".players",
    {},
    h(".bar", {}, heading(room), !room.signedIn && panelButton(ui, ".link", "Change my name", "name")),
    nameForm(ui, room),
    ...(room.spec.teams ? room.teams.map((_, index) => team(ui, room, index)) : [everyone(ui, room)]),
  );
}
