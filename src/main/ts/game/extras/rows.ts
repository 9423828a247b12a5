// What a player's row has besides the name: their choices, their seat, and the leader's way to remove them.
import type { Player, Room } from "../../room/api.ts";
import type { Context } from "../ui/context.ts";
import { button, confirmation } from "../ui/controls.ts";
import { type Child, h, type Tag } from "../ui/dom.ts";
import { dot } from "../ui/players.ts";
import { report } from "../ui/requests.ts";
import { t } from "../words/words.ts";
import { badges, shortChoice } from "./entries.ts";

/** A cup seats its pairs by the bracket, so its lobby has no seats to show. */
const hasSeats = (room: Room) => room.spec.seats > 0 && !room.spec.cup;
const seatName = (room: Room, seat: number) => room.spec.seatNames[seat] ?? t("seat", { n: seat + 1 });

function place(room: Room, { seat }: Player): string {
  if (!hasSeats(room)) return "";
  if (seat !== null) return seatName(room, seat);
  // After a match the seats stay as they were, for the game's last picture, until the next start fills them.
  return t(room.players.length > room.spec.seats ? "watching" : "playsNext");
}

export function freeSeats(room: Room): Child {
  const empty = hasSeats(room) ? room.seats.flatMap((id, seat) => (id ? [] : [seat])) : [];
  const unseated = room.players.filter(({ seat }) => seat === null);
  return empty
    .slice(unseated.length)
    .map((seat) =>
      h(
        "li.away",
        { key: `seat ${seat}` },
        dot("none"),
        h("b", {}, t("freeSeat")),
        h("span.place", {}, seatName(room, seat)),
      ),
    );
}

function removal(ui: Context, room: Room, { id, name }: Player, inLobby: boolean): Tag {
  const close = () => ui.open(inLobby ? null : "menu");
  const remove = () => {
    close();
    report(ui, room, room.kick(id));
  };
  return h(
    "li",
    { key: `remove ${id}` },
    confirmation(t("askRemove", { name }), button("", t("remove"), remove), close),
  );
}

/** What goes into the row, and under it the question before a removal. */
export function row(ui: Context, room: Room, player: Player, inLobby: boolean): [Child, Child] {
  const { id, name } = player;
  const removes = room.isLeader && !room.quick;
  const asked = removes && room.players.find((other) => ui.panel === `remove ${other.id}`);
  // While it asks, the question has the only button that removes anyone.
  const props = { style: asked ? "visibility:hidden" : "" };
  return [
    [
      badges(room.spec.choices, player.choices),
      h(
        "span.place",
        {},
        [shortChoice(room.spec.choices, player.choices), place(room, player)].filter(Boolean).join(" · "),
      ),
      removes &&
        id !== room.me.id &&
        !room.isBot(id) &&
        button(".icon", t("removePlayer", { name }), () => ui.open(`remove ${id}`), props),
    ],
    asked && asked.id === id && removal(ui, room, player, inLobby),
  ];
}
