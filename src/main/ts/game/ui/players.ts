import type { Player, Room } from "../../room/api.ts";
import { teamColor } from "../../rules/g.ts";
import { t } from "../words/words.ts";
import type { Context } from "./context.ts";
import { button } from "./controls.ts";
import { type Child, h, type Tag } from "./dom.ts";
import { report } from "./requests.ts";

/** How many of the players are no bots. */
export const people = (room: Room): number => room.players.filter(({ id }) => !room.isBot(id)).length;

export const dot = (color: string): Tag => h("i.dot", { style: `background:${color}` });
const mark = (text: Child) => text && h("small", {}, text);

export function rows(ui: Context, room: Room, group: readonly Player[]): Child {
  return group.map((player) => {
    const more = ui.extras?.row(room, player);
    const row = h(
      "li",
      { key: player.id, class: player.away && "away" },
      dot(player.color),
      h("b", { dir: "auto" }, player.name),
      mark(player.id === room.me.id && t("you")),
      mark(player.id === room.leaderId && !room.quick && t("leader")),
      mark(player.away && t("away")),
      mark(room.isBot(player.id) && t("bot")),
      more?.[0],
    );
    return [row, more?.[1]];
  });
}

function team(ui: Context, room: Room, index: number): Tag {
  const members = room.players.filter((player) => player.team === index);
  const choose = () => report(ui, room, room.chooseTeam(index));
  const number = { n: index + 1 };
  return h(
    ".team",
    { style: `border-color:${teamColor(index)}` },
    h(
      ".bar",
      {},
      h("h3", {}, t("team", number)),
      room.me.team !== index && button(".link", t("switchTeam", number), choose),
    ),
    h("ul", {}, rows(ui, room, members)),
  );
}

export function heading(room: Room): Tag {
  return h("h2", {}, t("players") + (room.local || room.alone ? "" : ` ${people(room)} / ${room.spec.max}`));
}

export function players(ui: Context, room: Room): Tag {
  const rename = ui.extras?.rename(room);
  return h(
    ".players",
    {},
    h(".bar", {}, heading(room), rename?.[0]),
    rename?.[1],
    room.spec.teams
      ? room.teams.map((_, index) => team(ui, room, index))
      : h("ul", {}, rows(ui, room, room.players), ui.extras?.seats(room)),
  );
}
